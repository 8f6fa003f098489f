"""The rows of a watched call, as HTML or as text.

The HTML has only inline styles that an untrusted notebook keeps, and tints that suit any theme.
The rows may come from a student's kernel, so nothing in them is trusted.
"""

import re
from html import escape
from typing import Any

from blackjack.student.watching.values import CARD

MOST_ROWS, MOST_NOTES, LONGEST = 50, 12, 300
MOST_CARDS = 100  # Each card that is drawn adds to the saved notebook.
GREY, GREEN, ORANGE, BLUE = "128,128,128", "31,146,84", "217,115,13", "56,132,255"
TINTS = {"true": GREEN, "false": GREY, "result": BLUE}
TINTS |= dict.fromkeys(["outside", "lost", "fault"], ORANGE)
RULE, FAINT = f"border-top:1px solid rgba({GREY},0.3)", "opacity:0.7"
NOTES = f"margin-left:2.4em;padding-left:8px;border-left:2px solid rgba({GREY},0.35)"
ROW_STYLES = {
    "call": f"background:rgba({GREY},0.13)",
    "end": f"background:rgba({ORANGE},0.15)",
    "turn": RULE,
    "fold": f"{RULE};{FAINT}",
    "title": "margin-top:8px",
}
CARDS = re.compile(f"{CARD}((?:10|[2-9JQKA])[♠♥♦♣]){CARD}")


def folded_html(rows: object, is_open: bool = False) -> str:
    """The steps behind a "Watch it run" that opens, or nothing if these are not steps."""
    table = table_html(rows)
    start = "<details open" if is_open else "<details"
    return table and (
        f'{start} style="margin-top:8px"><summary style="cursor:pointer"><b>Watch it run</b>'
        f"</summary>{table}</details>"
    )


def table_html(rows: Any) -> str:
    """The steps as a table, or nothing if these are not steps."""
    try:
        body = "".join(map(_row, rows[:MOST_ROWS]))
    except (TypeError, ValueError, LookupError, OverflowError):
        return ""
    body = CARDS.sub(_card, body, count=MOST_CARDS).replace(CARD, "")
    style = "margin-top:6px;font-size:13px;line-height:1.65;word-wrap:break-word"
    return body and f'<div style="{style}">{body}</div>'


def as_text(rows: list[Any]) -> str:
    """The steps as lines of text."""
    lines = []
    for row in rows:
        code = f"⋮ {row['code']}" if row["kind"] == "fold" else row["code"]
        code = "│ " * row["depth"] + code
        notes = []
        for _, label, value, remark in row["notes"]:
            fact = f"{label} {value}".strip()
            notes.append(f"{fact} ({remark})" if remark else fact)
        lines.append(f"{row['line'] or '':>3}  {code:<40}  {'; '.join(notes)}".rstrip())
    return "\n".join(lines).replace(CARD, "")


def as_html(text: str) -> str:
    """Escape some text. A dollar is set apart, or a notebook takes two for mathematics."""
    whole = str.encode(text, errors="replace").decode()
    return escape(whole).replace("$", "<span>$</span>")


def _row(row: Any) -> str:
    """A line and its notes: side by side if there is room, and otherwise one below the other."""
    kind, words = row["kind"], as_html(row["code"][:LONGEST])
    notes = "".join(map(_note, row["notes"][:MOST_NOTES]))
    style = f"padding:1px 6px;{ROW_STYLES.get(kind, '')}"
    if kind in ("end", "title"):
        return f'<div style="{style}"><b>{words}</b>{notes}</div>'
    code = words.lstrip(" ")
    indent = min(len(words) - len(code), 24) * 0.3
    code = {"fold": f"<i>⋮ {code}</i>", "back": f"↳ {code}"}.get(kind, code)
    look = f"font-family:monospace;min-width:0;padding-left:{indent:.1f}em"
    if kind in ("back", "unrun"):
        look += f";{FAINT}"
    if depth := max(0, min(int(row["depth"]), 6)):
        look += f";margin-left:{depth}em;border-left:2px solid rgba({BLUE},0.6);text-indent:6px"
    number = min(int(row["line"]), 10**6) or ""
    return (
        f'<div style="display:flex;flex-wrap:wrap;{style}">'
        '<div style="display:flex;flex:1 1 24em;min-width:0">'
        f'<div style="flex:0 0 2.4em;{FAINT}">{number}</div><div style="{look}">{code}</div></div>'
        f'<div style="flex:1 1 21em;min-width:0;{NOTES}">{notes}</div></div>'
    )


def _note(note: list[str]) -> str:
    """One note on a step, as HTML, tinted by its style."""
    style, label, value, remark = (as_html(part[:LONGEST]) for part in note)
    if style == "grouping":
        value = f'<span style="font-family:monospace">{value}</span>'
    elif style not in ("read", "given"):
        value = f"<b>{value}</b>"
    text, aside = f"{label} {value}", remark and f" <i>({remark})</i>"
    if style in TINTS:
        tint = f"background:rgba({TINTS[style]},0.22);border-radius:4px;padding:0 4px"
        if remark and style != "result":  # The remark is the point, and the value may be long.
            aside = f' <i style="{tint}">{remark}</i>'
        else:
            text = f'<span style="{tint}">{text}</span>'
    return f"<div>{text}{aside}</div>"


def _card(found: re.Match[str]) -> str:
    """A card that was found in a value's text, as a small HTML badge."""
    ink = "#b22" if found[1][-1] in "♥♦" else "#111"
    return (
        f'<b style="background:#fff;color:{ink};border:1px solid #999;border-radius:3px;'
        f'padding:0 2px;white-space:nowrap">{found[1]}</b>'
    )
