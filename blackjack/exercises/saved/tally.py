"""The one count of a student's answers, which every tool prints."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from blackjack.exercises.saved.lesson import Exercise, Lesson


class Tally(NamedTuple):
    """How many exercises are correct, of how many, and the same for the stretches.

    >>> print(Tally(3, 5, 1, 2), "|", Tally(3, 5, 1, 2).in_words())
    3 of 5 | 3 of 5 correct, and 1 stretch
    """

    correct: int
    out_of: int
    stretches: int
    stretches_out_of: int

    def __str__(self) -> str:
        return f"{self.correct} of {self.out_of}"

    def in_words(self) -> str:
        """The count, with any stretches that are correct."""
        if not self.stretches:
            return f"{self} correct"
        noun = "stretch" if self.stretches == 1 else "stretches"
        return f"{self} correct, and {self.stretches} {noun}"


def tally(exercises: Iterable[Exercise], passed: Collection[str]) -> Tally:
    """Count these exercises, given the names of those that passed in any of a student's copies."""
    exercises = list(exercises)
    main = [each.name in passed for each in exercises if not each.stretch]
    stretches = [each.name in passed for each in exercises if each.stretch]
    return Tally(sum(main), len(main), sum(stretches), len(stretches))


def best_version(versions: Iterable[Lesson], passed: Collection[str]) -> Lesson:
    """Of the versions of a lesson that a student holds, the one that is kindest to them."""

    def merit(lesson: Lesson) -> tuple[float, int, int]:
        count = tally(lesson.exercises, passed)
        return count.correct / max(count.out_of, 1), count.out_of, count.stretches

    return max(versions, key=merit)
