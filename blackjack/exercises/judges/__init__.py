"""The judges, in the order of the course. Importing a module declares its exercises.

A function under `@judge` tries an answer to the exercise that has its name. It returns praise, or
raises `NotYet`.
"""

from blackjack.exercises.judges import (  # noqa: F401
    l01_deck,
    l02_shuffle,
    l03_aces,
    l04_dealer,
    l04_round,
    l05_strategy,
    l06_odds,
    l07_table,
    l07_table_widgets,
    l08_your_game,
    l09_betting,
    l09_counting,
    version_1,
)
