"""The start page's advice on stray keys and clicks, in real JupyterLab."""

from contextlib import suppress

import pytest

with suppress(ImportError):  # The `lab` fixture then says what is missing.
    from playwright.sync_api import expect

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("key", ["m", "x"])
def test_escape_and_z_undo_a_stray_key(lab, key):
    page = lab.open("00_start.ipynb")
    cell = page.locator(".jp-CodeCell", has_text="cards = [")
    cell.locator(".jp-InputPrompt").click()
    page.keyboard.press(key)
    expect(cell).to_have_count(0)
    page.keyboard.press("Escape")
    page.keyboard.press("z")
    expect(cell).to_have_count(1)


def test_shift_enter_turns_source_back_into_text(lab):
    page = lab.open("00_start.ipynb")
    heading = page.get_by_role("heading", name="Learn Python by building blackjack")
    heading.dblclick()
    expect(heading).to_be_hidden()
    page.keyboard.press("Shift+Enter")
    expect(heading).to_be_visible()
