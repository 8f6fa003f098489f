"""Serves built sites on loopback and visits them in Chromium, for the check and the figures."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import nbformat
from nbformat import NotebookNode
from playwright.sync_api import BrowserContext, Page, Playwright
from playwright.sync_api import TimeoutError as TimedOut

from scripts.browser import CHROMIUM, IDLE, PANEL, QUIET, button, command
from scripts.solutions import solved

PATIENCE = 300_000  # Milliseconds. It is there to end a hang, and a busy machine is well within it.
# This holds for workers too, whose requests a page's routes can miss.
LOOPBACK_ONLY = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
STATE = f"""({{
    kernel: {PANEL}?.sessionContext?.session?.kernel?.status,
    running: window.running,
    prompts: [...document.querySelectorAll(".jp-InputPrompt")].map(each => each.innerText).join(""),
    dialog: document.querySelector(".jp-Dialog")?.innerText,
}})"""


class Handler(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # A republished file is seen at once.
        super().end_headers()

    def log_message(self, *_: object) -> None:
        pass


class Host(ThreadingHTTPServer):
    request_queue_size = 128  # A page asks for many files at once.


@contextmanager
def serve(folder: Path) -> Iterator[str]:
    """Serve a folder as plain files, and give its address."""
    with Host(("127.0.0.1", 0), partial(Handler, directory=str(folder))) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/"
        finally:
            host.shutdown()


def start_browser(playwright: Playwright, profile: Path) -> BrowserContext:
    """A browser that reaches only loopback, and keeps its storage in `profile` once closed."""
    browser = playwright.chromium.launch_persistent_context(
        profile,
        executable_path=CHROMIUM,
        args=QUIET + LOOPBACK_ONLY,
        viewport={"width": 1280, "height": 720},
    )
    browser.set_default_timeout(PATIENCE)
    return browser


def visit(browser: BrowserContext, address: str) -> Page:
    """A new tab at this address, once JupyterLab is on it."""
    page = browser.new_page()
    page.goto(address)
    wait_for_lab(page)
    return page


def wait_for(page: Page, condition: str) -> None:
    try:
        page.wait_for_function(condition, polling=100)  # At every frame, it would slow Python.
    except TimedOut as error:
        error.add_note(f"The page stood at {page.evaluate(STATE)}")
        raise


def wait_for_lab(page: Page) -> None:
    wait_for(page, PANEL)
    page.evaluate("async () => { await jupyterapp.restored }")
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def wait_for_notebook(page: Page, name: str) -> None:
    """Wait until this notebook is in front, and its kernel has nothing to do."""
    wait_for(page, f"{PANEL}?.context?.path === {json.dumps(name)} && {IDLE}")


def upload(page: Page, name: str, notebook: NotebookNode) -> None:
    """Put a notebook in the browser's storage, and open it."""
    model = json.dumps({"type": "notebook", "format": "json", "content": notebook})
    script = "([name, model]) => jupyterapp.serviceManager.contents.save(name, JSON.parse(model))"
    page.evaluate(script, [name, model])
    command(page, "docmanager:open", path=name)
    wait_for_notebook(page, name)


def shown(page: Page) -> NotebookNode:
    """The notebook in front, as it stands on the page."""
    text = page.evaluate(f"JSON.stringify({PANEL}.context.model.toJSON())")
    notebook: NotebookNode = nbformat.reads(text, as_version=4)
    return notebook


def open_solved(page: Page, lesson: Path) -> None:
    """Open a lesson with its solutions put in, and without the cells that need matplotlib."""
    notebook = solved(lesson)
    notebook.cells = [
        cell for cell in notebook.cells if "plot" not in cell.metadata.get("tags", [])
    ]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    upload(page, lesson.name, notebook)


def run_all(page: Page) -> None:
    """Choose Run All Cells, and wait until the last has run or one has failed."""
    page.evaluate("""() => {
        window.running = true;
        jupyterapp.commands.execute("notebook:run-all-cells").finally(() => { running = false });
    }""")
    wait_for(page, f"!running && {IDLE}")


def close_notebooks(page: Page) -> None:
    """Close every tab of JupyterLab, and with it its kernel."""
    page.evaluate("""async () => {
        await jupyterapp.serviceManager.sessions.shutdownAll();
        for (const tab of [...jupyterapp.shell.widgets("main")]) tab.dispose();
    }""")


def play_first_hand(page: Page) -> None:
    """Do as the start page says, without waiting for its kernel, as far as the first cards."""
    page.locator(".jp-Notebook .jp-Cell.jp-mod-active h1").wait_for()
    for _ in range(4):
        page.keyboard.press("Shift+Enter")
    button(page, "Deal").click()
    page.get_by_text("Your move.").first.wait_for()
