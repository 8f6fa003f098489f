"""Runs inside a student's kernel, and writes down each verdict of `check` as it is given."""

import builtins
import json
import linecache
import os
import random
import sys
from contextlib import suppress
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

from blackjack import exercises
from blackjack.classroom.running.contest import CONTEST, entry_of
from blackjack.exercises.core.lines import as_message, without_notebook_advice
from blackjack.exercises.core.result import NOT_STARTED, STOPPED
from blackjack.hand import Hand

# The magics that only run Python. Any other, such as %pip or %%bash, does nothing.
MAGICS = {"capture", "file", "matplotlib", "prun", "run", "time", "timeit", "writefile"}


class Recorder:
    """Writes a line of JSON for each verdict. A file outlives a crash, where an output may not."""

    def __init__(self, log: str) -> None:
        self._statements = 0
        self._log = open(log, "w", encoding="utf-8", buffering=1)  # noqa: SIM115
        self._strategy: Any = None
        exercises.listeners.append(self._hear)

    def enter_contest(self) -> None:
        """Write down what the strategy that was last checked is worth."""
        if self._strategy is not None and (entry := entry_of(self._strategy)):
            print(json.dumps(entry), file=self._log)

    def look(self, statements: list[str]) -> None:
        """Run some statements by themselves. One that fails costs only itself."""
        names = {"__name__": "__main__"}
        for text in statements:
            self._statements += 1
            file = f"<cell {self._statements}>"
            linecache.cache[file] = len(text), None, text.splitlines(keepends=True), file
            with suppress(Exception):
                exec(compile(text, file, "exec"), names)

    def _hear(self, name: str, result: exercises.Result) -> None:
        """Write down one verdict, and keep the answer if it can enter the contest."""
        if name == CONTEST:
            self._strategy = None if result.status == NOT_STARTED or result.fault else result.answer
        lines = without_notebook_advice(result.lines)
        verdict = {
            "exercise": name,
            "status": STOPPED if result.fault == STOPPED else result.status,
            "message": as_message(lines),
            "lines": lines,
            "cards": str(result.cards) if isinstance(result.cards, Hand) else "",
            "gist": result.gist,
            "steps": result.steps,
        }
        print(json.dumps(verdict), file=self._log)


recorder: Recorder


def start(log: str, megabytes: int) -> None:
    """Make this kernel ready for a student's cells."""
    global recorder
    recorder = Recorder(log)
    for name in "check", "scorecard", "yours_or_ours":  # The set-up cell may have been deleted.
        setattr(builtins, name, getattr(exercises, name))
    random.seed(0)
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    shell: Any = InteractiveShell.instance()
    shell.display_pub.publish = lambda *_, **__: None
    shell.ask_exit = sys.exit  # Otherwise `exit()` ends the kernel during some later cell.
    _stay_in_python(shell)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # The system's own cap is lower.
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 10**6,) * 2)


def _stay_in_python(shell: Any) -> None:
    """The kernel is the teacher's own Python, where an install would reach the whole class."""
    line_magic, cell_magic = shell.run_line_magic, shell.run_cell_magic

    def run_line_magic(name: str, line: str, *_: int) -> Any:
        is_harmless = name in MAGICS and not (name == "run" and "-m" in line.split())
        return line_magic(name, line, 2) if is_harmless else None  # Its caller is two calls up.

    shell.run_line_magic = run_line_magic
    shell.run_cell_magic = lambda name, *rest: cell_magic(name, *rest) if name in MAGICS else None
    shell.system = lambda *_, **__: None
    shell.getoutput = lambda *_, **__: []
