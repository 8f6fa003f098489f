"""Counting the steps of one call, and halting it. It needs no thread, signal or clock.

Python tells a trace function (see `sys.settrace`) of each line, call and return in its own thread.
"""

import sys
from collections.abc import Callable, Mapping
from functools import partial
from itertools import repeat
from opcode import opmap
from types import CodeType, FrameType
from typing import Any, NamedTuple, NoReturn

from blackjack.student.owners import OWNERS, CodeOwner, owner_of
from blackjack.student.sizes import Sizes, doubling_lines
from blackjack.student.switches import listener

MOST_BYTES = 4_000_000  # In one variable: a list of half a million items.
DEEPEST = 3_000  # In frames, whatever the recursion limit. Far past it, Python itself can crash.
DEEPEST_IN_A_BROWSER = 150  # In frames. Recursion through `cache` crashes Pyodide at about 220.

# A step is a line, and an import is free. What follows has a price in steps, to match its time.
STEPS_TO_ENTER = 5  # Entering a function.
STEPS_TO_SOLVE = 5_000  # A call to a solver. It counts towards the call's limit, not the check's.
PRICES = {  # By the name of the function. These count towards both limits.
    **dict.fromkeys(["expected_return", "simulate"], 200_000),  # Solvers that play a whole game.
    **dict.fromkeys(["send_state", "create_comm", "_create_comm"], 5_000),  # A widget's messages.
}
BYTES_A_STEP = 500  # Reading through a long list, as `sum` and `in` do. Copying one costs half.

STEPS_TO_TIDY = 10_000  # For `finally` and `with`, once a call is halted.
STEPS_ON_TRUST = 1_000  # Most calls are shorter. Until then, steps inside the game go uncounted.
STEPS_A_LOOK = 37  # A prime, so that looks do not keep falling on one line of a loop.

# Python 3.11 reports no lines from `while True: pass`, which is one jump to itself.
JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])

STUDENT, GAME, LIBRARY = CodeOwner.STUDENT, CodeOwner.GAME, CodeOwner.LIBRARY
Spies = Mapping[str, Callable[[FrameType], object]]
Tracer = Callable[..., Any]


class Failure(Exception):
    """The function did not return. `what` finishes the sentence "my_total ...".

    `in_notebook` is advice that makes sense only there. `line` is where it happened, if known.
    """

    def __init__(self, what: str, advice: str = "", in_notebook: str = "", line: str = "") -> None:
        self.what, self.advice, self.in_notebook, self.line = what, advice, in_notebook, line

    def __str__(self) -> str:
        facts = f"{self.what} ({self.line})." if self.line else f"{self.what}."
        return " ".join(filter(None, [facts, self.advice, self.in_notebook]))


class Stopped(Failure):
    """The function had to be stopped."""


class Halt(BaseException):
    """Ends a call with a Failure. It is no Exception, so that `except Exception` lets it by."""


class Ran(NamedTuple):
    """Code of the student's that has run, and what to look out for each time that it does."""

    code: CodeType
    doubling: frozenset[int]
    jumps_to_itself: bool


class Meter:
    """Allows one call so many steps. `Guard` says what `spies` are."""

    def __init__(self, steps: int, spies: Spies, ran: dict[int, Ran]) -> None:
        self.halted: Halt | None = None
        self._limit, self._spies, self._ran = steps, spies, ran
        self._spent = self._solving = 0
        self._gap = self._countdown = STEPS_A_LOOK // 2
        self._sizes = Sizes()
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
            self._root = None
            self._sizes.forget()
            _set_trace(self._other if other else before)

    def halt(self, failure: Failure) -> NoReturn:
        """End the call. If it catches this and carries on, it is soon halted at every line."""
        if not self.halted:
            self.halted, self._limit = Halt(failure), self.steps + self._solving + STEPS_TO_TIDY
            raise self.halted
        raise Halt

    def _stop(self, what: str, suspect: str = "a loop that never ends") -> NoReturn:
        self.halt(Stopped(f"{what}, so it was stopped", f"Is there {suspect}?"))

    def _enter(self, frame: FrameType, event: str, _: object) -> Tracer | None:
        """Decide whether a new frame's steps count: a library's do if its caller's do."""
        code = frame.f_code
        if code.co_name in self._spies:
            self._spies[code.co_name](frame)
        step: Tracer = self._step
        owner = OWNERS.get(code.co_filename) or owner_of(frame)
        if owner is STUDENT:
            if not (ran := self._ran.get(id(code))):
                ran = Ran(code, doubling_lines(code), JUMP_TO_ITSELF in code.co_code)
                self._ran[id(code)] = ran
            if ran.doubling:
                step = partial(self._step_warily, ran.doubling)
            if ran.jumps_to_itself:
                frame.f_trace_opcodes = True
        else:
            caller = frame.f_back
            if caller is not self._root and not (caller and caller.f_trace):
                return None
            if owner is not GAME and self._is_paid_for(owner, code.co_name):
                return None
            if owner is GAME and caller is not self._root and self._is_trusted(frame):
                self._countdown -= STEPS_TO_ENTER
                return None
        self._countdown -= STEPS_TO_ENTER
        if self._other and (theirs := self._tell(self._other, frame, event, None)):
            return partial(self._share, theirs, step)
        return step

    def _is_paid_for(self, owner: CodeOwner, name: str) -> bool:
        """Charge any fixed price for a call, and say whether that covers all of its steps."""
        if name in PRICES:
            self._countdown -= PRICES[name]
        elif owner is CodeOwner.SOLVER:
            self._solving += STEPS_TO_SOLVE
        elif owner is CodeOwner.WATCHER:
            self._countdown -= STEPS_TO_ENTER
        return owner is not LIBRARY

    def _is_trusted(self, frame: FrameType) -> bool:
        """Whether a call to the game can go uncounted. It ends, unless it is given an iterator."""
        if self._spent > STEPS_ON_TRUST or self._other:
            return False
        # `map` is much faster than a loop here, and this is asked at every call to the game.
        return not any(map(hasattr, map(type, frame.f_locals.values()), repeat("__next__")))

    def _step(self, frame: FrameType, event: str, _: object) -> None:
        self._countdown -= 1
        if self._countdown <= 0 and event in ("line", "opcode") and self._root:
            self._look(frame)

    def _step_warily(self, lines: frozenset[int], frame: FrameType, event: str, _: object) -> None:
        """Count a step, and always look before these lines, which could double a value."""
        if event == "line" and self._root and frame.f_lineno in lines:
            self._countdown -= 1
            self._look(frame, warily=True)
        else:
            self._step(frame, event, None)

    def _look(self, frame: FrameType, warily: bool = False) -> None:
        """Every few steps, see whether the call has gone on too long, too deep or too large.

        Also charge for reading or copying large values, and choose when to look next.
        """
        gap = min(2 * self._gap + 1, STEPS_A_LOOK)
        self._spent, self._gap, self._countdown = self.steps, 0, 0
        if frame.f_globals.get("__package__") == __package__:
            return  # A guard inside this one must be left to tidy up.
        if self._spent + self._solving > self._limit:
            self._stop(f"was still running after {self._limit:,} steps")
        if _is_near_recursion_limit():
            self._stop("went too many calls deep", "a function that always calls itself")
        self._gap = self._countdown = gap
        # This line stands for all those since the last look.
        self._spent += self._sizes.scanned(frame) * gap // BYTES_A_STEP
        for value, size, gain, is_copy in self._sizes.grown(frame, warily):
            if gain and size > MOST_BYTES and owner_of(frame) is STUDENT:
                self._stop(f"built a huge {type(value).__name__}")
            if is_copy:  # `cards = cards + [card]` copies, in a single step.
                copies = min(gain, STEPS_A_LOOK)  # At most one a step, and one a byte gained.
                self._spent += size * copies // (2 * BYTES_A_STEP)
            is_first_seen, grows_fast = gain == 0, gain > size // 3
            if is_first_seen or grows_fast:  # It could fill memory between looks.
                self._gap = self._countdown = 2

    def _share(
        self, theirs: Tracer, ours: Tracer, frame: FrameType, event: str, argument: object
    ) -> None:
        """Give one event to a debugger's trace function, and then to ours."""
        if self._other:
            self._tell(theirs, frame, event, argument)
        ours(frame, event, argument)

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
        """Start tracing this thread, and this frame if one is given.

        Python turns tracing off when a trace function raises, as ours does to halt a call. A loop
        round a bare `except:` would then never be stopped. So tracing is turned back on, in two
        stages. Python first drops the thread's trace function, which calls `_plant`. It then drops
        the frame's, which `_plant` has made call this method again.
        """
        if self._root:
            if frame:
                frame.f_trace = tracer or self._step
            wire = _Tripwire(self._enter)
            wire.tripped = self._plant
            _set_trace(wire)

    def _plant(self, frame: FrameType) -> None:
        """Give a frame a trace function that calls `_arm` when Python drops it."""
        if self._root:
            wire = _Tripwire(self._step)
            wire.tripped = partial(self._arm, tracer=frame.f_trace)
            frame.f_trace = wire


class _Tripwire(partial[Any]):
    """A trace function that calls `tripped`, with the current frame, when it is deleted."""

    tripped: Callable[[FrameType], None]

    def __del__(self) -> None:
        self.tripped(sys._getframe(1))


def _set_trace(tracer: Tracer | None) -> None:
    """Call the real `sys.settrace`. JupyterLab's debugger wraps it, to warn and to keep tracers."""
    debugger = getattr(sys.modules.get("pydevd_tracing"), "TracingFunctionHolder", None)
    (getattr(debugger, "_original_tracing", None) or sys.settrace)(tracer)


def _is_near_recursion_limit() -> bool:
    """Whether the stack is nearly full. A RecursionError would leave no room to trace again."""
    try:
        if sys.platform == "emscripten":  # A browser's own stack ends first, and the kernel too.
            return bool(sys._getframe(DEEPEST_IN_A_BROWSER))
        # One frame can use up several levels.
        sys._getframe(min(sys.getrecursionlimit() // 5, DEEPEST))
        return _descend(80) or bool(sys._getframe(DEEPEST))
    except ValueError:
        return False
    except RecursionError:
        return True


def _descend(levels: int) -> bool:
    return levels > 0 and _descend(levels - 1)
