"""Saving needs no thought, and loses nothing: blackjack/launch's plugin, in real JupyterLab."""

import time

import nbformat
import pytest

from blackjack.exercises.saved.files import Refused
from blackjack.exercises.saved.notebook import code_of, read_notebook
from blackjack.launch.saving import note_untouched
from tests.classroom.making import notebook_of

pytestmark = pytest.mark.browser


def write(path, *code):
    notebook = notebook_of(*code)
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    note_untouched(notebook)
    nbformat.write(notebook, path)


def upload_over(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_title("Upload Files").first.click()
    chooser.value.set_files(path)
    page.get_by_role("button", name="Overwrite").click()


def type_in(page, number, text):
    page.locator(".jp-Notebook .cm-content").nth(number).click()
    page.keyboard.press("End")
    page.keyboard.type(text)


def save(page):
    """Save, so that no save of the plugin's is under way when a test meddles with the file."""
    page.evaluate("async () => { await jupyterapp.shell.currentWidget.context.save() }")


def comes_to_hold(page, path, *code):
    """Lab's own autosave takes two minutes, so any save within this wait is the plugin's."""
    found, deadline = None, time.monotonic() + 40
    while found != list(code) and time.monotonic() < deadline:
        page.wait_for_timeout(100)
        try:
            found = code_of(read_notebook(path))
        except Refused:
            found = None
    assert found == list(code)


def test_a_file_changed_elsewhere_or_uploaded_loses_neither_version(lab, tmp_path):
    from playwright.sync_api import expect

    write(path := lab.folder / "both.ipynb", "a = ", "b = ")
    page = lab.open(path.name)
    save(page)
    page.route("**/api/contents/**", lambda route: route.abort())
    type_in(page, 1, "2")
    expect(page.get_by_text("both.ipynb cannot be saved")).to_be_visible()
    write(path, "a = 1", "b = ")
    page.unroute("**/api/contents/**")
    comes_to_hold(page, lab.folder / "both (2).ipynb", "a = ", "b = 2")
    expect(page.get_by_text("Yours is kept as both (2).ipynb. Both count")).to_be_visible()
    expect(page.get_by_text("cannot be saved")).to_have_count(0)
    expect(page.get_by_text("a = 1")).to_be_visible()
    type_in(page, 1, "3")
    comes_to_hold(page, path, "a = 1", "b = 3")

    write(upload := tmp_path / path.name, "c = ")
    upload_over(page, upload)
    comes_to_hold(page, lab.folder / "both (3).ipynb", "a = 1", "b = 3")
    expect(page.get_by_text("c =")).to_be_visible()
    type_in(page, 0, "4")
    comes_to_hold(page, path, "c = 4")


@pytest.mark.parametrize("typed", ["", "1"], ids=["untouched", "typed in on an earlier day"])
def test_an_upload_keeps_a_copy_only_of_a_lesson_that_was_typed_in(lab, tmp_path, typed):
    write(path := lab.folder / f"lesson{typed}.ipynb", "ace = '♠'", "a = ")
    path.write_bytes(path.read_bytes().replace(b'"a = "', f'"a = {typed}"'.encode()))
    page = lab.open(path.name)
    write(upload := tmp_path / path.name, "b = 2")

    def regain_focus_during_upload(route):
        """The tab then looks at its file straight after the upload, before it hears of that."""
        if "base64" in (route.request.post_data or ""):
            page.evaluate("window.dispatchEvent(new Event('focus'))")
        route.continue_()

    page.route("**/api/contents/**", regain_focus_during_upload)
    upload_over(page, upload)
    page.get_by_text("b = 2").wait_for()
    assert (lab.folder / f"lesson{typed} (2).ipynb").exists() == bool(typed)


def test_a_file_that_goes_from_under_its_tab_is_saved_again_and_the_tab_says_so(lab):
    from scripts.browser import finish_listing

    write(path := lab.folder / "going.ipynb", "a = ")
    page = lab.open(path.name)
    type_in(page, 0, "1")
    save(page)
    finish_listing(page)
    path.rename(lab.folder / "gone.ipynb")
    type_in(page, 0, "2")
    page.get_by_text("going.ipynb was renamed or deleted elsewhere").wait_for()
    comes_to_hold(page, path, "a = 12")


def test_a_second_tab_saves_and_renames_and_the_first_keeps_its_place(lab):
    from scripts.browser import IDLE
    from tests.browser.second_tab import save_and_rename_in_a_second_tab

    (lab.folder / "twice.ipynb").write_bytes((lab.folder / "03_aces.ipynb").read_bytes())
    context = lab.browser.new_context()
    tabs = context.new_page(), context.new_page()
    for name, tab in zip(["left", "right"], tabs, strict=True):
        tab.goto(f"{lab.address}lab/workspaces/{name}/tree/twice.ipynb?token={lab.token}")
        tab.wait_for_function(IDLE, timeout=90_000)
        tab.locator("#jupyterlab-splash").wait_for(state="detached")
    save_and_rename_in_a_second_tab(*tabs, "twice.ipynb")
    tabs[1].close()
    assert not (lab.folder / "twice.ipynb").exists()


def test_a_cell_sees_what_was_just_typed_in_another_tab_and_a_tab_sees_what_a_cell_wrote(lab):
    from playwright.sync_api import expect

    from scripts.browser import IDLE, command

    (lab.folder / "notes.py").write_text("x = ", encoding="utf-8")
    code = (
        "from pathlib import Path\nfile = Path('notes.py')\n"
        "text = file.read_text()\nfile.write_text('y = 2')\n"
        "print(text, get_ipython().kernel.get_parent()['metadata']['blackjack_saved'])"
    )
    write(lab.folder / "reader.ipynb", code)
    context = lab.browser.new_context()
    page, editor = context.new_page(), context.new_page()
    page.goto(f"{lab.address}lab/workspaces/one/tree/reader.ipynb?token={lab.token}")
    editor.goto(f"{lab.address}lab/workspaces/two/tree/notes.py?token={lab.token}")
    page.wait_for_function(IDLE, timeout=90_000)
    text = editor.locator(".jp-FileEditor .cm-content")
    expect(text).to_have_text("x =", timeout=90_000)
    editor.evaluate("async () => { await jupyterapp.restored }")
    editor.locator("#jupyterlab-splash").wait_for(state="detached")
    text.click()
    text.press("End")
    text.press("1")
    expect(text).to_have_text("x = 1")
    command(page, "notebook:run-all-cells")
    expect(page.locator(".jp-OutputArea-output")).to_have_text("x = 1 True")
    editor.evaluate("window.dispatchEvent(new Event('focus'))")  # A headless tab is never left.
    expect(text).to_have_text("y = 2")
    editor.goto(f"{lab.address}lab/workspaces/three/tree/reader.ipynb?token={lab.token}")
    editor.wait_for_function(IDLE, timeout=90_000)
    editor.locator("#jupyterlab-splash").wait_for(state="detached")
    type_in(page, 0, " # one")
    expect(editor.get_by_text("# one")).to_be_visible()
    type_in(editor, 0, " # two")
    expect(page.get_by_text("# one # two")).to_be_visible()
    editor.close()
    assert not [*lab.folder.glob("notes (*"), *lab.folder.glob("reader (*")]


def test_a_tab_shows_cells_that_were_moved_added_and_deleted_elsewhere(lab):
    write(path := lab.folder / "moving.ipynb", "a = '🂡'", "b", "c", "d")
    page = lab.open(path.name)
    save(page)
    notebook = nbformat.read(path, as_version=4)
    a, b, _, d = notebook.cells
    a.source = "a = '🂮'"
    notebook.cells = [d, a, nbformat.v4.new_code_cell("e"), b]
    nbformat.write(notebook, path)
    page.evaluate("window.dispatchEvent(new Event('focus'))")
    page.get_by_text("🂮").wait_for()
    type_in(page, 3, "2")
    comes_to_hold(page, path, "d", "a = '🂮'", "e", "b2")
    saved = nbformat.read(path, as_version=4)
    assert [cell.id for cell in saved.cells] == [cell.id for cell in notebook.cells]
