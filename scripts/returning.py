"""A returning student's way back in, in any edition: by a link, and by Run to here."""

from itertools import pairwise

from playwright.sync_api import Page, expect

from blackjack.exercises.saved.course import START
from scripts.browser import IDLE, PANEL, button, command
from scripts.carrying import ACES, PATIENCE, find_cell, retype, wait_for_lesson

SELECTED = f"{PANEL}.content.activeCell.model"
CLOSE = """name => {
    [...jupyterapp.shell.widgets("main")].find(({context}) => context?.path === name).dispose();
}"""
EXERCISE = 'check("total"'  # It is below a table, and below a cell that fails on purpose.


def come_back(page: Page) -> None:
    """Begin with the start notebook, freshly opened."""
    page.set_viewport_size({"width": 1280, "height": 720})
    page.get_by_role("link", name="See your progress").click()
    _shift_enter_runs(page, "my_progress()")
    command(page, "docmanager:open", path=ACES)
    page.wait_for_function(f"{PANEL}.context.path === '{ACES}' && {PANEL}.context.isReady")
    _run_to_the_exercise(page)  # Its kernel may not have started yet.

    page.evaluate(f"async () => {{ await {PANEL}.sessionContext.restartKernel() }}")
    wait_for_lesson(page, ACES)
    command(page, "notebook:run-cell")  # Nothing has defined `check` in this kernel.
    expect(page.get_by_text("Some cells above have not been run")).to_be_visible(timeout=PATIENCE)
    _run_to_the_exercise(page)
    expect(page.get_by_text("Some cells above have not been run")).to_have_count(0)

    command(page, "notebook:shutdown-kernel")
    find_cell(page, "Table(").get_by_text("This game has stopped").click(timeout=PATIENCE)
    _run_to_here(page)
    expect(page.get_by_text("This game has stopped")).to_be_hidden(timeout=PATIENCE)
    button(page, "Deal").click(timeout=PATIENCE)
    expect(page.get_by_text("Your move.").first).to_be_visible(timeout=PATIENCE)

    retype(page, "sum(Hand.parse(", "1 / 0")  # This is the cell that is meant to fail.
    retype(page, 'check("break_running"', "my_slip")
    find_cell(page, EXERCISE)
    _run_to_here(page)
    expect(page.get_by_text("The run stopped at a cell")).to_be_visible(timeout=PATIENCE)
    expect(page.get_by_text("Some cells above have not been run")).to_have_count(0)
    expect(page.get_by_text("name 'my_slip' is not defined").last).to_be_in_viewport()
    expect(find_cell(page, EXERCISE)).to_contain_text("Not yet")  # Its verdict is still there.

    # Links into notebooks that have yet to be opened: to a heading, and to a heading's cell.
    cells = page.evaluate(f"{PANEL}.model.toJSON().cells")
    heading = next(above for above, cell in pairwise(cells) if EXERCISE in cell["source"])
    page.evaluate(f"async () => {{ await {PANEL}.context.save() }}")
    for name, place, code in [
        (START, "#Your-progress", "my_progress()"),
        (ACES, f"#cell-id={heading['id']}", EXERCISE),
    ]:
        page.evaluate(CLOSE, name)
        command(page, "rendermime:handle-local-link", path=name, id=place)
        _shift_enter_runs(page, code)


def _run_to_here(page: Page) -> None:
    page.get_by_role("button", name="Run to here").click()


def _shift_enter_runs(page: Page, code: str) -> None:
    """A link has been followed. Its cell is selected and in view, and one press runs it."""
    is_selected = f"code => {PANEL}?.content.activeCell?.model.sharedModel.source.includes(code)"
    page.wait_for_function(is_selected, arg=code, timeout=PATIENCE)
    expect(page.locator(".jp-CodeCell.jp-mod-active:visible")).to_be_in_viewport(timeout=PATIENCE)
    page.evaluate(f"() => {{ (window.linked = {SELECTED}).clearExecution() }}")
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(f"linked.executionCount && {IDLE}", timeout=PATIENCE)


def _run_to_the_exercise(page: Page) -> None:
    cell = retype(page, EXERCISE, f"{EXERCISE}, lambda cards: 21)")
    command(page, "notebook:clear-cell-output")
    _run_to_here(page)
    expect(cell.get_by_text("Not yet")).to_be_in_viewport(timeout=PATIENCE)
    expect(page.get_by_text("Running the cells")).to_have_count(0, timeout=PATIENCE)
    wait_for_lesson(page, ACES)
