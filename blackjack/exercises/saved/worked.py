"""Tells a worked solution from the rest of its cell, in the ways that teachers set one apart."""

import ast
import re
import textwrap
from collections.abc import Iterator

from blackjack.exercises.saved.notebook import Notebook, NotebookCell
from blackjack.exercises.saved.syntax import Check, checks_in, parse

TAG = re.compile(
    r"(?i)(?!(no|student|your)[-_ ])((\w+[-_ ])?solutions?|answers?)([-_ ]?(\d+|cell|key))?"
)
SUMMARY = re.compile(r"(?is)<summary[^>]*>(.*?)</summary>")
HINT = re.compile(r"(?i)\bhints?\b")
SOLUTION = re.compile(
    r"(?i)^(?!\W*hints?\b(?! (and|&)))"  # Not "Hint: check the solution",
    r"(?!\W*(how|what|why)\b(?!.*\bthe (solution|answer)\W*$))"  # nor "How to hand in solutions".
    r"(.*(?<!your )\b(solutions?\b|answers?[\W\d]*$)|\W*((show|see|reveal) (the )?)?answers?\b"
    r"(?! (?!(to|for|key|is|here|below|code)\b)[a-z]))"  # "Answer format" is no answer.
)
PART = r"(?:SOLUTION|HIDDEN TESTS|MARK SCHEME)"
WORDS = rf"(?:{{0}}[ _]{PART}|{PART}[ _]{{0}})"
# Unless it is in capitals, no word may follow: "## Start solution design early" is a heading.
EDGE = rf"[ \t]*(?:#|<!--|==)[ #=]*(?:{WORDS}\b.*|(?i:{WORDS})(?: *\(.*\))?[^\w\n]*$)"
# One that is never ended runs to the foot of its cell.
BETWEEN = re.compile(
    rf"(?m)^(?=([ \t]*)){EDGE.format('(?:BEGIN|START)')}\n?((?s:.*?))(?:^{EDGE.format('END')}|\Z)"
)
ONE_LINE = re.compile(  # As in otter. It takes its whole statement with it.
    r"(?m)^([ \t]*(?:return |[\w, ]+=(?!=) *)?)\S.*# *SOLUTION(?: NO PROMPT)? *$"
)
OUR_PROMISE = "Hints and a solution are folded"  # In the start notebook.


def is_tagged(cell: NotebookCell) -> bool:
    """Whether a cell has a tag such as `solution` or `Solutions`."""
    return any(TAG.fullmatch(str(tag)) for tag in cell["metadata"].get("tags", []))


def handed_out(notebook: Notebook) -> list[str]:
    """Each cell's text in a handout.

    A code cell that is all solution leaves behind each `check` that no other cell makes.
    """
    texts = [without_solution(cell) for cell in notebook["cells"]]
    checked = {check.exercise for text in texts for check in checks_in(text)}
    for place, cell in enumerate(notebook["cells"]):
        if cell["cell_type"] == "code" and not texts[place]:
            lost = [check for check in checks_in(cell["source"]) if check.exercise not in checked]
            texts[place] = "\n".join(map(_call_of, lost))
    return [text.replace(OUR_PROMISE, "Hints are folded") for text in texts]


def _call_of(check: Check) -> str:
    """A check as code. An answer that was written in the call itself becomes dots."""
    answer = f'"{check.file}"' if check.file else check.variable or "..."
    return f'check("{check.exercise}", {answer})'


def without_solution(cell: NotebookCell) -> str:
    """A cell's text as students get it. A tag takes all but hints, unless a part is set apart."""
    text: str = cell["source"]
    if cell["cell_type"] == "code":
        left = blanked(text)
        return "" if left == text and is_tagged(cell) else left
    left = BETWEEN.sub("", text)
    for fold in _folds(left, SOLUTION):
        left = left.replace(fold, "")
    return "\n".join(_folds(text, HINT)) if left == text and is_tagged(cell) else left


def blanked(code: str) -> str:
    r"""Code with dots in place of what is set apart as its solution.

    >>> blanked("def f():\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION")
    'def f():\n    ...'
    """
    code = BETWEEN.sub(r"\1...", code)
    tree = parse(code) if ONE_LINE.search(code) else None
    lines = dict(enumerate(code.split("\n"), start=1))
    statements = [node for node in ast.walk(tree) if isinstance(node, ast.stmt)] if tree else []
    for node in sorted(statements, key=lambda node: -node.lineno):  # An inner one goes first.
        first, *rest = range(node.lineno, (node.end_lineno or 0) + 1)
        own = (lines.get(number, "").strip() for number in [first, *rest])
        if any(ONE_LINE.match(line) and not line.startswith("#") for line in own):
            lines[first] = ONE_LINE.sub(r"\1...", f"{lines[first]}  # SOLUTION")
            lines = {number: line for number, line in lines.items() if number not in rest}
    return ONE_LINE.sub(r"\1...", "\n".join(lines.values()))


def solution_in(cell: NotebookCell) -> str:
    """The code of the worked solution in a cell, if there is one."""
    text: str = cell["source"]
    tagged = text if is_tagged(cell) else ""
    if cell["cell_type"] == "code":
        return "".join(textwrap.dedent(code) for _, code in BETWEEN.findall(text)) or tagged
    folded = "".join(_folds(text, SOLUTION))
    return "\n".join(re.findall(r"(?s)```python\n(.*?)```", folded or tagged))


def _folds(text: str, title: re.Pattern[str]) -> Iterator[str]:
    """Each `<details>` with such a summary, up to its own end, whatever is folded inside it."""
    for start in re.finditer(r"(?i)<details\b", text):
        fold, depth = text[start.start() :], 0
        for tag in re.finditer(r"(?i)<(/?)details\b[^>]*>", fold):
            depth += -1 if tag[1] else 1
            if not depth:
                fold = fold[: tag.end()]
                break
        summary = SUMMARY.search(fold)
        if summary and title.search(" ".join(re.sub(r"<.*?>|[*_]", "", summary[1]).split())):
            yield fold
