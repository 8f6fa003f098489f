"""Every exercise, by name: its judge, and any right answer that can stand in for the reader's."""

from collections.abc import Callable
from typing import Any

from blackjack.arguments import brief, suggestion
from blackjack.exercises.core.trial import Judge

JUDGES: dict[str, Judge] = {}
STAND_INS: dict[str, Any] = {}


def judge(ours: object = None) -> Callable[[Judge], Judge]:
    """Declare the exercise that has this function's name. `yours_or_ours` lends `ours`."""

    def declare(function: Judge) -> Judge:
        name = function.__name__
        if name in JUDGES:
            raise ValueError(f"Two exercises are called {name!r}.")
        JUDGES[name] = function
        if ours is not None:
            STAND_INS[name] = ours
        return function

    return declare


def no_such(name: object) -> str:
    """What to say of a name that is not an exercise's.

    >>> no_such("totl")
    "There is no exercise called 'totl'. Did you mean 'total'?"
    """
    advice = suggestion(str(name), JUDGES) or " Copy the name from the exercise."
    return f"There is no exercise called {brief(name)}.{advice}"
