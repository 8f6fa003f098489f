import subprocess
import sys

import nbformat
import pytest

from blackjack import CASINO
from blackjack.simulation import runs, simulate
from scripts.refresh import refresh
from tests.helpers import copy_dealer

RUN = """
from blackjack import CASINO
from blackjack.simulation import simulate
estimate = simulate(CASINO, lambda *_: "stand", 5_000, seed=1, progress=True)
"""


def test_only_a_long_run_shows_a_bar_and_never_among_a_programs_results(capsys, monkeypatch):
    monkeypatch.delattr("builtins.__IPYTHON__", raising=False)
    monkeypatch.setattr(runs, "LONG_FOR_A_FUNCTION", 50)
    simulate(CASINO, copy_dealer, 49)
    assert capsys.readouterr() == ("", "")
    simulate(CASINO, copy_dealer, 50)
    out, err = capsys.readouterr()
    assert out == "" and "0% |" in err


def test_the_bar_starts_no_thread_and_loads_no_widgets():
    no_threads = "import sys, threading; threading.Thread.start = None"
    code = f"{no_threads}{RUN}sys.exit('ipywidgets' in sys.modules)"
    subprocess.run([sys.executable, "-W", "error", "-c", code], check=True, capture_output=True)


@pytest.mark.slow
def test_a_stored_bar_is_blank_text_that_passes_nbval(tmp_path):
    path = tmp_path / "long.ipynb"
    cells = [nbformat.v4.new_code_cell(RUN + end) for end in ("estimate", "print(estimate)")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    refresh(path)
    wiped, printed = (cell.outputs[0] for cell in nbformat.read(path, as_version=4).cells)
    assert (wiped.name, wiped.text.strip()) == ("stdout", "")
    assert printed.text.strip().endswith("5,000 rounds)") and "|" not in printed.text
    nbval = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", path.name]
    subprocess.run(nbval, check=True, cwd=tmp_path)
