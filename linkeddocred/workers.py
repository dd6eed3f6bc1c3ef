"""Worker processes that never outlive the command."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager

from linkeddocred.errors import LdrError
from linkeddocred.parallel import Inline


class _Pool(ProcessPoolExecutor):
    def __init__(self, workers: int) -> None:
        # Forking saves each worker the imports, and scripts need no `__main__` guard.
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
        super().__init__(workers, context, initializer=_follow_parent)
        self.in_flight = 3 * workers
        # Fork now, before there are threads, locks or open databases to inherit.
        with _deaf_to_interrupts():
            self.submit(int).result()


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Ctrl-C waits for the block's end.

    A worker that is still starting would print a traceback, and a pool that is interrupted as it
    shuts down never tells its workers, so that the command hangs.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    held: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, frame: held.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
        if held:
            signal.raise_signal(signal.SIGINT)


def _follow_parent() -> None:
    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def pool(workers: int) -> Iterator[Executor]:
    thresholds = gc.get_threshold()
    # Records have no cycles, and looking for them as often as Python does takes a fifth of a build.
    gc.set_threshold(200_000)
    executor: Executor = Inline()
    try:
        if workers > 1:
            executor = _Pool(workers)
        yield executor
    except BrokenExecutor:
        raise LdrError(
            "a worker process was killed, perhaps for lack of memory. Nothing was lost:"
            " run the command again, with fewer --workers if it recurs."
        ) from None
    finally:
        with _deaf_to_interrupts():
            executor.shutdown(cancel_futures=True)
            gc.set_threshold(*thresholds)
