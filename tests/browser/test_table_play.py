"""Playing the table in real JupyterLab, by mouse and by keyboard."""

import re
import time
from contextlib import suppress

import pytest

with suppress(ImportError):  # The `lab` fixture then says what is missing.
    from playwright.sync_api import expect

    from scripts.browser import button
    from tests.browser.tables import press, run, says, settle, table

pytestmark = pytest.mark.browser
LOW_CARDS = "2 2 10 7 2 2 2 2 2 2"


def cards(page):
    return page.locator(".bj-player .bj-cards svg")


def double_click(page, name, gap=0.15):
    """Real mouse events, stamped with their times so that a busy machine cannot space them out."""
    box, start = button(page, name).bounding_box(), time.time()
    expect(button(page, name)).to_be_enabled()
    place = {"x": box["x"] + 10, "y": box["y"] + 10, "button": "left"}
    browser = page.context.new_cdp_session(page)
    for earlier in 0, 1:
        click = place | {"clickCount": earlier + 1, "timestamp": start + earlier * gap}
        for kind in "mousePressed", "mouseReleased":
            browser.send("Input.dispatchMouseEvent", click | {"type": kind})
        page.wait_for_timeout(gap * 1000)


def test_a_split_with_a_double_and_buttons_that_stay_put(page):
    table(page, "8 8 6 K 3 Q 9 K")
    place = button(page, "Hit").bounding_box()
    for move in "Deal", "Split", "Double":
        press(page, move)
        assert button(page, "Hit").bounding_box() == place
    expect(page.get_by_role("group", name="Hand 2, being played")).to_contain_text("17")
    press(page, "Stand")
    expect(page.locator(".bj-result")).to_have_text(["Win +20", "Win +10"])
    says(page, "130 chips")
    assert button(page, "Hit").bounding_box() == place


def test_insurance(page):
    table(page, "10 9 A K")
    press(page, "Deal")
    expect(button(page, "Hit")).to_have_attribute("title", "Insure or decline first.")
    press(page, "Insure")
    says(page, "Insurance pays 10. You break even.")


def test_keyboard_only(page):
    table(page, "10 4 10 8 5  9 9 A 7")
    page.get_by_label("Bet", exact=True).focus()
    for key, focused in [
        ("Shift+Tab", "Deal"),
        ("Enter", "Hit"),
        ("Space", "Hit"),
        ("Tab", "Stand"),
        ("Enter", "Deal"),
        ("Space", "Decline"),
        ("Enter", "Hit"),
        ("Tab", "Stand"),
        ("Space", "Deal"),
    ]:
        page.keyboard.press(key)
        expect(button(page, focused)).to_be_focused()
    says(page, "1 won · 0 lost · 1 pushed")


def test_a_raising_scorer_is_shown_as_text(page):
    table(page, "10 10 9 8", "scorer=lambda cards: int('<img src=x>')")
    press(page, "Deal")
    expect(page.locator(".bj-problem")).to_contain_text(re.compile("10♠ 10♥.*<img src=x>"))
    press(page, "Stand")
    says(page, "110 chips")


def test_an_endless_strategy_is_stopped_inside_a_callback(page):
    table(page, "10 10 9 8", "strategy=lambda *_: all(True for _ in iter(int, 1))")
    press(page, "Deal")
    button(page, "Strategy move").click()
    says(page, "a loop that never ends")
    press(page, "Stand")
    says(page, "110 chips")


@pytest.mark.parametrize("gap", [0.01, 0.3])
def test_a_double_click_makes_one_move(page, gap):
    table(page, "A K 9 8  8 8 10 9 8 2 3 K 3 K", "strategy=lambda *_: 'hit'")
    for name, then in [
        ("Deal", "Blackjack!"),  # This round ends at once, so Deal stays enabled.
        ("Deal", "You have 16"),
        ("Split", "Hand 1 of 2 has 16"),
        ("Hit", "Hand 1 of 2 has 18"),
        ("Strategy move", "Hand 2 of 2 has 18"),
    ]:
        double_click(page, name, gap)
        says(page, then)
    settle(page)
    says(page, "Hand 2 of 2 has 18")


def test_a_double_click_on_stand_leaves_the_second_hand_to_play(page):
    table(page, "8 8 10 9 K 3 K")
    press(page, "Deal", "Split")
    double_click(page, "Stand")
    settle(page)
    says(page, "Hand 2 of 2 has 11")


def test_a_double_click_plays_a_hundred_rounds_once(page):
    table(page, "", "chips=10_000, strategy=lambda *_: 'stand'")
    double_click(page, "Play 100 rounds")
    settle(page)
    expect(page.get_by_role("img", name=re.compile("after round 100$"))).to_be_visible()


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_held_key_makes_one_move(page, key):
    table(page, LOW_CARDS)
    button(page, "Deal").focus()
    for cards_held in 2, 3:
        for _ in range(20):  # Every press after the first is a repeat.
            page.keyboard.down(key)
            page.wait_for_timeout(30)
        page.keyboard.up(key)
        expect(cards(page)).to_have_count(cards_held)
        expect(button(page, "Hit")).to_be_focused()
    settle(page)
    expect(cards(page)).to_have_count(3)


def test_separate_clicks_and_keys_all_count_however_quick(page):
    table(page, LOW_CARDS)
    press(page, "Deal")
    for _ in range(3):
        button(page, "Hit").click()
    for _ in range(3):
        page.keyboard.press("Enter")
    expect(cards(page)).to_have_count(8)


def test_a_steady_run_of_clicks_is_not_one_long_double_click(page):
    table(page, LOW_CARDS)
    press(page, "Deal")
    button(page, "Hit").hover()
    for count in 1, 2, 3:
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(450)
    expect(cards(page)).to_have_count(5)


STILL_BOX = """
from ipywidgets import HTML, Button
from blackjack.table import StillBox
StillBox([HTML("<p class=words>Sixteen</p>"), Button(description="Hit")])
"""


@pytest.mark.parametrize(
    ("cell", "places"),
    [
        ("from blackjack.table import Table\nTable()", [".bj-felt", ".bj-chip-5", ".bj-rules"]),
        (STILL_BOX, [".words", ".jupyter-button"]),
    ],
    ids=["Table", "StillBox"],
)
def test_letters_typed_at_a_table_leave_the_notebook_alone(page, cell, places):
    run(page, cell, "")
    notebook = "jupyterapp.shell.currentWidget.model.toJSON().cells.map(cell => cell.cell_type)"
    for place in places:
        page.locator(f"[data-ready] {place}").click()
        page.keyboard.type("mddxabr1")
    assert page.evaluate(notebook) == ["code", "code"]
    page.locator(".jp-InputPrompt").last.click()  # Outside the table, the shortcuts still work.
    page.keyboard.type("m")
    page.wait_for_function(f"{notebook}[1] === 'markdown'")


def test_a_bet_can_be_typed(page):
    table(page, "10 10 9 8")
    box = page.get_by_label("Bet", exact=True)
    box.select_text()
    page.keyboard.type("12.126")
    press(page, "Deal")
    expect(page.locator(".bj-stake")).to_have_text("stake 12.13")
    expect(box).to_have_value("12.13")
