"""Reads a notebook, and finds the exercises that a lesson sets."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from blackjack.classroom import Refused

MAX_FILE_MB = 50
CHECK = re.compile(r"""\bcheck\(\s*["']([^"'\n]+)["']""")
HEADING = re.compile(r"^#+ +(.+)", re.MULTILINE)
SOLUTION = re.compile(
    r"<details[^>]*>\s*<summary[^>]*>\s*Solution\b.*</details>", re.DOTALL | re.IGNORECASE
)


@dataclass(frozen=True)
class Exercise:
    """`name` is what `check` calls it, and `solution` is the worked solution's code, if any."""

    name: str
    title: str
    stretch: bool
    solution: str


@dataclass(frozen=True)
class Lesson:
    """One version of a lesson. `cells` holds a fingerprint of each, to know its copies by."""

    name: str
    title: str
    exercises: tuple[Exercise, ...]
    cells: frozenset[int]

    def has_cell(self, text: str) -> bool:
        """Whether this is one of the lesson's own cells, unchanged."""
        return _fingerprint(text) in self.cells


def read_notebook(path: Path) -> NotebookNode:
    """The notebook in a file, with plain line ends in its cells."""
    content = read_file(path)
    if not content.strip():
        raise Refused("The file is empty.")
    try:
        # Given bytes, the JSON reader sees to a byte-order mark and the encoding.
        notebook: NotebookNode = nbformat.convert(nbformat.reader.reads(content), 4)
        for cell in notebook.cells:
            text = cell.source.encode(errors="replace").decode()  # JSON allows half an emoji.
            cell.source = re.sub(r"\r\n?", "\n", text)
            cell.cell_type = str(cell.cell_type)
    except nbformat.reader.NotJSONError:
        raise Refused("It is not a notebook, or it was cut short: its text is not JSON.") from None
    except Exception as error:  # What nbformat raises depends on which part is amiss.
        raise Refused(f"It is JSON, but not a whole notebook ({error}).") from None
    return notebook


def read_file(path: Path) -> bytes:
    """A file's content, unless it is too large to be anyone's work."""
    try:
        if path.stat().st_size > MAX_FILE_MB * 10**6:
            raise Refused(f"It is larger than {MAX_FILE_MB} MB.")
        return path.read_bytes()
    except OSError as error:
        raise Refused(f"It cannot be read: {error.strerror}.") from None


def code_of(notebook: NotebookNode) -> list[str]:
    """The text of each code cell."""
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def fingerprints(notebook: NotebookNode) -> frozenset[int]:
    """A number for each cell's words, whatever the spacing."""
    return frozenset(_fingerprint(cell.source) for cell in notebook.cells if cell.source.strip())


def has_tag(cell: NotebookNode, tag: str) -> bool:
    """Whether a lesson's cell carries this tag."""
    return tag in cell.metadata.get("tags", [])


def as_lesson(name: str, notebook: NotebookNode) -> Lesson:
    """The lesson in an original notebook. With no `exercise` tags, each `check` is an exercise."""
    tagged = any(has_tag(cell, "exercise") for cell in notebook.cells)
    headings: list[str] = []
    exercises = {}
    for cell, following in zip(notebook.cells, [*notebook.cells[1:], None], strict=True):
        if cell.cell_type == "markdown":
            headings += HEADING.findall(re.sub(r"(?s)```.*?```", "", cell.source))
        elif cell.cell_type == "code" and (has_tag(cell, "exercise") or not tagged):
            for exercise in CHECK.findall(re.sub(r"(?m)^\s*#.*", "", cell.source)):
                title = headings[-1] if headings else exercise
                stretch = has_tag(cell, "stretch") or title.lower().startswith("stretch")
                exercises[exercise] = Exercise(exercise, title, stretch, _solution(following))
    title = headings[0] if headings else name
    return Lesson(name, title, tuple(exercises.values()), fingerprints(notebook))


def _fingerprint(text: str) -> int:
    return zlib.crc32("".join(text.split()).encode())


def _solution(cell: NotebookNode | None) -> str:
    if cell is None:
        return ""
    if cell.cell_type == "code":
        return cell.source if has_tag(cell, "solution") else ""
    folded = SOLUTION.search(cell.source)
    text = folded[0] if folded else cell.source if has_tag(cell, "solution") else ""
    return "\n".join(re.findall(r"(?s)```python\n(.*?)```", text))
