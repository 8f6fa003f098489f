"""Every file comes back as it went in, and Python sees the folder as the student does."""

import random
from io import BytesIO
from zipfile import ZipFile

import nbformat
import pytest
from playwright.sync_api import expect

from scripts.browser import PANEL, command
from scripts.site import BUILT
from scripts.site.visit import close_notebooks, listed, upload, visit, wait_for, wait_for_notebook
from tests.site.student import download, rename, right_click, run_cell

START = "00_start.ipynb"
TEXTS = {
    "windows.py": "\ufeffSUIT = '♠'\r\nBET = 10\n".encode(),
    "notes.txt": "Ace: 1 or 11 ♥\n".encode(),
    "chips.json": b'{"chips":   1.0}',
    "no ending": b"hit\n",
    "empty.py": b"",
}
NOT_TEXT = {
    "work.zip": random.Random(1).randbytes(2_500_000),  # This much is uploaded in three parts.
    "latin.py": "# Zoë\n".encode("latin-1"),
}


@pytest.fixture(scope="module")
def page(computer, publish):
    page = visit(computer.browser, publish("course"))
    wait_for_notebook(page, START)
    upload(page, TEXTS | NOT_TEXT | {"typed.py": b""})
    return page


@pytest.fixture
def notebook(page):
    """The page, with a notebook in front."""
    open_file(page, START)
    wait_for_notebook(page, START)
    return page


def open_file(page, name):
    listed(page, name).dblclick()
    wait_for(page, f"{PANEL}?.context?.path === '{name}' && {PANEL}.context.isReady")


def test_a_lesson_comes_back_as_it_was_published_or_uploaded(page):
    name = "03_aces.ipynb"
    published = (BUILT / "files" / name).read_bytes()
    assert download(page, name) == published
    mine = published.replace(b"cards", "c♠rds".encode())
    upload(page, {name: mine, "also.txt": b""})  # One alone would be opened, and so saved again.
    assert mine != published and download(page, name) == mine


def test_a_stored_output_of_several_lines_is_shown_without_commas(page):
    output = nbformat.v4.new_output("stream", text="hit\nstand\n")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=[output])])
    upload(page, {"lines.ipynb": nbformat.writes(notebook).encode()})
    wait_for_notebook(page, "lines.ipynb")
    expect(page.locator(".jp-OutputArea-output:visible")).to_have_text("hit\nstand\n")
    saved = nbformat.reads(download(page, "lines.ipynb", by_the_file_menu=True).decode(), 4)
    assert saved.cells == notebook.cells


@pytest.mark.parametrize("name", TEXTS)
def test_a_text_comes_back_by_either_download(page, name):
    assert download(page, name) == TEXTS[name]
    open_file(page, name)
    assert download(page, name, by_the_file_menu=True) == TEXTS[name]


def test_a_right_click_downloads_what_was_just_typed(page):
    open_file(page, "typed.py")
    page.locator(".jp-FileEditor .cm-content:visible").fill("SUIT = '♠'")
    assert download(page, "typed.py").decode() == "SUIT = '♠'"


@pytest.mark.parametrize("name", NOT_TEXT)
def test_what_is_not_text_is_not_opened_and_comes_back_whole(page, name):
    listed(page, name).dblclick()
    expect(page.get_by_role("dialog")).to_contain_text("choose Download")
    page.keyboard.press("Escape")
    assert download(page, name) == NOT_TEXT[name]


def test_what_python_writes_comes_back_whole(notebook):
    source = """
from zipfile import ZipFile
from blackjack.exercises.own_game import start_file
start_file("pytest.ini")
for name in "mine.zip", "typed.py":  # The page has saved the second as text.
    with ZipFile(name, "w") as archive:
        archive.writestr("bytes", bytes(range(256)))
"""
    run_cell(notebook, source)
    assert b"[pytest]" in download(notebook, "pytest.ini")
    for name in "mine.zip", "typed.py":
        assert ZipFile(BytesIO(download(notebook, name))).read("bytes") == bytes(range(256))


def test_the_link_that_hand_in_shows_downloads_the_latest_work(notebook):
    for note in "# first", "# second":
        run_cell(notebook, f"from blackjack.exercises import hand_in\nhand_in('Zoë Lee')  {note}")
        with notebook.expect_download() as started:
            notebook.locator(".jp-OutputArea:visible").last.locator("a[href^='blob:']").click()
        assert started.value.suggested_filename == "blackjack-Zoë-Lee.zip"
        assert note in ZipFile(started.value.path()).read(START).decode()


@pytest.mark.parametrize("how", ["renamed", "deleted"])
def test_a_clean_copy_can_be_started_once_the_file_is_gone(notebook, how):
    start = """
from blackjack.exercises import check
from blackjack.exercises.own_game import start_file
start_file("my_game.py")
"""
    run_cell(notebook, start)
    verdict = run_cell(notebook, 'check("own_cards", "my_game.py")')
    assert "my_game.py" in verdict
    if how == "renamed":
        rename(notebook, "my_game.py", "my_old_game.py")
    else:
        right_click(notebook, "my_game.py", "Delete")
        notebook.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(listed(notebook, "my_game.py")).to_have_count(0)
    assert "No such file" in run_cell(notebook, "import os\nos.stat('my_game.py')")
    assert run_cell(notebook, start) == "Made my_game.py.\n"
    assert run_cell(notebook, 'check("own_cards", "my_game.py")') == verdict


def test_a_request_that_fails_is_an_error_and_no_hang(notebook):
    run_cell(notebook, "import os\nos.mkdir('gone')\nfile = open('gone/notes.txt', 'w')")
    rename(notebook, "gone", "moved")
    assert "No such file" in run_cell(notebook, "os.fstat(file.fileno())")
    assert "Errno" in run_cell(notebook, "file.close()")


def test_a_file_named_like_a_part_of_python_does_not_stop_the_kernel(page):
    upload(page, {"random.py": b"print('Pick a card')"})
    wait_for(page, f"{PANEL}.context.path === 'random.py'")
    close_notebooks(page)
    command(page, "docmanager:open", path=START)
    wait_for_notebook(page, START)
    assert run_cell(page, "import random\nrandom.choice([21])") == "21"
