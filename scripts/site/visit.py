"""Serves built sites on loopback and visits them in Chromium, for the check and the figures."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import nbformat
from nbformat import NotebookNode
from playwright.sync_api import BrowserContext, FilePayload, Locator, Page, Playwright
from playwright.sync_api import TimeoutError as TimedOut

from scripts.browser import CHROMIUM, IDLE, PANEL, QUIET, button
from scripts.solutions import solved

PATIENCE = 120_000  # Milliseconds. It is there to end a hang, and a busy machine is well within it.
# This holds for workers too, whose requests a page's routes can miss.
LOOPBACK_ONLY = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
STATE = f"""({{
    kernel: {PANEL}?.sessionContext?.session?.kernel?.status,
    running: window.running,
    prompts: [...document.querySelectorAll(".jp-InputPrompt")].map(each => each.innerText).join(""),
    dialog: document.querySelector(".jp-Dialog")?.innerText,
}})"""

# What to change in the lock file's entry for a package that the site does not carry.
StandIn = Callable[[dict[str, str]], dict[str, str]]


class Handler(SimpleHTTPRequestHandler):
    server: "Host"

    def do_GET(self) -> None:
        """Serve a file. The list of packages sends no visit to the real distribution."""
        file = Path(self.translate_path(self.path))
        if file.name != "pyodide-lock.json":
            return super().do_GET()
        lock = json.loads(file.read_bytes())
        for entry in lock["packages"].values():
            if entry["file_name"].startswith("https:"):
                entry |= self.server.stand_in(entry)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(lock).encode())

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # A republished file is seen at once.
        super().end_headers()

    def log_message(self, *_: object) -> None:
        pass


class Host(ThreadingHTTPServer):
    request_queue_size = 128  # A page asks for many files at once.
    stand_in: StandIn


def missing(entry: dict[str, str]) -> dict[str, str]:
    return {"file_name": f"missing/{entry['name']}.whl"}


@contextmanager
def serve(folder: Path, stand_in: StandIn = missing) -> Iterator[str]:
    """Serve a folder as plain files, and give its address."""
    with Host(("127.0.0.1", 0), partial(Handler, directory=str(folder))) as host:
        host.stand_in = stand_in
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


def listed(page: Page, name: str) -> Locator:
    """A file in the list on the left."""
    return page.locator(".jp-DirListing-content").get_by_text(name, exact=True)


def upload(page: Page, files: dict[str, bytes]) -> None:
    """Press Upload Files, choose these, and answer Overwrite. JupyterLab opens one on its own."""
    taken = [name for name in files if listed(page, name).count()]
    watch = """sizes => {
        window.awaited = sizes;
        jupyterapp.serviceManager.contents.fileChanged.connect((_, { newValue }) => {
            if (newValue?.size === sizes[newValue?.name]) delete sizes[newValue?.name];
        });
    }"""
    page.evaluate(watch, {name: len(content) for name, content in files.items()})
    with page.expect_file_chooser() as chooser:
        page.locator("#filebrowser").get_by_title("Upload Files").first.click()
    chosen = [FilePayload(name=name, mimeType="", buffer=files[name]) for name in files]
    chooser.value.set_files(chosen)
    for _ in taken:
        page.get_by_role("dialog").get_by_role("button", name="Overwrite").click()
    wait_for(page, "!Object.keys(awaited).length")


def shown(page: Page) -> NotebookNode:
    """The notebook in front, as it stands on the page."""
    text = page.evaluate(f"JSON.stringify({PANEL}.context.model.toJSON())")
    notebook: NotebookNode = nbformat.reads(text, as_version=4)
    return notebook


def open_solved(page: Page, lesson: Path) -> None:
    """Upload a lesson over the site's copy, solved and with no outputs, and open it."""
    notebook = solved(lesson)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    listed(page, lesson.name).wait_for()
    upload(page, {lesson.name: nbformat.writes(notebook).encode()})
    wait_for_notebook(page, lesson.name)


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
