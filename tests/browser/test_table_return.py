"""The way back to the game, after a reload or a kernel restart."""

from contextlib import suppress

import pytest

with suppress(ImportError):  # The `lab` fixture then says what is missing.
    from playwright.sync_api import expect

    from scripts.browser import IDLE, PANEL, command
    from tests.browser.tables import IMPORTS, in_window, press, says

pytestmark = pytest.mark.browser
WHAT_TO_RUN = "To play, run every cell down to this one."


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
    command(page, "notebook:run-all-cells")
    press(page, "Deal", "Stand")
    says(page, "110 chips")
    expect(page.get_by_text(WHAT_TO_RUN)).to_be_hidden()


@pytest.mark.parametrize("saved", [False, True])
def test_after_a_restart_the_table_says_what_to_run(lab, saved):
    page = playing(lab)
    expect(page.get_by_text(WHAT_TO_RUN)).to_be_hidden()
    if saved:
        save(page)
    restart(page)
    in_window(page.get_by_text(f"The kernel restarted, so this game has ended. {WHAT_TO_RUN}"))
    plays_again(page)


@pytest.mark.parametrize("restarted", [False, True])
def test_a_saved_table_reloads_as_a_picture_that_says_what_to_run(lab, restarted):
    page = playing(lab)
    if restarted:
        restart(page)
    save(page)
    reload(page)
    expect(page.get_by_role("img", name="A blackjack table")).to_be_visible()
    expect(page.get_by_text(WHAT_TO_RUN)).to_be_visible()
    plays_again(page)


def test_an_unsaved_table_reloads_as_the_notebook_was_before_it(lab):
    page = playing(lab)
    reload(page)
    expect(page.locator(".jp-OutputArea-output")).to_have_count(0)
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


def test_a_still_box_says_what_to_run_after_a_restart(lab):
    page = lab.run(
        "from ipywidgets import Button\nfrom blackjack.table import StillBox\n"
        "StillBox([Button(description='Hit')], caption='Run this cell to play.')"
    )
    expect(page.get_by_role("button", name="Hit")).to_be_visible()
    restart(page)
    expect(page.get_by_role("alert").filter(has_text="Run this cell to play.")).to_be_visible()
