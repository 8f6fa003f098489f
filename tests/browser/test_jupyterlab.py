"""The lessons and the table in real JupyterLab."""

import re
from contextlib import suppress

import pytest

from tests.helpers import NOTEBOOKS, ROOT, need

with suppress(ImportError):  # The `lab` fixture then says what is missing.
    from playwright.sync_api import expect

    from scripts.browser import IDLE, button, command, wait_until_still

pytestmark = pytest.mark.browser
AXE = ROOT / ".venv/node_modules/axe-core/axe.min.js"
FOUR_HANDS = "8 8 6 K 8 8 3 Q A 3 9 10 5"


def table(lab, cards, options=""):
    imports = "from blackjack import *\nfrom blackjack.table import Table\n"
    page = lab.run(f"{imports}Table(shoe=Shoe.stacked('{cards}'), {options})")
    expect(button(page, "Deal")).to_be_enabled()
    wait_until_still(page)
    return page


def press(page, *names):
    """Click each button in turn, waiting for the table to answer."""
    for name in names:
        felt = page.locator(".bj-felt").element_handle()
        button(page, name).click()
        page.wait_for_function("felt => !felt.isConnected", arg=felt)


def says(page, words):
    expect(page.locator(".bj-table")).to_contain_text(words, use_inner_text=True)


def test_four_presses_reach_the_first_table_as_the_start_notebook_says(lab):
    page = lab.open("00_start.ipynb")
    for _ in range(4):
        page.keyboard.press("Shift+Enter")
    expect(button(page, "Deal")).to_be_enabled()
    press(page, "Deal", "Hit", "Stand")
    says(page, "You win 10")


def test_the_last_lesson_runs_and_both_its_tables_play(lab):
    page = lab.open("07_table.ipynb")
    command(page, "notebook:run-all-cells")
    expect(button(page, "Deal")).to_be_enabled()

    small = page.locator(".widget-vbox:not(.bj-table)", has_text="Stand")
    small.get_by_role("button", name="Deal").click()
    small.get_by_role("button", name="Stand").click()
    expect(small).to_contain_text(re.compile(r"Dealer: \d+"))

    press(page, "Deal")  # This table has no seed, so the round may take any course.
    if "Insure against" in page.locator(".bj-line").inner_text():
        press(page, "Decline")
    if not page.locator(".bj-result").count():
        press(page, "Stand")
    says(page, re.compile("1 won|1 lost|1 pushed"))

    cells = page.locator(".jp-Cell").count()
    button(page, "Deal").focus()
    page.keyboard.type("dd")
    page.wait_for_timeout(300)
    assert page.locator(".jp-Cell").count() == cells


def test_a_split_with_a_double_and_buttons_that_stay_put(lab):
    page = table(lab, "8 8 6 K 3 Q 9 K")
    place = button(page, "Hit").bounding_box()
    for move in "Deal", "Split", "Double":
        press(page, move)
        assert button(page, "Hit").bounding_box() == place
    expect(page.get_by_role("group", name="Hand 2, being played")).to_contain_text("17")
    press(page, "Stand")
    expect(page.locator(".bj-result")).to_have_text(["Win +20", "Win +10"])
    says(page, "130 chips")
    assert button(page, "Hit").bounding_box() == place


def test_insurance(lab):
    page = table(lab, "10 9 A K")
    press(page, "Deal")
    expect(button(page, "Hit")).to_have_attribute("title", "Insure or decline first.")
    press(page, "Insure")
    says(page, "Insurance pays 10. You break even.")


def test_keyboard_only(lab):
    page = table(lab, "10 4 10 8 5  9 9 A 7")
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


@pytest.mark.parametrize("gap", [0, 120])
@pytest.mark.parametrize(("cards", "last"), [("10 10 9 8", "Stand"), ("A K 9 8", "Deal")])
def test_a_double_click_on_the_last_move_deals_no_new_round(lab, cards, last, gap):
    page = table(lab, f"{cards} 2 3 4 5")
    if last != "Deal":
        press(page, "Deal")
    wait_until_still(page)
    button(page, last).dblclick(delay=gap / 2)
    page.get_by_label("Coach").check()  # The kernel takes messages in order, so this comes last.
    says(page, "Deal, and the coach")
    says(page, "You win")


def test_a_raising_scorer_is_shown_as_text(lab):
    page = table(lab, "10 10 9 8", "scorer=lambda cards: int('<img src=x>')")
    press(page, "Deal")
    expect(page.locator(".bj-problem")).to_contain_text(re.compile("10♠ 10♥.*<img src=x>"))
    press(page, "Stand")
    says(page, "110 chips")


def test_an_endless_strategy_is_stopped_inside_a_callback(lab):
    page = table(lab, "10 10 9 8", "strategy=lambda *_: all(True for _ in iter(int, 1))")
    press(page, "Deal")
    button(page, "Strategy move").click()
    says(page, "a loop that never ends")
    press(page, "Stand")
    says(page, "110 chips")


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_untrusted_stored_view_shows_pictures_and_folded_hints(lab, path):
    (lab.folder / f"stored_{path.name}").write_bytes(path.read_bytes())
    page = lab.open(f"stored_{path.name}")
    stored = path.read_text(encoding="utf-8")
    cells = "[...jupyterapp.shell.currentWidget.model.cells]"
    assert not page.evaluate(f"{cells}.some(cell => cell.outputs?.length && cell.trusted)")
    pictures = page.locator(".jp-OutputArea img[src^='data:image/svg'][alt]")
    expect(pictures).to_have_count(stored.count("data:image/svg"))
    page.wait_for_function(
        "[...document.querySelectorAll('.jp-OutputArea img')].every(i => i.naturalWidth)"
    )
    expect(page.get_by_text("Run the cell to play")).to_have_count(stored.count("blackjack_still"))
    expect(page.get_by_text("model not found")).to_have_count(0)
    expect(page.locator(".jp-Cell details")).to_have_count(stored.count("<details>"))
    if "<details>" in stored:
        solution = page.locator("details", has_text="Solution").first
        expect(solution.locator("pre")).to_be_hidden()
        solution.locator("summary").click()
        expect(solution.locator("pre")).to_be_visible()


def test_a_table_that_a_student_saves_reopens_as_a_still_picture(lab):
    page = table(lab, "10 10 9 8")
    page.wait_for_function(IDLE)
    page.evaluate("async () => { await jupyterapp.shell.currentWidget.context.save() }")
    name = page.evaluate("jupyterapp.shell.currentWidget.context.path")
    expect(lab.open(name).get_by_text("Run the cell to play")).to_be_visible()


@pytest.mark.parametrize("theme", ["JupyterLab Light", "JupyterLab Dark"])
def test_four_hands_fit_375_pixels_and_axe_finds_nothing(lab, theme):
    need(AXE.exists(), "axe-core, which `make test` installs with npm")
    page = table(lab, FOUR_HANDS, "scorer=lambda c: sum(map(int, c)), strategy=lambda *_: 0")
    command(page, "apputils:change-theme", theme=theme)
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    page.add_script_tag(path=AXE)
    page.get_by_label("Coach").check()
    says(page, "Deal, and the coach")
    press(page, "Deal", "Split", "Split", "Split", "Double", "Hit")
    button(page, "Strategy move").click()
    says(page, "legal moves are")
    for width, moves in ("", []), ("375px", []), ("375px", ["Stand", "Stand"]):
        page.locator(".bj-table").evaluate("(table, width) => table.style.width = width", width)
        press(page, *moves)
        wait_until_still(page)
        assert page.evaluate("async () => (await axe.run('.bj-table')).violations") == []
        felt = page.locator(".bj-felt").bounding_box()
        for part in page.locator(".bj-cards svg, .bj-label > *, .bj-result, .bj-line").all():
            box = part.bounding_box()
            for start, size in ("x", "width"), ("y", "height"):
                assert felt[start] <= box[start] <= felt[start] + felt[size] - box[size]
        for each in page.locator(".bj-table").get_by_role("button").all():
            assert each.bounding_box()["height"] >= 44


@pytest.mark.parametrize(("motion", "name"), [("no-preference", "bj-deal"), ("reduce", "none")])
def test_cards_slide_in_unless_motion_is_reduced(lab, motion, name):
    page = table(lab, "10 10 9 8")
    page.emulate_media(reduced_motion=motion)
    press(page, "Deal")
    expect(page.get_by_role("img", name="Ten of Spades")).to_have_css("animation-name", name)
