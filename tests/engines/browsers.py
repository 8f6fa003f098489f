"""Starts Firefox and WebKit through Selenium. Each saves its downloads in a folder of its own."""

import os
import shutil

import pytest
from selenium import webdriver

QUIET = {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}  # Selenium then fetches nothing.


def program(*names):
    """The path of the first of these programs that is installed."""
    for name in names:
        if path := shutil.which(name):
            return path
    pytest.fail(f"needs {' or '.join(names)} on the PATH: see docs/browser.md")


def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.set_preference("browser.download.folderList", 2)  # The folder that is named next.
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    options.set_preference("network.dns.disabled", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(downloads):
    settings = downloads.with_name("webkit")
    settings.mkdir()
    (settings / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{downloads}"', encoding="utf-8")
    environment = os.environ | {"XDG_CONFIG_HOME": str(settings)}
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(service=service)
