"""How these tools speak on the page. The styles are inline, to survive in an untrusted notebook."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from urllib.parse import quote

from blackjack.art import Picture

TROUBLE = "border-left:4px solid #d9730d;padding-left:8px;margin:8px 0"


@dataclass(frozen=True, repr=False)
class Statuses(Picture):
    """`statuses` maps each exercise to correct, not checked, not yet or not started."""

    statuses: dict[str, str]


def link(file: str, words: str = "", cell: str = "") -> str:
    """A link that opens a file in this folder, perhaps at the cell with this id."""
    place = f"#cell-id={quote(cell)}" if cell else ""  # A heading is not found until it is drawn.
    address = escape(f"./{quote(file)}{place}")
    look = "color:var(--jp-content-link-color,#1967d2)"
    return f'<a href="{address}" style="{look}">{escape(words or file)}</a>'


def notice(
    title: str, lines: Iterable[str], trouble: Iterable[str] = (), body: Picture | None = None
) -> Picture:
    """A box with a title, a list, any trouble, and then a body of its own."""
    lines, trouble = list(lines), list(trouble)
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    html = (
        '<div style="border:1px solid #888;border-radius:8px;padding:10px 14px;max-width:58em">'
        f'<b style="font-size:1.15em">{escape(title)}</b>'
        + (f'<ul style="margin:6px 0">{items}</ul>' if items else "")
        + "".join(f'<div style="{TROUBLE}">{escape(line)}</div>' for line in trouble)
        + f"{body.html if body else ''}</div>"
    )
    return Picture(html, "\n".join([title, *lines, *trouble, *([body.text] if body else [])]))


def cannot_read(unreadable: dict[str, str]) -> list[str]:
    """A line for each file that had to be passed over."""
    return [f"{name} could not be read. {why}" for name, why in unreadable.items()]
