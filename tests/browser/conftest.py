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
    yield
    from scripts.browser import close

    for context in lab.browser.contexts:
        for page in context.pages:
            close(page)
