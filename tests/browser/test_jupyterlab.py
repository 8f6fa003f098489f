"""The lessons in real JupyterLab."""

from contextlib import suppress

import pytest

from tests.browser.lessons import TABLES
from tests.helpers import NOTEBOOKS

with suppress(ImportError):  # The `lab` fixture then says what is missing.
    from playwright.sync_api import expect

    from scripts.browser import command
    from tests.browser.first_hand import play_first_hands

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("lesson", TABLES)
def test_a_first_hand_is_in_view_at_every_size(lab, lesson):
    (lab.folder / f"played_{lesson}").write_bytes((lab.folder / lesson).read_bytes())
    play_first_hands(lab.open(f"played_{lesson}"), lesson)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_untrusted_stored_view_shows_pictures_and_folded_hints(lab, path):
    (lab.folder / f"stored_{path.name}").write_bytes(path.read_bytes())
    page = lab.open(f"stored_{path.name}")
    stored = path.read_text(encoding="utf-8")
    cells = "[...jupyterapp.shell.currentWidget.model.cells]"
    assert not page.evaluate(f"{cells}.some(cell => cell.outputs?.length && cell.trusted)")
    command(page, "notebook:show-all-cell-outputs")  # The answers to predictions are folded.
    pictures = page.locator(".jp-OutputArea img[src^='data:image/svg'][alt]")
    expect(pictures).to_have_count(stored.count("data:image/svg"))
    page.wait_for_function(
        "[...document.querySelectorAll('.jp-OutputArea img')].every(i => i.naturalWidth)"
    )
    expect(page.get_by_text("This is a still picture")).to_have_count(
        stored.count("blackjack_still")
    )
    expect(page.get_by_text("model not found")).to_have_count(0)
    expect(page.locator(".jp-Cell details")).to_have_count(stored.count("<details"))
    if "<details>" in stored:
        solution = page.locator("details", has_text="Solution").first
        expect(solution.locator("pre")).to_be_hidden()
        solution.locator("summary").click()
        expect(solution.locator("pre")).to_be_visible()
