"""A stray click or key does not spoil a lesson."""

import nbformat
import pytest

from scripts.refresh import refresh

pytestmark = pytest.mark.browser

HINTS = "<details><summary>Hint 1</summary>\n\nLook again.\n\n</details>"
TABLE = """from ipywidgets import Button
from blackjack.table import StillBox
StillBox([Button(description="Go")])"""


@pytest.fixture
def page(lab, request):
    from scripts.browser import command

    path = lab.folder / f"{request.node.name}.ipynb"
    hints = nbformat.v4.new_markdown_cell(HINTS, metadata={"tags": ["solution"]})
    nbformat.write(nbformat.v4.new_notebook(cells=[hints, nbformat.v4.new_code_cell(TABLE)]), path)
    refresh(path)
    page = lab.open(path.name)
    command(page, "notebook:run-all-cells")
    return page


def each_cell(page, what):
    return page.evaluate(f"jupyterapp.shell.currentWidget.content.widgets.map(cell => {what})")


def test_a_double_click_or_enter_on_a_hint_does_not_open_its_source(page):
    page.locator("summary").dblclick()
    page.keyboard.press("Enter")
    assert each_cell(page, "cell.rendered")[0] is True


def test_keys_typed_at_a_tables_cell_do_not_remove_it(page):
    for keys in "x", "dd":
        page.locator(".jp-CodeCell .jp-InputPrompt").click()
        page.keyboard.type(keys)
    assert each_cell(page, "cell.model.sharedModel.getSource()") == [HINTS, TABLE]
