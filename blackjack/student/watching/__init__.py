"""Watching a student's own lines run.

`surroundings` finds the functions that a call can reach. Each runs as a copy from `recompiling`,
with the `probes` that `rewriting` and `expressions` put in. A `recording` hears them, and notes
`values` and `changes`. `folding` makes it a few dozen rows, and `drawing` shows those.
"""

from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from types import CodeType, FrameType, FunctionType
from typing import Any

from blackjack.student import Failure, Stopped
from blackjack.student.source import text_of
from blackjack.student.switches import listener
from blackjack.student.watching.folding import StepRow, rows_of, words_row
from blackjack.student.watching.probes import Probe, hearer
from blackjack.student.watching.recompiling import probed_copy
from blackjack.student.watching.recording import Recording
from blackjack.student.watching.surroundings import Surroundings

__all__ = ["StepRow", "Surroundings", "Watcher", "words_row"]

STEPS_OF_HELPERS = 5_000  # After so many, each new call runs at full speed, and is one step.
MOST_STEPS = 12_000  # After so many, nothing more is noted.
STEPS_OF_A_RUNAWAY = 1_500


class Watcher:
    """Watches one guarded call. One that is known to be `endless` is cut short.

    A call of any code that is `trusted` is one step.
    """

    def __init__(self, endless: bool = False, trusted: Container[CodeType] = ()) -> None:
        self.rows: list[StepRow] = []
        self.why_no_rows = ""
        self._recording, self._endless, self._trusted = Recording(), endless, trusted
        self._swapped: dict[FunctionType, CodeType] = {}
        self._is_busy = self._is_full = False

    @contextmanager
    def over(self, called: object, others: Iterable[object]) -> Iterator[None]:
        """Watch the student's functions that these lead to. Afterwards, `rows` has their steps."""
        token, ending = hearer.set(self._hear), ""
        if hasattr(type(called), "cache_info"):
            self.why_no_rows = "@cache dealt with the call, so none of the function's lines ran."
        try:
            for function in Surroundings([called, *others]).functions:
                if function is called or function.__code__ not in self._trusted:
                    self._swap_in(function)
            yield
        except Failure as failure:
            is_stopped = isinstance(failure, Stopped)
            ending = "It went on until it was stopped." if is_stopped else f"It {failure.what}"
            raise
        finally:
            hearer.reset(token)
            self._swap_back()
            self.rows = rows_of(self._recording, ending, is_whole=not self._is_full)

    def _hear(self, probe: Probe, frame: FrameType, value: Any) -> None:
        """Pass a probe's report to the recording, until that is full."""
        if self._is_full and self._endless:
            listener.get().end_call(Stopped("was cut short"))
        if self._is_busy or self._is_full:
            return
        size = self._recording.size
        if probe.event == "turned" or size > MOST_STEPS:  # So that the last turn shown is whole.
            self._is_full = size > (STEPS_OF_A_RUNAWAY if self._endless else MOST_STEPS - 200)
        if size > STEPS_OF_HELPERS:
            self._swap_back()
        if not self._is_full:
            self._is_busy = True  # Looking at a library's object could run the student's methods.
            with suppress(Exception):  # A value that cannot be looked at must not end the call.
                self._recording.hear(probe, frame, value)
            self._is_busy = False

    def _swap_in(self, function: FunctionType) -> None:
        """Replace a function's code with a copy that has probes, and keep the old code."""
        code = function.__code__
        copy = probed_copy(code)
        if copy and copy.co_freevars == code.co_freevars:
            self._swapped[function], function.__code__ = code, copy
        elif text_of(code.co_filename):
            self.why_no_rows = f"The file of {code.co_name} has changed since it was loaded."

    def _swap_back(self) -> None:
        while self._swapped:
            function, code = self._swapped.popitem()
            function.__code__ = code
