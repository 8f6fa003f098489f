"""`check`: from an answer to a verdict."""

from dataclasses import replace

from blackjack.exercises.core.blanks import hidden_by_blank
from blackjack.exercises.core.lines import as_message, code
from blackjack.exercises.core.problems import NotStarted, NotYet
from blackjack.exercises.core.registry import JUDGES, REPLACED, no_such
from blackjack.exercises.core.replay import steps_behind
from blackjack.exercises.core.result import CORRECT, ERROR, NOT_STARTED, NOT_YET, Result
from blackjack.exercises.core.trial import Judge, Trial
from blackjack.exercises.core.verdicts import is_on_loan, record
from blackjack.student import describe
from blackjack.student.watching import Surroundings


def check(name: str, answer: object = ...) -> Result:
    """Check an answer to the named exercise. It never raises, whatever the answer does.

    >>> check("total", lambda cards: sum(int(card) for card in cards))
    Not yet. For A♠ A♥, your function returned 22, but the right answer is 12...
    >>> check("total", ...).passed
    False
    """
    if not isinstance(name, str):
        return _said(
            NOT_YET, 'Put the name of the exercise first, like `check("total", my_total)`.'
        )
    if name not in JUDGES:
        return _said(NOT_YET, no_such(name))
    result = replace(_verdict(name, answer), answer=answer, exercise=name)
    record(name, result)
    return result


def _verdict(name: str, answer: object) -> Result:
    """Try an answer with its exercise's judge, and turn whatever comes of it into a verdict."""
    if is_on_loan(name, answer):
        return _said(
            NOT_STARTED, "That is our answer, from `yours_or_ours`. Check one of your own."
        )
    try:
        return _judged(JUDGES[name], Trial(answer, replaced=REPLACED.get(name)))
    except NotStarted as blank:
        if advice := hidden_by_blank(answer):
            return _said(NOT_YET, advice)
        return Result(NOT_STARTED, blank.lines())
    except Exception as error:  # An answer so unexpected that even comparing it fails.
        said = f"That answer could not be checked: {code(describe(error))}"
        return replace(_said(NOT_YET, said), fault=ERROR)


def _judged(judge: Judge, trial: Trial) -> Result:
    """Run the judge. If the answer is wrong, add any remarks and the steps of the failing call."""
    before = Surroundings([trial.answer])
    try:
        return _said(CORRECT, trial.examine(judge))
    except NotYet as problem:
        if trial.met_only_blanks():
            raise NotStarted from None
        remarks = [["cause", remark] for remark in trial.remarks()]
        gist = as_message(problem.lines(is_general=True) + remarks)
        steps = steps_behind(problem, judge, trial, before)
        facts = problem.lines() + remarks, problem.cards, trial.printed, problem.fault
        return Result(NOT_YET, *facts, gist=gist, steps=steps)


def _said(status: str, text: str) -> Result:
    return Result(status, [["text", text]])
