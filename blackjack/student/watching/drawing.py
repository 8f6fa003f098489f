"""The rows of a watched call, as HTML or as text.

The HTML has only inline styles, which an untrusted notebook keeps, and tints that suit any theme.
The rows may come from a student's kernel, so nothing in them is trusted.
"""

import re
from html import escape
from itertools import count
from typing import Any

from blackjack.student.watching.values import CARD

MOST_ROWS, MOST_NOTES, LONGEST, MOST_CARDS = 50, 12, 300, 100
GREY, GREEN, ORANGE, BLUE = "128,128,128", "31,146,84", "217,115,13", "56,132,255"
# The tint behind each style of note. The others have none.
STYLES = {"true": GREEN, "false": GREY, "result": BLUE}
STYLES |= dict.fromkeys(["outside", "lost", "fault"], ORANGE)
CELL = "text-align:left;vertical-align:top;padding:1px 6px;line-height:1.65"
CARDS = re.compile(f"{CARD}((?:10|[2-9JQKA])[♠♥♦♣]){CARD}")


def folded_html(rows: object) -> str:
    """The steps behind a "Watch it run" that opens, or nothing if these are not steps."""
    table = table_html(rows)
    return table and (
        '<details style="margin-top:8px"><summary style="cursor:pointer"><b>Watch it run</b>'
        f"</summary>{table}</details>"
    )


def table_html(rows: Any) -> str:
    """The steps as a table, or nothing if these are not steps."""
    cards = count()
    try:
        body = "".join(_row(row, cards) for row in rows[:MOST_ROWS])
    except (TypeError, ValueError, LookupError, OverflowError):
        return ""
    return body and (
        '<table style="width:100%;table-layout:fixed;border-collapse:collapse;margin:6px 0 0;'
        'font-size:13px;color:inherit;overflow-wrap:anywhere"><thead><tr>'
        f'<th style="{CELL};width:2.4em">Line</th><th style="{CELL};width:46%">Your code</th>'
        f'<th style="{CELL}">What happened</th></tr></thead><tbody>{body}</tbody></table>'
    )


def as_text(rows: list[Any]) -> str:
    """The steps as lines of text."""
    lines = []
    for row in rows:
        code = "│ " * row["depth"] + "⋮ " * (row["kind"] == "fold") + row["code"]
        notes = "; ".join(
            f"{label} {value}".strip() + f" ({remark})" * bool(remark)
            for _, label, value, remark in row["notes"]
        )
        lines.append(f"{row['line'] or '':>3}  {code:<40}  {notes}".rstrip().replace(CARD, ""))
    return "\n".join(lines)


def _row(row: Any, cards: "count[int]") -> str:
    kind, words, line = row["kind"], _safe(row["code"]), min(int(row["line"]), 10**6) or ""
    notes = "".join(_note(note, cards) for note in row["notes"][:MOST_NOTES])
    tint = f"rgba({ORANGE},0.15)" if kind == "end" else f"rgba({GREY},0.13)"
    style = f"background:{tint if kind in ('call', 'end') else 'transparent'}"
    if kind in ("turn", "fold"):
        style += f";border-top:1px solid rgba({GREY},0.3)"
    if kind == "end":
        return f'<tr style="{style}"><td colspan="3" style="{CELL}"><b>{words}</b>{notes}</td></tr>'
    code = words.lstrip(" ")
    margin = min(len(words) - len(code), 24) * 0.3
    faint = ";opacity:0.7" * (kind in ("back", "unrun", "fold"))
    if kind == "fold":
        code = f'<div style="padding-left:1.2em{faint}"><i>⋮ {code}</i></div>'
    else:
        code = f"↳ {code}" if kind == "back" else code
        code = f'<div style="font-family:monospace;padding-left:{margin:.1f}em{faint}">{code}</div>'
    if depth := max(0, min(int(row["depth"]), 6)):
        bar = f"border-left:2px solid rgba({BLUE},0.6);padding-left:6px"
        code = f'<div style="margin-left:{depth + 0.2}em;{bar}">{code}</div>'
    return (
        f'<tr style="{style}"><td style="{CELL};opacity:0.7">{line}</td>'
        f'<td style="{CELL}">{code}</td><td style="{CELL}">{notes}</td></tr>'
    )


def _note(note: list[str], cards: "count[int]") -> str:
    style, label, value, remark = note

    def card(found: re.Match[str]) -> str:
        if next(cards) >= MOST_CARDS:  # Each one that is drawn adds to the saved notebook.
            return found[1]
        ink = "#b22" if found[1][-1] in "♥♦" else "#111"
        return (
            f'<b style="background:#fff;color:{ink};border:1px solid #999;border-radius:3px;'
            f'padding:0 2px;white-space:nowrap">{found[1]}</b>'
        )

    value = _safe(value) if style in ("read", "given", "enclosed") else f"<b>{_safe(value)}</b>"
    text = CARDS.sub(card, f"{_safe(label)} {value}".strip()).replace(CARD, "")
    aside = remark and f" <i>({_safe(remark)})</i>"
    if style in STYLES:
        tint = f"background:rgba({STYLES[style]},0.22);border-radius:4px;padding:0 4px"
        if remark and style != "result":  # The remark is the point, and the value may be long.
            aside = f' <i style="{tint}">{_safe(remark)}</i>'
        else:
            text = f'<span style="{tint}">{text}</span>'
    return f"<div>{text}{aside}</div>"


def _safe(text: str) -> str:
    """Text that stays text. A dollar is set apart, or a notebook takes two for mathematics."""
    whole = str.encode(text[:LONGEST], errors="replace").decode()
    return escape(whole).replace("$", "<span>$</span>")
