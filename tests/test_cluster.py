import json
import os
import signal
import subprocess
import sys
import time

import pytest

from benchmarks import standins
from linkeddocred import LdrError, Project, corpus, read, sample
from tests.kit import LDR, ldr

distributed = pytest.importorskip("distributed", reason="the cluster extra is not installed")


@pytest.fixture
def cluster(tmp_path):
    """A scheduler's address, and its two workers as processes that nothing restarts."""
    options = {"n_workers": 0, "host": "127.0.0.1", "dashboard_address": None, "processes": True}
    with distributed.LocalCluster(**options) as local, distributed.Client(local) as client:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address]
        command += ["--no-nanny", "--no-dashboard", "--nthreads=1", "--host=127.0.0.1"]
        workers = [subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) for _ in "ab"]
        try:
            client.wait_for_workers(2, timeout=120)
            yield local.scheduler_address, client, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def outputs(project):
    return {path.name: path.read_bytes() for path in (project.folder / "out").iterdir()}


def test_a_cluster_gives_the_same_bytes_even_when_a_worker_dies(tmp_path, cluster):
    address, client, workers = cluster
    documents = list(standins.multiplied(list(read(sample.FOLDER / "sample.json")), 3000))
    with corpus.writing(path := tmp_path / "train.json") as append:
        for document in documents:
            append(corpus.encode(document))
    standins.write_dump(wiki := tmp_path / "wiki.xml", documents)
    alone, whole, hurt = (Project.create(tmp_path / n, corpus=path, wiki=wiki) for n in "abc")
    alone.build(workers=1)
    whole.build(scheduler=address)
    assert outputs(whole) == outputs(alone)
    assert min(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0

    with subprocess.Popen([LDR, "-C", hurt.folder, "build", "--scheduler", address]) as build:
        while not all(client.processing().values()):
            assert build.poll() is None, "the build ended before a worker could be killed"
            time.sleep(0.01)
        os.kill(workers[0].pid, signal.SIGKILL)
    assert build.returncode == 0
    assert outputs(hurt) == outputs(alone)

    path.write_text(json.dumps([{"sents": [["A"]], "vertexSet": [[]]}]))
    error = ldr("-C", hurt.folder, "build", "--scheduler", address, ok=False).stderr
    assert "train.json, document 0" in error


def test_a_bad_address(tmp_path):
    with pytest.raises(LdrError, match="no Dask scheduler"):
        Project.create_sample(tmp_path).build(scheduler="nonsense://")
