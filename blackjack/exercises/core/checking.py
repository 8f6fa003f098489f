"""`check`: from an answer to a verdict."""

from dataclasses import replace

from blackjack.exercises.core.blanks import hidden_by_blank
from blackjack.exercises.core.registry import JUDGES, no_such
from blackjack.exercises.core.replay import prepare_replay
from blackjack.exercises.core.result import CORRECT, ERROR, NOT_STARTED, NOT_YET, Result
from blackjack.exercises.core.trial import Judge, NotStarted, NotYet, Trial
from blackjack.exercises.core.verdicts import is_on_loan, record
from blackjack.student import describe


def check(name: str, answer: object = ...) -> Result:
    """Check an answer to the named exercise. It never raises, whatever the answer does.

    >>> check("total", lambda cards: sum(int(card) for card in cards))
    Not yet. For A♠ A♥, your function returned 22, but the right answer is 12...
    >>> check("total", ...).passed
    False
    """
    if not isinstance(name, str):
        return Result(NOT_YET, 'Put the name of the exercise first, like check("total", my_total).')
    if name not in JUDGES:
        return Result(NOT_YET, no_such(name))
    result = replace(_verdict(name, answer), answer=answer, exercise=name)
    record(name, result)
    return result


def _verdict(name: str, answer: object) -> Result:
    if is_on_loan(name, answer):
        return Result(NOT_STARTED, "That is our answer, from yours_or_ours. Check one of your own.")
    try:
        return _judged(JUDGES[name], Trial(answer))
    except NotStarted as blank:
        if advice := hidden_by_blank(answer):
            return Result(NOT_YET, advice)
        advice = str(blank) or "Replace the ... with your answer, then run the cell again."
        return Result(NOT_STARTED, advice)
    except Exception as error:  # An answer so unexpected that even comparing it fails.
        return Result(NOT_YET, f"That answer could not be checked: {describe(error)}", fault=ERROR)


def _judged(judge: Judge, trial: Trial) -> Result:
    steps_behind = prepare_replay(judge, trial.answer)
    try:
        return Result(CORRECT, judge(trial))
    except NotYet as problem:
        if trial.met_only_blanks():
            raise NotStarted from None
        advice = [*filter(None, [problem.advice]), *trial.remarks()]
        message, gist = (" ".join([facts, *advice]) for facts in (problem.message, problem.gist))
        result = Result(NOT_YET, message, problem.cards, trial.printed, problem.fault, gist=gist)
        return replace(result, steps=steps_behind(problem))
