"""A student's work outlasts a reload, a closed browser and a republished site."""

import nbformat
import pytest
from playwright.sync_api import expect

from blackjack.launch.saving import WIDGET_VIEW
from scripts.browser import PANEL, command
from scripts.site.visit import (
    PATIENCE,
    close_notebooks,
    listed,
    play_first_hand,
    run_all,
    shown,
    visit,
    wait_for,
    wait_for_lab,
    wait_for_notebook,
)
from tests.site.student import choose, rename, run_cell, text_of, wait_for_autosave
from tests.site.teacher import NEWS

START = "00_start.ipynb"
WORK = "%%writefile mine.py\nSUIT = '♠'"


def sources(page, name=START):
    wait_for(page, f"{PANEL}?.context?.path === '{name}' && {PANEL}.context.isReady")
    return [cell.source for cell in shown(page).cells]


@pytest.fixture(scope="module")
def address(computer, publish):
    """A site where the student has played a hand and written a cell, and never chosen Save."""
    address = publish("course")
    page = visit(computer.browser, address)
    play_first_hand(page)
    run_cell(page, WORK)
    wait_for_autosave(page)
    return address


@pytest.fixture
def page(computer, address):
    """The student's one tab."""
    return computer.browser.pages[-1]


def test_a_reload_keeps_the_work_and_leaves_a_picture_of_the_table(page):
    page.reload()
    wait_for_lab(page)
    assert WORK in sources(page)
    wait_for_notebook(page, START)
    page.evaluate(f"{PANEL}.content.scrollToItem(3)")
    expect(page.get_by_text("This is a still picture.").first).to_be_visible()
    expect(page.locator(".jupyter-widgets")).to_have_count(0)


def test_a_key_typed_during_a_slow_save_is_saved_with_no_questions(page):
    stored = page.evaluate(f"""() => new Promise(done => {{
        const contents = jupyterapp.serviceManager.contents, save = contents.save;
        const cell = {PANEL}.content.widgets.at(-1).model.sharedModel, source = cell.source;
        contents.save = async (path, file) => {{
            const saved = await save.call(contents, path, file);
            const text = file.content.cells.at(-1).source;
            if (text.endsWith("# second")) {{
                contents.save = save;
                cell.setSource(source);
                done(text);
            }} else if (text.endsWith("# first")) {{
                cell.setSource(source + "# second");
                await new Promise(wake => setTimeout(wake, 3000));
            }}
            return saved;
        }};
        cell.setSource(source + "# first");
        setTimeout(done, {PATIENCE});
    }})""")
    assert stored == WORK + "# second"
    wait_for_autosave(page)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_download_has_what_was_just_typed_and_no_live_view(page, tmp_path):
    run_cell(page, "from blackjack.table import Table\nTable()")
    assert WIDGET_VIEW in str(shown(page))
    run_cell(page, "answer = 42")
    with page.expect_download() as download:
        choose(page, "File", "Download")
    assert download.value.suggested_filename == START
    download.value.save_as(tmp_path / START)
    notebook = nbformat.read(tmp_path / START, as_version=4)
    nbformat.validate(notebook)
    assert notebook.cells[-1].source == "answer = 42"
    assert WIDGET_VIEW not in str(notebook)


def test_a_downloaded_notebook_can_be_brought_back(page, tmp_path):
    notebook = shown(page)  # With its table live, as Binder's Download button gives it.
    nbformat.write(notebook, tmp_path / "from home.ipynb")
    with page.expect_file_chooser() as chooser:
        page.locator("#filebrowser").get_by_title("Upload Files").first.click()
    chooser.value.set_files(tmp_path / "from home.ipynb")
    listed(page, "from home.ipynb").dblclick()
    assert sources(page, "from home.ipynb") == [cell.source for cell in notebook.cells]
    assert WIDGET_VIEW not in str(shown(page))


def test_a_closed_browser_keeps_the_work_and_the_address_opens_only_the_start(computer, address):
    computer.browser.close()
    computer.start()
    page = visit(computer.browser, address)
    assert WORK in sources(page)
    assert run_cell(page, "import mine\nprint(mine.SUIT)") == "♠\n"
    expect(page.locator(".jp-NotebookPanel")).to_have_count(1)


def test_a_forced_reload_leaves_the_files_in_reach(computer, page):
    wait_for_autosave(page)
    with page.expect_event("load"):
        computer.browser.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    wait_for_notebook(page, START)
    assert run_cell(page, "import mine\nprint(mine.SUIT)") == "♠\n"


def test_a_second_site_on_the_host_neither_sees_nor_disturbs_the_first(computer, publish, page):
    other = visit(computer.browser, publish("other") + "lab/")
    other.reload()
    wait_for_lab(other)
    expect(listed(other, START)).to_be_visible()
    expect(listed(other, "mine.py")).to_have_count(0)
    command(other, "docmanager:open", path=START)
    wait_for_notebook(other, START)
    assert WORK not in sources(other)
    other.close()
    wait_for_autosave(page)
    close_notebooks(page)
    command(page, "docmanager:open", path=START)
    wait_for_notebook(page, START)
    assert run_cell(page, "import mine\nprint(mine.SUIT)") == "♠\n"


def test_republishing_keeps_the_work_and_brings_a_teachers_homework(page, publish, teachers_site):
    wait_for_autosave(page)
    page.goto(publish("course", teachers_site))
    wait_for_lab(page)
    assert WORK in sources(page) and NEWS not in sources(page)

    rename(page, START, "my start.ipynb")
    assert WORK in sources(page, "my start.ipynb")
    listed(page, START).dblclick()
    assert NEWS in sources(page) and WORK not in sources(page)

    close_notebooks(page)
    listed(page, "week 1.ipynb").dblclick()
    wait_for_notebook(page, "week 1.ipynb")
    run_all(page)
    assert text_of(shown(page).cells[1]) == "Correct. Twice the bet ♠"
