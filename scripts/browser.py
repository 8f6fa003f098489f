"""Drives real JupyterLab in Chromium, for the browser tests, the benchmark and the screenshot."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlparse

import nbformat
from jupyter_server.serverapp import list_running_servers
from playwright.sync_api import Browser, Locator, Page, sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
OURS = ("blackjack", "lab")
PLAIN = ("jupyterlab", "--allow-root", "notebooks/00_start.ipynb")  # What `jupyter lab` runs.
PANEL = "window.jupyterapp?.shell.currentWidget"
IDLE = f"{PANEL}?.sessionContext?.session?.kernel?.status === 'idle'"

TABLE_IS_STILL = "!document.querySelector('.bj-table').getAnimations({subtree: true}).length"
# Selects the first code cell that holds some text, and scrolls to it.
FIND_CELL = f"""async text => {{
    const notebook = {PANEL}.content;
    const has = ({{model}}) => model.type === "code" && model.sharedModel.source.includes(text);
    notebook.activeCellIndex = notebook.widgets.findIndex(has);
    // On a busy machine, JupyterLab is slow to draw the lower cells unless it is asked.
    for (const deadline = Date.now() + 180_000; Date.now() < deadline; ) {{
        notebook.update();
        const scrolled = notebook.scrollToItem(notebook.activeCellIndex, "start").catch(() => {{}});
        await Promise.race([scrolled, new Promise(resolve => setTimeout(resolve, 5000))]);
        await new Promise(requestAnimationFrame);
        if (notebook.activeCell.node.offsetParent) return {PANEL}.id;
        // JupyterLab 4.4 can stop just short of the last cell, so scroll on as a reader would.
        notebook.outerNode.scrollTop += 300;
        await new Promise(resolve => setTimeout(resolve, 200));
    }}
    throw new Error(`No cell with ${{text}} was drawn in ${{{PANEL}.context.path}}.`);
}}"""


@dataclass
class Lab:
    folder: Path
    address: str
    token: str
    browser: Browser

    def open(self, name: str, **options: Any) -> Page:
        """A page showing this notebook, with its kernel ready. The options are Playwright's."""
        options.setdefault("viewport", {"width": 1280, "height": 1100})
        page = self.browser.new_page(**options)
        page.route(lambda url: urlparse(url).hostname != "127.0.0.1", lambda route: route.abort())
        workspace = secrets.token_hex(4)
        page.goto(f"{self.address}lab/workspaces/{workspace}/tree/{name}?token={self.token}")
        page.wait_for_function(IDLE, timeout=90_000)
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        return page

    def run(self, *cells: str) -> Page:
        """A page showing a new notebook of these cells, after running them."""
        name = f"{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        page = self.open(name)
        command(page, "notebook:run-all-cells")
        return page


def command(page: Page, name: str, **arguments: object) -> None:
    """Run one of JupyterLab's own commands, and wait for it."""
    script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
    page.evaluate(script, [name, arguments])


def finish_listing(page: Page) -> None:
    """Wait until the list of files is up to date, as a test must before it renames one.

    Each save starts a listing, and Jupyter says "Directory not found" if a file goes during it.
    """
    command(page, "filebrowser:refresh")


def button(page: Page, name: str) -> Locator:
    """The table's button of this name."""
    return page.locator(".bj-table").get_by_role("button", name=name, exact=True)


def play_a_round(page: Page) -> None:
    """Do as the start page says, and play one round at its table."""
    page.locator(".jp-Notebook h1").click()
    for _ in range(4):
        page.keyboard.press("Shift+Enter")
    button(page, "Deal").click(timeout=90_000)
    button(page, "Stand").click()
    page.locator(".bj-result").wait_for()
    page.wait_for_function(IDLE)


def wait_until_still(page: Page) -> None:
    """Wait for the table's animations to end."""
    page.wait_for_function(TABLE_IS_STILL)


def close(page: Page) -> None:
    """Close a page, and its kernel with it."""
    page.evaluate(f"async () => {{ await {PANEL}.sessionContext.shutdown() }}")
    page.close()


@contextmanager
def jupyter_lab(
    home: Path, python: str = sys.executable, launch: Sequence[str] = OURS
) -> Iterator[Lab]:
    """A server, as `lab_server` starts it, and a Chromium to visit it with."""
    with lab_server(home, python, launch) as (address, token), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield Lab(home / "notebooks", address, token, browser)


@contextmanager
def lab_server(
    home: Path, python: str = sys.executable, launch: Sequence[str] = OURS
) -> Iterator[tuple[str, str]]:
    """Run `python -m` with these words in `home`, and give the server's address and token.

    All of Jupyter's own files go under `home` too.
    """
    folders = {
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
    }
    environment = os.environ | {name: str(home / folder) for name, folder in folders.items()}
    flags = ["--no-browser", "--expose-app-in-browser", "--ip", "127.0.0.1"]
    flags.append("--LabApp.extension_manager=readonly")  # The default one looks packages up.
    # Two servers that start together both find 8888 free, and one then fails to listen.
    flags += ["--port", str(20_000 + secrets.randbelow(10_000))]
    shutil.rmtree(home / "runtime", ignore_errors=True)  # An earlier server may have left its own.
    with (home / "lab.log").open("wb") as log:
        server = subprocess.Popen(
            [python, "-m", *launch, *flags],
            cwd=home,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    try:
        yield _wait_until_listening(server, home)
    finally:
        server.terminate()
        server.wait(60)


def _wait_until_listening(server: subprocess.Popen[bytes], home: Path) -> tuple[str, str]:
    deadline = time.monotonic() + 90
    while time.monotonic() < deadline and server.poll() is None:
        for found in list_running_servers(str(home / "runtime")):  # It skips a half-written file.
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", found["port"])) == 0:
                    return found["url"], found["token"]
        time.sleep(0.2)
    raise RuntimeError((home / "lab.log").read_text(encoding="utf-8", errors="replace"))
