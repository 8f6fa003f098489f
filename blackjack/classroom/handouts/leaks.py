"""Refuses a handout that gives an answer away: in a cell, in its text, or in a file beside it."""

import ast
import html
import re
import textwrap
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from blackjack.classroom.intake.originals import Original
from blackjack.classroom.marks.grading import grade
from blackjack.classroom.running.cells import Limits, run_cells
from blackjack.classroom.running.kernel import run_until_stopped
from blackjack.exercises.core.result import CORRECT
from blackjack.exercises.saved.files import Contents, Refused, source_text
from blackjack.exercises.saved.lesson import Lesson
from blackjack.exercises.saved.notebook import Notebook, code_of, notebook_in, prose_of
from blackjack.exercises.saved.statements import Statement, statements_in
from blackjack.exercises.saved.syntax import checks_in, parse
from blackjack.exercises.saved.worked import handed_out

COMMENTS = re.compile(r"(?m)(?:^[ \t]*#.*\n?)+")
HASH = re.compile(r"(?m)^([ \t]*)#+ ?")
MARKUP = re.compile(r"</?[a-z]+(?: [a-z]+=[^<>]*)?>|^[ \t]*`(?!`)|(?<!`)`$", re.MULTILINE)
MAX_LINES = 60  # Of one piece of code.


def require_no_answers(
    original: Original, files: Contents, imports: list[str], limits: Limits
) -> None:
    """Mark a lesson as it stands in a handout's files, and refuse it if any exercise passes."""
    notebook = notebook_in(files[PurePosixPath(original.path.name)])
    modules = {str(at): source_text(content) for at, content in files.items() if at.suffix == ".py"}
    code = [*code_of(notebook), *cells_to_try(notebook, original.lesson, modules.values())]
    lesson = replace(original.lesson, code=())  # Here, an answer in its own code is the very fault.
    cells = run_until_stopped(run_cells(code, {}, files, imports, limits, [lesson]))
    passed = [a for a in grade(lesson, "", cells, {}).answers if a.verdict.status == CORRECT]
    texts = {f"cell {n}": text for n, text in enumerate(handed_out(original.notebook), start=1)}
    if places := [f"\n  {a.exercise.name}: {_place_of(a.code, texts | modules)}" for a in passed]:
        raise Refused(
            f"Nothing was written, as {original.path} gives answers away. These pass untouched:"
            f"{''.join(places)}\nPut each answer between ### BEGIN SOLUTION and ### END SOLUTION, "
            "in the cell or in the file that it comes from."
        )


def _place_of(code: str, texts: Mapping[str, str]) -> str:
    """Which text has most of an answer's lines, and the longest of them."""
    lines = [line.strip() for line in code.splitlines() if not checks_in(line.strip())]
    held = {at: [line for line in lines if line in html.unescape(x)] for at, x in texts.items()}
    place = max(held, key=lambda at: len("".join(held[at])))
    return f"{place}, which has `{max(held[place], key=len, default='')}`"


def cells_to_try(notebook: Notebook, lesson: Lesson, modules: Collection[str]) -> Iterator[str]:
    """Cells that check, as an answer, whatever could be one in the text, comments or `modules`."""
    texts = prose_of(notebook)
    shown = [code for text in texts for code in _code_in(html.unescape(MARKUP.sub("", text)))]
    opened = [new for cell in code_of(notebook) if (new := COMMENTS.sub(_opened, cell)) != cell]
    for exercise in lesson.exercises:
        if name := exercise.check.variable:
            call = f"\n\ncheck({exercise.name!r}, {name})"
            for code in [*shown, *opened, *modules]:
                # A line that only does something may be commented out for a good reason.
                kept = [each for each in statements_in(code) if each.gives or name in each.changes]
                if any(name in each.gives for each in kept):
                    yield "\n".join(each.text for each in kept) + call
            for blank in statements_in(exercise.blank):
                if name in blank.gives:
                    yield from (each + call for code in shown for each in _fitted(code, blank))


def _fitted(code: str, blank: Statement) -> Iterator[str]:
    """Code as the answer to a blank function: it may have another name, or be only the body."""
    if not isinstance(blank.node, ast.FunctionDef):
        return
    name, statements = blank.node.name, statements_in(code)
    for each in statements:
        if isinstance(each.node, ast.FunctionDef) and each.node.name != name:
            yield f"{each.text}\n{name} = {each.node.name}"
    if any(isinstance(each.node, ast.Return) for each in statements):
        yield f"def {name}({ast.unparse(blank.node.args)}):\n{textwrap.indent(code, '    ')}"


def _opened(comments: re.Match[str]) -> str:
    """Some lines of comment as code, or as they were if they are only words."""
    text = HASH.sub(r"\1", comments[0])
    margin = re.findall(r"[ \t]*", text)[0]
    return textwrap.indent("".join(_code_in(text)), margin) or comments[0]


def _code_in(text: str) -> Iterator[str]:
    r"""Each run of lines that is Python, without its margin.

    >>> list(_code_in("My answer is:\n  if n:\n      return 1\nDelete this!\nx = 2"))
    ['if n:\n    return 1\n', 'x = 2']
    """
    lines = text.splitlines(keepends=True)
    while lines:
        ends = range(min(len(lines), MAX_LINES), 0, -1)
        end = next((end for end in ends if parse("".join(lines[:end]))), 0)
        if (code := textwrap.dedent("".join(lines[:end]))).strip():
            yield code
        del lines[: end or 1]
