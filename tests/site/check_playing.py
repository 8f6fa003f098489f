"""One sitting at the start page: the table, the checker, and what differs in a browser."""

import pytest
from playwright.sync_api import expect

from scripts.browser import PANEL, button, command
from scripts.site.visit import listed, play_first_hand, visit, wait_for, wait_for_notebook
from tests.browser.tables import press, says
from tests.site.student import finish_cell, restart_kernel, run_cell, start_cell, wait_for_autosave

START = "00_start.ipynb"
CHECK = "from blackjack.exercises import check\n"
TOO_MUCH = "too much output"


@pytest.fixture(scope="module")
def page(computer, publish):
    page = visit(computer.browser, publish("course"))
    play_first_hand(page)
    return page


def test_the_address_opens_the_start_page_where_a_round_is_played_with_the_coach(page):
    assert page.evaluate(f"{PANEL}.context.path") == START
    expect(page.locator(".bj-table[data-ready]")).to_be_visible()
    page.get_by_label("Coach").check()
    says(page, "Chips won on average")
    press(page, "Stand")
    says(page, "of 1 decision")
    expect(button(page, "Deal")).to_be_enabled()


def test_a_wrong_answer_is_explained(page):
    verdict = run_cell(page, CHECK + 'check("total", lambda cards: sum(map(int, cards)))')
    assert verdict.startswith("Not yet.") and "22" in verdict


@pytest.mark.parametrize(
    "loop",
    ["while True: pass", "while True:\n        try: cards[0]\n        except: pass"],
    ids=["plain", "catching everything"],
)
def test_an_endless_loop_in_an_answer_is_stopped(page, loop):
    source = f'{CHECK}def total(cards):\n    {loop}\nprint(check("total", total).fault)'
    assert run_cell(page, source) == "stopped\n"


def test_a_progress_bar_shows(page):
    run_cell(page, "from blackjack import CASINO\nfrom blackjack.simulation import simulate")
    # The strategy waits to be told its first move, which holds the bar on the page.
    run_cell(page, "from functools import cache\nmove = cache(input)")
    start_cell(page, "found = simulate(CASINO, lambda *_: move(), 200, seed=1, progress=True)")
    expect(page.locator(".jp-OutputArea").last).to_contain_text("of 200 rounds")
    page.locator(".jp-Stdin-input").fill("stand")
    page.keyboard.press("Enter")
    assert "Warning" not in finish_cell(page)
    assert run_cell(page, "found.rounds") == "200"


def test_two_question_marks_show_the_source(page):
    run_cell(page, "from blackjack import Hand")
    assert "@classmethod" in run_cell(page, "Hand.parse??")


def test_a_file_is_edited_imported_again_and_run_with_input(page):
    run_cell(page, "%%writefile mine.py\nSUIT = '♠'")
    assert run_cell(page, "import mine\nprint(mine.SUIT)") == "♠\n"
    listed(page, "mine.py").dblclick()
    page.locator(".jp-FileEditor .cm-content").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text("SUIT = '♥'\nif __name__ == '__main__': print(input('Bet? '), SUIT)")
    wait_for_autosave(page)
    command(page, "docmanager:open", path=START)
    wait_for_notebook(page, START)
    assert run_cell(page, "from importlib import reload\nprint(reload(mine).SUIT)") == "♥\n"
    start_cell(page, "%run mine.py")
    page.locator(".jp-Stdin-input").fill("25")
    page.keyboard.press("Enter")
    assert "25 ♥" in finish_cell(page)


def test_pytest_runs_from_a_cell_and_sees_an_edit(page):
    run_tests = "from blackjack.exercises.own_game import run_pytest\nrun_pytest('test_mine.py')"
    run_cell(page, "%%writefile test_mine.py\ndef test_it(): assert 0")
    assert "1 failed" in run_cell(page, run_tests)
    run_cell(page, "%%writefile test_mine.py\ndef test_it(): assert 1")
    assert "1 passed" in run_cell(page, run_tests)


def test_input_waits_on_when_its_request_ends_unanswered(page):
    """A browser ends it after five minutes. Here an empty reply does, twice."""
    page.evaluate("""() => {
        const channel = new BroadcastChannel("/sw-api.v1");
        window.requests = 0;
        channel.onmessage = ({ data: { pathname, browsingContextId, requestId } }) => {
            if (pathname?.includes("/stdin/") && ++requests < 3) {
                channel.postMessage({ browsingContextId, requestId });
            }
        };
    }""")
    start_cell(page, "print(repr(input('Bet? ')), repr(input()))")
    wait_for(page, "requests === 3")
    box = page.locator(".jp-Stdin-input")
    box.fill("25")
    box.press("Enter")
    wait_for(page, "requests === 4")
    expect(box).to_have_count(1)
    box.press("Enter")
    assert finish_cell(page).endswith("'25' ''\n")


@pytest.mark.parametrize(
    ("flood", "times"),
    [("print(n)", 3000), ("print('x' * 10**6)", 3), ("display(n)", 300), ("clear_output()", 300)],
)
def test_too_much_output_is_cut_and_the_cell_still_ends(page, flood, times):
    source = f"from IPython.display import clear_output\nfor n in range({times}): {flood}"
    text = run_cell(page, source)
    assert text.count(TOO_MUCH) == 1 and len(text) < 101_000
    assert run_cell(page, "print(n + 1)") == f"{times}\n"


def test_output_within_the_cap_comes_whole_and_in_order(page):
    text = run_cell(page, "for n in range(1999): print(n)\ndisplay(0)\nprint('end')")
    assert text == "".join(f"{n}\n" for n in range(1999)) + "0end\n"


def test_endless_printing_leaves_the_page_usable_and_the_stop_button_says_what_to_do(page):
    command(page, "apputils:dismiss-notification")
    expect(page.get_by_role("alert").get_by_text(TOO_MUCH)).to_have_count(0)
    start_cell(page, 'while True: print("hit")')
    expect(page.get_by_role("alert").get_by_text(TOO_MUCH)).to_be_in_viewport()
    page.locator(".jp-Toolbar [data-command='notebook:interrupt-kernel']").click()
    expect(page.get_by_text("cannot stop a running cell")).to_be_visible()
    restart_kernel(page)
    assert run_cell(page, "6 * 7") == "42"


def test_a_link_opens_the_next_lesson(page):
    link = page.locator(".jp-Notebook a[href*='01_deck']").first
    link.dispatch_event("click")
    wait_for(page, f"{PANEL}.context.path === '01_deck.ipynb'")
