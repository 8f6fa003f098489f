"""How these tools speak on the page. The styles are inline, to survive in an untrusted notebook."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from urllib.parse import quote

from blackjack.art import Picture
from blackjack.student.host import is_on_binder

TROUBLE = "border-left:4px solid #d9730d;padding-left:8px;margin:8px 0"
LINK = "color:var(--jp-content-link-color,#1967d2)"
BOX = "border:1px solid #888;border-radius:8px;padding:10px 14px;max-width:58em"
ON_BINDER = (
    "If Binder stops before you have made a zip, press Download in the toolbar of each open "
    "lesson. Next time, drag that file into the list of files, and answer Overwrite."
)


@dataclass(frozen=True, repr=False)
class Statuses(Picture):
    """`statuses` maps each exercise to correct, not checked, not yet or not started."""

    statuses: dict[str, str]


def link(file: str, words: str, cell: str = "", look: str = LINK) -> str:
    """A link that opens a file in this folder, perhaps at the cell with this id."""
    place = f"#cell-id={quote(cell)}" if cell else ""  # A heading is not found until it is drawn.
    address = escape(f"./{quote(file)}{place}")
    return f'<a href="{address}" style="{look}">{escape(words)}</a>'


def notice(
    title: str, lines: Iterable[str], trouble: Iterable[str] = (), body: Picture | None = None
) -> Picture:
    """A box with a title, a list, any trouble, and then a body of its own."""
    lines, trouble = list(lines), list(trouble)
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    html = (
        f'<div style="{BOX}"><b style="font-size:1.15em">{escape(title)}</b>'
        + (f'<ul style="margin:6px 0">{items}</ul>' if items else "")
        + "".join(f'<div style="{TROUBLE}">{escape(line)}</div>' for line in trouble)
        + f"{body.html if body else ''}</div>"
    )
    return Picture(html, "\n".join([title, *lines, *trouble, *([body.text] if body else [])]))


def binder_advice() -> list[str]:
    """How to rescue work on Binder, if that is where this kernel is."""
    return [ON_BINDER] if is_on_binder() else []
