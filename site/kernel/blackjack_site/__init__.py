"""An IPython extension, which each kernel of the browser edition loads as it starts."""

from importlib.resources import files
from typing import Any

import pyodide_js
from pyodide.code import run_js

from blackjack_site.asking import wait_for_answers
from blackjack_site.flooding import cap_output
from blackjack_site.plots import do_without_plots


def load_ipython_extension(shell: Any) -> None:
    for script in "drive.js", "fetching.js":
        run_js(files(__name__).joinpath(script).read_text(encoding="utf-8"))(pyodide_js)
    wait_for_answers(shell, cap_output(shell).renew)
    do_without_plots(shell)
