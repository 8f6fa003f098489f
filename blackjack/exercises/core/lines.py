"""A verdict as a few lines, each `[kind, text]`, and those lines as a message or as HTML.

In the text, code goes between backticks.
"""

import re
from typing import Any

from blackjack.student.watching.drawing import as_html

Lines = list[list[str]]
# Each kind of line, and its label. "notebook" is for advice on cells and saving.
LABELS = {
    "case": "Case",
    "yours": "Your answer",
    "where": "Where",
    "right": "Right answer",
    "expected": "Expected",
    "cause": "Likely cause",
    "text": "",
    "notebook": "",
}
CODE = re.compile("`([^`]*)`")
BACKTICK = "\x02"  # Stands for a backtick that is part of the code.
CODE_STYLE = (
    "font-family:monospace;background:rgba(128,128,128,0.18);border-radius:3px;padding:0 3px"
)


def code(text: object) -> str:
    """Some text, set as code."""
    return "`" + str(text).replace("`", BACKTICK) + "`"


def uncoded(text: str) -> str:
    """Some text without the backticks round its code."""
    return CODE.sub(r"\1", text).replace(BACKTICK, "`")


def as_message(lines: Lines) -> str:
    """The lines as a paragraph of plain text.

    >>> as_message([["case", "K 5"], ["yours", "`f` returned `5`."], ["right", "`15`"]])
    'For K 5, f returned 5, but the right answer is 15.'
    """
    message = ""
    for kind, text in lines:
        if kind == "case":
            message = f"For {text},"
        elif kind == "where":
            message = f"{message.removesuffix('.')} ({text})."
        elif kind == "right":
            message = f"{message.removesuffix('.')}, but the right answer is {text}."
        elif kind == "yours" and not message:
            message = _capitalised(text)
        else:
            message = f"{message} {text}".strip()
    return uncoded(message)


def without_notebook_advice(lines: Lines) -> Lines:
    """The lines that make sense to a reader who is not in the notebook."""
    return [line for line in lines if line[0] != "notebook"]


def lines_html(lines: Any) -> str:
    """The lines as HTML, to follow a heading such as "Not yet." It is empty if they are not lines.

    They may come from a student's kernel, so all of their text is escaped.
    """
    opening, rows = [], list[str]()
    try:
        for kind, text in lines:
            if kind in ("yours", "where"):
                text = _capitalised(text)
            html = CODE.sub(rf'<span style="{CODE_STYLE}">\1</span>', as_html(text))
            if rows or LABELS[kind]:
                rows.append(
                    '<div style="display:flex;flex-wrap:wrap;margin-top:3px">'
                    f'<div style="flex:0 0 7.5em;opacity:0.75">{LABELS[kind]}</div>'
                    f'<div style="flex:1 1 20em;min-width:0">{html}</div></div>'
                )
            else:
                opening.append(html)
    except (TypeError, ValueError, LookupError):
        return ""
    return (" ".join(opening) + "".join(rows)).replace(BACKTICK, "`")


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
