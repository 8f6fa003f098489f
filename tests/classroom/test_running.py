"""A bad cell costs only itself, whatever the machine is doing."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from pathlib import PurePosixPath

import psutil
import pytest

from blackjack.classroom.running.cells import Limits, run_cells
from tests.classroom.making import TOTAL, notebook_of, write_folder

pytestmark = pytest.mark.slow

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's view of a process")
RIGHT = 'check("two_backs", kept)'
KEEP = "kept = 104"


def run(*code, seconds=60, files=None):
    files = {PurePosixPath(name): text.encode() for name, text in (files or {}).items()}
    return asyncio.run(run_cells(list(code), files, {}, [], Limits(seconds, 600)))


def verdicts(cell):
    return [verdict.status for verdict in cell.verdicts]


def test_errors_input_and_leaving_cost_only_their_cell():
    bad = {
        "def broken(:": "The cell raised SyntaxError: invalid syntax (line 1)",
        "1 / 0": "The cell raised ZeroDivisionError: division by zero",
        "input('Hit?')": "The cell asks for input, and nobody is there to type it.",
        "exit()": "The cell raised SystemExit",
        "import os; os._exit(1)": "The cell crashed the kernel.",
    }
    _, *cells, last = run(KEEP, *bad, RIGHT)
    assert {cell.code: cell.why for cell in cells} == bad
    assert {cell.trouble for cell in cells} == {"error"}
    assert verdicts(last) == ["correct"]


def test_a_cell_that_never_ends_is_stopped_and_costs_only_itself():
    cells = run(
        f"{KEEP}\nwhile True: print(kept); display(kept)",
        "import time; time.sleep(10**6)",
        RIGHT,
        seconds=1,
    )
    assert [cell.trouble for cell in cells] == ["stopped", "stopped", ""]
    assert verdicts(cells[-1]) == ["correct"]


def test_a_cell_that_ignores_the_stop_keeps_the_verdicts_that_it_gave():
    deaf = "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass"
    _, stuck, last = run(KEEP, f"{RIGHT}\n{deaf}", RIGHT, seconds=1)
    assert (stuck.trouble, verdicts(stuck), verdicts(last)) == ("stopped", ["correct"], ["correct"])


def test_a_notebook_has_a_limit_too(monkeypatch):
    monkeypatch.setattr(Limits, "notebook_seconds", 1)
    _, first, endless, last = run(KEEP, RIGHT, "while True: pass", RIGHT)
    assert verdicts(first) == ["correct"]
    assert "all of its 1 seconds" in endless.why
    assert (last.trouble, verdicts(last)) == ("stopped", [])


@linux
def test_a_cell_that_eats_the_memory_leaves_it_for_the_next():
    hog = "hog = []\nwhile True: hog.append(b'x' * 10**7)"
    _, greedy, last = run(KEEP, hog, f"room = b'x' * 10**8\n{RIGHT}")
    assert greedy.why == "The cell needs more than 600 MB of memory."
    assert verdicts(last) == ["correct"]


@linux
def test_time_without_a_core_is_not_counted():
    pause = (
        "import os, subprocess\n"
        "subprocess.run(f'kill -STOP {os.getpid()}; sleep 3; kill -CONT {os.getpid()}', shell=True)"
    )
    _, paused = run(KEEP, f"{pause}\n{RIGHT}", seconds=1)
    assert (paused.trouble, verdicts(paused)) == ("", ["correct"])


def test_what_counts_is_what_check_returned():
    files = {"blackjack.py": "raise SystemExit", "mine.py": "answer = 104"}
    said, hidden, endless, renamed = run(
        "print('Correct. Well played.')",
        "%%capture\nfrom blackjack.exercises import check as c\nimport mine\n"
        "c('two_backs', mine.answer);",
        "def spin(cards):\n    while True: pass\ncheck('total', spin)",
        TOTAL,
        files=files,
    )
    assert verdicts(said) == []
    assert verdicts(hidden) == verdicts(renamed) == ["correct"]
    assert verdicts(endless) == ["stopped"]


@linux
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM"])
def test_stopping_the_marker_leaves_no_kernel_and_no_results(ending, tmp_path):
    started, scratch = tmp_path / "started", tmp_path / "t"
    scratch.mkdir()
    cell = (
        "import subprocess\nsubprocess.Popen(['sleep', '600'], start_new_session=True)\n"
        f"open({str(started)!r}, 'w').close()\nwhile True: pass"
    )
    write_folder(tmp_path / "in", {"ann.ipynb": notebook_of(cell, TOTAL)})
    command = [sys.executable, "-m", "blackjack", "mark", "in", "--out", "out", "--seconds", "600"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=os.environ | {"TMPDIR": str(scratch)}, stderr=subprocess.PIPE
    ) as marker:
        while not started.exists() and marker.poll() is None:
            time.sleep(0.1)
        children = psutil.Process(marker.pid).children(recursive=True)
        marker.send_signal(getattr(signal, ending))
        complaints = marker.communicate(timeout=300)[1].decode()
    assert (marker.returncode, len(children)) == (130, 2)
    assert "Traceback" not in complaints
    assert all(not p.is_running() or p.status() == psutil.STATUS_ZOMBIE for p in children)
    assert not (tmp_path / "out").exists()
    assert not list(scratch.iterdir())
