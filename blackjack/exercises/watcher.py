"""`watch`: any call, shown line by line."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from blackjack import arguments as require
from blackjack.exercises.core.calls import drained
from blackjack.exercises.core.result import printed_html
from blackjack.student import Failure, Guard
from blackjack.student.watching import StepRow, Watcher
from blackjack.student.watching.drawing import as_html, as_text, table_html
from blackjack.student.watching.values import plain


@dataclass(frozen=True, repr=False)
class Watched:
    """The steps of a call, and its result. `summary` says what the steps do not."""

    steps: list[StepRow]
    result: Any
    printed: str
    summary: str

    def __repr__(self) -> str:
        printed = self.printed and f"It printed:\n{self.printed}"
        return "\n".join(filter(None, [as_text(self.steps), self.summary, printed]))

    def _repr_html_(self) -> str:
        summary = self.summary and f'<div style="margin-top:8px">{as_html(self.summary)}</div>'
        printed = printed_html("It printed:", self.printed)
        return f'<div style="max-width:56em">{table_html(self.steps)}{summary}{printed}</div>'


def watch(function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Watched:
    """Call a function once, and show its lines in the order that they ran, with their values.

    An error is shown where it happened, and an endless loop is stopped.

    >>> watch(max, 3, 5)
    max returned 5. Only functions from your own cells and files have lines to show.
    """
    require.function("The first thing that watch is given", function)
    guard, watcher, result = Guard(), Watcher(), None
    try:
        with watcher.over(function, [arguments, named]):
            result = drained(guard, lambda: function(*arguments, **named), ())
        ending = f"returned {plain(result)}."
    except Failure as failure:
        ending = str(failure)
    summary = f"{require.name_of(function)} {ending}"
    if not watcher.rows:
        ours = "Only functions from your own cells and files have lines to show."
        summary += f" {watcher.why_no_rows or ours}"
    elif watcher.rows[-1]["kind"] != "fold":  # The steps show how it ended.
        summary = ""
    return Watched(watcher.rows, result, guard.printed, summary)
