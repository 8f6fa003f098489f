"""Each way to start JupyterLab, with a real server and a real browser."""

import json
from importlib.util import find_spec

import pytest

from blackjack.copies import copy_lessons
from blackjack.exercises.saved.course import START
from tests.helpers import need

pytestmark = pytest.mark.browser

OWN_HOOK = """
import pathlib
c.ContentsManager.pre_save_hook = lambda **_: pathlib.Path({mark!r}).touch()
"""


@pytest.fixture
def browser():
    need(find_spec("playwright"), "Playwright, from requirements-dev.txt")
    from scripts import browser

    need(browser.CHROMIUM, "Chromium on the PATH")
    return browser


def configure(home, name, text):
    (home / "config").mkdir(exist_ok=True)
    (home / "config" / name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize("launch", ["OURS", "PLAIN"])
def test_a_saved_table_reopens_as_a_picture_and_a_users_own_hook_still_runs(
    launch, browser, tmp_path
):
    from scripts.keeping import save_stop_and_reopen

    copy_lessons(tmp_path / "notebooks")
    configure(tmp_path, "jupyter_server_config.py", OWN_HOOK.format(mark=str(tmp_path / "ran")))
    save_stop_and_reopen(tmp_path, getattr(browser, launch))
    assert (tmp_path / "ran").exists()


def test_work_is_carried_from_an_answer_to_its_mark(browser, tmp_path):
    from scripts.carrying import carry_work, in_jupyterlab

    carry_work(in_jupyterlab(tmp_path / "home"), in_jupyterlab(tmp_path / "school"), tmp_path)


def test_a_folder_in_the_users_settings_is_not_served_in_place_of_the_lessons(browser, tmp_path):
    (other := tmp_path / "other").mkdir()
    folders = {"root_dir": str(other), "preferred_dir": str(other)}
    settings = {"ServerApp": folders, "ContentsManager": {"root_dir": str(other)}}
    configure(tmp_path, "jupyter_server_config.json", json.dumps(settings))
    old_style = {"NotebookApp": {"notebook_dir": str(other)}}
    configure(tmp_path, "jupyter_notebook_config.json", json.dumps(old_style))
    with browser.jupyter_lab(tmp_path) as lab:
        assert "Learn Python" in lab.open(START).locator(".jp-Notebook h1").inner_text()
