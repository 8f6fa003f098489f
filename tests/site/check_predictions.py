"""A first reading of a lesson does not give its predictions away."""

from playwright.sync_api import expect

from scripts.browser import command
from scripts.site.visit import visit


def test_a_prediction_is_answered_only_once_its_cell_has_run(computer, publish):
    page = visit(computer.browser, publish("course") + "lab/?path=01_deck.ipynb")
    cell = page.locator(".jp-CodeCell", has_text="in plain_deck")
    page.locator(".jp-Notebook").hover()
    for _ in range(100):  # Cells far from the window are not drawn.
        if cell.is_visible():
            break
        page.mouse.wheel(0, 400)
        page.wait_for_timeout(100)
    cell.locator(".jp-InputPrompt").click()
    expect(cell.locator(".jp-OutputPlaceholder")).to_be_visible()
    expect(cell).not_to_contain_text("False", use_inner_text=True)
    command(page, "notebook:run-all-above")
    page.keyboard.press("Shift+Enter")
    expect(cell.get_by_text("False")).to_be_visible()
