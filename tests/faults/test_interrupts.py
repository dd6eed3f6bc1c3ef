import multiprocessing
import os
import signal
import time

import pytest

from linkeddocred import workers


def interrupt_parent(started):
    started.touch()
    time.sleep(0.2)
    os.kill(os.getppid(), signal.SIGINT)
    time.sleep(0.2)


def test_ctrl_c_while_workers_finish_leaves_none_waiting(tmp_path):
    """As when it is pressed twice. Workers that were left would hang the command at its exit."""
    before = set(multiprocessing.active_children())
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt), workers.pool(2) as pool:
            pool.submit(interrupt_parent, tmp_path / "started")
            while not (tmp_path / "started").exists():
                time.sleep(0.01)
        assert set(multiprocessing.active_children()) <= before
    finally:
        signal.signal(signal.SIGINT, handler)
