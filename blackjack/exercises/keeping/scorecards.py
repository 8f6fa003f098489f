"""What later cells make of the reader's verdicts: a scorecard, and their answer or ours."""

from html import escape
from typing import Any

from blackjack.arguments import brief
from blackjack.exercises.core.registry import JUDGES, STAND_INS, no_such
from blackjack.exercises.core.result import CORRECT, LOOKS, NOT_STARTED
from blackjack.exercises.core.verdicts import latest, lent
from blackjack.exercises.keeping.attempts import Account
from blackjack.exercises.keeping.notices import Statuses
from blackjack.exercises.keeping.survey import Survey
from blackjack.exercises.saved.files import shown
from blackjack.exercises.saved.known import every_version
from blackjack.exercises.saved.lesson import Exercise
from blackjack.exercises.saved.tally import tally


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
    if name not in latest and name in (account := Account(Survey().copies)).passed:
        advice = (
            "Yours passed earlier, but this kernel has not run it. Run the cell under "
            f'"{_exercise(name, account).plain_title}", in '
            f"{shown(account.attempts[name].copy.path)}. Then run this cell again."
        )
    print(f"Using our answer to {name}. {advice}")
    lent.add(name)
    return STAND_INS[name]


def scorecard(*names: str) -> Statuses:
    """How these exercises stand: correct in any saved copy, or else as this kernel last found.

    >>> list(scorecard("two_backs", "ways_to_make").statuses)
    ['two_backs', 'ways_to_make']
    """
    for name in names:
        if not isinstance(name, str) or name not in JUDGES:
            raise ValueError(no_such(name))
    account = Account(Survey().copies)
    exercises = [_exercise(name, account) for name in dict.fromkeys(names)]
    statuses, lines, rows = {}, [], ""
    for exercise in exercises:
        status, words = _standing(exercise.name, account)
        statuses[exercise.name] = status
        sign, colour = LOOKS[status]
        lines.append(f"{sign} {exercise.plain_title} ({words})")
        rows += (
            f'<div style="margin-top:4px"><b style="color:{colour}">{sign}</b> '
            f"{escape(exercise.plain_title)} ({escape(words)})</div>"
        )
    passed = [name for name, status in statuses.items() if status == CORRECT]
    summary = f"{tally(exercises, passed).in_words()}."
    frame = "border:1px solid #888;border-radius:6px;padding:8px 12px;max-width:50em"
    html = f'<div style="{frame}"><b>{summary}</b>{rows}</div>'
    return Statuses(html, "\n".join([summary, *lines]), statuses)


def _standing(name: str, account: Account) -> tuple[str, str]:
    """An exercise's status, and the words for it."""
    if name in latest and (latest[name].passed or name not in account.passed):
        return latest[name].status, latest[name].status
    if attempt := account.attempts.get(name):
        return attempt.status, f"{attempt.in_words()}, in {shown(attempt.copy.path)}"
    return NOT_STARTED, NOT_STARTED


def _exercise(name: str, account: Account) -> Exercise:
    """The exercise of this name, as the student's lesson or else the course has it."""
    lessons = [*account.lessons.values(), *every_version()]
    found = (each for lesson in lessons for each in lesson.exercises if each.name == name)
    return next(found, Exercise(name, title=name, stretch=False, solution=""))
