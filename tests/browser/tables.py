"""What the browser tests share: opening a table, playing it, and reading what it shows."""

from playwright.sync_api import expect

from scripts.browser import button, command, wait_until_still

IMPORTS = "from blackjack import *\nfrom blackjack.table import Table\n"


def run(page, *sources):
    """Make these the notebook's only cells, and run them."""
    replace_cells = """sources => {
        const notebook = jupyterapp.shell.currentWidget.model.sharedModel;
        notebook.insertCells(0, sources.map(source => ({cell_type: "code", source})));
        notebook.deleteCellRange(sources.length, notebook.cells.length);
    }"""
    page.evaluate(replace_cells, list(sources))
    command(page, "notebook:run-all-cells")
    expect(page.locator(".widget-box[data-ready]")).to_be_visible()


SMALL_TABLE = """
from ipywidgets import HTML, Button, HBox
from blackjack.table import StillBox
screen, deal, hit = HTML("No cards"), Button(description="Deal"), Button(description="Hit")
def move(button):
    screen.value += f", {button.description}"
    deal.disabled, hit.disabled = True, False
deal.on_click(move)
hit.on_click(move)
hit.disabled = True
StillBox([HBox([deal, hit]), screen], caption="Run this cell to play.")
"""


def table(page, cards, options=""):
    run(page, f"{IMPORTS}Table(shoe=Shoe.stacked('{cards}'), {options})")


def press(page, *names):
    """Click each button in turn, waiting for the table to answer."""
    for name in names:
        felt = page.locator(".bj-felt").element_handle()
        button(page, name).click()
        page.wait_for_function("felt => !felt.isConnected", arg=felt)


def look(page):
    """Take as long as a player who reads the cards. A key that comes sooner is taken for a slip."""
    page.wait_for_timeout(650)


def says(page, words):
    expect(page.locator(".bj-table")).to_contain_text(words, use_inner_text=True)


def settle(page):
    """Wait until every click so far has been answered. The kernel takes messages in order."""
    page.get_by_label("Coach").check()
    says(page, "The coach assumes")
    wait_until_still(page)


def in_window(*parts):
    """Check that each part can be seen whole, without scrolling."""
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)
