"""Reaching each lesson's table by its keys, and playing a hand. Both editions are held to this."""

from playwright.sync_api import expect

from scripts.browser import IDLE, PANEL, command
from tests.browser.lessons import START, TABLES

SIZES = [(683, 650), (1280, 720), (1024, 640)]

# The cards and moves that cannot be seen whole, once the page has stood still for half a second.
UNSEEN = """async box => {
    for (let was, top; (top = box.getBoundingClientRect().top) !== was; was = top) {
        await new Promise(done => setTimeout(done, 500));
    }
    const parts = box.matches(".bj-table") ? ".bj-frame, .bj-moves button" : ".widget-html, button";
    return [...box.querySelectorAll(parts)].filter(part => {
        const {left, right, top, bottom, height} = part.getBoundingClientRect();
        const points = [left + 9, (left + right) / 2, right - 9].flatMap(
            x => [top + 3, (top + bottom) / 2, bottom - 3].map(y => [x, y]));
        return height && !points.every(point => part.contains(document.elementFromPoint(...point)));
    }).map(part => part.innerText);
}"""


# In a narrower window, JupyterLab's toolbar hangs over the notebook until it has folded itself.
TOOLBAR_FITS = """() => [...document.querySelectorAll(".jp-NotebookPanel-toolbar > *")].every(
    item => item.getBoundingClientRect().top <= item.parentNode.getBoundingClientRect().bottom - 9
        || !item.offsetHeight)"""


def all_in_view(box):
    box.page.wait_for_function(TOOLBAR_FITS)
    unseen = box.evaluate(UNSEEN)
    assert not unseen, f"At {box.page.viewport_size}, these are out of view: {unseen}"


def select(page, number):
    script = f"""async number => {{
        const notebook = {PANEL}.content;
        notebook.activeCellIndex = number;
        await notebook.scrollToItem(number);
    }}"""
    page.evaluate(script, number)
    command(page, "notebook:enter-command-mode")


def cell_with(page, beginning):
    """The number of the first code cell that has a line which begins so."""
    cells = page.evaluate(f"{PANEL}.model.toJSON().cells")
    return next(
        number
        for number, cell in enumerate(cells)
        if cell["cell_type"] == "code" and f"\n{beginning}" in f"\n{cell['source']}"
    )


def first_move(box):
    """Deal or, at a table that opens in the middle of a hand, Hit."""
    return box.locator("button:enabled:visible").first


def open_table(page, number, presses):
    """Press Shift+Enter as far as this cell, and give the box that it shows."""
    select(page, number + 1 - presses)
    page.evaluate("document.querySelectorAll('.bj-box').forEach(box => box.dataset.old = 'yes')")
    for _ in range(presses):
        page.keyboard.press("Shift+Enter")
    box = page.locator(".bj-box[data-ready]:not([data-old])")
    expect(first_move(box)).to_be_visible()
    return box


def play_first_hands(page, lesson, look=all_in_view):
    """At each size: run each table's cell, look, make a move, and look again."""
    for beginning in TABLES[lesson]:
        number = cell_with(page, beginning)
        if lesson != START:
            select(page, number)
            command(page, "notebook:run-all-above")
            page.wait_for_function(IDLE)
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            box = open_table(page, number, presses=number + 1 if lesson == START else 1)
            look(box)
            before = box.inner_text()
            first_move(box).click()
            expect(box).not_to_have_text(before, use_inner_text=True)
            expect(box.locator("button:enabled:focus")).to_be_visible()
            look(box)
