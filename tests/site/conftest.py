"""`make site-check` builds the site, and then runs the check_*.py files here against it."""

import subprocess
from urllib.parse import urlparse

import pytest

from scripts.site import BUILT
from tests.helpers import ROOT

# With no graphics card, drawing the kernel's spinner takes more time than running a lesson.
NO_SPINNER = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".jp-KernelStatus * { animation: none !important }");
    document.adoptedStyleSheets.push(sheet);
}"""


class Computer:
    """A student's browser, which can be closed and started again."""

    def __init__(self, playwright, profile):
        self.playwright, self.profile, self.outside = playwright, profile, []
        self.start()

    def start(self):
        from scripts.site.visit import start_browser

        self.browser = start_browser(self.playwright, self.profile)
        self.browser.add_init_script(NO_SPINNER)
        self.browser.on("request", self.note)

    def note(self, request):
        address = urlparse(request.url)
        if address.scheme.startswith("http") and address.hostname != "127.0.0.1":
            self.outside.append(request.url)


@pytest.fixture(scope="module")
def computer(tmp_path_factory):
    from playwright.sync_api import expect, sync_playwright

    from scripts.site.visit import PATIENCE

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        computer = Computer(playwright, tmp_path_factory.mktemp("profile"))
        yield computer
        computer.browser.close()
    assert not computer.outside


@pytest.fixture(scope="module")
def distribution():
    """What stands in for Pyodide's distribution. It refuses everything until it is told not to."""
    from tests.site.distribution import Distribution

    with Distribution() as distribution:
        yield distribution


@pytest.fixture(scope="module")
def publish(tmp_path_factory, distribution):
    """A function that puts a built site under a sub-path of one host, and gives its address."""
    from scripts.site.visit import serve

    folder = tmp_path_factory.mktemp("host")

    def publish(name, built=BUILT):
        (folder / name).unlink(missing_ok=True)
        (folder / name).symlink_to(built)
        return f"{host}{name}/"

    with serve(folder, distribution.entry) as host:
        yield publish


@pytest.fixture(scope="session")
def teachers_site(tmp_path_factory):
    """A site built from a teacher's folder: a changed start page, homework, and its exercises."""
    from tests.site.teacher import write_lessons

    folder = tmp_path_factory.mktemp("teacher")
    lessons = write_lessons(folder / "my lessons")
    command = [ROOT / ".venv-site/bin/python", "-m", "scripts.site", lessons]
    subprocess.run([*command, "--out", folder / "site"], cwd=ROOT, check=True)
    return folder / "site"
