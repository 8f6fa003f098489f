"""How the table looks in real JupyterLab: in small windows, on a projector, and to axe."""

from contextlib import suppress

import pytest

from tests.helpers import ROOT, need

with suppress(ImportError):  # The `lab` fixture then says what is missing.
    from playwright.sync_api import expect

    from scripts.browser import button, command, wait_until_still
    from tests.browser.tables import in_window, press, says, settle, table

pytestmark = pytest.mark.browser
AXE = ROOT / ".venv/node_modules/axe-core/axe.min.js"
FOUR_HANDS = "8 8 6 K 8 8 3 Q A 3 9 10 5"
FOUR_HANDS_MOVES = ["Deal", "Split", "Split", "Split", "Double", "Hit", "Stand", "Stand", "Stand"]
EVERY_BUTTON = "rules=Rules(surrender=True, max_hands=8), show_count=True"

# Every piece of text, card or control that reaches outside a part that holds it.
FAULTS = """table => {
    const faults = [], within = (inner, outer) =>
        inner.left >= outer.left - 1 && inner.right <= outer.right + 1 &&
        inner.top >= outer.top - 3 && inner.bottom <= outer.bottom + 3;
    const HOLDERS = "button, label, .bj-spot, .bj-felt > *, .bj-coach, .bj-table";
    const check = (box, element, name) => {
        for (let holder = element.closest(HOLDERS); holder && box.width;
             holder = holder.parentElement.closest(HOLDERS)) {
            if (!within(box, holder.getBoundingClientRect())) faults.push(name);
        }
    };
    const texts = document.createTreeWalker(table, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        if (text.parentElement.closest("svg") || !text.data.trim()) continue;
        const range = document.createRange();
        range.selectNode(text);
        check(range.getBoundingClientRect(), text.parentElement, text.data);
    }
    for (const part of table.querySelectorAll("svg[role], input, select, button")) {
        check(part.getBoundingClientRect(), part, part.ariaLabel ?? part.outerHTML);
    }
    if (table.scrollWidth > table.clientWidth) faults.push("The table scrolls sideways.");
    return faults;
}"""


def set_width(page, width):
    page.locator(".bj-table").evaluate("(table, width) => table.style.width = width", width)


@pytest.mark.parametrize(
    ("width", "height", "presenting"), [(1280, 720, False), (683, 650, False), (1280, 720, True)]
)
def test_the_felt_and_the_moves_are_in_view_together(page, width, height, presenting):
    table(page, FOUR_HANDS, EVERY_BUTTON)
    page.set_viewport_size({"width": width, "height": height})
    if presenting:
        command(page, "application:toggle-presentation-mode")
    press(page, FOUR_HANDS_MOVES[0])
    for move in FOUR_HANDS_MOVES[1:]:
        press(page, move)
        in_window(page.locator(".bj-felt"), page.locator(".bj-moves"))
    says(page, "then stands on 21")


def test_a_table_that_opens_low_in_the_window_brings_its_moves_into_view(page):
    table(page, "", "\n" * 20)
    expect(button(page, "Deal")).to_be_in_viewport()
    page.set_viewport_size({"width": 1280, "height": 720})
    page.keyboard.press("Shift")  # Any key ends the scrolling that a table does as it opens.
    page.locator(".jp-WindowedPanel-outer:visible").evaluate("panel => panel.scrollTop = 0")
    expect(button(page, "Deal")).not_to_be_in_viewport()
    command(page, "notebook:run-cell")
    in_window(button(page, "Deal"), page.locator(".bj-felt"))


@pytest.mark.parametrize(
    ("cards", "options", "moves"),
    [
        (FOUR_HANDS, "scorer=lambda cards: sum(map(int, cards))", FOUR_HANDS_MOVES[:-1]),
        ("8 8 6 K 8 8 8 8 8 8 A" + " 10" * 8, "", ["Deal"] + ["Split"] * 6 + ["Stand"] * 7),
        (
            "A 2 A 2 A A 2 2 A 2 2 A A 2 2 2 3",
            "chips=123_456_789.5, strategy=lambda *_: 'stand'",
            ["Deal", "Insure", *["Hit"] * 5, "Strategy move"],
        ),
        ("10 6 9 8", "", ["Deal", "Surrender"]),
    ],
    ids=["four hands", "seven hands", "long hands", "surrender"],
)
def test_nothing_is_cut_off_down_to_260_pixels(page, cards, options, moves):
    table(page, cards, f"{EVERY_BUTTON}, {options}")
    page.emulate_media(reduced_motion="reduce")
    settle(page)
    for move in moves:
        press(page, move)
        for width in "260px", "375px", "610px", "":
            set_width(page, width)
            assert page.locator(".bj-table").evaluate(FAULTS) == [], (move, width)
    set_width(page, "260px")
    for each in page.locator(".bj-table").get_by_role("button").all():
        assert min(each.bounding_box()[size] for size in ("width", "height")) >= 44


def test_the_table_grows_in_presentation_mode(page):
    table(page, "10 10 9 8")
    press(page, "Deal")
    names = ".bj-line", ".bj-total", ".bj-deal", ".bj-rules", ".bj-small", ".bj-settings label"
    parts = [page.locator(f".bj-table {name}").first for name in names]

    def sizes():
        size = "part => parseFloat(getComputedStyle(part).fontSize)"
        card = page.locator(".bj-cards").first.bounding_box()["height"]
        return [card, *(part.evaluate(size) for part in parts)]

    before = sizes()
    command(page, "application:toggle-presentation-mode")
    wait_until_still(page)
    assert min(new / old for new, old in zip(sizes(), before, strict=True)) > 1.2
    assert page.locator(".bj-table").evaluate(FAULTS) == []


@pytest.mark.parametrize("theme", ["JupyterLab Light", "JupyterLab Dark"])
def test_axe_finds_nothing(page, theme):
    need(AXE.exists(), "axe-core, which `make test` installs with npm")
    table(page, FOUR_HANDS, "scorer=lambda c: sum(map(int, c)), strategy=lambda *_: 0")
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
        set_width(page, width)
        press(page, *moves)
        wait_until_still(page)
        assert page.evaluate("async () => (await axe.run('.bj-table')).violations") == []


@pytest.mark.parametrize(("motion", "name"), [("no-preference", "bj-deal"), ("reduce", "none")])
def test_cards_slide_in_unless_motion_is_reduced(page, motion, name):
    table(page, "10 10 9 8")
    page.emulate_media(reduced_motion=motion)
    press(page, "Deal")
    expect(page.get_by_role("img", name="Ten of Spades")).to_have_css("animation-name", name)


def middle(part):
    box = part.bounding_box()
    return box["x"] + box["width"] / 2


def test_the_cards_are_centred_and_uncovered_and_the_bet_box_is_small_at_every_width(page):
    table(page, "10 10 9 8")
    page.emulate_media(reduced_motion="reduce")
    press(page, "Deal", "Stand")
    for width in "301px", "500px", "592px", "":
        set_width(page, width)
        dealers, players = page.locator(".bj-cards").all()
        assert middle(dealers) == pytest.approx(middle(page.locator(".bj-felt")), abs=1), width
        cards = players.bounding_box()
        assert page.locator(".bj-result").bounding_box()["y"] >= cards["y"] + cards["height"]
        assert page.get_by_label("Bet", exact=True).bounding_box()["width"] < 100


def test_a_small_window_shows_the_menu_that_was_used_and_then_the_coachs_advice(page):
    table(page, "", "rules=FRIENDLY, seed=1")
    page.set_viewport_size({"width": 683, "height": 650})
    page.get_by_label("Game").click()
    for key in "ArrowDown", "Enter":
        page.keyboard.press(key)
    says(page, "Casino rules")
    wait_until_still(page)
    in_window(page.get_by_label("Game"))
    settle(page)
    press(page, "Deal")
    in_window(page.get_by_text("is best now"), page.locator(".bj-felt"), page.locator(".bj-moves"))


@pytest.mark.parametrize(("width", "height"), [(820, 1100), (1180, 740)])
def test_a_round_is_played_by_touch_at_a_tablets_size(lab, width, height):
    (lab.folder / f"{width}.ipynb").write_bytes((lab.folder / "00_start.ipynb").read_bytes())
    page = lab.open(f"{width}.ipynb", has_touch=True, viewport={"width": width, "height": height})
    table(page, "8 8 6 K 3 Q 9 K")
    page.locator(".bj-chip-25").tap()
    page.get_by_label("Coach").tap()
    says(page, "Coach:")
    for move, then in (
        ("Deal", "Split is best"),
        ("Split", "Double is best"),
        ("Stand", "Hand 2 of"),
    ):
        button(page, move).tap()
        says(page, then)
        in_window(page.locator(".bj-felt"), page.locator(".bj-moves"))
    says(page, "stake 25")
