"""One short path in Firefox and in WebKit, in both editions. `make browsers-check` runs it."""

from zipfile import ZipFile, is_zipfile

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from blackjack.exercises.saved.course import START
from scripts.browser import PANEL, TABLE_IS_STILL, lab_server
from scripts.site import BUILT
from scripts.site.visit import serve
from tests.engines.browsers import QUIET, firefox, webkit
from tests.engines.student import PATIENCE, Student
from tests.helpers import ROOT

SCREENSHOTS = ROOT / "dist" / "screenshots"
ACES = "03_aces.ipynb"
WRONG = "'9 8 7 6'"  # The scorer that this should break gets it right.


@pytest.fixture(params=["lab", "site"])
def address(request, tmp_path):
    """The address of the start notebook, in each edition."""
    if request.param == "site":
        with serve(BUILT) as site:
            yield site
    else:
        with lab_server(tmp_path) as (server, token):
            yield f"{server}lab/tree/{START}?token={token}"


@pytest.fixture
def downloads(tmp_path):
    (tmp_path / "downloads").mkdir()
    return tmp_path / "downloads"


@pytest.fixture(params=[firefox, webkit])
def student(request, address, downloads, monkeypatch):
    for name, value in QUIET.items():
        monkeypatch.setenv(name, value)
    with request.param(downloads) as browser:
        student = Student(browser)
        student.set_window(1280, 720)
        browser.get(address)
        yield student


@pytest.fixture
def screenshot(request, student):
    """A function that takes a picture of the page. The last is taken even if the test fails."""

    def take(step):
        SCREENSHOTS.mkdir(parents=True, exist_ok=True)
        student.browser.save_screenshot(SCREENSHOTS / f"{request.node.callspec.id}-{step}.png")

    yield take
    take("5-end")


def test_a_student_plays_answers_reloads_hands_in_and_brings_back(student, downloads, screenshot):
    student.wait_for_notebook(START)
    for _ in range(4):
        student.press(Keys.SHIFT, Keys.ENTER)
    student.sees(".bj-frame")
    student.click(".bj-moves button:enabled", "Deal")
    student.click(".bj-moves button:enabled", "Stand")
    student.sees(".bj-result")
    student.sees(".bj-frame")
    student.wait_for(TABLE_IS_STILL)
    screenshot("1-hand")

    student.open(ACES)
    student.retype('check("break_running"', f'check("break_running", {WRONG})')
    student.click("[data-jp-item-name='run-to-here']")
    student.wait_for_result(WRONG, "Not yet")
    screenshot("2-answer")

    student.wait_for(f"!{PANEL}.context.model.dirty")  # Nobody pressed Ctrl+S.
    student.browser.refresh()
    student.wait_for_notebook(ACES)
    assert WRONG in student.ask(f"{PANEL}.model.toString()")
    screenshot("3-reloaded")

    student.open(START)
    student.retype("hand_in(", 'from blackjack.exercises import hand_in\n\nhand_in("Ann Lee")')
    student.press(Keys.CONTROL, Keys.ENTER)
    link = student.wait_for("document.querySelector('.jp-OutputArea a[download][href*=\":\"]')")
    student.ask("arguments[0].scrollIntoView({block: 'center'})", link)
    student.click(".jp-OutputArea a[download]", "Download")
    zipped = downloads / "blackjack-Ann-Lee.zip"
    WebDriverWait(zipped, PATIENCE).until(is_zipfile, "The zip was not downloaded.")
    with ZipFile(zipped) as archive:
        assert START not in archive.namelist()  # Playing and typing a name are no work.
        assert WRONG in archive.read(ACES).decode()
    screenshot("4-handed-in")

    student.ask("jupyterapp.serviceManager.contents.delete(arguments[0])", ACES)
    student.upload(zipped.rename(downloads / "work.zip"))
    student.retype(
        "bring_back(", 'from blackjack.exercises import bring_back\n\nbring_back("work.zip")'
    )
    student.press(Keys.CONTROL, Keys.ENTER)
    student.wait_for_result('bring_back("work.zip")', ACES)
    assert WRONG in student.stored(ACES)
