from importlib.util import find_spec

import pytest

from tests.helpers import need


@pytest.fixture(scope="package")
def lab(tmp_path_factory):
    need(find_spec("playwright"), "Playwright, from requirements-dev.txt")
    from playwright.sync_api import expect

    from scripts.browser import CHROMIUM, jupyter_lab

    need(CHROMIUM, "Chromium on the PATH")
    expect.set_options(timeout=30_000)
    with jupyter_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(autouse=True)
def close_pages(lab):
    shared = lab.browser.contexts
    yield
    from scripts.browser import close

    for context in lab.browser.contexts:
        for page in context.pages if context not in shared else []:
            close(page)


@pytest.fixture(scope="module")
def shared_page(lab):
    from scripts.browser import close

    page = lab.run("")
    yield page
    close(page)


@pytest.fixture
def page(shared_page):
    """A notebook that a module's tests take turns in, as loading JupyterLab is the slow part."""
    shared_page.set_viewport_size({"width": 1280, "height": 1100})
    shared_page.emulate_media(reduced_motion="no-preference")
    shared_page.evaluate("jupyterapp.shell.presentationMode = false")
    return shared_page
