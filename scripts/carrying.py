"""A student's whole path through the page, in any edition, from an answer to its mark."""

import csv
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from playwright.sync_api import Locator, Page, expect

from blackjack.exercises.saved.course import START
from scripts.browser import FIND_CELL, IDLE, OURS, PANEL, command, jupyter_lab
from scripts.venvs import run

ACES = "03_aces.ipynb"
SCORER = """def my_total(cards):
    hard = sum(1 if card.rank == "A" else int(card) for card in cards)
    return hard + 10 if hard < 12 and any(card.rank == "A" for card in cards) else hard

from blackjack.exercises import check
check("total", my_total)"""
PATIENCE = 180_000

Sitting = Callable[[], AbstractContextManager[Page]]  # It opens at the start notebook.


def carry_work(here: Sitting, elsewhere: Sitting, scratch: Path) -> None:
    """Answer, leave, return, gather, hand in, restore elsewhere, and mark."""
    with here() as page:
        _open(page, ACES)
        _shows(_run(page, 'check("total"', SCORER), "Correct.")
        page.wait_for_function(f"!{PANEL}.context.model.dirty")  # Nobody pressed Ctrl+S.
    with here() as page:
        progress = _run(page, "my_progress()")
        _shows(progress, "1 of ")
        page.screenshot(path=scratch / "progress.png")
        part = _run(page, "sum(cards)", 'from blackjack.exercises import my_part\nmy_part("total")')
        _shows(part, "correct when last checked")
        _shows(part, "hard + 10 if hard < 12")
        page.screenshot(path=scratch / "part.png")
        find_cell(page, "my_progress()").get_by_role("link", name="3. Aces, ").click()
        _stays_in_view_until_scrolled(page.get_by_role("heading", name="Exercise 1"))
        wait_for_lesson(page, ACES)
        retype(page, 'check("break_running"', 'check("break_running", "A 2 Q")')
        _open(page, START)
        parcel = _run(
            page, "hand_in(", 'from blackjack.exercises import hand_in\nhand_in("Zoë Li")'
        )
        _shows(parcel, "1 not checked")
        expect(parcel).not_to_contain_text("cannot confirm")
        page.screenshot(path=scratch / "hand_in.png")
        with page.expect_download() as download:
            parcel.get_by_role("link", name="Download").click()
        download.value.save_as(zipped := scratch / "class" / "work (1).zip")
    with elsewhere() as page:
        _open(page, ACES)
        _open(page, START)
        with page.expect_file_chooser() as chooser:
            page.get_by_title("Upload Files").first.click()
        chooser.value.set_files(zipped)
        page.locator(".jp-DirListing-item", has_text=zipped.name).wait_for()
        code = f"from blackjack.exercises import bring_back\nbring_back({zipped.name!r})"
        restored = _run(page, "bring_back(", code)
        _shows(restored, ACES)
        _shows(restored, "3. Aces: 1 of 5 correct (1 not checked)")
        page.screenshot(path=scratch / "bring_back.png")
        stored = "name => jupyterapp.serviceManager.contents.get(name, {content: false})"
        if (kind := page.evaluate(stored, ACES)["type"]) != "notebook":
            raise AssertionError(f"The lesson came back as a {kind}.")
        _open(page, ACES)
        page.wait_for_function(f"{PANEL}.context.model.toString().includes('hard < 12')")
        retype(page, 'check("is_soft"', "is_soft = len")  # The open tab now saves again.
        _open(page, START)
        _shows(_run(page, "my_progress()"), "1 of ")
        expect(page.locator(".jp-DirListing-item", has_text="03_aces (2)")).to_have_count(0)
    run(sys.executable, "-m", "blackjack", "mark", "class", "--out", "marks", cwd=scratch)
    with (scratch / "marks" / "answers.csv").open(encoding="utf-8-sig", newline="") as sheet:
        rows = [row for row in csv.DictReader(sheet) if row["status"] == "correct"]
    marked = {(row["student"], row["exercise"]) for row in rows}
    if marked != {("Zoë Li", "total"), ("Zoë Li", "break_running")}:
        raise AssertionError(f"The marker found these correct: {marked}")


def in_jupyterlab(
    home: Path, python: str = sys.executable, launch: Sequence[str] = OURS
) -> Sitting:
    """Sittings in one folder, each with a new server."""
    home.mkdir(exist_ok=True)

    @contextmanager
    def sitting() -> Iterator[Page]:
        with jupyter_lab(home, python, launch) as lab:
            page = lab.open(START)
            page.set_viewport_size({"width": 1280, "height": 720})
            yield page

    return sitting


def _stays_in_view_until_scrolled(heading: Locator) -> None:
    """A link's place holds although the cell above it is drawn late, as on a slow machine."""
    expect(heading).to_be_in_viewport(timeout=PATIENCE)
    heading.page.wait_for_timeout(1000)
    heading.evaluate("h => h.closest('.jp-Cell').previousElementSibling.style.minHeight = '1500px'")
    expect(heading).to_be_in_viewport(timeout=30_000)
    heading.hover()
    heading.page.mouse.wheel(0, 1500)
    heading.page.wait_for_timeout(1000)  # Time enough to be pulled back.
    expect(heading).not_to_be_in_viewport(timeout=30_000)


def wait_for_lesson(page: Page, name: str) -> None:
    page.wait_for_function(f"{PANEL}?.context?.path === '{name}' && {IDLE}", timeout=PATIENCE)


def _open(page: Page, name: str) -> None:
    command(page, "docmanager:open", path=name)
    wait_for_lesson(page, name)


def find_cell(page: Page, text: str) -> Locator:
    """Scroll to the first code cell with this text, and select it."""
    return page.locator(f"#{page.evaluate(FIND_CELL, text)} .jp-CodeCell.jp-mod-active")


def retype(page: Page, text: str, code: str) -> Locator:
    cell = find_cell(page, text)
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(code)
    return cell


def _run(page: Page, text: str, code: str = "") -> Locator:
    cell = retype(page, text, code) if code else find_cell(page, text)
    command(page, "notebook:run-cell")
    return cell.locator(".jp-OutputArea")


def _shows(output: Locator, words: str) -> None:
    expect(output).to_contain_text(words, timeout=PATIENCE)
