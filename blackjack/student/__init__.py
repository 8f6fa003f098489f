"""Calling a student's function, which may raise, ask, print without end, or never return."""

import io
from collections.abc import Callable
from functools import cached_property
from typing import Any, NoReturn

from blackjack.student.owners import describe, headline, where
from blackjack.student.steps import Failure, Meter, Ran, Spies, Stopped
from blackjack.student.switches import listener, switchboard

__all__ = ["AskedForInput", "Failure", "Guard", "Stopped", "describe"]

STEPS_A_CALL = 6_000_000
CHARACTERS_KEPT = 1_000


class AskedForInput(Failure):
    """The function wanted someone to type."""


class Guard:
    """Runs calls under a limit of steps, and keeps the start of what each one prints.

    `spies` are functions, by name. Each is shown the frame of every call that has its name.

    >>> guard = Guard()
    >>> guard.call(print, "hello"), guard.printed
    (None, 'hello')
    >>> guard.call(lambda: input("Hit or stand? "))
    Traceback (most recent call last):
    blackjack.student.AskedForInput: asked for input...
    """

    def __init__(self, spies: Spies | None = None) -> None:
        self.steps = 0  # Of all its calls together.
        self.ran: dict[int, Ran] = {}  # The student's own code that they ran, by id.
        self._spies = {"set_trace": self.debug, "ask_exit": self._exit, **(spies or {})}
        self.output = _FirstWords()

    @property
    def printed(self) -> str:
        """The start of what the last call printed or displayed."""
        text = self.output.text
        return text[:CHARACTERS_KEPT] + "..." if len(text) > CHARACTERS_KEPT else text.rstrip()

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """The function's result. Whatever goes wrong, but for the stop button, is a Failure."""
        self.output.text = ""
        meter = self._meter = Meter(STEPS_A_CALL, self._spies, self.ran)
        outer = listener.get()
        try:
            switchboard.join(meter)
            listener.set(self)
            # A halt in an `except` block can leave its exception current. A generator has a
            # current exception of its own, which ends with it.
            ((result, error),) = (meter.run(function, arguments) for _ in [1])
        finally:
            listener.set(outer)
            switchboard.leave(meter)
        self.steps += meter.steps
        if isinstance(error, KeyboardInterrupt):
            raise error
        if meter.halted:
            (failure,) = meter.halted.args
            failure.line = where(meter.halted)
            raise failure
        if error is not None:
            raise Failure(f"raised {headline(error)}", line=where(error)) from error
        return result

    def end_call(self, failure: Failure) -> NoReturn:
        """From inside a call, end it with this failure."""
        self._meter.halt(failure)

    # The switches send a guarded call to what follows, in place of the page and the keyboard.

    def ask(self, *_: object, **__: object) -> NoReturn:
        """Stands in for `input`."""
        advice = "It must not ask: nobody is there to answer. Work from the arguments it is given."
        self.end_call(AskedForInput("asked for input", advice))

    def debug(self, *_: object, **__: object) -> NoReturn:
        """Stands in for `breakpoint`."""
        instead = "To use one, call your function in a cell of its own."
        self.end_call(Failure("reached a breakpoint", "A debugger cannot open here.", instead))

    def _exit(self, _: object) -> NoReturn:
        self.end_call(Failure("called exit", "That would end the kernel. Use return instead."))

    def show(self, value: object, **_: object) -> tuple[dict[str, str], dict[str, str]]:
        """Stands in for IPython's formatter: it notes the text, and gives nothing to display."""
        if len(self.output.text) <= CHARACTERS_KEPT:
            print(repr(value) or "(a picture)")
        return {}, {}

    def ignore(self, *_: object, **__: object) -> None:
        """Stands in for `time.sleep`, and for changes to the page."""

    @cached_property
    def keyboard(self) -> io.StringIO:
        """Stands in for `sys.stdin`."""
        keyboard = io.StringIO()
        vars(keyboard).update(read=self.ask, readline=self.ask, readlines=self.ask)
        return keyboard


class _FirstWords(io.TextIOBase):
    text = ""

    def write(self, text: str) -> int:
        if len(self.text) <= CHARACTERS_KEPT:
            self.text += text[: CHARACTERS_KEPT + 1]
        return len(text)
