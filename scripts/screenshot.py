"""Takes the README's pictures of the table and of a verdict, in real JupyterLab."""

from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.browser import Lab, button, jupyter_lab, wait_until_still
from scripts.venvs import ROOT

TABLE = """
from blackjack import Shoe
from blackjack.table import Table

earlier = "A K 9 7  10 6 10 9  K Q 9 9  10 10 8 9  9 8 K 9  A J 5 5 "
table = Table(shoe=Shoe.stacked(earlier + "8♠ 8♥ 6♦ K♣ 3♦ Q♥ A♣"))
for name in ["Deal", "Deal", "Stand"] + ["Deal", "Stand"] * 3 + ["Deal"]:
    table.buttons[name].click()
table
"""

WRONG_ANSWER = """
def my_total(cards):
    total = 0
    for card in cards:
        total += int(card)
    if total > 21:
        total - 10
    return total


check("total", my_total).opened()
"""


def take_table(lab: Lab) -> None:
    """A split pair, with the coach on."""
    page = lab.run(TABLE)
    page.get_by_label("Coach").check()
    for name in "Deal", "Split", "Double":
        button(page, name).click()
    page.get_by_text("Best move in 2 of 2").wait_for()
    page.mouse.move(0, 0)  # So that no button is lit.
    wait_until_still(page)
    page.locator(".bj-table").screenshot(path=ROOT / "docs" / "table.png")


def take_verdict(lab: Lab) -> None:
    """A wrong answer's verdict, with its steps open."""
    page = lab.run("from blackjack.exercises import check", WRONG_ANSWER.strip())
    page.get_by_text("Watch it run").wait_for()
    page.locator(".jp-OutputArea-output").last.screenshot(path=ROOT / "docs" / "verdict.png")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, jupyter_lab(Path(folder)) as lab:
        take_table(lab)
        take_verdict(lab)
