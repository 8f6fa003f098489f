"""Trying out an answer under the guard, and gathering the evidence for a verdict."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import copy, deepcopy
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

from blackjack.arguments import name_of
from blackjack.cards import Card
from blackjack.exercises.core.blanks import is_blank, is_unwritten
from blackjack.exercises.core.calls import drained, imported
from blackjack.exercises.core.causes import likely_cause
from blackjack.exercises.core.comparing import contrast, is_number, same, shown
from blackjack.exercises.core.lines import code
from blackjack.exercises.core.problems import NotStarted, NotYet
from blackjack.exercises.core.replaced import ReplacedCode, code_of
from blackjack.exercises.core.result import ERROR, STOPPED
from blackjack.exercises.core.slips import CardComparisons
from blackjack.hand import Hand
from blackjack.student import Failure, Guard, Stopped
from blackjack.student.owners import headline
from blackjack.student.watching import Watcher
from blackjack.student.watching.values import SIMPLE

STEPS_A_CHECK = 60_000_000
PASSED: set[CodeType] = set()  # Of the answers that have passed. Each is one step of a later one.

Function = Callable[..., Any]


class RanReplacedCode(Failure):
    """The answer ran code that its exercise is there to replace."""


@dataclass(slots=True)
class PastCall:
    """A call that a trial has made. `given` is the id of its first argument."""

    case: object
    given: int | None
    result: object = None


class Trial:
    """One answer under examination.

    `case` names the input in a message. `function` is called in place of the answer: it is how a
    judge has the guard watch a method, a closure or a callback. `watchers` has one for each call,
    by its number, whose steps are wanted. A call ends as soon as it runs any `replaced` code.
    """

    def __init__(
        self,
        answer: Any,
        watchers: Mapping[int, Watcher] | None = None,
        replaced: ReplacedCode | None = None,
    ) -> None:
        self._replaced = replaced or ReplacedCode()
        self._watchers = watchers or {}
        self._calls: list[PastCall] = []
        self._comparisons = CardComparisons()
        spies = dict.fromkeys(self._replaced.names, self._refuse_if_replaced)
        self._guard = Guard({"__eq__": self._comparisons.on_eq} | spies)
        self._in_a_cell = callable(answer)
        self._take(answer)

    def _refuse_if_replaced(self, frame: FrameType) -> None:
        if frame.f_code in self._replaced:
            name = frame.f_code.co_qualname.rpartition("<locals>.")[2]
            self._guard.end_call(RanReplacedCode(f"runs {code(name)}."))

    def _take(self, answer: Any) -> None:
        if is_blank(answer):
            raise NotStarted
        self.answer, self.name = answer, name_of(answer)
        self.subject = "your function" if self.name == "<lambda>" else code(self.name)

    def of(self, piece: Any) -> "Trial":
        """A trial of one piece of the answer, under the same guard, for another judge."""
        trial = copy(self)
        trial._take(piece)
        return trial

    def about(self, subject: str) -> "Trial":
        """The same trial, whose verdicts speak of this subject."""
        trial = copy(self)
        trial.subject = subject
        return trial

    def method(self, name: str) -> "Trial":
        """The same trial of a class, whose verdicts speak of this method."""
        return self.about(code(f"{self.name}.{name}"))

    def examine(self, judge: "Judge") -> str:
        """Have a judge try the answer, and return its praise. Note whether the answer passed."""
        PASSED.difference_update(code_of(self.answer))
        praise = judge(self)
        PASSED.update(code_of(self.answer))
        return praise

    @property
    def printed(self) -> str:
        """The start of what the last call printed."""
        return self._guard.printed

    def number(self, right: float, slips: Mapping[Any, str], hint: str, within: float = 0) -> None:
        """Check a prediction. `slips` explains the usual wrong numbers, and `hint` any other."""
        if isinstance(self.answer, str):
            raise NotYet(f"{shown(self.answer)} is text. Give a number, with no quotes.")
        if isinstance(self.answer, tuple):
            raise NotYet("Commas make a tuple. Write one number without them, like `25000`.")
        if not is_number(self.answer):
            raise NotYet(f"The answer is one number, not {self.shown(self.answer)}.")
        if not abs(self.answer - right) <= within:
            known = (why for wrong, why in slips.items() if abs(self.answer - wrong) <= within)
            raise NotYet(f"It is not {self.shown(self.answer)}. {next(known, hint)}")

    def hand(self) -> Hand:
        """The answer as a hand, from text, cards or a list of ranks."""
        cards = self.answer
        if not isinstance(cards, (list, tuple)):
            cards = [cards]
        if cards and isinstance(cards[0], (list, tuple)):
            raise NotYet("That is a list of hands. Give one hand: `[0]` takes the first.")
        if not all(isinstance(card, (str, Card)) for card in cards):
            raise NotYet(f'Give one hand, like `"K 5 2"`, not {self.shown(self.answer)}.')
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
                f"`check` needs the function itself, and got {self.shown(self.answer)}. If you "
                "called it, pass just its name instead, with no brackets after it."
            )
        if self._guard.steps > STEPS_A_CHECK:
            what = f"had taken over {STEPS_A_CHECK:,} steps in all, so the check was stopped"
            raise self._failed(None, Stopped(what, advice="Look for work that it repeats."))
        function = self.answer if function is None else function
        watcher = self._watchers.get(len(self._calls))
        call = PastCall(case, id(arguments[0]) if arguments else None)
        self._calls.append(call)
        try:
            if watcher:
                with watcher.over(function, [arguments, self.answer]):
                    call.result = drained(self._guard, function, arguments)
            else:
                call.result = drained(self._guard, function, arguments)
            return call.result
        except RanReplacedCode as failure:
            expected = (
                "Reusing code is a good habit, but this exercise is here to replace that code. "
                "Write your own version, which does not call it."
            )
            raise self.not_yet(None, failure.what, expected, failure=failure) from None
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
            importing = self.about(f"importing {code(Path(path).name)}")
            raise importing._failed(None, failure) from failure.__cause__

    def call(self, *arguments: Any, case: object, function: Function | None = None) -> Any:
        """Like `run`, for a function that must return something and leave its input alone."""
        copies = [list(value) if type(value) is list else value for value in arguments]
        result = self.run(*copies, case=case, function=function)
        if result is None and self.printed:
            raise self.not_yet(case, "returned nothing.", cause="Use `return`, not `print`.")
        if copies != list(arguments):
            expected = "Work on a copy, such as `list(cards)`."
            raise self.not_yet(case, "changed the list that it was given.", expected)
        if result is ...:
            raise self.not_yet(case, "returned `...`.", "Your own code goes in place of the dots.")
        if result is None:
            raise self.not_yet(case, "returned nothing, which Python calls `None`.")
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
        call = self.run if right is None else self.call
        result = call(*arguments, case=case, function=function)
        if self._look(same, result, right, case=case):
            return
        theirs, ours, difference = self._look(contrast, result, right, case=case)
        cause = ""
        if isinstance(result, (str, list)) and (type(right) is bool or is_number(right)):
            wanted = "True or False" if type(right) is bool else "a number"
            cause = f"That is {'text' if isinstance(result, str) else 'a list'}. Return {wanted}."
        why = f"{difference} {why if isinstance(why, str) else why(result)}".strip()
        raise self.not_yet(case, f"returned {theirs}.", right=ours, why=why, cause=cause)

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
        """Keep the calls made in here, which only seek a cause, out of the output and the steps."""
        printed, calls = self._guard.output.text, len(self._calls)
        try:
            yield
        finally:
            self._guard.output.text = printed
            del self._calls[calls:]

    def shown(self, value: object) -> str:
        """A value of the student's in brief, as code."""
        return str(self._look(shown, value, case=None))

    def not_yet(self, case: object, what: str, expected: str = "", **details: Any) -> NotYet:
        """A verdict of the form "For K 5, my_total returned ...". `NotYet` lists the details."""
        problem = NotYet(what, subject=self.subject, expected=expected, **details)
        if isinstance(case, Hand):
            problem.cards = case
        if case is not None:
            problem.case = _in_words(case)
        if case is not None and self._calls:
            numbers = range(len(self._calls))[::-1]
            latest = next((n for n in numbers if self._calls[n].case == case), numbers[0])
            problem.calls = self._history(latest)
        return problem

    def _history(self, number: int) -> list[int]:
        """A call's number, after those that made its first argument and were last given it."""
        given, earlier = self._calls[number].given, self._calls[:number]
        for made, call in enumerate(earlier):
            if id(call.result) == given and type(call.result) not in SIMPLE:
                used = [n for n in range(made + 1, number) if earlier[n].given == given]
                return [made, *used[-2:], number]
        return [number]

    def case_of(self, number: int) -> str:
        """The case of the call with this number."""
        return _in_words(self._calls[number].case)

    def remarks(self) -> list[str]:
        """Any comparison of a Card with text that was seen, and the blank helpers that ran."""
        blanks = [f"`{c.co_name}` is still blank." for c in self.code_that_ran() if is_unwritten(c)]
        return [remark for remark in (self._comparisons.remark, *blanks[:2]) if remark]

    def met_only_blanks(self) -> bool:
        """Whether all the code that has run is still blank, but for a ready-made `__init__`."""
        ran = self.code_that_ran()
        others = [each for each in ran if each.co_name != "__init__" or is_unwritten(each)]
        return bool(others) and all(map(is_unwritten, others))

    def code_that_ran(self) -> list[CodeType]:
        """The student's own code that has run so far."""
        return [ran.code for ran in self._guard.ran.values()]

    def _look(self, how: Function, result: object, *more: object, case: object) -> Any:
        """Examine a result. Comparing or showing it may run the student's own methods."""
        if type(result) in SIMPLE or (type(result) is list and {*map(type, result)} <= {Card}):
            return how(result, *more)
        try:
            return Guard().call(how, result, *more)
        except Failure as failure:
            raise self.about("looking at the result")._failed(case, failure) from None

    def _failed(self, case: object, failure: Failure) -> NotYet:
        """The verdict on a call that raised an exception, or had to be stopped."""
        what, cause, in_notebook = failure.what, failure.advice, failure.in_notebook
        if error := failure.__cause__:
            what = f"raised {code(headline(error))}"
            cause, in_notebook = likely_cause(error, self._in_a_cell)
        problem = self.not_yet(case, f"{what}.", cause=cause, in_notebook=in_notebook)
        problem.failure, problem.fault = failure, STOPPED if isinstance(failure, Stopped) else ERROR
        return problem


def _in_words(case: object) -> str:
    return str(case) if isinstance(case, (str, Hand)) else shown(case)


Judge = Callable[[Trial], str]
