"""Saving needs no thought, and loses nothing: blackjack/launch's plugin, in real JupyterLab."""

import time

import nbformat
import pytest

from blackjack.exercises.saved.notebook import code_of, read_notebook
from blackjack.files import Refused
from tests.classroom.making import notebook_of

pytestmark = pytest.mark.browser


def write(path, *code):
    notebook = notebook_of(*code)
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, path)


def type_in(page, number, text):
    page.locator(".jp-Notebook .cm-content").nth(number).click()
    page.keyboard.press("End")
    page.keyboard.type(text)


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
    page.route("**/api/contents/**", lambda route: route.abort())
    type_in(page, 1, "2")
    expect(page.get_by_text("both.ipynb cannot be saved")).to_be_visible()
    write(path, "a = 1", "b = ")
    page.unroute("**/api/contents/**")
    comes_to_hold(page, lab.folder / "both (2).ipynb", "a = ", "b = 2")
    expect(page.get_by_text("Yours is kept as both (2).ipynb")).to_be_visible()
    expect(page.get_by_text("cannot be saved")).to_have_count(0)
    expect(page.get_by_text("a = 1")).to_be_visible()
    type_in(page, 1, "3")
    comes_to_hold(page, path, "a = 1", "b = 3")

    write(upload := tmp_path / path.name, "c = ")
    with page.expect_file_chooser() as chooser:
        page.get_by_title("Upload Files").first.click()
    chooser.value.set_files(upload)
    page.get_by_role("button", name="Overwrite").click()
    comes_to_hold(page, lab.folder / "both (3).ipynb", "a = 1", "b = 3")
    expect(page.get_by_text("c =")).to_be_visible()
    type_in(page, 0, "4")
    comes_to_hold(page, path, "c = 4")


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


def test_a_tab_chosen_while_it_reloads_is_the_one_that_commands_act_on(lab):
    from scripts.browser import IDLE, PANEL, command

    write(path := lab.folder / "behind.ipynb", "a = ")
    write(lab.folder / "front.ipynb", "b = ")
    page = lab.open(path.name)
    page.evaluate(f"async () => {{ window.behind = {PANEL}; await behind.context.save() }}")
    command(page, "docmanager:open", path="front.ipynb")
    page.wait_for_function(f"{PANEL}.context.path === 'front.ipynb' && {IDLE}")
    page.evaluate("""() => {
        const revert = behind.context.revert.bind(behind.context);
        behind.context.revert = () => new Promise(go => (window.finishReload = go)).then(revert);
    }""")
    write(path, "a = 1")
    page.evaluate("window.dispatchEvent(new Event('focus'))")
    page.wait_for_function("!!window.finishReload")
    page.get_by_role("tab", name=path.name).click()
    page.locator(".jp-Notebook:visible", has_text="a =").wait_for()
    page.evaluate("finishReload()")
    page.wait_for_function(f"{PANEL} === behind")
    command(page, "notebook:run-all-cells")
    page.wait_for_function("behind.model.cells.get(0).executionCount === 1")
