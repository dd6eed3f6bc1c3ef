import time

import pytest

from linkeddocred.cli import terminal


@pytest.mark.parametrize(("taken", "left"), [(10, "90 s"), (100, "15 min"), (1000, "2.5 h")])
def test_a_log_gives_the_time_left(monkeypatch, capsys, taken, left):
    monkeypatch.setattr(time, "monotonic", lambda: 0)
    with terminal.progress("Linking", 10) as advance:
        monkeypatch.setattr(time, "monotonic", lambda: taken)
        advance(1)
    assert capsys.readouterr().err == f"Linking: 10%, about {left} left\n"
