"""What later cells make of the reader's verdicts: a scorecard, and their answer or ours."""

from html import escape
from typing import Any

from blackjack.arguments import brief
from blackjack.exercises.core.registry import JUDGES, STAND_INS, no_such
from blackjack.exercises.core.result import CORRECT, LOOKS, NOT_CHECKED, NOT_STARTED
from blackjack.exercises.core.verdicts import latest, lent
from blackjack.exercises.keeping.attempts import Attempt, best_attempts
from blackjack.exercises.keeping.notices import Statuses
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


def scorecard(*names: str) -> Statuses:
    """The latest verdict on each exercise: this kernel's, or else the one that was saved.

    >>> list(scorecard("two_backs", "ways_to_make").statuses)
    ['two_backs', 'ways_to_make']
    """
    for name in names:
        if not isinstance(name, str) or name not in JUDGES:
            raise ValueError(no_such(name))
    saved = {} if latest.keys() >= set(names) else best_attempts(survey()[0])
    statuses, lines, rows = {}, [], ""
    for name in dict.fromkeys(names):
        status = words = latest[name].status if name in latest else NOT_STARTED
        if name not in latest and name in saved and saved[name].status != NOT_STARTED:
            status = saved[name].status
            earlier = " earlier, before this kernel started" * (status != NOT_CHECKED)
            words = f"{status}{earlier}. {_to_run(saved[name])}"
        statuses[name], (sign, colour) = status, LOOKS[status]
        lines.append(f"{sign} {name}: {words}")
        rows += (
            f'<div style="margin-top:4px"><b style="color:{colour}">{sign}</b> '
            f"<code>{escape(name)}</code> {escape(words)}</div>"
        )
    summary = f"{list(statuses.values()).count(CORRECT)} of {len(statuses)} correct."
    frame = "border:1px solid #888;border-radius:6px;padding:8px 12px;max-width:50em"
    html = f'<div style="{frame}"><b>{summary}</b>{rows}</div>'
    return Statuses(html, "\n".join([summary, *lines]), statuses)
