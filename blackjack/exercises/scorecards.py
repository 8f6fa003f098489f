"""What later cells make of the reader's verdicts: a scorecard, and their answer or ours."""

from dataclasses import dataclass
from html import escape
from typing import Any

from blackjack.arguments import brief
from blackjack.exercises.core.registry import JUDGES, STAND_INS, no_such
from blackjack.exercises.core.result import CORRECT, LOOKS, NOT_STARTED
from blackjack.exercises.core.verdicts import latest, lent


def yours_or_ours(name: str) -> Any:
    """Your answer if its latest check passed, and otherwise one of ours. It prints which."""
    if name not in JUDGES:
        raise ValueError(no_such(name))
    if name in latest and latest[name].passed:
        print(f"Using your answer to {name}.")
        return latest[name].answer
    if name not in STAND_INS:
        raise ValueError(f"Your answer to {brief(name)} has not passed, and it has no stand-in.")
    print(f"Using our answer to {name}. Once yours passes its check, run this cell again.")
    lent.add(name)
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
        {name: latest[name].status if name in latest else NOT_STARTED for name in names}
    )
