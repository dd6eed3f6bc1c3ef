import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from benchmarks import standins
from linkeddocred import LdrError, Project, corpus, read, sample

distributed = pytest.importorskip("distributed", reason="the cluster extra is not installed")
cloudpickle = pytest.importorskip("cloudpickle")


@pytest.fixture
def cluster(tmp_path):
    """A scheduler's address and a client. Its two workers are processes that nothing restarts."""
    options = {"n_workers": 0, "host": "127.0.0.1", "dashboard_address": None, "processes": True}
    with distributed.LocalCluster(**options) as local, distributed.Client(local) as client:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address]
        command += ["--no-nanny", "--no-dashboard", "--nthreads=1", "--host=127.0.0.1"]
        workers = [subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) for _ in "ab"]
        try:
            client.wait_for_workers(2, timeout=120)
            yield local.scheduler_address, client
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def outputs(project):
    return {path.name: path.read_bytes() for path in (project.folder / "out").iterdir()}


class Dying(distributed.WorkerPlugin):
    """Kills the first worker whose task reaches a state, so that nothing depends on timing."""

    def __init__(self, mark, state):
        self.mark, self.state = mark, state

    def setup(self, worker):
        give = worker.handlers["get_data"]

        async def get_data(comm, **request):
            self.reach("asked for its result")
            answer = await give(comm, **request)
            self.reach("result given")
            return answer

        worker.handlers["get_data"] = get_data

    def transition(self, key, start, finish, **details):
        self.reach(finish)

    def reach(self, state):
        if state == self.state:
            with suppress(FileExistsError):
                self.mark.touch(exist_ok=False)
                os.kill(os.getpid(), signal.SIGKILL)


@pytest.mark.parametrize("moment", ["executing", "asked for its result", "result given"])
def test_a_cluster_gives_the_same_bytes_even_when_a_worker_dies(tmp_path, cluster, moment):
    address, client = cluster
    documents = list(standins.multiplied(list(read(sample.FOLDER / "sample.json")), 600))
    with corpus.writing(path := tmp_path / "train.json") as append:
        for document in documents:
            append(corpus.encode(document))
    standins.write_dump(wiki := tmp_path / "wiki.xml", documents)
    alone, whole, hurt = (Project.create(tmp_path / n, corpus=path, wiki=wiki) for n in "abc")
    alone.build(workers=1)
    whole.build(scheduler=address)
    assert outputs(whole) == outputs(alone)
    assert min(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0

    cloudpickle.register_pickle_by_value(sys.modules[__name__])
    client.register_plugin(Dying(tmp_path / "died", moment))
    hurt.build(scheduler=address)
    assert (tmp_path / "died").exists()
    assert outputs(hurt) == outputs(alone)

    path.write_text(json.dumps([{"sents": [["A"]], "vertexSet": [[]]}]))
    with pytest.raises(LdrError, match=r"train\.json, document 0"):
        hurt.build(scheduler=address)


def test_a_bad_address(tmp_path):
    with pytest.raises(LdrError, match="no Dask scheduler"):
        Project.create_sample(tmp_path).build(scheduler="nonsense://")
