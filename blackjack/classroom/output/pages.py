"""Writes the report and each student's feedback, as HTML that needs no other file."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from blackjack.classroom.intake.owners import Student
from blackjack.classroom.marks import summary
from blackjack.classroom.marks.gathering import ClassMarks, Marks
from blackjack.classroom.marks.work import MISSING, STATUSES
from blackjack.classroom.running.contest import best_return
from blackjack.exercises.core.lines import lines_html
from blackjack.exercises.core.result import ERROR, LOOKS, STOPPED
from blackjack.hand import Hand
from blackjack.student.watching.drawing import folded_html

SIGNS = {status: sign for status, (sign, _) in LOOKS.items()}
SIGNS |= {STOPPED: "∞", ERROR: "!", MISSING: "–"}


def feedback_page(marks: Marks) -> str:
    """One student's page."""
    return _templates().get_template("feedback.html").render(marks=marks)


def class_pages(results: ClassMarks, uploading: Sequence[str] = ()) -> Iterator[tuple[str, str]]:
    """The report and any contest's page, by name. `uploading` is what to know before an upload."""
    columns, places = summary.columns(results), summary.ranking(results)
    report = (
        _templates()
        .get_template("report.html")
        .render(
            results=results,
            files=file_names([marks.student for marks in results.students]),
            uploading=uploading,
            messages=summary.messages,
            columns=columns,
            hardest=summary.hardest([column for own in columns.values() for column in own]),
            copied=summary.word_for_word(results),
            has_contest=bool(places),
        )
    )
    yield "report.html", report
    if places:
        contest = _templates().get_template("contest.html")
        yield "contest.html", contest.render(places=places, best=best_return())


@cache
def _templates() -> Environment:
    """The pages' templates, with the names that they use."""
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,  # Names, code and messages are all the students' own text.
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {"SIGNS": SIGNS, "STATUSES": STATUSES, "picture": _picture}
    templates.globals |= {"watched": folded_html, "in_lines": lines_html}  # Each escapes its text.
    return templates


def file_names(students: list[Student]) -> dict[Student, str]:
    """A name for each student's page that is safe and their own, even where case is ignored.

    >>> list(file_names([Student("Zoë Li", "7"), Student("../al"), Student("AL")]).values())
    ['Zoë_Li_7.html', 'al.html', 'AL_2.html']
    """
    names: dict[Student, str] = {}
    taken = set()
    for student in students:
        name = stem = "_".join(re.findall(r"\w+", f"{student.name[:40]} {student.id[:20]}"))
        copies = 1
        while not name or name.casefold() in taken:
            copies += 1
            name = f"{stem}_{copies}"
        taken.add(name.casefold())
        names[student] = f"{name}.html"
    return names


def _picture(cards: str) -> str:
    """Draw some cards from their names, so that no HTML from a student's kernel reaches a page."""
    try:
        return Hand.parse(cards)._repr_html_()
    except ValueError:
        return ""
