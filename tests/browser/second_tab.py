"""One lesson in two tabs of a browser. Both editions are held to this."""

from playwright.sync_api import expect

from scripts.browser import PANEL, command, finish_listing
from scripts.carrying import find_cell, retype

CONTENTS = "jupyterapp.serviceManager.contents"


def save_and_rename_in_a_second_tab(first, second, name):
    """The first tab's typing goes on where it was, whatever the second does to the file."""
    for tab in first, second, first:  # Opening a lesson changes its metadata. Let that settle.
        tab.evaluate(f"async () => {{ await {PANEL}.context.save() }}")
    cell = retype(first, 'check("total"', "mine = (1, 9)")
    first.keyboard.press("ArrowLeft")
    first.keyboard.press("ArrowLeft")
    second.wait_for_function(f"{PANEL}.model.toString().includes('mine = (1, 9)')")
    top = cell.bounding_box()["y"]

    retype(second, 'check("break_running"', "theirs = 2\n\n\n")
    for code in "theirs = 2", "mine = ":  # A cell above is run, and so is the first tab's own.
        find_cell(second, code)
        command(second, "notebook:run-cell")
    first.wait_for_function(f"{PANEL}.content.activeCell.model.executionCount === 2")
    expect(cell.locator(".cm-content")).to_be_focused()
    first.wait_for_function(
        f"top => Math.abs({PANEL}.content.activeCell.node.getBoundingClientRect().y - top) < 3",
        arg=top,
    )
    expect(first.locator(".jp-MarkdownCell .cm-content:visible")).to_have_count(0)
    first.keyboard.type("5, ")
    expect(cell).to_contain_text("mine = (1, 5, 9)")
    second.wait_for_function(f"{PANEL}.model.toString().includes('mine = (1, 5, 9)')")

    for tab in first, second:
        finish_listing(tab)
    second.evaluate(f"name => {CONTENTS}.rename(name, 'renamed.ipynb')", name)
    expect(first.get_by_text("Your work is now in renamed.ipynb")).to_be_visible()
    first.keyboard.type("7, ")
    second.wait_for_function(f"{PANEL}.model.toString().includes('mine = (1, 5, 7, 9)')")
    assert second.evaluate(f"{PANEL}.context.path") == "renamed.ipynb"
    expect(find_cell(first, "theirs = 2")).to_be_visible()
    expect(first.locator(".jp-DirListing-item", has_text=name.replace(".", " (2)."))).to_have_count(
        0
    )
