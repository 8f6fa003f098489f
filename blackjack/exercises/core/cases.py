"""A teacher's own exercises, defined in their own file."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from blackjack.arguments import function, instance, name_of
from blackjack.exercises.core.calls import drained
from blackjack.exercises.core.comparing import shown
from blackjack.exercises.core.lines import uncoded
from blackjack.exercises.core.registry import JUDGES, REPLACED
from blackjack.exercises.core.replaced import ReplacedCode
from blackjack.exercises.core.trial import Trial
from blackjack.hand import Hand
from blackjack.student import Failure, Guard
from blackjack.student.watching.values import plain


@dataclass(frozen=True)
class CaseJudge:
    """A judge that wants `answers[n]` for `cases[n]`. Each case is a tuple of arguments."""

    name: str
    cases: list[tuple[Any, ...]]
    answers: list[Any]
    hint: str
    praise: str
    replaces: list[object]

    def __call__(self, trial: Trial) -> str:
        why = f"Hint: {self.hint}" if self.hint else ""
        for arguments, right in zip(self.cases, self.answers, strict=True):
            trial.expect(*deepcopy(arguments), right=right, case=_named(arguments), why=why)
        return self.praise or f"It is right on every case: {len(self.cases):,} in all."


def exercise(
    name: str,
    right: Callable[..., Any] | None = None,
    cases: Iterable[Any] = (),
    hint: str = "",
    *,
    praise: str = "",
    answers: Iterable[Any] | None = None,
    replaces: Iterable[object] = (),
) -> CaseJudge:
    """Let `check(name, answer)` compare an answer with `right`, or with `answers`, on each case.

    A case is one argument, or a plain tuple of several. An answer may run neither `right`, nor
    the functions that the exercise `replaces`. docs/marking.md has an example.
    """
    for label, text in ("name", name), ("hint", hint), ("praise", praise):
        instance(label, text, str, "text")
    if name in JUDGES and not isinstance(JUDGES[name], CaseJudge):
        raise ValueError(f"The course has an exercise called {name!r}. Choose another name.")
    if isinstance(cases, str) or not isinstance(cases, Iterable):
        raise TypeError(f"cases must be a list of cases, not {plain(cases)}.")
    inputs = [deepcopy(case if type(case) is tuple else (case,)) for case in cases]
    if not inputs:
        raise ValueError(f"{name!r} has no cases, so any answer would pass.")
    if (right is None) == (answers is None):
        raise TypeError("Give either right, a function, or answers, a list of its results.")
    results = [_result(right, case) for case in inputs] if answers is None else list(answers)
    if len(results) != len(inputs):
        raise ValueError(f"{name!r} has {len(inputs)} cases but {len(results)} answers.")
    replaced = list(replaces)
    for part in replaced:
        if not isinstance(part, property):
            function("Each thing in replaces", part)
    if right is not None:
        replaced.append(right)
    JUDGES[name] = judge = CaseJudge(name, inputs, results, hint, praise, replaced)
    REPLACED[name] = ReplacedCode(replaced)
    return judge


def _result(right: Any, arguments: tuple[Any, ...]) -> Any:
    """What a teacher's `right` function gives for one case. If it fails, the case is named."""
    function("right", right)
    try:
        return drained(Guard(), right, deepcopy(arguments))
    except Failure as failure:
        case = uncoded(str(_named(arguments)))
        raise ValueError(f"For {case}, {name_of(right)} {failure}") from failure


def _named(arguments: tuple[Any, ...]) -> object:
    if len(arguments) == 1 and isinstance(arguments[0], Hand) and arguments[0]:
        return arguments[0]  # A hand is drawn as well.
    return ", ".join(map(shown, arguments)) or "a call with no arguments"
