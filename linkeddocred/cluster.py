"""A Dask cluster as the build's executor. Dask reruns the work of a worker that dies."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from linkeddocred import cache
from linkeddocred.errors import LdrError

_CONNECT_SECONDS = 10
_WAIT_FOR_WORKERS_SECONDS = 60


class _Cluster(Executor):
    """Dask's own executor can take a result for an error, if its worker dies on giving it."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self.in_flight = 3 * sum(client.nthreads().values())

    def submit(self, function: Callable[..., Any], /, *args: Any, **kw: Any) -> Any:
        return self._client.submit(function, *args, pure=False, retries=0, **kw)


def _state(probe: Path) -> tuple[str, bool]:
    return cache.code_fingerprint("linkeddocred.build"), probe.is_dir()


@contextmanager
def connected(address: str, folder: Path) -> Iterator[Executor]:
    """Workers read sources and the index from the cache `folder`, so they must all see it."""
    try:
        import distributed
    except ImportError:
        raise LdrError("a cluster needs Dask. Install it: pip install '.[cluster]'") from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise LdrError(
            f"{address}: no Dask scheduler answers ({error}). Start one with `dask scheduler`."
        ) from None
    with client:
        try:
            _check_workers(client, address, folder)
            yield _Cluster(client)
        except (dask.KilledWorker, dask.comm.CommClosedError, CancelledError) as error:
            raise LdrError(
                f"{address}: the cluster lost the work ({type(error).__name__}). Check that the"
                " scheduler runs and its workers have memory, and run again to resume."
            ) from None


def _check_workers(client: Any, address: str, folder: Path) -> None:
    try:
        client.wait_for_workers(1, timeout=_WAIT_FOR_WORKERS_SECONDS)
    except TimeoutError:
        raise LdrError(f"{address}: no worker. Start some with `dask worker {address}`.") from None
    with cache.scratch(folder) as probe:
        own = _state(probe)
        for worker, state in client.run(_state, probe, on_error="return").items():
            if isinstance(state, OSError):
                continue  # It has just died, and will get no work.
            if isinstance(state, Exception) or state[0] != own[0]:
                raise LdrError(f"worker {worker} lacks this version of linkeddocred. Install it.")
            if not state[1]:
                raise LdrError(
                    f"worker {worker} cannot see {folder}. Set `cache` in ldr.toml to a folder"
                    " that every machine has at the same path."
                )
