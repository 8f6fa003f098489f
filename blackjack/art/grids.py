"""Tables of text as HTML, styled inline so that an untrusted notebook keeps their colours."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

# Tints of Okabe and Ito's palette for colour-blind readers. The letters say the same again.
TINTS = {"H": "#ffffff", "S": "#f0e442", "D": "#7cc4ee", "P": "#e9a238", "R": "#b9b9b9"}
TINTS["-"] = "#eee"  # A cell with no move in it.
CELL = "padding:2px 4px;min-width:20px;text-align:center;border:1px solid #999;color:#111"


def coloured_grid(title: str, columns: Sequence[str], rows: Mapping[str, Sequence[str]]) -> str:
    """One block of a strategy chart. Each cell is tinted by its first letter."""
    heading = f'style="{CELL};background-color:#eee"'
    html = "".join(f'<th scope="col" {heading}>{escape(name)}</th>' for name in [title, *columns])
    html = f"<tr>{html}</tr>"
    for name, codes in rows.items():
        cells = "".join(f"<td {_tinted(code)}>{escape(code)}</td>" for code in codes)
        html += f'<tr><th scope="row" {heading}>{escape(name)}</th>{cells}</tr>'
    return f'<table style="border-collapse:collapse;font-size:12px">{html}</table>'


def side_by_side(*blocks: str) -> str:
    """Blocks of HTML in a row, which wraps where there is no room."""
    style = "display:inline-block;vertical-align:top;margin:0 24px 4px 0"
    return "".join(f'<div style="{style}">{block}</div>' for block in blocks)


def legend(meanings: Mapping[str, str]) -> str:
    """The key to a strategy chart."""
    return " ".join(
        '<span style="display:inline-block;margin:3px 12px 3px 0">'
        f"<b {_tinted(code)}>{escape(code)}</b> {escape(meaning)}</span>"
        for code, meaning in meanings.items()
    )


def plain_grid(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """An ordinary table with a heading for each column."""
    left = 'style="text-align:left"'
    html = "<tr>" + "".join(f"<th {left}>{escape(name)}</th>" for name in columns) + "</tr>"
    for row in rows:
        html += "<tr>" + "".join(f"<td {left}>{escape(cell)}</td>" for cell in row) + "</tr>"
    return f"<table>{html}</table>"


def _tinted(code: str) -> str:
    return f'style="{CELL};background-color:{TINTS[code[0]]}"'
