"""Playing the table in real JupyterLab, by mouse and by keyboard."""

import re
import time
from contextlib import suppress

import pytest

with suppress(ImportError):  # The `lab` fixture then says what is missing.
    from playwright.sync_api import expect

    from scripts.browser import button
    from tests.browser.first_hand import all_in_view
    from tests.browser.tables import SMALL_TABLE, look, press, run, says, settle, table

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


def test_keyboard_only_in_a_small_window(page):
    table(page, "10 4 10 8 5  9 9 A 7")
    page.set_viewport_size({"width": 683, "height": 650})
    page.keyboard.press("Shift")  # Any key ends the scrolling that a table does as it opens.
    page.locator(".bj-moves").evaluate("moves => moves.scrollIntoView()")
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
        all_in_view(page.locator(".bj-table"))
        look(page)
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


@pytest.mark.parametrize("gap", [0.01, 0.45, 0.85])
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
        look(page)
    settle(page)
    expect(cards(page)).to_have_count(3)


def test_separate_hits_all_count_however_quick(page):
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
    for count, pause in (1, 1050), (2, 650), (3, 0):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(pause)
    expect(cards(page)).to_have_count(5)


def enter_twice(page, target):
    """Real key events, stamped 300 ms apart. The kernel has answered the first by the second."""
    browser = page.context.new_cdp_session(page)
    target.focus()
    start, before = time.time(), page.locator(".bj-box").inner_text()
    for stamp in start, start + 0.3:
        key = {"key": "Enter", "windowsVirtualKeyCode": 13, "timestamp": stamp}
        browser.send("Input.dispatchKeyEvent", key | {"type": "keyDown", "text": "\r"})
        browser.send("Input.dispatchKeyEvent", key | {"type": "keyUp"})
        expect(page.locator(".bj-box")).not_to_have_text(before, use_inner_text=True)
        expect(page.locator(".bj-box button:enabled:focus")).to_be_visible()
    look(page)


def test_enter_twice_never_makes_a_different_move(page):
    table(page, "10 9 10 8  A K 9 8  10 10 10 7 6 K 9")
    for name, then in [
        ("Deal", "You have 19"),
        ("Stand", "110 chips"),
        ("Deal", "Blackjack!"),  # This round ends at once, so Deal keeps the focus.
        ("Deal", "You have 20"),
        ("Split", "Hand 1 of 2 has 16"),
        ("Hit", "Hand 2 of 2 has 19"),
    ]:
        enter_twice(page, button(page, name))
        says(page, then)


def test_a_still_box_passes_the_focus_on_but_not_a_second_enter(page):
    run(page, SMALL_TABLE)
    enter_twice(page, page.get_by_role("button", name="Deal"))
    expect(page.get_by_role("button", name="Hit")).to_be_focused()
    expect(page.locator(".bj-box").get_by_text("No cards")).to_have_text("No cards, Deal")
    page.get_by_role("button", name="Hit").dblclick()  # Lesson 7 says that both clicks arrive.
    expect(page.locator(".bj-box")).to_contain_text("No cards, Deal, Hit, Hit")


@pytest.mark.parametrize(
    ("cell", "places", "controls"),
    [
        (
            "from blackjack.table import Table\nTable()",
            [".bj-felt", ".bj-chip-5", ".bj-rules"],
            [".bj-chip-5", "select", "[type=number]", "[type=checkbox]"],
        ),
        (None, [".widget-html:visible"], ["button:enabled:visible"]),
    ],
    ids=["Table", "StillBox"],
)
def test_keys_stay_in_a_table_until_escape_and_the_focus_shows(page, cell, places, controls):
    run(page, "", cell or SMALL_TABLE, "")
    for place in places:
        page.locator(f".bj-box {place}").click()
        page.keyboard.type("mddxabr1")
    for control in (page.locator(f".bj-box {each}") for each in controls):
        control.focus()
        for key in "ArrowUp", "ArrowDown", "Shift+ArrowDown", "Home", "End":
            page.keyboard.press(key)
            expect(control).to_be_focused()
        expect(control).to_have_css("outline-style", "solid")
    notebook = "jupyterapp.shell.currentWidget.model.toJSON().cells.map(cell => cell.cell_type)"
    assert page.evaluate(notebook) == ["code"] * 3
    for key in "Escape", "ArrowDown", "m":
        page.keyboard.press(key)
    page.wait_for_function(f"{notebook}.join() === 'code,code,markdown'")


def test_a_bet_can_be_typed(page):
    table(page, "10 10 9 8")
    box = page.get_by_label("Bet", exact=True)
    box.select_text()
    page.keyboard.type("12.126")
    press(page, "Deal")
    expect(page.locator(".bj-stake")).to_have_text("stake 12.13")
    expect(box).to_have_value("12.13")
