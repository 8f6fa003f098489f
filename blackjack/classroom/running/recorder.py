"""Runs inside a student's kernel, and writes down each verdict of `check` as it is given."""

import builtins
import json
import os
import random
import sys
from contextlib import suppress
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

from blackjack import exercises
from blackjack.classroom.running.contest import CONTEST, entry_of
from blackjack.exercises.core.result import NOT_STARTED, STOPPED
from blackjack.hand import Hand


class Recorder:
    """Writes a line of JSON for each verdict. A file outlives a crash, where an output may not."""

    def __init__(self, log: str) -> None:
        self._log = open(log, "w", encoding="utf-8", buffering=1)  # noqa: SIM115
        self._strategy: Any = None
        exercises.listeners.append(self._hear)

    def enter_contest(self) -> None:
        """Write down what the strategy that was last checked is worth."""
        if self._strategy is not None and (entry := entry_of(self._strategy)):
            print(json.dumps(entry), file=self._log)

    def _hear(self, name: str, result: exercises.Result) -> None:
        if name == CONTEST:
            self._strategy = None if result.status == NOT_STARTED or result.fault else result.answer
        verdict = {
            "exercise": name,
            "status": STOPPED if result.fault == STOPPED else result.status,
            "message": result.message,
            "cards": str(result.cards) if isinstance(result.cards, Hand) else "",
            "gist": result.gist,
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
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # The system's own cap is lower.
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 10**6,) * 2)
