"""Does in a browser what the course says about keeping work, and fails if any is lost."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Page, expect

from blackjack.exercises.saved.course import START
from scripts.browser import PANEL, PLAIN, command, jupyter_lab, play_a_round

ANSWER = "my_answer = 'only just typed'"
BAR = """from blackjack import CASINO, simulation
simulation.simulate(CASINO, lambda *_: "stand", rounds=3000, progress=True)"""


def save_stop_and_reopen(home: Path, launch: Sequence[str], python: str = sys.executable) -> None:
    """A played table and a progress bar are saved, and a new server shows neither as broken."""
    with jupyter_lab(home, python, launch) as lab:
        page = lab.open(START)
        play_a_round(page)
        _add_cell(page, BAR)
        page.keyboard.press("Shift+Enter")
        expect(page.get_by_text("95% interval")).to_be_visible(timeout=90_000)
        page.evaluate(f"async () => {{ await {PANEL}.context.save() }}")
    with jupyter_lab(home, python, launch) as lab:
        page = lab.open(START)
        expect(page.get_by_text("95% interval")).to_be_visible()
        _expect_a_still_picture(page)


def download_and_come_back(first: Path, second: Path, python: str) -> None:
    """The start page's advice for a Binder that has stopped. Each folder is one visit's."""
    with jupyter_lab(first, python, PLAIN) as lab:
        page = lab.open(START)
        play_a_round(page)
        _add_cell(page, ANSWER)
        page.route("**/*", lambda route: route.abort())  # Binder has stopped.
        # JupyterLab says so in a dialog, again and again, and the student closes each one.
        page.evaluate("() => jupyterapp.serviceManager.sessions.refreshRunning().catch(() => {})")
        close = page.locator(".jp-Dialog .jp-Dialog-button").last
        close.wait_for()
        page.add_locator_handler(close, lambda: close.click(), no_wait_after=True)
        with page.expect_download() as download:
            page.locator(".jp-NotebookPanel-toolbar").get_by_text("Download", exact=True).click()
        download.value.save_as(kept := first / "downloads" / download.value.suggested_filename)
    with jupyter_lab(second, python, PLAIN) as lab:
        page = lab.open(START)
        with page.expect_file_chooser() as chooser:
            page.get_by_title("Upload Files").first.click()
        chooser.value.set_files(kept)
        page.get_by_role("button", name="Overwrite").click()
        page.wait_for_function(f"{PANEL}.model.toString().includes({ANSWER!r})", timeout=90_000)
        if copies := list(lab.folder.glob("* (2).ipynb")):
            raise AssertionError(f"Nobody had typed in the lesson, yet it was kept: {copies}")
        _expect_a_still_picture(page)


def _add_cell(page: Page, code: str) -> None:
    command(page, "notebook:insert-cell-below")
    page.locator(".jp-CodeCell.jp-mod-active .cm-content").click()
    page.keyboard.insert_text(code)


def _expect_a_still_picture(page: Page) -> None:
    expect(page.get_by_alt_text("A blackjack table")).to_be_visible(timeout=30_000)
    expect(page.get_by_text(re.compile("model not found|Loading widget"))).to_have_count(0)
