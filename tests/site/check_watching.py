"""A wrong answer's steps, and the guard, in the browser's own Python."""

import pytest

from scripts.site.visit import visit, wait_for_notebook
from tests.site.student import run_cell

SET_UP = """
from functools import cache
from blackjack.exercises import check
from blackjack.student.watching.drawing import as_text
"""
SLIPS = {
    "total": ("def f(cards):\n return sum([int(card) for card in cards])", "card = A♥; gives 11"),
    "toy_busts": ("@cache\ndef f(total):\n return f(total + 5)", "more steps"),
    "dealer_turn": (
        "def f(hand, shoe):\n total = 0\n while total < 17:\n  hand += hand",
        "total is 0 (it never changed",
    ),
}


@pytest.fixture(scope="module")
def page(computer, publish):
    page = visit(computer.browser, publish("watching") + "lab/?path=03_aces.ipynb")
    wait_for_notebook(page, "03_aces.ipynb")
    return page


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_shown_running(page, name):
    source, step = SLIPS[name]
    assert step in run_cell(page, f"{SET_UP}{source}\nprint(as_text(check({name!r}, f).steps))")
