"""Every lesson, whole and with its worked solutions, where a school blocks matplotlib."""

import re
from zipfile import ZipFile

import nbformat
import pytest

from scripts.browser import PANEL, command
from scripts.site import BUILT
from scripts.site.visit import close_notebooks, open_solved, run_all, shown, visit, wait_for
from scripts.solutions import exercises
from tests.helpers import NOTEBOOKS
from tests.site.distribution import NO_PLOT
from tests.site.student import text_of

every_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def page(computer, publish):
    return visit(computer.browser, publish("course") + "lab/")


@every_notebook
def test_a_lesson_is_published_as_it_is(path):
    assert (BUILT / "files" / path.name).read_bytes() == path.read_bytes()


@every_notebook
def test_a_lesson_opens_with_the_same_text_as_under_jupyterlab(page, path):
    """Jupyter's server reads a notebook with nbformat, which joins each list of lines."""
    close_notebooks(page)
    no_kernel = {"shouldStart": False, "canStart": False, "autoStartDefault": False}
    command(page, "docmanager:open", path=path.name, kernelPreference=no_kernel)
    wait_for(page, f"{PANEL}?.context?.path === '{path.name}' && {PANEL}.context.isReady")
    opened = page.evaluate(f"{PANEL}.model.toJSON().cells")  # nbformat would hide the fault.
    for ours, theirs in zip(opened, nbformat.read(path, as_version=4).cells, strict=True):
        assert ours["source"] == theirs.source
        assert ours.get("outputs") == theirs.get("outputs"), theirs.source


def test_the_package_brings_no_second_copy_of_the_solutions():
    with ZipFile(next(BUILT.rglob("blackjack_notebooks*.whl"))) as wheel:
        assert not [name for name in wheel.namelist() if name.endswith(".ipynb")]
        records = [wheel.read(name) for name in wheel.namelist() if name.endswith(".json")]
    assert set(re.findall(rb'"solution": *"(.)', b"".join(records))) == {b'"'}


@every_notebook
def test_run_all_reaches_the_end_and_every_solution_is_correct(page, path):
    close_notebooks(page)
    open_solved(page, BUILT / "files" / path.name)
    run_all(page)
    notebook = shown(page)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            kinds = {output.get("name", output.output_type) for output in cell.outputs}
            meant_to_fail = "raises-exception" in cell.metadata.get("tags", [])
            assert cell.execution_count, cell.source
            assert ("error" in kinds) == meant_to_fail, (cell.source, text_of(cell))
            assert "stderr" not in kinds, (cell.source, text_of(cell))
            plots = "plot" in cell.metadata.get("tags", [])
            assert text_of(cell).count(NO_PLOT) == plots, (cell.source, text_of(cell))
    for blank, _ in exercises(notebook):
        assert blank.outputs[-1].data["text/plain"].startswith("Correct."), text_of(blank)
