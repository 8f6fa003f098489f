"""`my_progress`: the whole course at a glance."""

from html import escape

from blackjack.art import Picture
from blackjack.exercises.core.result import CORRECT, LOOKS, NOT_CHECKED, NOT_STARTED, NOT_YET
from blackjack.exercises.keeping.attempts import Account
from blackjack.exercises.keeping.notices import Statuses, binder_advice, link, notice
from blackjack.exercises.keeping.survey import Copy, Survey
from blackjack.exercises.saved.files import shown
from blackjack.exercises.saved.known import todays_lessons
from blackjack.exercises.saved.lesson import Exercise, Lesson
from blackjack.exercises.saved.tally import tally

PILL = (
    "display:inline-block;margin:2px 4px 2px 0;padding:0 8px;border-radius:11px;line-height:20px;"
    "text-decoration:none"
)
FILLED = "color:#fff;background-color:#17753f"
KEY = {
    CORRECT: "correct when last checked",
    NOT_YET: "not yet, when last checked",
    NOT_CHECKED: "not checked, or changed since",
    NOT_STARTED: NOT_STARTED,
}
NO_BUTTON = "With no such button, choose Kernel ▸ Restart Kernel and Run up to Selected Cell."
ON_ARRIVING = f"When you get there, press <b>Run to here</b> in the toolbar. {NO_BUTTON}"
TO_CHECK = f"To check an answer, click its cell, and press Run to here in the toolbar. {NO_BUTTON}"


def my_progress() -> Statuses:
    """Every exercise of the course, as it stands in the notebooks saved in this folder."""
    survey = Survey()
    account = Account(survey.copies)
    course = {lesson.name: lesson for lesson in todays_lessons() if lesson.exercises}
    lessons = list((course | account.lessons).values())
    exercises = [exercise for lesson in lessons for exercise in lesson.exercises]
    names = [*(exercise.name for exercise in exercises), *account.attempts]
    statuses = {name: account.status(name) for name in names}
    count = tally(exercises, account.passed)
    parts = [
        _bar(count.correct / count.out_of),
        _next_step(account, lessons),
        *(_row(account, lesson) for lesson in lessons),
        _key(statuses),
    ]
    body = Picture("".join(p.html for p in parts), "\n".join(p.text for p in parts if p.text))
    page = notice(f"{count.in_words()}.", [], survey.trouble, body)
    return Statuses(page.html, page.text, statuses)


def _main_copy(account: Account, lesson: Lesson) -> Copy | None:
    """The copy to link to: a whole lesson before a pasted part, and then the one with most work."""

    def merit(copy: Copy) -> tuple[bool, int, bool]:
        is_whole = any(f"# {lesson.title}" in cell["source"] for cell in copy.notebook["cells"])
        work = sum(attempt.copy is copy for attempt in account.attempts.values())
        return is_whole, work, copy.path.as_posix() == f"{lesson.name}.ipynb"

    return max(account.copies_of(lesson.name), key=merit, default=None)


def _place(account: Account, lesson: Lesson, exercise: Exercise) -> tuple[str, str]:
    """The file with an exercise's best answer or its blank, and the id of its heading's cell."""
    attempt = account.attempts.get(exercise.name)
    copy = attempt.copy if attempt else _main_copy(account, lesson)
    if not copy:
        return "", ""
    cells = [cell for cell in copy.notebook["cells"] if f"# {exercise.title}" in cell["source"]]
    if attempt:
        cells.append(attempt.cell)
    return shown(copy.path), str(cells[0].get("id", "")) if cells else ""


def _bar(share: float) -> Picture:
    track = "height:10px;border-radius:5px"
    fill = f'<div style="{track};{FILLED};width:{100 * share:.0f}%"></div>'
    return Picture(f'<div style="{track};margin:8px 0;border:1px solid #888">{fill}</div>', "")


def _next_step(account: Account, lessons: list[Lesson]) -> Picture:
    """A link to what is next: on from the furthest lesson begun, then back to what was skipped."""
    furthest = max((at for at, each in enumerate(lessons) if account.is_begun(each)), default=0)
    for lesson in lessons[furthest:] + lessons[:furthest]:
        left = [e for e in lesson.exercises if not e.stretch and e.name not in account.passed]
        if left and lesson.name in account.lessons:
            file, cell = _place(account, lesson, left[0])
            if account.is_begun(lesson):
                verb, words = "Carry on", f"{lesson.title}, {left[0].plain_title}"
                advice = f"<br><small>{ON_ARRIVING}</small>"
            else:
                verb, words, cell, advice = "Start", lesson.title, "", ""
            step = f"<b>{verb}: {link(file, words, cell)}</b>"
            html = f'<div style="margin:8px 0">{step}{advice}</div>'
            return Picture(html, f"{verb}: {words}, in {file}")
    words = "Every exercise here is done." if account.lessons else "There is no lesson here."
    return Picture(f"<p><b>{words}</b></p>", words)


def _row(account: Account, lesson: Lesson) -> Picture:
    """A lesson's title and tally, and a link to each of its exercises."""
    pills = [_pill(account, lesson, exercise) for exercise in lesson.exercises]
    count = tally(lesson.exercises, account.passed)
    if copy := _main_copy(account, lesson):
        title = f"<b>{link(shown(copy.path), lesson.title)}</b><br><small>{count}</small>"
    else:
        title = f"<b>{escape(lesson.title)}</b><br><small>not here</small>"
    html = (
        '<div style="display:flex;flex-wrap:wrap;border-top:1px solid #8886;padding:3px 0">'
        f'<div style="width:10em;flex-shrink:0;line-height:22px">{title}</div>'
        '<div style="font-size:12px;width:20em;flex-grow:1">'
        f"{''.join(pill.html for pill in pills)}</div></div>"
    )
    words = "; ".join(pill.text for pill in pills)
    return Picture(html, f"{lesson.title}: {count.in_words()}. {words}")


def _pill(account: Account, lesson: Lesson, exercise: Exercise) -> Picture:
    """One exercise's sign and title, as a link to it if its lesson is here."""
    status, attempt = account.status(exercise.name), account.attempts.get(exercise.name)
    sign, colour = LOOKS[status]
    words = f"{sign} {exercise.plain_title}"
    if attempt and attempt.has_changed:
        words += f" ({attempt.in_words()})"
    look = f"{PILL};border:1px solid {colour};{FILLED if status == CORRECT else 'color:inherit'}"
    file, cell = _place(account, lesson, exercise)
    if not file:
        return Picture(f'<span style="{look}">{escape(words)}</span>', words)
    return Picture(link(file, words, cell, look), words)


def _key(statuses: dict[str, str]) -> Picture:
    """What the signs mean, and any advice that applies."""
    lines = ["; ".join(f"{LOOKS[status][0]} {words}" for status, words in KEY.items()) + "."]
    if NOT_CHECKED in statuses.values():
        lines.append(TO_CHECK)
    key = " ".join(lines + binder_advice())
    return Picture(f'<div style="margin-top:6px;font-size:12px">{key}</div>', key)
