"""The `mark` and `handout` commands. What they need is slow to load, so each imports its own."""

import argparse
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from blackjack.files import Refused

if TYPE_CHECKING:
    from blackjack.classroom.marks.gathering import ClassMarks

MIN_MEMORY = 500
WARNING = (
    "This runs the students' code with your rights: it can read, change and send anything that "
    "you can. It is no sandbox, and no defence against forgery. Use an account or a machine with "
    "nothing to lose."
)


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    """Add both commands to the `blackjack` command's parser."""
    handout = commands.add_parser(
        "handout",
        help="copy the lessons without outputs or solutions",
        description="Copy the lessons to DIR with their hints, but no outputs and no solutions. "
        "It overwrites nothing.",
    )
    handout.add_argument("dir", metavar="DIR", type=Path, help="where the copies go")
    mark = commands.add_parser(
        "mark",
        help="mark a class's notebooks",
        description=f"Run each notebook afresh, and write marks, feedback and a report. {WARNING}",
    )
    add = mark.add_argument
    add("submissions", metavar="SUBMISSIONS", type=Path, help="a folder or a zip, as downloaded")
    add("--out", metavar="DIR", type=Path, required=True, help="where the results go")
    add("--overwrite", action="store_true", help="replace earlier results in DIR")
    add("--seconds", metavar="N", type=_count, default=30, help="time for a cell (default: 30)")
    add("--memory", metavar="MB", type=_count, default=2000, help="for a notebook (default: 2000)")
    add("--jobs", metavar="N", type=_count, help="notebooks at a time (default: one a core)")
    for parser in handout, mark:
        parser.set_defaults(run=run)
        add = parser.add_argument
        add("--lessons", metavar="PATH", type=Path, help="your own lessons: a folder or a notebook")
        add("--exercises", metavar="FILE.py", type=Path, help="the file of your own exercises")


def run(options: argparse.Namespace) -> int:
    """Run the command that the options name, and return its exit status."""
    try:
        (_mark if options.command == "mark" else _handout)(options)
    except (Refused, OSError) as error:
        print(f"blackjack {options.command}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print(f"blackjack {options.command}: Stopped before it had finished.", file=sys.stderr)
        return 130
    return 0


def _handout(options: argparse.Namespace) -> None:
    from blackjack.classroom.intake.homework import load_homework
    from blackjack.classroom.intake.originals import our_lessons, own_lessons
    from blackjack.classroom.output.handout import hand_out

    homework = load_homework(options.exercises) if options.exercises else None
    originals = own_lessons(options.lessons) if options.lessons else our_lessons()
    for line in hand_out(originals, homework, options.dir):
        print(line)


def _mark(options: argparse.Namespace) -> None:
    from blackjack.classroom.intake.homework import load_homework
    from blackjack.classroom.intake.originals import our_lessons, own_lessons
    from blackjack.classroom.marking import Marker
    from blackjack.classroom.output.folder import require_free, write_results
    from blackjack.classroom.running.cells import Limits

    if options.memory < MIN_MEMORY:
        raise Refused(f"--memory must be at least {MIN_MEMORY}, or right answers would run out.")
    require_free(options.out, options.submissions, options.overwrite)
    if options.exercises:
        load_homework(options.exercises)
    originals = (own_lessons(options.lessons) if options.lessons else []) + our_lessons()
    marker = Marker(originals, options.exercises, Limits(options.seconds, options.memory))
    results = marker.mark(options.submissions, options.jobs or cores())
    require_free(options.out, options.submissions, options.overwrite)  # That was minutes ago.
    write_results(results, options.out)
    _say_what_was_done(results, options.out)


def _say_what_was_done(results: "ClassMarks", out: Path) -> None:
    for note in results.notes:
        line = f"{'Left out' if note.failed else 'Note'}: {note.file}: {note.text}"
        print("".join(letter if letter.isprintable() else "?" for letter in line))
    marked = sum(bool(work.file) for marks in results.students for work in marks.works.values())
    print(f"Students: {len(results.students)}. Notebooks that counted: {marked}.")
    print(f"Open {out / 'report.html'}. Beside it are marks.csv, answers.csv and feedback.")


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 10**6:
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to 1000000, not {text!r}")
    return int(text)
