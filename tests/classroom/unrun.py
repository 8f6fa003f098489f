"""Makes up what running a class's notebooks would give, so that marks need no kernel."""

from blackjack.classroom.intake.owners import NOBODY, Student
from blackjack.classroom.intake.sorting import FileNote, Pile
from blackjack.classroom.marks.gathering import gather
from blackjack.classroom.marks.grading import grade
from blackjack.classroom.running.cells import Cell, LoggedResult
from blackjack.classroom.running.contest import ContestEntry
from blackjack.exercises.saved.lesson import Exercise, Lesson, as_lesson
from blackjack.exercises.saved.recognising import lessons_in
from tests.classroom.making import notebook_of

RIGHT, WRONG, BLANK = "correct", "not yet", "not started"
SOLUTION = """\
def mine(cards):
    cards_counted_so_far = 0
    for each_card in cards:
        cards_counted_so_far = cards_counted_so_far + 1
    return cards_counted_so_far"""


def lesson_of(exercises="a b", stretches="", name="aces", solution=SOLUTION):
    """The exercises and stretches are names, with spaces between."""
    kinds = {**dict.fromkeys(stretches.split(), True), **dict.fromkeys(exercises.split(), False)}
    found = tuple(Exercise(each, each.title(), kind, solution) for each, kind in kinds.items())
    return Lesson(name, name.title(), found, frozenset())


def lesson_with(*code):
    """The lesson whose original has these cells."""
    return as_lesson("aces", notebook_of(*code))


def recognised(code, lessons):
    """The lesson that a notebook of these cells is taken for."""
    return lessons_in(notebook_of(*code), lessons)[0]


def cell(code="", **outcome):
    """A cell in which `check` gave no verdict."""
    return Cell(code, **outcome)


def checked(name, status, message="", code="", gist="", worth=None, answer="mine"):
    """A cell that ends with a check, which gave this verdict."""
    verdict = LoggedResult(name, status, message, gist=gist or message)
    entry = None if worth is None else ContestEntry(worth)
    return Cell(f'{code}\ncheck("{name}", {answer})'.strip(), [verdict], entry=entry)


def graded(lesson, *cells, file="work.ipynb", modules=None, **statuses):
    """A marked notebook of these cells, and then a check for each of the `statuses`."""
    more = [checked(name, status) for name, status in statuses.items()]
    return grade(lesson, file, [*cells, *more], modules or {})


def note(file, failed=True):
    return FileNote(file, "Something is amiss.", failed)


def class_of(outcomes):
    """The results, from each name's marked notebooks and notes.

    "Al#7" is Al with the id 7, and None stands for the files that are nobody's.
    """
    students = {name: Student(*name.split("#")) if name else NOBODY for name in outcomes}
    piles, works = {}, {}
    for name, own in outcomes.items():
        piles[students[name]] = Pile(notes=[each for each in own if isinstance(each, FileNote)])
        works[students[name]] = [each for each in own if not isinstance(each, FileNote)]
    return gather(piles, works)
