"""Each lesson's table opens in view, and stays there for its first hand."""

import pytest
from playwright.sync_api import expect

from scripts.browser import PANEL, button, command
from scripts.site.visit import close_notebooks, play_first_hand, visit, wait_for_notebook
from tests.browser.first_hand import all_in_view, play_first_hands
from tests.browser.lessons import TABLES


@pytest.fixture(scope="module")
def page(computer, publish):
    return visit(computer.browser, publish("course"))


def test_a_hand_that_is_asked_for_before_the_kernel_has_started(page):
    page.set_viewport_size({"width": 683, "height": 650})
    play_first_hand(page)
    all_in_view(page.locator(".bj-table"))


def test_the_table_says_when_its_kernel_has_been_shut_down(page):
    page.evaluate(f"async () => {{ await {PANEL}.sessionContext.shutdown() }}")
    button(page, "Hit").click()
    expect(page.locator(".bj-notice")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("lesson", TABLES)
def test_a_first_hand_is_in_view_at_every_size(page, lesson):
    close_notebooks(page)
    command(page, "docmanager:open", path=lesson)
    wait_for_notebook(page, lesson)
    play_first_hands(page, lesson)
