"""Judges for lesson 8."""

from collections.abc import Callable

from blackjack.exercises.trial import Trial

JUDGES: list[Callable[[Trial], str]] = []
