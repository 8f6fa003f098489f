"""Finds code that a handout shows, though it never runs: an answer there is given away too."""

import ast
import html
import re
import textwrap
from collections.abc import Collection, Iterator

from blackjack.exercises.saved.lesson import Lesson
from blackjack.exercises.saved.notebook import Notebook, code_of
from blackjack.exercises.saved.statements import Statement, statements_in
from blackjack.exercises.saved.syntax import checks_in, parse

COMMENTS = re.compile(r"(?m)(?:^[ \t]*#.*\n?)+")
HASH = re.compile(r"(?m)^([ \t]*)#+ ?")
MARKUP = re.compile(r"</?[a-z]+(?: [a-z]+=[^<>]*)?>|^[ \t]*`(?!`)|(?<!`)`$", re.MULTILINE)
MAX_LINES = 60  # Of one piece of code.


def cells_to_try(notebook: Notebook, lesson: Lesson, modules: Collection[str]) -> Iterator[str]:
    """Cells that check, as an answer, whatever could be one in the text, comments or `modules`."""
    texts = [cell["source"] for cell in notebook["cells"] if cell["cell_type"] != "code"]
    shown = [code for text in texts for code in _code_in(html.unescape(MARKUP.sub("", text)))]
    opened = [new for cell in code_of(notebook) if (new := COMMENTS.sub(_opened, cell)) != cell]
    for exercise in lesson.exercises:
        for name in {check.variable for check in checks_in(exercise.blank)} - {""}:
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
