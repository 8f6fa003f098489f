"""The way back to the game, after a reload, or a kernel that has restarted or gone."""

from contextlib import suppress

import pytest

from blackjack.table.still import CAPTION

with suppress(ImportError):  # The `lab` fixture then says what is missing.
    from playwright.sync_api import expect

    from scripts.browser import IDLE, PANEL, button, command
    from tests.browser.tables import IMPORTS, SMALL_TABLE, in_window, press, says

pytestmark = pytest.mark.browser
NEW_GAME = "For a new game, click here and press Run to here in the toolbar."
STOPPED = "This game has stopped, as its kernel has gone."
SLOW_TO_STAND = """import time
table = Table(shoe=Shoe.stacked("10 10 9 8 " * 2))
table.buttons["Stand"].on_click(lambda _: time.sleep(3))
table"""


def playing(lab):
    """A round in play, at a table whose cell needs the one above it."""
    page = lab.run(IMPORTS, "Table(shoe=Shoe.stacked('10 10 9 8'))")
    press(page, "Deal")
    page.wait_for_function(IDLE)
    return page


def save(page):
    page.evaluate(f"async () => {{ await {PANEL}.context.save() }}")


def restart(page):
    page.evaluate(f"async () => {{ await {PANEL}.sessionContext.restartKernel() }}")


def reload(page):
    page.on("dialog", lambda unsaved_changes: unsaved_changes.accept())
    page.reload()
    page.wait_for_function(IDLE, timeout=90_000)
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def plays_again(page):
    expect(page.get_by_text("model not found")).to_have_count(0)
    page.locator(".jp-InputPrompt").last.click()
    page.get_by_role("button", name="Run to here").click()
    press(page, "Deal", "Stand")
    says(page, "110 chips")
    expect(page.get_by_text(STOPPED)).to_be_hidden()


def test_after_a_restart_the_table_says_what_to_run(lab):
    page = playing(lab)
    expect(page.get_by_text(STOPPED)).to_be_hidden()
    save(page)
    restart(page)
    in_window(page.get_by_text(f"{STOPPED} {NEW_GAME}"))
    plays_again(page)


@pytest.mark.parametrize("restarted", [False, True])
def test_a_saved_table_reloads_as_a_picture_that_says_what_to_run(lab, restarted):
    page = playing(lab)
    if restarted:
        restart(page)
    save(page)
    reload(page)
    expect(page.get_by_role("img", name="A blackjack table")).to_be_visible()
    expect(page.get_by_text(CAPTION)).to_be_visible()
    plays_again(page)


def test_a_round_goes_on_after_a_reload_if_its_table_has_a_name(lab):
    page = lab.run(f"{IMPORTS}table = Table(shoe=Shoe.stacked('10 10 9 8'))", "table")
    press(page, "Deal")
    save(page)
    reload(page)
    page.locator(".jp-InputPrompt").last.click()
    command(page, "notebook:run-cell")
    press(page, "Stand")
    says(page, "110 chips")


def shut_down(page):
    page.evaluate(f"async () => {{ await {PANEL}.sessionContext.shutdown() }}")


@pytest.mark.parametrize("stop", [restart, shut_down])
def test_every_table_says_so_unasked_when_its_kernel_stops(lab, stop):
    page = lab.run(SMALL_TABLE, f"{IMPORTS}Table()")
    press(page, "Deal")
    stop(page)
    expect(page.get_by_text(f"{STOPPED} Run this cell to play. {NEW_GAME}")).to_be_visible()
    expect(page.get_by_text(f"{STOPPED} {NEW_GAME}")).to_be_visible()


def test_a_busy_kernel_is_not_called_dead_but_one_that_is_out_of_reach_or_gone_is(lab):
    page = lab.run(IMPORTS + SLOW_TO_STAND)
    page.set_viewport_size({"width": 683, "height": 650})  # The toolbar then hides the status.
    press(page, "Deal", "Stand")
    button(page, "Deal").click()
    page.wait_for_timeout(1500)
    assert not page.get_by_text(STOPPED).is_visible()
    says(page, "Your move")

    press(page, "Stand")
    page.route("**/api", lambda route: route.abort())
    button(page, "Deal").click()
    in_window(page.get_by_text(STOPPED))
    expect(page.get_by_text(STOPPED)).to_be_hidden()  # It answered after all.
    page.unroute("**/api")

    # Binder stops an idle kernel from the server's side, and the page hears of it only later.
    kernel = page.evaluate(f"{PANEL}.sessionContext.session.kernel.id")
    page.request.delete(f"{lab.address}api/kernels/{kernel}?token={lab.token}")
    page.get_by_label("Coach").click()
    in_window(page.get_by_text(STOPPED))
    page.wait_for_function(f"!{PANEL}.sessionContext.session")
    page.keyboard.press("Shift+Enter")
    says(page, "Press Deal")
    expect(page.get_by_text(STOPPED)).to_be_hidden()
