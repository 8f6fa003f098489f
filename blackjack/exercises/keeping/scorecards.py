"""What later cells make of the reader's verdicts: a scorecard, and their answer or ours."""

from dataclasses import dataclass
from html import escape
from typing import Any

from blackjack.arguments import brief
from blackjack.exercises.core.registry import JUDGES, STAND_INS, no_such
from blackjack.exercises.core.result import CORRECT, LOOKS, NOT_CHECKED, NOT_STARTED
from blackjack.exercises.core.verdicts import latest, lent
from blackjack.exercises.keeping.attempts import Attempt, best_attempts
from blackjack.exercises.keeping.survey import survey


def yours_or_ours(name: str) -> Any:
    """Your answer if its latest check passed, and otherwise one of ours. It prints which."""
    if name not in JUDGES:
        raise ValueError(no_such(name))
    if name in latest and latest[name].passed:
        print(f"Using your answer to {name}.")
        return latest[name].answer
    if name not in STAND_INS:
        raise ValueError(f"Your answer to {brief(name)} has not passed, and it has no stand-in.")
    advice = "Once yours passes its check, run this cell again."
    earlier = None if name in latest else best_attempts(survey()[0]).get(name)
    if earlier and earlier.status == CORRECT:
        advice = f"Yours passed earlier, but this kernel has not run it. {_to_run(earlier)}"
        advice += " Then run this cell again."
    print(f"Using our answer to {name}. {advice}")
    lent.add(name)
    return STAND_INS[name]


def _to_run(attempt: Attempt) -> str:
    call = f'check("{attempt.exercise.name}", ...)'
    title = attempt.exercise.title.replace("`", "")
    under = f', under "{title}"' if title not in ("", attempt.exercise.name) else ""
    return f"Run the cell with {call}{under}, in {attempt.copy.path}."


@dataclass(frozen=True, repr=False)
class Scorecard:
    """The status of each of some exercises, and a note on those that were checked earlier."""

    statuses: dict[str, str]
    notes: dict[str, str]

    @property
    def summary(self) -> str:
        """Such as "2 of 4 correct."."""
        return f"{list(self.statuses.values()).count(CORRECT)} of {len(self.statuses)} correct."

    def __repr__(self) -> str:
        rows = [
            f"{LOOKS[status][0]} {name}: {status}{self.notes.get(name, '')}"
            for name, status in self.statuses.items()
        ]
        return "\n".join([self.summary, *rows])

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<div style="margin-top:4px"><b style="color:{LOOKS[status][1]}">{LOOKS[status][0]}'
            f"</b> <code>{escape(name)}</code> {status}{escape(self.notes.get(name, ''))}</div>"
            for name, status in self.statuses.items()
        )
        return (
            '<div style="border:1px solid #888;border-radius:6px;padding:8px 12px;max-width:50em">'
            f"<b>{self.summary}</b>{rows}</div>"
        )


def scorecard(*names: str) -> Scorecard:
    """The latest verdict on each exercise: this kernel's, or else the one that was saved.

    >>> scorecard("two_backs", "ways_to_make").summary
    '... of 2 correct.'
    """
    for name in names:
        if not isinstance(name, str) or name not in JUDGES:
            raise ValueError(no_such(name))
    saved = {} if latest.keys() >= set(names) else best_attempts(survey()[0])
    statuses, notes = dict.fromkeys(names, NOT_STARTED), {}
    for name in names:
        if name in latest:
            statuses[name] = latest[name].status
        elif name in saved and saved[name].status != NOT_STARTED:
            statuses[name] = status = saved[name].status
            earlier = " earlier, before this kernel started" * (status != NOT_CHECKED)
            notes[name] = f"{earlier}. {_to_run(saved[name])}"
    return Scorecard(statuses, notes)
