"""Every exercise, by name: its judge, the code that it replaces, and any stand-in for an answer."""

from collections.abc import Callable, Iterable
from typing import Any

from blackjack.arguments import brief, suggestion
from blackjack.exercises.core.replaced import ReplacedCode
from blackjack.exercises.core.trial import Judge

JUDGES: dict[str, Judge] = {}
REPLACED: dict[str, ReplacedCode] = {}
STAND_INS: dict[str, Any] = {}


def judge(ours: object = None, replaces: Iterable[object] = ()) -> Callable[[Judge], Judge]:
    """Declare the exercise that has this function's name.

    `yours_or_ours` lends `ours`. An answer may run neither that, nor what the exercise `replaces`.
    """

    def declare(function: Judge) -> Judge:
        name = function.__name__
        if name in JUDGES:
            raise ValueError(f"Two exercises are called {name!r}.")
        JUDGES[name] = function
        REPLACED[name] = ReplacedCode([ours, *replaces])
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
