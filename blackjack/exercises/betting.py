"""Judges for lesson 9."""

from collections.abc import Callable

from blackjack.exercises.trial import Trial

JUDGES: list[Callable[[Trial], str]] = []
