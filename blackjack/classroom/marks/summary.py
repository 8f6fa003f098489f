"""What a class's results add up to: the columns of the grid, the hard exercises, the contest."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from blackjack.classroom.intake.owners import Student
from blackjack.classroom.marks.gathering import ClassMarks, Marks
from blackjack.classroom.marks.work import MISSING, Answer
from blackjack.classroom.running.contest import ContestEntry
from blackjack.exercises.core.result import CORRECT, NOT_STARTED
from blackjack.exercises.saved.lesson import Exercise


@dataclass
class Column:
    """One exercise, with the answer of each student whose copy of the lesson set it."""

    lesson: str
    exercise: Exercise
    answers: dict[Student, Answer]

    @property
    def counts(self) -> Counter[str]:
        """How many answers have each status."""
        return Counter(answer.verdict.status for answer in self.answers.values())

    @property
    def was_tried(self) -> bool:
        """Whether anyone began it."""
        return bool(self.counts.keys() - {NOT_STARTED, MISSING})

    @property
    def share(self) -> float:
        """The share that is correct."""
        return self.counts[CORRECT] / (len(self.answers) or 1)

    @property
    def mistakes(self) -> list[tuple[str, int]]:
        """What went wrong and for how many students, commonest first."""
        verdicts = [answer.verdict for answer in self.answers.values()]
        wrong = [v for v in verdicts if v.status not in (CORRECT, NOT_STARTED, MISSING)]
        return Counter(verdict.gist or verdict.message for verdict in wrong).most_common()


class Placing(NamedTuple):
    """A row of the contest."""

    rank: int
    name: str
    entry: ContestEntry


def columns(results: ClassMarks) -> dict[str, list[Column]]:
    """Each lesson's exercises, from all the versions handed in, and then the stretches tried."""
    found: dict[str, dict[str, Column]] = defaultdict(dict)
    for lesson in results.lessons:
        works = {marks.student: marks.works[lesson] for marks in results.students}
        versions = Counter(work.lesson for work in works.values() if work.files)
        versions = versions or Counter(work.lesson for work in works.values())
        for version, _ in versions.most_common():
            for exercise in version.exercises:
                found[lesson].setdefault(exercise.name, Column(lesson, exercise, {}))
        for student, work in works.items():
            for answer in work.answers if work.files else []:
                found[lesson][answer.exercise.name].answers[student] = answer
    return {
        lesson: [column for column in own.values() if not column.exercise.stretch]
        + [column for column in own.values() if column.exercise.stretch and column.was_tried]
        for lesson, own in found.items()
    }


def hardest(all_columns: list[Column], count: int = 8) -> list[Column]:
    """The exercises that most students tried and got wrong, and then those that most left.

    A stretch that nobody tried was optional, and so says nothing.
    """

    def difficulty(column: Column) -> tuple[int, int]:
        wrong = sum(students for _, students in column.mistakes)
        left = len(column.answers) - column.counts[CORRECT] - wrong
        return wrong, 0 if column.exercise.stretch else left

    hard = [column for column in all_columns if any(difficulty(column))]
    return sorted(hard, key=difficulty, reverse=True)[:count]


def word_for_word(results: ClassMarks) -> list[tuple[Student, list[str]]]:
    """Who gave a worked solution, and to which exercises. Those with the most come first."""
    found: dict[Student, list[str]] = defaultdict(list)
    for marks in results.students:
        for work in marks.works.values():
            found[marks.student] += [a.exercise.name for a in work.answers if a.copied]
    return sorted((pair for pair in found.items() if pair[1]), key=lambda pair: -len(pair[1]))


def messages(marks: Marks) -> dict[str, list[str]]:
    """What a student was told about all that was not correct, and for which exercises."""
    found = defaultdict(list)
    for work in marks.works.values():
        for answer in work.answers if work.files else []:
            if answer.verdict.status != CORRECT:
                found[answer.verdict.message].append(answer.exercise.name)
    return found


def ranking(results: ClassMarks) -> list[Placing]:
    """Each student's best strategy, best first. Equal returns share a place."""
    entries = [
        (marks.real_name or marks.student.name, max(own))
        for marks in results.students
        if (own := [work.entry for work in marks.works.values() if work.entry])
    ]
    worths = sorted((entry.worth for _, entry in entries), reverse=True)
    places = [Placing(worths.index(entry.worth) + 1, name, entry) for name, entry in entries]
    return sorted(places, key=lambda place: place.rank)
