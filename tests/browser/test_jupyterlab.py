"""The lessons in real JupyterLab."""

import re
from contextlib import suppress

import pytest

from tests.helpers import NOTEBOOKS

with suppress(ImportError):  # The `lab` fixture then says what is missing.
    from playwright.sync_api import expect

    from scripts.browser import button, command
    from tests.browser.tables import press, says

pytestmark = pytest.mark.browser


def test_four_presses_reach_the_first_table_as_the_start_notebook_says(lab):
    page = lab.open("00_start.ipynb")
    for _ in range(4):
        page.keyboard.press("Shift+Enter")
    expect(button(page, "Deal")).to_be_enabled()
    press(page, "Deal", "Hit", "Stand")
    says(page, "You win 10")


def test_lesson_7_runs_and_both_its_tables_play(lab):
    page = lab.open("07_table.ipynb")
    command(page, "notebook:run-all-cells")
    expect(button(page, "Deal")).to_be_enabled()

    small = page.locator(".widget-vbox:not(.bj-table)", has_text="Top up").last
    small.get_by_role("button", name="Deal").click()
    small.get_by_role("button", name="Stand").click()
    expect(small).to_contain_text(re.compile(r"Dealer: \d+"))

    press(page, "Deal")  # This table has no seed, so the round may take any course.
    if "Insure against" in page.locator(".bj-line").inner_text():
        press(page, "Decline")
    if not page.locator(".bj-result").count():
        press(page, "Stand")
    says(page, re.compile("1 won|1 lost|1 pushed"))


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
    expect(page.get_by_text("This is a still picture")).to_have_count(
        stored.count("blackjack_still")
    )
    expect(page.get_by_text("model not found")).to_have_count(0)
    expect(page.locator(".jp-Cell details")).to_have_count(stored.count("<details>"))
    if "<details>" in stored:
        solution = page.locator("details", has_text="Solution").first
        expect(solution.locator("pre")).to_be_hidden()
        solution.locator("summary").click()
        expect(solution.locator("pre")).to_be_visible()
