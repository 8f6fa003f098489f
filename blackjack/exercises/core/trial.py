"""Trying out an answer under the guard, and gathering the evidence for a verdict."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import copy, deepcopy
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from blackjack.arguments import brief, name_of
from blackjack.art import Picture
from blackjack.cards import Card
from blackjack.exercises.core.blanks import is_blank
from blackjack.exercises.core.calls import drained, imported
from blackjack.exercises.core.causes import likely_cause
from blackjack.exercises.core.comparing import contrast, is_number, same, shown
from blackjack.exercises.core.result import ERROR, STOPPED
from blackjack.exercises.core.slips import CardComparisons, is_unwritten, remarks
from blackjack.hand import Hand
from blackjack.student import Failure, Guard, Stopped
from blackjack.student.watching import Watcher, uncached

STEPS_A_CHECK = 60_000_000
RECENT_CALLS = 500  # Among so many, a verdict looks for the calls on its own case.
PLAIN = {int, float, bool, str, type(None)}  # Values that hold none of the student's code.

Function = Callable[..., Any]


class NotStarted(Exception):
    """The blank is still blank. It may carry a message of its own."""


class NotYet(Exception):
    """The answer is wrong. `message` gives the facts, on these cards, and `advice` a cause.

    `gist` is the message without the answer's name or line, so that a class's can be compared.
    `failure` is set if the call did not return. `calls` are the numbers of the calls that may be
    to blame, the likeliest first.
    """

    def __init__(self, message: str, cards: Hand | Picture | None = None, fault: str = "") -> None:
        self.message, self.cards, self.fault = message, cards, fault
        self.gist, self.advice = message, ""
        self.failure: Failure | None = None
        self.calls: list[int] = []

    def __str__(self) -> str:
        return f"{self.message} {self.advice}".strip()


class Trial:
    """One answer under examination.

    `case` names the input in a message. `function` is called in place of the answer: it is how a
    judge has the guard watch a method, a closure or a callback. `watchers` has one for each call,
    by its number, whose steps are wanted.
    """

    def __init__(self, answer: Any, watchers: Mapping[int, Watcher] | None = None) -> None:
        self._watchers = watchers or {}
        self._cases: list[object] = []  # Of each call so far.
        self._comparisons = spy = CardComparisons()
        self._guard = Guard({"__eq__": spy.on_eq, "__hash__": spy.on_hash})
        self._in_a_cell = callable(answer)
        self._take(answer)

    def _take(self, answer: Any) -> None:
        if is_blank(answer):
            raise NotStarted
        self.answer = answer
        self.name = "your function" if name_of(answer) == "<lambda>" else name_of(answer)

    def of(self, piece: Any) -> "Trial":
        """A trial of one piece of the answer, under the same guard, for another judge."""
        trial = copy(self)
        trial._take(piece)
        return trial

    @property
    def printed(self) -> str:
        """The start of what the last call printed."""
        return self._guard.printed

    def number(self, right: float, slips: Mapping[Any, str], hint: str, within: float = 0) -> None:
        """Check a prediction. `slips` explains the usual wrong numbers, and `hint` any other."""
        if isinstance(self.answer, str):
            raise NotYet(f"{brief(self.answer)} is text. Give a number, with no quotes.")
        if isinstance(self.answer, tuple):
            raise NotYet("Commas make a tuple. Write one number without them, like 25000 or 2.5.")
        if not is_number(self.answer):
            raise NotYet(f"The answer is one number, not {self.shown(self.answer)}.")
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
            raise NotYet(f'Give one hand, like "K 5 2", not {self.shown(self.answer)}.')
        if any(card == "..." for card in cards):
            raise NotStarted
        try:
            hand = Hand.parse(" ".join(map(str, cards)))
        except ValueError as error:
            raise NotYet(str(error)) from None
        if not 1 <= len(hand) <= 22:
            raise NotYet(f"Give one hand of up to 22 cards. That is {len(hand)} cards.")
        return hand

    def run(self, *arguments: Any, case: object, function: Function | None = None) -> Any:
        """Call the answer, and return whatever it does. What a generator yields comes as a list."""
        if function is None and not callable(self.answer):
            raise NotYet(
                f"check needs the function itself, and got {self.shown(self.answer)}. If you "
                "called it, pass just its name instead, with no brackets after it."
            )
        if self._guard.steps > STEPS_A_CHECK:
            what = f"had taken over {STEPS_A_CHECK:,} steps in all, so the check was stopped"
            raise self._failed(None, Stopped(what, advice="Look for work that it repeats."))
        function = self.answer if function is None else function
        watcher = self._watchers.get(len(self._cases))
        self._cases.append(case)
        try:
            if not watcher:
                return drained(self._guard, function, arguments)
            with watcher.over([function, arguments, self.answer]):
                return drained(self._guard, uncached(function), arguments)
        except Failure as failure:
            raise self._failed(case, failure) from failure.__cause__

    def raised(
        self, kind: type[Exception], *arguments: Any, case: object, function: Function | None = None
    ) -> BaseException | None:
        """Like `run`, but it returns the exception of this kind that the call raised, if any."""
        try:
            self.run(*arguments, case=case, function=function)
        except NotYet as problem:
            if isinstance(problem.__cause__, kind):
                return problem.__cause__
            raise
        return None

    def load(self, path: str | Path) -> ModuleType:
        """A student's file, run afresh as a module."""
        try:
            return imported(self._guard, Path(path))
        except Failure as failure:
            problem = self._failed(None, failure, f"Importing {Path(path).name}")
            raise problem from failure.__cause__

    def call(self, *arguments: Any, case: object, function: Function | None = None) -> Any:
        """Like `run`, for a function that must return something and leave its input alone."""
        copies = [list(value) if type(value) is list else value for value in arguments]
        result = self.run(*copies, case=case, function=function)
        if result is None and self.printed:
            raise self.not_yet(
                case, f"printed {brief(self.printed)} but returned nothing. Use return, not print."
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
            raise self.not_yet(case, "returned nothing, which Python calls None.")
        return result

    def expect(
        self,
        *arguments: Any,
        right: Any,
        case: object,
        why: str | Callable[[Any], str] = "",
        function: Function | None = None,
    ) -> None:
        """Call the answer and compare. `why` explains, perhaps by looking at the wrong result."""
        result = (self.run if right is None else self.call)(
            *arguments, case=case, function=function
        )
        if self._look(same, result, right, case=case):
            return
        if isinstance(result, str) and (type(right) in (bool, list) or is_number(right)):
            kind = {bool: "True or False", list: "a list"}.get(type(right), "a number")
            raise self.not_yet(case, f"returned the text {brief(result)}. Return {kind} instead.")
        found = self._look(contrast, result, right, case=case)
        if isinstance(result, list) and is_number(right):
            counted = ": len counts a list" if len(result) == right != 1 else ", not a list"
            raise self.not_yet(case, f"{found} Return one number{counted}.")
        raise self.not_yet(case, f"{found} {why if isinstance(why, str) else why(result)}".strip())

    def behaves_like(
        self, bug: Function, cases: Iterable[Any], function: Function | None = None
    ) -> bool:
        """Whether the answer gives what `bug` does on every case: an argument, or a plain tuple."""
        with self.aside(), suppress(NotYet):
            for case in cases:
                arguments = case if type(case) is tuple else (case,)
                result = self.call(*arguments, case=case, function=function)
                if not self._look(same, result, bug(*arguments), case=case):
                    return False
            return True
        return False

    def known_bug(self, bugs: Mapping[str, Function], cases: Sequence[Any]) -> str:
        """The words for the first of these bugs that the answer behaves like, or else nothing."""
        for words, bug in bugs.items():
            if self.behaves_like(bug, deepcopy(cases)):  # The answer may change what it is given.
                return words
        return ""

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For calls that only seek a cause: the verdict shows neither their output nor steps."""
        printed, calls = self._guard.output.text, len(self._cases)
        try:
            yield
        finally:
            self._guard.output.text = printed
            del self._cases[calls:]

    def shown(self, value: object) -> str:
        """A value of the student's in brief, for a message."""
        return str(self._look(shown, value, case=None))

    def not_yet(self, case: object, what: str) -> NotYet:
        """A verdict of the form "For K 5, my_total returned ...", with the cards if any."""
        opening = "" if case is None else f"For {case}, "
        problem = NotYet(f"{opening}{self.name} {what}", case if isinstance(case, Hand) else None)
        problem.gist = f"{opening}the answer {what}" if opening else f"The answer {what}"
        if case is not None:
            recent = range(len(self._cases))[:-RECENT_CALLS:-1]
            problem.calls = [n for n in recent if self._cases[n] == case][:2] or [*recent[:1]]
            # What is wrong with `Card("A", "♠").rank` went wrong in `Card("A", "♠")`.
            problem.calls += [n for n in recent if self._cases[n] == str(case).rpartition(".")[0]][
                -1:
            ]
        return problem

    def last_call_was_wrong(self, message: str, cards: Hand | Picture | None = None) -> NotYet:
        """A verdict in the judge's own words, with the steps of the last call."""
        problem = NotYet(message, cards)
        problem.calls = [len(self._cases) - 1]
        return problem

    def remarks(self) -> list[str]:
        """The first two general slips seen in the code that has run."""
        found = [self._comparisons.remark, *remarks(self._code_that_ran())]
        return list(dict.fromkeys(filter(None, found)))[:2]

    def met_only_blanks(self) -> bool:
        """Whether all the code that has run is still blank, but for a ready-made `__init__`."""
        ran = self._code_that_ran()
        others = [code for code in ran if code.co_name != "__init__" or is_unwritten(code)]
        return bool(others) and all(map(is_unwritten, others))

    def _code_that_ran(self) -> list[CodeType]:
        return [ran.code for ran in self._guard.ran.values()]

    def _look(self, how: Function, result: object, *more: object, case: object) -> Any:
        """Examine a result. Comparing or showing it may run the student's own methods."""
        if type(result) in PLAIN or (type(result) is list and {*map(type, result)} <= {Card}):
            return how(result, *more)
        try:
            return Guard().call(how, result, *more)
        except Failure as failure:
            raise self._failed(case, failure, "Looking at the result") from None

    def _failed(self, case: object, failure: Failure, subject: str = "") -> NotYet:
        problem, general = (
            NotYet(f"{subject} {what}") if subject else self.not_yet(case, what)
            for what in (str(failure), failure.without_the_line)
        )
        problem.gist, problem.failure = general.gist, failure
        if failure.__cause__:
            problem.advice = likely_cause(failure.__cause__, self._in_a_cell)
        problem.fault = STOPPED if isinstance(failure, Stopped) else ERROR
        return problem


Judge = Callable[[Trial], str]
