"""What the table's tests share: clicking a table, and reading what it shows."""

import json
import re

import ipywidgets as widgets

from blackjack import CASINO, Shoe
from blackjack.table import Table


def everything(widget):
    yield widget
    for child in getattr(widget, "children", []):
        yield from everything(child)


def html(table):
    return "".join(w.value for w in everything(table) if isinstance(w, widgets.HTML))


def text(table):
    return re.sub("<style>.*</style>|<[^>]*>", "", html(table), flags=re.DOTALL)


def notes(table):
    """What stands under the controls: any problems, and the coach's panel."""
    (panel,) = (w for w in table.children if "bj-notes" in w.get_state()["_dom_classes"])
    return panel.value


def state(table):
    states = [(w.get_state(), w.layout.get_state()) for w in everything(table)]
    return re.sub(r"IPY_MODEL_\w+", "", json.dumps(states)), table.still()


def click(table, *names):
    for name in names:
        table.buttons[name].click()
    assert "The table was stopped" not in notes(table)  # click() swallows exceptions.
    return table


def stacked(cards, rules=CASINO, **options):
    return Table(rules, shoe=Shoe.stacked(cards), **options)
