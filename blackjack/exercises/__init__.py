"""Checks the lessons' exercises, and explains what went wrong.

Each lesson has a module of judges. A judge tries an answer through a `Trial`, and either raises
`NotYet` or returns a word of praise.
"""

from blackjack.arguments import brief, suggestion
from blackjack.exercises import aces, dealer, deck, odds, shuffle, strategy, table
from blackjack.exercises.result import CORRECT, NOT_STARTED, NOT_YET, Result
from blackjack.exercises.trial import NotStarted, NotYet, Trial
from blackjack.student import Supervisor, describe

__all__ = ["Result", "check"]

JUDGES = {
    judge.__name__: judge
    for lesson in (deck, shuffle, aces, dealer, strategy, odds, table)
    for judge in lesson.JUDGES
}


def check(name: str, answer: object = ...) -> Result:
    """Check an answer to the named exercise. It never raises, whatever the answer does.

    >>> check("total", lambda cards: sum(int(card) for card in cards))
    Not yet. For A♠ A♥, your function returned 22, but the right answer is 12. ...
    >>> check("total", ...).passed
    False
    """
    if not isinstance(name, str):
        return Result(NOT_YET, 'Put the name of the exercise first, like check("total", my_total).')
    if name not in JUDGES:
        advice = suggestion(name, JUDGES) or " Copy the name from the exercise."
        return Result(NOT_YET, f"There is no exercise called {brief(name)}.{advice}")
    try:
        with Supervisor() as supervisor:
            return Result(CORRECT, JUDGES[name](Trial(answer, supervisor)))
    except NotStarted:
        return Result(NOT_STARTED, "Replace the ... with your answer, then run the cell again.")
    except NotYet as problem:
        return Result(NOT_YET, problem.message, problem.cards)
    except Exception as error:  # An answer so unexpected that even comparing it fails.
        return Result(NOT_YET, f"That answer could not be checked: {describe(error)}")
