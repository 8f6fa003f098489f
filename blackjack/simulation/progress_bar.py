"""A progress bar in plain text, which any front end can show and any notebook can save."""

import builtins
import sys
from typing import Any

from tqdm import tqdm

# Every line is the same width, so the blank that wipes the last one does not depend on the clock.
LINE = "{percentage:3.0f}% |{bar:20}| {n_fmt:>5} of {total_fmt} rounds, {remaining:>9} left"


class Bar(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # The monitor is a thread, and a browser's Python has none.


def progress_bar(rounds: int, show: bool) -> "tqdm[Any]":
    """A bar that is wiped when it is closed."""
    # A notebook colours stderr as a warning. Anywhere else, stdout is for the program's results.
    stream = sys.stdout if hasattr(builtins, "__IPYTHON__") else sys.stderr
    return Bar(
        total=rounds, file=stream, bar_format=LINE, unit_scale=True, leave=False, disable=not show
    )
