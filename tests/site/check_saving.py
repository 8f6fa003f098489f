"""No answer is lost to a second tab, an upload or a slow computer."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from scripts.site.visit import upload, visit, wait_for_notebook
from tests.browser.second_tab import save_and_rename_in_a_second_tab
from tests.site.student import download

NAME = "answers.ipynb"


def notebook_of(*code):
    return nbformat.writes(new_notebook(cells=[new_code_cell(source) for source in code])).encode()


@pytest.fixture(scope="module")
def page(computer, publish):
    page = visit(computer.browser, publish("course") + "lab/")
    upload(page, {NAME: notebook_of("a = ", "b = ")})
    wait_for_notebook(page, NAME)
    return page


def type_in(page, number, text):
    page.locator(".jp-Notebook .cm-content").nth(number).click()
    page.keyboard.press("End")
    page.keyboard.type(text)


def wait_until_stored(page, name, *code):
    """Watch the browser's storage, asking for no save. JupyterLab's own comes after two minutes."""
    watch = """name => {
        clearInterval(window.watching);
        window.stored = null;
        window.watching = setInterval(async () => {
            const { contents } = jupyterapp.serviceManager;
            const { content } = await contents.get(name, { content: true, format: "json" });
            stored = JSON.stringify(content.cells.map((cell) => [cell.source].flat().join("")));
        }, 200);
    }"""
    page.evaluate(watch, name)
    wanted = f"stored === JSON.stringify({json.dumps(code)})"
    page.wait_for_function(wanted, polling=100, timeout=40_000)
    page.evaluate("clearInterval(watching)")


def test_answers_typed_on_a_slow_computer_are_saved(computer, page):
    browser = computer.browser.new_cdp_session(page)
    browser.send("Emulation.setCPUThrottlingRate", {"rate": 6})
    type_in(page, 0, "1")
    wait_until_stored(page, NAME, "a = 1", "b = ")
    type_in(page, 1, "2")
    wait_until_stored(page, NAME, "a = 1", "b = 2")
    browser.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def test_answers_in_two_tabs_are_both_kept(computer, page):
    second = visit(computer.browser, page.url)
    expect(second.get_by_text("a = 1")).to_be_visible()
    type_in(page, 0, " + 10")
    expect(second.get_by_text("a = 1 + 10")).to_be_visible()
    type_in(second, 1, " + 20")
    wait_until_stored(second, NAME, "a = 1 + 10", "b = 2 + 20")
    expect(second.get_by_role("dialog")).to_have_count(0)
    second.close()
    expect(page.get_by_text("b = 2 + 20")).to_be_visible()


def test_typing_is_saved_as_the_page_is_hidden_and_before_a_cell_runs(page):
    """The save that follows each change is put off for a minute, so that it cannot be the one."""
    page.evaluate("""() => {
        const later = (window.realTimeout = setTimeout);
        window.setTimeout = (work, ms, ...rest) => later(work, ms === 1000 ? 6e4 : ms, ...rest);
    }""")
    type_in(page, 0, "0")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # Headless, none is.
    wait_until_stored(page, NAME, "a = 1 + 100", "b = 2 + 20")
    type_in(page, 1, f"; print('MARK'.lower() in open('{NAME}').read())  # mark")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".jp-OutputArea-output")).to_have_text("True")
    page.evaluate("() => { setTimeout = realTimeout }")


def test_an_upload_over_an_open_file_loses_neither(page):
    upload(page, {NAME: notebook_of("c = ")})
    expect(page.get_by_text("Yours is kept as answers (2).ipynb")).to_be_visible()
    assert b"a = 1 + 100" in download(page, "answers (2).ipynb")
    expect(page.get_by_text("c =")).to_be_visible()
    type_in(page, 0, "3")
    page.keyboard.press("Control+s")
    wait_until_stored(page, NAME, "c = 3")


def test_a_second_tab_saves_and_renames_and_the_first_keeps_its_place(computer, page):
    lesson = "03_aces.ipynb"
    tabs = [visit(computer.browser, page.url.replace(NAME, lesson)) for _ in range(2)]
    for tab in tabs:
        wait_for_notebook(tab, lesson)
    save_and_rename_in_a_second_tab(*tabs, lesson)
