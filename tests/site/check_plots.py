"""The way to matplotlib, through whatever a school's network does to it."""

import pytest

from scripts.site.visit import visit, wait_for_notebook
from tests.site.distribution import DRAWN, NO_PLOT
from tests.site.student import restart_kernel, run_cell

PLOT = "import matplotlib.pyplot as plt\nplt.show()"


@pytest.fixture(scope="module")
def page(computer, publish):
    page = visit(computer.browser, publish("course"))
    wait_for_notebook(page, "00_start.ipynb")
    return page


def is_the_one_sentence(text):
    return text.startswith(NO_PLOT) and text.count("\n") == 1


@pytest.mark.parametrize("mood", ["refusing", "answering for it", "silent"])
def test_a_blocked_plot_is_one_sentence(page, distribution, mood):
    distribution.mood = mood
    assert is_the_one_sentence(run_cell(page, PLOT))


def test_a_teachers_own_kind_of_plot_is_one_sentence_too(page, distribution):
    distribution.mood = "refusing"
    source = """
from matplotlib import pyplot
from matplotlib.ticker import PercentFormatter
pyplot.rcParams["font.size"] = 9
figure, (left, right) = pyplot.subplots(1, 2)
left.yaxis.set_major_formatter(PercentFormatter())
right.plot([1, 2])
"""
    assert is_the_one_sentence(run_cell(page, source))


def test_a_plot_is_drawn_once_the_block_lifts_however_slow_the_line(page, distribution):
    distribution.mood = "slow"
    assert run_cell(page, PLOT) == f"{DRAWN}\n"


def test_matplotlib_is_not_used_without_all_that_it_needs(page, distribution):
    distribution.mood = "refusing kiwisolver"
    restart_kernel(page)
    assert is_the_one_sentence(run_cell(page, PLOT))
