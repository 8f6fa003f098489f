"""Counting the steps of one call, and halting it. It needs no thread, signal or clock.

Python tells a trace function (see `sys.settrace`) of each line, call and return in its own thread.
"""

import sys
from collections.abc import Callable, Mapping
from functools import partial
from itertools import repeat
from opcode import opmap
from types import CodeType, FrameType
from typing import Any, NoReturn

from blackjack.student.owners import OWNERS, Owner, owner_of
from blackjack.student.switches import listener

MOST_BYTES = 4_000_000  # In one variable: a list of half a million items.
DEEPEST_IN_A_BROWSER = 150  # In frames. Recursion through `cache` crashes Pyodide at about 220.
STEPS_TO_ENTER = 5  # Entering a function takes about as long as five lines.
STEPS_TO_SOLVE = 5_000  # The price of a call to the package's solver, whatever it has to do.
STEPS_TO_SOLVE_ALL = 200_000  # These go through every position, and count towards a check's total.
SOLVE_ALL = ("basic_strategy", "expected_return", "simulate")
STEPS_TO_TIDY = 10_000  # For `finally` and `with`, once a call is halted.
STEPS_ON_TRUST = 1_000  # Most calls are shorter. Until then, steps inside the game go uncounted.
STEPS_A_LOOK = 37  # A prime, so that looks do not keep falling on one line of a loop.
SIZES: dict[type, Callable[[Any], int]] = {
    int: int.bit_length,  # Arithmetic on a bit costs about what copying a byte does.
    **{kind: kind.__sizeof__ for kind in (list, tuple, dict, set, str, bytes)},
}

# Python 3.11 reports no lines from `while True: pass`, which is one jump to itself.
JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])

STUDENT, GAME, SOLVER, IMPORT = Owner.STUDENT, Owner.GAME, Owner.SOLVER, Owner.IMPORT
WATCHER = Owner.WATCHER
Spies = Mapping[str, Callable[[FrameType], object]]
Tracer = Callable[..., Any]


class Halt(BaseException):
    """Ends a call. It is no Exception, so that `except Exception` lets it by."""


class Endless(Halt):
    """Ends a call that would not end by itself."""

    suspect = "a loop that never ends"


class TooDeep(Endless):
    """Ends a recursion."""

    suspect = "a function that always calls itself"


class Meter:
    """Allows one call so many steps. It shows each spy the library calls that have its name."""

    def __init__(self, steps: int, spies: Spies, ran: dict[int, CodeType]) -> None:
        self.halted: Halt | None = None
        self._limit, self._spies, self._ran = steps, spies, ran
        self._spent = self._solving = self._size = 0
        self._gap = self._countdown = STEPS_A_LOOK // 2
        self._largest: object = None
        self._root: FrameType | None = None
        self._other: Tracer | None = None

    @property
    def steps(self) -> int:
        """How many steps the call has taken."""
        return self._spent + self._gap - self._countdown

    def run(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, Any]:
        """The function's result and None, or else None and what it raised."""
        before = sys.gettrace()
        self._other = other = None if isinstance(before, _Tripwire) else before
        self._root = sys._getframe()
        try:
            self._arm()
            return function(*arguments), None
        except BaseException as error:
            return None, error
        finally:
            self._root = self._largest = None
            _set_trace(self._other if other else before)

    def halt(self, reason: Halt) -> NoReturn:
        """End the call. If it catches this and carries on, it is soon halted at every line."""
        if not self.halted:
            self.halted, self._limit = reason, self.steps + self._solving + STEPS_TO_TIDY
            raise reason
        raise Halt

    def _enter(self, frame: FrameType, event: str, _: object) -> Tracer | None:
        """Decide whether a new frame's steps count: a library's do if its caller's do."""
        code = frame.f_code
        owner = OWNERS.get(code.co_filename) or owner_of(frame)
        if owner is STUDENT:
            self._ran[id(code)] = code
        else:
            caller = frame.f_back
            if caller is not self._root and not (caller and caller.f_trace):
                return None
            if owner is SOLVER and code.co_name in SOLVE_ALL:
                self._countdown -= STEPS_TO_SOLVE_ALL
            elif owner is SOLVER:
                self._solving += STEPS_TO_SOLVE
            elif owner is WATCHER:
                self._countdown -= STEPS_TO_ENTER
            if owner is SOLVER or owner is IMPORT or owner is WATCHER:
                return None
            if code.co_name in self._spies:
                self._spies[code.co_name](frame)
            if owner is GAME and caller is not self._root and self._is_trusted(frame):
                self._countdown -= STEPS_TO_ENTER
                return None
        self._countdown -= STEPS_TO_ENTER
        if JUMP_TO_ITSELF in code.co_code:
            frame.f_trace_opcodes = True
        if self._other and (theirs := self._tell(self._other, frame, event, None)):
            return partial(self._share, theirs)
        return self._step

    def _is_trusted(self, frame: FrameType) -> bool:
        """The game's own functions end, unless they are given the likes of `cycle(cards)`."""
        if self._spent > STEPS_ON_TRUST or self._other:
            return False
        return not any(map(hasattr, map(type, frame.f_locals.values()), repeat("__next__")))

    def _step(self, frame: FrameType, event: str, _: object) -> None:
        self._countdown -= 1
        if self._countdown <= 0 and event in ("line", "opcode") and self._root:
            self._look(frame)

    def _look(self, frame: FrameType) -> None:
        """Every few steps, see whether the call has gone on too long, too deep or too large."""
        self._spent, self._gap, self._countdown = self.steps, 0, 0
        if frame.f_globals.get("__package__") == __package__:
            return  # A guard inside this one must be left to tidy up.
        if self._spent + self._solving > self._limit:
            self.halt(Endless(f"was still running after {self._limit:,} steps"))
        if _is_near_recursion_limit():
            self.halt(TooDeep("went too many calls deep"))
        size, largest = 0, None
        for value in frame.f_locals.values():
            if type(value) in SIZES and (found := SIZES[type(value)](value)) > size:
                size, largest = found, value
        self._gap = self._countdown = STEPS_A_LOOK
        if size > self._size:
            growth, self._size = size - self._size, size
            if size > MOST_BYTES and owner_of(frame) is STUDENT:
                self.halt(Endless(f"built a huge {type(largest).__name__}"))
            if largest is not self._largest:  # `cards = cards + [card]` copies, in a single step.
                self._spent += size * min(growth, STEPS_A_LOOK) // 1_000
            if growth > max(size // 2, 1_000):  # `cards += cards` would fill memory between looks.
                self._gap = self._countdown = 2
            self._largest = largest

    def _share(self, theirs: Tracer, frame: FrameType, event: str, argument: object) -> None:
        if self._other:
            self._tell(theirs, frame, event, argument)
        self._step(frame, event, argument)

    def _tell(self, theirs: Tracer, frame: FrameType, event: str, argument: object) -> Any:
        """Pass an event on to a debugger or to coverage, which may prompt, or take over tracing."""
        ours, here, token = sys.gettrace(), frame.f_trace, listener.set(None)
        try:
            return theirs(frame, event, argument)
        finally:
            listener.reset(token)
            frame.f_trace = here
            if sys.gettrace() is not ours:
                self._other = sys.gettrace()
                _set_trace(ours)

    def _arm(self, frame: FrameType | None = None, tracer: Tracer | None = None) -> None:
        """Start tracing, or start it again in a frame where it was turned off.

        When a trace function raises, be it our Halt or the stop button's KeyboardInterrupt, Python
        drops first the thread's trace function and then the frame's. A loop round a bare `except:`
        would then run free. So dropping the first plants the second, and dropping that calls this.
        """
        if self._root:
            if frame:
                frame.f_trace = tracer or self._step
            wire = _Tripwire(self._enter)
            wire.tripped = self._plant
            _set_trace(wire)

    def _plant(self, frame: FrameType) -> None:
        if self._root:
            wire = _Tripwire(self._step)
            wire.tripped = partial(self._arm, tracer=frame.f_trace)
            frame.f_trace = wire


class _Tripwire(partial[Any]):
    """A trace function that reports the frame in which it is dropped."""

    tripped: Callable[[FrameType], None]

    def __del__(self) -> None:
        self.tripped(sys._getframe(1))


def _set_trace(tracer: Tracer | None) -> None:
    """JupyterLab's debugger wraps `sys.settrace` to print warnings, and never drops a tracer."""
    debugger = getattr(sys.modules.get("pydevd_tracing"), "TracingFunctionHolder", None)
    (getattr(debugger, "_original_tracing", None) or sys.settrace)(tracer)


def _is_near_recursion_limit() -> bool:
    """A RecursionError would strike in the trace function first, with no room to start it again."""
    try:
        if sys.platform == "emscripten":  # A browser's own stack ends first, and the kernel too.
            return bool(sys._getframe(DEEPEST_IN_A_BROWSER))
        sys._getframe(sys.getrecursionlimit() // 5)  # One frame can use up several levels.
        return _descend(80)
    except ValueError:
        return False
    except RecursionError:
        return True


def _descend(levels: int) -> bool:
    return levels > 0 and _descend(levels - 1)
