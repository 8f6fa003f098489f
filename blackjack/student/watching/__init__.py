"""Watching a student's own lines run.

`surroundings` finds the functions that a call can reach. Each runs as its twin, which `twins`
compiles with the `probes` that `rewriting` and `expressions` put in. A `recording` hears them, and
notes `values` and `changes`. `folding` makes it a few dozen rows, and `drawing` shows those.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType, FunctionType
from typing import Any

from blackjack.student import Failure, Stopped
from blackjack.student.switches import listener
from blackjack.student.watching.folding import Row, rows_of
from blackjack.student.watching.probes import Probe, hearer
from blackjack.student.watching.recording import Recording, uncached
from blackjack.student.watching.surroundings import Surroundings
from blackjack.student.watching.twins import twin_of

__all__ = ["Row", "Surroundings", "Watcher", "uncached"]

STEPS_OF_HELPERS = 5_000  # After so many, each new call runs at full speed, and is one step.
MOST_STEPS = 12_000  # After so many, nothing more is noted.
STEPS_OF_A_RUNAWAY = 1_500


class Watcher:
    """Watches one guarded call. One that is known to be `endless` is cut short."""

    def __init__(self, endless: bool = False) -> None:
        self.rows: list[Row] = []
        self._recording, self._endless = Recording(), endless
        self._swapped: dict[FunctionType, CodeType] = {}
        self._is_busy = self._is_full = False

    @contextmanager
    def over(self, roots: Iterable[object]) -> Iterator[None]:
        """Watch the student's functions that these lead to. Afterwards, `rows` has their steps."""
        token, ending = hearer.set(self._hear), ""
        try:
            for function in Surroundings(roots).functions:
                twin = twin_of(function.__code__)
                if twin and twin.co_freevars == function.__code__.co_freevars:
                    self._swapped[function], function.__code__ = function.__code__, twin
            yield
        except Failure as failure:
            is_stopped = isinstance(failure, Stopped)
            ending = "It went on until it was stopped." if is_stopped else f"It {failure.what}"
            raise
        finally:
            hearer.reset(token)
            self._swap_back()
            self.rows = rows_of(self._recording, ending, is_whole=not self._is_full)

    def _hear(self, probe: Probe, frame: FrameType, value: Any) -> Any:
        if self._is_full and self._endless:
            listener.get().cut_short()
        if self._is_busy or self._is_full:
            return value
        size = self._recording.size
        if probe.event == "turned" or size > MOST_STEPS:  # So that the last turn shown is whole.
            self._is_full = size > (STEPS_OF_A_RUNAWAY if self._endless else MOST_STEPS - 200)
            if self._is_full:
                return value
        if size > STEPS_OF_HELPERS:
            self._swap_back()
        self._is_busy = True  # Looking at a value could run one of the student's methods.
        try:
            return self._recording.hear(probe, frame, value)
        except Exception:  # A value that cannot be looked at must not change what the call does.
            return value
        finally:
            self._is_busy = False

    def _swap_back(self) -> None:
        while self._swapped:
            function, code = self._swapped.popitem()
            function.__code__ = code
