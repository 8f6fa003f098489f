"""Every exercise, by name: its judge, and any right answer that can stand in for the reader's."""

from typing import Any

from blackjack.arguments import brief, suggestion
from blackjack.exercises import (
    aces,
    betting,
    counting,
    dealer,
    deck,
    odds,
    own_game,
    shuffle,
    strategy,
    table,
)
from blackjack.exercises.trial import Judge

LESSONS = (deck, shuffle, aces, dealer, strategy, odds, table, own_game, betting, counting)

JUDGES: dict[str, Judge] = {judge.__name__: judge for lesson in LESSONS for judge in lesson.JUDGES}
STAND_INS: dict[str, Any] = {
    name: answer for lesson in LESSONS for name, answer in getattr(lesson, "STAND_INS", {}).items()
}


def no_such(name: object) -> str:
    """What to say of a name that is not an exercise's.

    >>> no_such("totl")
    "There is no exercise called 'totl'. Did you mean 'total'?"
    """
    advice = suggestion(str(name), JUDGES) or " Copy the name from the exercise."
    return f"There is no exercise called {brief(name)}.{advice}"
