"""Judges for lesson 8, where an answer is the name of a file."""

from blackjack.exercises.judges.l08_your_game import hunt, module, referee  # noqa: F401
