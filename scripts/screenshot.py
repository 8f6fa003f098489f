"""Takes the README's picture of the table, in real JupyterLab."""

from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.browser import button, jupyter_lab, wait_until_still
from scripts.venvs import ROOT

CELL = """
from blackjack import Shoe
from blackjack.table import Table

earlier = "A K 9 7  10 6 10 9  K Q 9 9  10 10 8 9  9 8 K 9  A J 5 5 "
table = Table(shoe=Shoe.stacked(earlier + "8♠ 8♥ 6♦ K♣ 3♦ Q♥ A♣"))
for name in ["Deal", "Deal", "Stand"] + ["Deal", "Stand"] * 3 + ["Deal"]:
    table.buttons[name].click()
table
"""

if __name__ == "__main__":
    with TemporaryDirectory() as folder, jupyter_lab(Path(folder)) as lab:
        page = lab.run(CELL)
        page.get_by_label("Coach").check()
        for name in "Deal", "Split", "Double":
            button(page, name).click()
        page.get_by_text("Best move in 2 of 2").wait_for()
        page.mouse.move(0, 0)  # So that no button is lit.
        wait_until_still(page)
        page.locator(".bj-table").screenshot(path=ROOT / "docs" / "table.png")
