"""Finds code that a reader can see, though it never runs: an answer there is given away too."""

import re
import textwrap
from collections.abc import Collection, Iterator

from blackjack.exercises.saved.notebook import Notebook
from blackjack.exercises.saved.statements import statements_in
from blackjack.exercises.saved.syntax import defines, parse

FENCED = re.compile(r"(?s)```\w*\n(.*?)```")
COMMENTS = re.compile(r"(?m)(?:^[ \t]*#.*\n?){1,60}")


def on_show(notebook: Notebook, names: Collection[str]) -> Iterator[str]:
    """The code in its text and in its comments that gives one of these names a value."""
    for cell in notebook["cells"]:
        text = cell["source"]
        if cell["cell_type"] != "code":
            blocks = [textwrap.dedent(block) for block in FENCED.findall(text)]
        elif (opened := COMMENTS.sub(lambda run: _code_in(run[0]), text)) != text:
            # A line that only does something may be commented out for a good reason.
            kept = [s for s in statements_in(opened) if s.gives or s.changes & {*names}]
            blocks = ["\n".join(each.text for each in kept)]
        else:
            continue
        yield from (block for block in blocks if any(defines(block, name) for name in names))


def _code_in(comments: str) -> str:
    r"""The most lines in a row that are code, once their # is off. The rest are words.

    >>> _code_in("    # My answer:\n    # if n:\n    #     return 1\n    # Delete this!\n")
    '    if n:\n        return 1\n'
    """
    lines = re.sub(r"(?m)^([ \t]*)#+ ?", r"\1", comments).splitlines(keepends=True)
    for length in range(len(lines), 0, -1):
        for start in range(len(lines) - length + 1):
            if parse(code := "".join(lines[start : start + length])):
                return code
    return comments
