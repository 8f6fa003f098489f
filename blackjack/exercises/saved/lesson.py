"""What a lesson sets: its exercises, each with its blank and its worked solution."""

import re
from dataclasses import dataclass

from blackjack.exercises.saved.notebook import (
    Notebook,
    NotebookCell,
    fingerprint,
    fingerprints,
    has_tag,
)
from blackjack.exercises.saved.syntax import checks_in

HEADING = re.compile(r"^#+ +(.+)", re.MULTILINE)
SOLUTION = re.compile(
    r"<details[^>]*>\s*<summary[^>]*>\s*Solution\b.*</details>", re.DOTALL | re.IGNORECASE
)


@dataclass(frozen=True)
class Exercise:
    """`name` is what `check` calls it. `solution` and `blank`, its cell as it was set, are code."""

    name: str
    title: str
    stretch: bool
    solution: str
    blank: str = ""


@dataclass(frozen=True)
class Lesson:
    """One version of a lesson. `cells` holds a fingerprint of each, to know its copies by."""

    name: str
    title: str
    exercises: tuple[Exercise, ...]
    cells: frozenset[int]

    def has_cell(self, text: str) -> bool:
        """Whether this is one of the lesson's own cells, unchanged."""
        return fingerprint(text) in self.cells


def as_lesson(name: str, notebook: Notebook) -> Lesson:
    """The lesson in an original notebook. With no `exercise` tags, each `check` is an exercise."""
    cells = notebook["cells"]
    tagged = any(has_tag(cell, "exercise") for cell in cells)
    headings: list[str] = []
    exercises = {}
    for cell, following in zip(cells, [*cells[1:], None], strict=False):
        text = cell["source"]
        if cell["cell_type"] == "markdown":
            headings += HEADING.findall(re.sub(r"(?s)```.*?```", "", text))
        elif cell["cell_type"] == "code" and (has_tag(cell, "exercise") or not tagged):
            for exercise, *_ in checks_in(text):
                title = headings[-1] if headings else exercise
                stretch = has_tag(cell, "stretch") or title.lower().startswith("stretch")
                solution = solution_in(following) if following else ""
                exercises[exercise] = Exercise(exercise, title, stretch, solution, text)
    title = headings[0] if headings else name
    return Lesson(name, title, tuple(exercises.values()), fingerprints(notebook))


def solution_in(cell: NotebookCell) -> str:
    """The code of the worked solution in the cell below an exercise, if there is one."""
    tagged: str = cell["source"] if has_tag(cell, "solution") else ""
    if cell["cell_type"] == "code":
        return tagged
    folded = SOLUTION.search(cell["source"])
    return "\n".join(re.findall(r"(?s)```python\n(.*?)```", folded[0] if folded else tagged))
