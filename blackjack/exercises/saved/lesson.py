"""What a lesson sets: its exercises, each with its blank and its worked solution."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from blackjack.exercises.saved.notebook import (
    Notebook,
    fingerprint,
    fingerprint_of_all,
    has_tag,
    texts_of,
)
from blackjack.exercises.saved.syntax import Check, checks_in
from blackjack.exercises.saved.worked import blanked, handed_out, solution_in, without_solution

HEADING = re.compile(r"^#+ +(.+)", re.MULTILINE)
RECORD = Path(__file__).with_name("versions.json")  # `make notebooks` and `make record` write it.


@dataclass(frozen=True)
class Exercise:
    """One exercise. `name` is what `check` calls it, and `blank` is its cell as it was set."""

    name: str
    title: str
    stretch: bool
    solution: str
    blank: str = ""

    @property
    def plain_title(self) -> str:
        """Its heading, without Markdown's signs for code."""
        return self.title.replace("`", "")

    @property
    def check(self) -> Check:
        """Its blank's call of `check`, which says where the answer is."""
        calls = [check for check in checks_in(self.blank) if check.exercise == self.name]
        return calls[-1] if calls else Check(self.name)


@dataclass(frozen=True)
class Lesson:
    """One version of a lesson. `cells` holds a fingerprint of each, to know its copies by.

    `untouched` holds a fingerprint of the whole notebook, with its solutions and without.
    `code` is its code cells as students get them.
    """

    name: str
    title: str
    exercises: tuple[Exercise, ...]
    cells: frozenset[int]
    untouched: frozenset[int] = frozenset()
    code: tuple[str, ...] = ()

    @property
    def files(self) -> set[str]:
        """The files that its exercises are answered in."""
        return {exercise.check.file for exercise in self.exercises if exercise.check.file}

    def has_cell(self, text: str) -> bool:
        """Whether this is one of the lesson's own cells, unchanged."""
        return fingerprint(text) in self.cells


@cache
def record() -> dict[str, Any]:
    """The lessons of "today", those "released", and the fingerprints of all their "starters"."""
    return dict(json.loads(RECORD.read_bytes()))


def as_lesson(name: str, notebook: Notebook) -> Lesson:
    """The lesson in an original notebook."""
    cells = notebook["cells"]
    untagged = _untagged_exercises(notebook)
    headings: list[str] = []
    heading = ""
    exercises = {}
    for cell, following in zip(cells, cells[1:] + cells[-1:], strict=True):
        text = cell["source"]
        if cell["cell_type"] == "markdown":
            found = HEADING.findall(re.sub(r"(?s)```.*?```", "", text))
            headings += found
            heading = found[-1] if found else heading
        tagged = has_tag(cell, "exercise")
        for exercise, *_ in checks_in(text) if cell["cell_type"] == "code" else []:
            if tagged or (exercise in untagged and exercise not in exercises):
                title = heading or exercise
                stretch = has_tag(cell, "stretch") or title.lower().startswith("stretch")
                solution = solution_in(cell) or solution_in(following)
                exercises[exercise] = Exercise(exercise, title, stretch, solution, blanked(text))
        if tagged and untagged:
            heading = ""  # An exercise that is added below our stretch is no stretch.
    code = (without_solution(cell) for cell in cells if cell["cell_type"] == "code")
    texts = texts_of(notebook)
    return Lesson(
        name=name,
        title=headings[0] if headings else name,
        exercises=tuple(exercises.values()),
        cells=frozenset(map(fingerprint, texts)),
        untouched=frozenset([fingerprint_of_all(texts), fingerprint_of_all(handed_out(notebook))]),
        code=tuple(filter(None, code)),
    )


def _untagged_exercises(notebook: Notebook) -> set[str]:
    """The exercises that a notebook sets with no `exercise` tag.

    If it has no tags, that is every one that it checks. If it is an edited lesson of ours, it is
    those that the teacher has added. A cell tagged `example` sets none.
    """
    tagged: set[str] = set()
    others: set[str] = set()
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and not has_tag(cell, "example"):
            names = tagged if has_tag(cell, "exercise") else others
            names.update(check.exercise for check in checks_in(cell["source"]))
    if not tagged:
        return others
    ours = {each["name"] for lesson in record()["released"] for each in lesson["exercises"]}
    return others - tagged - ours if tagged & ours else set()
