"""Estimates how long each lesson takes, and counts the course's words.

A reader takes a minute for 130 words, 12 seconds for a line of example, and a minute for a new
idea. A new idea is a term in bold that does not begin with a capital, as a button's name or a
sentence does. An exercise takes 3 minutes, and one more for each line of its solution, up to 15.
Hints are not counted, nor are the cells that need only be run: the folded set-up cell, and those
tagged `unstored`.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from blackjack.exercises.saved.course import lesson_files
from blackjack.exercises.saved.notebook import Notebook, NotebookCell, has_tag, read_notebook
from blackjack.exercises.saved.worked import solution_in

WORDS_A_MINUTE = 130
MINUTES_A_LINE = 12 / 60
MINUTES_AN_EXERCISE = 3
MINUTES_A_SOLUTION_LINE = 1
LONGEST_EXERCISE = 15  # Only lesson 8's solutions are longer, and those are mostly pasted.
MINUTES_AN_IDEA = 1

STOP = "> **A place to stop.**"
TIME_LINE = re.compile(r"^\*\*Time:\*\* .*?estimate\.", re.MULTILINE)
FENCED = re.compile(r"```\w*\n(.*?)```", re.DOTALL)
BOLD = re.compile(r"\*\*(.+?)\*\*")


def ideas_in(prose: str) -> list[str]:
    """The terms that some text introduces."""
    return [term for term in BOLD.findall(prose) if re.match("[a-z`]", term)]


def minutes_for(cell: NotebookCell) -> float:
    """How long one cell takes. An exercise's minutes are counted at its solution."""
    is_folded = cell["metadata"].get("jupyter", {}).get("source_hidden")
    if is_folded or has_tag(cell, "exercise") or has_tag(cell, "unstored"):
        return 0
    if has_tag(cell, "solution"):
        writing = MINUTES_A_SOLUTION_LINE * _lines(solution_in(cell))
        return min(MINUTES_AN_EXERCISE + writing, LONGEST_EXERCISE)
    if cell["cell_type"] == "code":
        return MINUTES_A_LINE * _lines(cell["source"])
    examples = "\n".join(FENCED.findall(cell["source"]))
    prose = TIME_LINE.sub("", FENCED.sub("", cell["source"]))
    words = sum(any(map(str.isalnum, word)) for word in prose.split())
    reading = words / WORDS_A_MINUTE + MINUTES_A_LINE * _lines(examples)
    return reading + MINUTES_AN_IDEA * len(ideas_in(prose))


def _lines(code: str) -> int:
    return sum(bool(line.strip()) for line in code.splitlines())


def with_optional(cells: Sequence[NotebookCell]) -> Iterator[tuple[NotebookCell, bool]]:
    """Each cell, and whether it is optional.

    `## Optional` lasts until the next `##` heading, and `### Stretch` to the end of its solution.
    """
    section = stretch = False
    for cell in cells:
        text = cell["source"] if cell["cell_type"] == "markdown" else ""
        if text.startswith("## "):
            section = text.startswith("## Optional")
        stretch = stretch or text.startswith("### Stretch")
        yield cell, section or stretch
        stretch = stretch and not has_tag(cell, "solution")


@dataclass(frozen=True)
class Estimate:
    """The minutes for each sitting of a lesson's core, and for all of its optional parts."""

    sittings: tuple[float, ...]
    optional: float

    def __str__(self) -> str:
        *earlier, last = (str(rounded(minutes)) for minutes in self.sittings)
        core = f"about {last} minutes"
        if earlier:
            core = (
                f"{len(self.sittings)} sittings, of about {', '.join(earlier)} and {last} minutes"
            )
        if self.optional:
            core += f", and {rounded(self.optional)} more for the optional parts"
        return f"**Time:** {core}. This is an estimate."


def rounded(minutes: float) -> int:
    """Up to the next five, as the method is no finer than that."""
    return 5 * math.ceil(minutes / 5)


def estimate(notebook: Notebook) -> Estimate:
    """How long a lesson takes."""
    sittings, optional = [0.0], 0.0
    for cell, is_optional in with_optional(notebook["cells"]):
        if is_optional:
            optional += minutes_for(cell)
        else:
            sittings[-1] += minutes_for(cell)
        if cell["source"].startswith(STOP):
            sittings.append(0.0)
    return Estimate(tuple(sittings), optional)


def words_in(notebook: Notebook, kind: str) -> int:
    """All the words in a notebook's "markdown" or "code" cells, folded or not."""
    cells = (cell for cell in notebook["cells"] if cell["cell_type"] == kind)
    return sum(len(cell["source"].split()) for cell in cells)


def main() -> None:
    """Print the words and the minutes of each lesson."""
    notebooks = {path.stem: read_notebook(path) for path in lesson_files()}
    print(f"{'':14}{'prose':>6}{'code':>6}{'optional':>10}  sittings")
    for name, notebook in notebooks.items():
        found = estimate(notebook)
        words = f"{words_in(notebook, 'markdown'):6}{words_in(notebook, 'code'):6}"
        sittings = " + ".join(f"{minutes:.1f}" for minutes in found.sittings)
        print(f"{name:14}{words}{found.optional:10.1f}  {sittings}")
    for kind in "markdown", "code":
        print(f"Words of {kind}:", sum(words_in(notebook, kind) for notebook in notebooks.values()))


if __name__ == "__main__":
    main()
