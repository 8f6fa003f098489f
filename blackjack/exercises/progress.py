"""What the reader has checked in this kernel, and what later cells make of it."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import Any

from blackjack.arguments import brief
from blackjack.exercises.catalogue import JUDGES, STAND_INS, no_such
from blackjack.exercises.result import CORRECT, LOOKS, NOT_STARTED, Result

listeners: list[Callable[[str, Result], object]] = []  # Each hears of every verdict.

_latest: dict[str, Result] = {}
_lent: set[str] = set()


def record(name: str, result: Result) -> None:
    """Note the latest verdict on an exercise."""
    _latest[name] = result
    for listener in listeners:
        listener(name, result)


def is_on_loan(name: str, answer: object) -> bool:
    """Whether this answer is the stand-in that `yours_or_ours` gave out."""
    return name in _lent and answer is STAND_INS[name]


def yours_or_ours(name: str) -> Any:
    """Your answer if its latest check passed, and otherwise one of ours. It prints which."""
    if name not in JUDGES:
        raise ValueError(no_such(name))
    if name in _latest and _latest[name].passed:
        print(f"Using your answer to {name}.")
        return _latest[name].answer
    if name not in STAND_INS:
        raise ValueError(f"Your answer to {brief(name)} has not passed, and it has no stand-in.")
    print(f"Using our answer to {name}. Once yours passes its check, run this cell again.")
    _lent.add(name)
    return STAND_INS[name]


@dataclass(frozen=True, repr=False)
class Scorecard:
    """The status of each of some exercises."""

    statuses: dict[str, str]

    @property
    def summary(self) -> str:
        """Such as "2 of 4 correct."."""
        return f"{list(self.statuses.values()).count(CORRECT)} of {len(self.statuses)} correct."

    def __repr__(self) -> str:
        rows = [f"{LOOKS[status][0]} {name}: {status}" for name, status in self.statuses.items()]
        return "\n".join([self.summary, *rows])

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<div style="margin-top:4px"><b style="color:{LOOKS[status][1]}">{LOOKS[status][0]}'
            f"</b> <code>{escape(name)}</code> {status}</div>"
            for name, status in self.statuses.items()
        )
        return (
            '<div style="border:1px solid #888;border-radius:6px;padding:8px 12px;max-width:30em">'
            f"<b>{self.summary}</b>{rows}</div>"
        )


def scorecard(*names: str) -> Scorecard:
    """The latest verdict on each exercise since the kernel started.

    >>> scorecard("two_backs", "ways_to_make").summary
    '... of 2 correct.'
    """
    for name in names:
        if not isinstance(name, str) or name not in JUDGES:
            raise ValueError(no_such(name))
    return Scorecard(
        {name: _latest[name].status if name in _latest else NOT_STARTED for name in names}
    )
