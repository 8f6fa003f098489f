"""Trying out an answer, and naming the slips that any exercise can bring."""

import dis
import inspect
import re
import time
from collections.abc import Callable, Iterable, Mapping
from math import isclose
from numbers import Real
from typing import Any

from blackjack.arguments import brief, name_of
from blackjack.cards import Card
from blackjack.hand import Hand
from blackjack.student import Failure, Supervisor

SECONDS_A_CHECK = 8


class NotStarted(Exception):
    """The blank is still blank."""


class NotYet(Exception):
    """The answer is wrong, for this reason, on these cards."""

    def __init__(self, message: str, cards: Hand | None = None) -> None:
        self.message, self.cards = message, cards


class Trial:
    """One answer under examination."""

    def __init__(self, answer: Any, supervisor: Supervisor) -> None:
        if answer is ...:
            raise NotStarted
        self.answer = answer
        self.name = "your function" if name_of(answer) == "<lambda>" else name_of(answer)
        self._supervisor = supervisor
        self._deadline = time.monotonic() + SECONDS_A_CHECK

    def number(self, right: float, slips: Mapping[Any, str], hint: str, within: float = 0) -> None:
        """Check a prediction. `slips` explains the usual wrong numbers, and `hint` any other."""
        if isinstance(self.answer, str):
            raise NotYet(f"{brief(self.answer)} is text. Give a number, with no quotes.")
        if isinstance(self.answer, tuple):
            raise NotYet("Commas make a tuple. Write one number without them, like 25000 or 2.5.")
        if not _is_number(self.answer):
            raise NotYet(f"The answer is one number, not {brief(self.answer)}.")
        if not abs(self.answer - right) <= within:
            known = (why for wrong, why in slips.items() if abs(self.answer - wrong) <= within)
            raise NotYet(f"It is not {brief(self.answer)}. {next(known, hint)}")

    def hand(self) -> Hand:
        """The answer as a hand, from text, cards or a list of ranks."""
        cards = self.answer
        if not isinstance(cards, (list, tuple)):
            cards = [cards]
        if cards and isinstance(cards[0], (list, tuple)):
            raise NotYet("That is a list of hands. Give one hand: [0] takes the first.")
        if not all(isinstance(card, (str, Card)) for card in cards):
            raise NotYet(f'Give one hand, like "K 5 2", not {brief(self.answer)}.')
        if any(card == "..." for card in cards):
            raise NotStarted
        try:
            hand = Hand.parse(" ".join(map(str, cards)))
        except ValueError as error:
            raise NotYet(str(error)) from None
        if not 1 <= len(hand) <= 22:
            raise NotYet(f"Give one hand of up to 22 cards. That is {len(hand)} cards.")
        return hand

    def run(self, *arguments: Any, case: object, function: Callable[..., Any] | None = None) -> Any:
        """Call the answer, and return whatever it does. `case` names the input in a message."""
        if function is None and not callable(self.answer):
            raise NotYet(
                f"check needs the function itself, and got {brief(self.answer)}. If you called "
                "it, pass just its name instead, with no brackets after it."
            )
        if time.monotonic() > self._deadline:
            raise NotYet(f"{self.name} is too slow to check in {SECONDS_A_CHECK} seconds.")
        try:
            result = self._supervisor.call(function or self.answer, *arguments)
        except Failure as failure:
            a_list = re.search("'list' object has no attribute '(total|is_)", str(failure))
            tip = (
                " It is given a plain list. Hand(cards) has .total and .is_soft." if a_list else ""
            )
            raise self.not_yet(case, f"{failure}{tip}") from None
        if (result is ... or result is None) and _is_empty(self.answer):
            raise NotStarted
        return result

    def call(self, *arguments: Any, case: object) -> Any:
        """Like `run`, for a function that must return something and leave its input alone."""
        copies = [list(value) if type(value) is list else value for value in arguments]
        result = self.run(*copies, case=case)
        if result is None and self._supervisor.printed:
            printed = brief(self._supervisor.printed)
            raise self.not_yet(
                case, f"printed {printed} but returned nothing. Use return, not print."
            )
        if copies != list(arguments):
            raise self.not_yet(
                case, "changed the list that it was given. Work on a copy, such as list(cards)."
            )
        if result is ...:
            raise self.not_yet(
                case, "got as far as `return ...`. Put your result in place of the dots."
            )
        if result is None:
            raise self.not_yet(
                case,
                "returned nothing. Is a return missing? Or do you return the result of a method "
                "that gives none, such as append or shuffle?",
            )
        return result

    def expect(
        self, *arguments: Any, right: Any, case: object, why: str | Callable[[Any], str] = ""
    ) -> None:
        """Call the answer and compare. `why` explains, perhaps by looking at the wrong result."""
        result = self.call(*arguments, case=case)
        if isinstance(result, str) and not isinstance(right, str):
            kind = {bool: "True or False", list: "a list"}.get(type(right), "a number")
            raise self.not_yet(case, f"returned the text {brief(result)}. Return {kind} instead.")
        if isinstance(result, list) and _is_number(right):
            raise self.not_yet(case, "returned a list. Return one number: len counts a list.")
        if not _same(result, right):
            reason = why if isinstance(why, str) else why(result)
            raise self.not_yet(
                case,
                f"returned {_shown(result)}, but the right answer is {_shown(right)}. {reason}".strip(),
            )

    def behaves_like(self, bug: Callable[..., Any], cases: Iterable[Any]) -> bool:
        """Whether the answer gives what `bug` does on every case: an argument, or a plain tuple."""
        for case in cases:
            arguments = case if type(case) is tuple else (case,)
            try:
                if not _same(self.call(*arguments, case=case), bug(*arguments)):
                    return False
            except NotYet:
                return False
        return True

    def not_yet(self, case: object, what: str) -> NotYet:
        """A verdict of the form "For K 5, my_total returned ...", with the cards if any."""
        return NotYet(f"For {case}, {self.name} {what}", case if isinstance(case, Hand) else None)


Judge = Callable[[Trial], str]


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _is_empty(function: Callable[..., Any]) -> bool:
    code = getattr(inspect.unwrap(function), "__code__", None)
    # Each version of Python has its own names for the steps, so ask this one.
    return code is not None and _steps(code) <= _steps(lambda: None) | _steps(lambda: ...) | {"NOP"}


def _steps(code: Any) -> set[str]:
    return {step.opname for step in dis.get_instructions(code)}


def _same(result: Any, right: Any) -> bool:
    if isinstance(right, list):
        return isinstance(result, Iterable) and list(result) == right
    if _is_number(right):
        return _is_number(result) and isclose(result, right, abs_tol=1e-9)
    return bool(result == right)


def _shown(value: object) -> str:
    return f"{value:.6g}" if isinstance(value, float) else brief(value)
