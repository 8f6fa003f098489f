"""Each way to start JupyterLab, with a real server and a real browser."""

import json
from importlib.util import find_spec

import pytest

from blackjack.exercises.saved.course import START
from blackjack.launch.copies import copy_lessons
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


def test_a_returning_student_follows_links_and_runs_to_where_they_were(browser, tmp_path):
    from scripts.returning import come_back

    with browser.jupyter_lab(tmp_path) as lab:
        come_back(lab.open(START))


def test_the_menu_runs_to_a_cell_after_a_shutdown_under_plain_jupyterlab(browser, tmp_path):
    copy_lessons(tmp_path / "notebooks")
    with browser.jupyter_lab(tmp_path, launch=browser.PLAIN) as lab:
        page = lab.open(START)
        browser.play_a_round(page)
        assert not page.get_by_role("button", name="Run to here").count()
        browser.command(page, "notebook:shutdown-kernel")
        page.get_by_text("This game has stopped").click()
        page.get_by_role("menuitem", name="Kernel", exact=True).click()
        page.get_by_role("menuitem", name="Restart Kernel and Run up to Selected Cell").click()
        page.get_by_text("Press Deal to play").wait_for(timeout=90_000)


def test_a_folder_in_the_users_settings_is_not_served_in_place_of_the_lessons(browser, tmp_path):
    (other := tmp_path / "other").mkdir()
    folders = {"root_dir": str(other), "preferred_dir": str(other)}
    settings = {"ServerApp": folders, "ContentsManager": {"root_dir": str(other)}}
    configure(tmp_path, "jupyter_server_config.json", json.dumps(settings))
    old_style = {"NotebookApp": {"notebook_dir": str(other)}}
    configure(tmp_path, "jupyter_notebook_config.json", json.dumps(old_style))
    with browser.jupyter_lab(tmp_path) as lab:
        assert "Learn Python" in lab.open(START).locator(".jp-Notebook h1").inner_text()
