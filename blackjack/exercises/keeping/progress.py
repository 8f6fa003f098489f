"""`my_progress`: the whole course at a glance."""

from dataclasses import dataclass
from html import escape
from pathlib import Path

from blackjack.art import Picture
from blackjack.exercises.core.result import CORRECT, LOOKS, NOT_CHECKED, NOT_STARTED
from blackjack.exercises.keeping.attempts import Attempt, best_attempts
from blackjack.exercises.keeping.notices import Statuses, cannot_read, link, notice
from blackjack.exercises.keeping.survey import Copy, survey
from blackjack.exercises.saved.known import todays_lessons
from blackjack.exercises.saved.lesson import Exercise, Lesson

PILL = "display:inline-block;margin:2px 4px 2px 0;padding:0 8px;border-radius:11px;line-height:20px"
FILLED = "color:#fff;background-color:#17753f"
TO_CHECK = (
    "An answer that is not checked is new or changed: run its cell, with check as the last line. "
    "If it stays so, choose Kernel ▸ Restart Kernel and Run up to Selected Cell, and run it again."
)


@dataclass
class Row:
    """A lesson, in the version that the student has. With no `file`, this folder lacks it."""

    lesson: Lesson
    file: str
    attempts: dict[str, Attempt]
    copy: Copy | None = None

    def status(self, exercise: Exercise) -> str:
        attempt = self.attempts.get(exercise.name)
        return attempt.status if attempt else NOT_STARTED

    @property
    def left(self) -> list[Exercise]:
        """What is still to do. A stretch never is."""
        return [e for e in self.lesson.exercises if not e.stretch and self.status(e) != CORRECT]

    @property
    def is_begun(self) -> bool:
        return any(self.status(each) != NOT_STARTED for each in self.lesson.exercises)


def my_progress() -> Statuses:
    """Every exercise of the course, as it stands in the notebooks saved in this folder."""
    copies, unreadable = survey()
    attempts = best_attempts(copies)
    rows = [_row(lesson, copies, attempts) for lesson in todays_lessons() if lesson.exercises]
    if not any(row.file for row in rows):  # This notebook is alone, so say where they would be.
        rows = [Row(row.lesson, f"{row.lesson.name}.ipynb", attempts) for row in rows]
    statuses = {each.name: row.status(each) for row in rows for each in row.lesson.exercises}
    total = sum(not each.stretch for row in rows for each in row.lesson.exercises)
    done = total - sum(len(row.left) for row in rows)
    stars = list(statuses.values()).count(CORRECT) - done
    title = f"{done} of {total} exercises correct" + (f", and {stars} ★" if stars else ".")
    parts = [_bar(done / total), _next_step(rows), *map(_drawn, rows), _key(statuses)]
    body = Picture("".join(p.html for p in parts), "\n".join(p.text for p in parts if p.text))
    shown = notice(title, [], cannot_read(unreadable), body)
    others = {name: each.status for name, each in attempts.items() if each.status != NOT_STARTED}
    return Statuses(shown.html, shown.text, statuses | others)


def _row(lesson: Lesson, copies: list[Copy], attempts: dict[str, Attempt]) -> Row:
    """Of several copies, the row follows the one with the most work."""

    def work(copy: Copy) -> tuple[int, bool]:
        own = [each for each in attempts.values() if each.copy is copy]
        begun = sum(each.status != NOT_STARTED for each in own)
        return begun, copy.path.with_suffix("") == Path(lesson.name)

    own = [copy for copy in copies if copy.lesson and copy.lesson.name == lesson.name]
    if not own:
        return Row(lesson, "", attempts)
    best = max(own, key=work)
    return Row(best.lesson or lesson, best.path.as_posix(), attempts, best)


def _bar(share: float) -> Picture:
    track = "height:10px;border-radius:5px"
    fill = f'<div style="{track};{FILLED};width:{100 * share:.0f}%"></div>'
    return Picture(f'<div style="{track};margin:8px 0;border:1px solid #888">{fill}</div>', "")


def _next_step(rows: list[Row]) -> Picture:
    """Go on from the furthest lesson that is begun, and only then back to what was skipped."""
    furthest = max((place for place, row in enumerate(rows) if row.is_begun), default=0)
    waiting = [row for row in rows[furthest:] + rows[:furthest] if row.left and row.file]
    if not waiting:
        return Picture("<p><b>Every exercise here is done.</b></p>", "Every exercise here is done.")
    row = waiting[0]
    verb, file, heading, cell = "Start", row.file, "", ""
    if row.is_begun:
        verb, heading = "Carry on", row.left[0].title
        attempt = row.attempts.get(row.left[0].name)
        copy = attempt.copy if attempt and attempt.status != NOT_STARTED else row.copy
        if copy:
            file = copy.path.as_posix()
            found = (each for each in copy.notebook["cells"] if f"# {heading}" in each["source"])
            cell = next((str(each.get("id", "")) for each in found), "")
    words = ", ".join(filter(None, [row.lesson.title, heading.replace("`", "")]))
    html = f'<div style="margin:8px 0"><b>{verb}: {link(file, words, cell)}</b></div>'
    return Picture(html, f"{verb}: {words}, in {file}")


def _drawn(row: Row) -> Picture:
    pills, words = "", []
    for exercise in row.lesson.exercises:
        status = row.status(exercise)
        sign, colour = LOOKS[status]
        name = exercise.name + " ★" * exercise.stretch
        look = f"{PILL};border:1px solid {colour};{FILLED if status == CORRECT else ''}"
        pills += f'<span title="{status}" style="{look}">{sign}&nbsp;{escape(name)}</span>'
        words.append(f"{sign} {name}")
    title = row.lesson.title
    name = link(row.file, title) if row.file else f"{escape(title)}<br><small>not here</small>"
    html = (
        '<div style="display:flex;flex-wrap:wrap;border-top:1px solid #8886;padding:3px 0">'
        f'<div style="width:10em;flex-shrink:0;line-height:26px"><b>{name}</b></div>'
        f'<div style="font-size:12px;width:20em;flex-grow:1">{pills}</div></div>'
    )
    return Picture(html, f"{title}: {', '.join(words)}")


def _key(statuses: dict[str, str]) -> Picture:
    key = ", ".join([*(f"{sign} {status}" for status, (sign, _) in LOOKS.items()), "★ a stretch."])
    if NOT_CHECKED in statuses.values():
        key += f" {TO_CHECK}"
    return Picture(f'<div style="margin-top:6px;font-size:12px">{key}</div>', key)
