"""What a student does on the page."""

from scripts.browser import IDLE, PANEL, command
from scripts.site.visit import listed, shown, wait_for


def start_cell(page, source):
    """Type a cell at the end of the notebook in front, and start it."""
    page.evaluate(
        f"() => {{ const n = {PANEL}.content; n.activeCellIndex = n.widgets.length - 1 }}"
    )
    command(page, "notebook:insert-cell-below")
    script = f"""source => {{
        {PANEL}.content.activeCell.model.sharedModel.setSource(source);
        window.running = true;
        jupyterapp.commands.execute("notebook:run-cell").finally(() => {{ running = false }});
    }}"""
    page.evaluate(script, source)


def finish_cell(page):
    """Wait for the cell that was started, and return what it shows."""
    wait_for(page, "!running")
    return text_of(shown(page).cells[-1])


def run_cell(page, source):
    start_cell(page, source)
    return finish_cell(page)


def text_of(cell):
    return "".join(
        output.get("text") or output.get("evalue") or output.get("data", {}).get("text/plain", "")
        for output in cell.outputs
    )


def choose(page, menu, item):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def right_click(page, name, item):
    listed(page, name).click(button="right")
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def rename(page, name, new_name):
    right_click(page, name, "Rename")
    page.locator(".jp-DirListing-editor").fill(new_name)
    page.keyboard.press("Enter")
    listed(page, new_name).wait_for()


def download(page, name, by_the_file_menu=False):
    """What Download gives for a file in the list, or for the one in front."""
    with page.expect_download() as started:
        if by_the_file_menu:
            choose(page, "File", "Download")
        else:
            right_click(page, name, "Download")
    assert started.value.suggested_filename == name
    return started.value.path().read_bytes()


def restart_kernel(page):
    choose(page, "Kernel", "Restart Kernel…")
    page.get_by_role("dialog").get_by_text("Restart", exact=True).click()
    wait_for(page, IDLE)


def wait_for_autosave(page):
    wait_for(page, f"!{PANEL}.context.model.dirty")
