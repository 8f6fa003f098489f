"""Reading a lesson in real JupyterLab: its predictions, and coming back to its second sitting."""

from contextlib import suppress

import pytest

with suppress(ImportError):  # The `lab` fixture then says what is missing.
    from playwright.sync_api import expect

    from scripts.browser import command

pytestmark = pytest.mark.browser


def test_a_prediction_is_answered_only_once_its_cell_has_run(lab):
    page = lab.open("01_deck.ipynb")
    cell = page.locator(".jp-CodeCell", has_text="in plain_deck")
    cell.locator(".jp-InputPrompt").click()
    expect(cell).not_to_contain_text("False", use_inner_text=True)
    command(page, "notebook:run-all-above")
    page.keyboard.press("Shift+Enter")
    expect(cell.get_by_text("False")).to_be_visible()

    reason = page.locator("p", has_text="Python cannot find the queen")
    expect(reason).to_be_hidden()
    page.locator("summary", has_text="After you have run it").first.click()
    expect(reason).to_be_visible()


def test_a_second_sitting_starts_as_it_says_though_a_cell_above_fails_on_purpose(lab):
    page = lab.open("03_aces.ipynb")
    page.locator("strong", has_text="A place to stop.").click()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_role("menuitem", name="Run All Above Selected Cell").click()
    cell = page.locator(".jp-CodeCell", has_text="def aces_last")
    cell.locator(".jp-InputPrompt").click()
    command(page, "notebook:clear-cell-output")
    page.keyboard.press("Shift+Enter")
    expect(cell).to_contain_text("A A A A is 14", timeout=60_000)
