"""The `mark` and `handout` commands. What they need is slow to load, so each imports its own."""

import argparse
import os
import sys
import tempfile
from functools import partial
from pathlib import Path

from blackjack.exercises.saved.course import START
from blackjack.exercises.saved.files import Refused

SECONDS, MEMORY, MIN_MEMORY = 30, 2000, 500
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
    handout.add_argument(
        "--include",
        metavar="PATH",
        type=Path,
        action="append",
        default=[],
        help="a further file or folder to hand out",
    )
    handout.add_argument("--solved", action="store_true", help="your own copy, solved and run")
    mark = commands.add_parser(
        "mark",
        help="mark a class's notebooks",
        description=f"Run each notebook afresh, and write marks, feedback and a report. {WARNING}",
    )
    add = mark.add_argument
    add("downloads", metavar="DOWNLOAD", type=Path, nargs="+", help="a folder or a zip of work")
    add("--out", metavar="DIR", type=Path, required=True, help="where the results go")
    add("--overwrite", action="store_true", help="move earlier results in DIR aside")
    add("--students", metavar="FILE", type=Path, help="a corrected copy of students.csv")
    add("--gradebook", metavar="EXPORT.csv", type=Path, help="Canvas's or Moodle's, to fill in")
    add("--column", metavar="NAME", help="the gradebook's column, if it has several")
    add("--seconds", metavar="N", type=_count, default=SECONDS, help="for a cell (default: 30)")
    add("--memory", metavar="MB", type=_count, default=MEMORY, help="for each (default: 2000)")
    add("--jobs", metavar="N", type=_count, help="notebooks at a time (default: one a core)")
    for parser in handout, mark:
        parser.set_defaults(run=run)
        add = partial(parser.add_argument, action="append", default=[])
        add("--only", metavar="1,2", help="the lessons that were set, by number or name")
        add("--lessons", metavar="PATH", type=Path, help="your own lessons: a folder or a notebook")
        add("--exercises", metavar="FILE.py", type=Path, help="a file of your own exercises")


def run(options: argparse.Namespace) -> int:
    """Run the command that the options name, and return its exit status."""
    try:
        (_mark if options.command == "mark" else _handout)(options)
    except (Refused, OSError) as error:
        print(_printable(f"blackjack {options.command}: {error}", "\n"), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print(f"blackjack {options.command}: Stopped before it had finished.", file=sys.stderr)
        return 130
    return 0


def _handout(options: argparse.Namespace) -> None:
    """Make the handout's files, solve them or see that they give nothing away, and write them."""
    from blackjack.classroom.handouts import copying, leaks, solving
    from blackjack.classroom.intake.homework import load_homework
    from blackjack.classroom.intake.originals import chosen, our_lessons, own_lessons
    from blackjack.classroom.running.cells import Limits

    homework = load_homework(options.exercises)
    teachers, ours = own_lessons(options.lessons), our_lessons()
    names = chosen(options.only, teachers, ours) or {each.lesson.name for each in teachers or ours}
    names.add(Path(START).stem)  # `hand_in` is there.
    by_name = {each.lesson.name: each for each in ours + teachers}  # A teacher's replaces ours.
    originals = [each for name, each in by_name.items() if name in names]
    teachers_chosen = [each for each in originals if each in teachers]
    included = copying.included_files(options.include, teachers)
    files = copying.handout_files(originals, homework, included)
    said = list(copying.left_out(teachers_chosen, files))
    with_exercises = [each for each in originals if each.lesson.exercises]
    if options.solved:
        said += solving.solve_all(with_exercises, homework, files)
    else:
        imports = [each.path.stem for each in homework if each.path.name in map(str, files)]
        for original in with_exercises:
            if original in teachers_chosen:  # The tests check ours.
                leaks.require_no_answers(original, files, imports, Limits(SECONDS, MEMORY))
    said += copying.write_handout(files, options.dir)
    print(*map(_printable, said), sep="\n")


def _mark(options: argparse.Namespace) -> None:
    """Refuse what is unclear, then sort and mark the work, and write the results."""
    from blackjack.classroom.intake.corrections import read_corrections
    from blackjack.classroom.intake.homework import load_homework
    from blackjack.classroom.intake.originals import chosen, our_lessons, own_lessons
    from blackjack.classroom.intake.roster import read_roster
    from blackjack.classroom.marking import Marker
    from blackjack.classroom.output.folder import require_free, write_results
    from blackjack.classroom.output.gradebook import Gradebook, require_one_lesson
    from blackjack.classroom.running.cells import Limits

    if options.memory < MIN_MEMORY:
        raise Refused(f"--memory must be at least {MIN_MEMORY}, or right answers would run out.")
    if options.column and not options.gradebook:
        raise Refused("--column names a column of the sheet that --gradebook gives. Add that too.")
    require_free(options.out, options.downloads, options.overwrite)
    gradebook = options.gradebook and Gradebook(read_roster(options.gradebook, options.column))
    corrections = read_corrections(options.students) if options.students else {}
    homework = load_homework(options.exercises)
    own, ours = own_lessons(options.lessons), our_lessons()
    only = chosen(options.only, own, ours)
    marker = Marker(own, ours, homework, Limits(options.seconds, options.memory), only)
    with tempfile.TemporaryDirectory() as scratch:
        piles = marker.sort(options.downloads, Path(scratch), corrections)
        if gradebook and not only:
            require_one_lesson(piles.values())
        results = marker.mark(piles, options.jobs or cores())
    for note in results.notes:
        if note.failed or note.doubt:
            kind = "Left out" if note.failed else "Check the name"
            print(_printable(f"{kind}: {note.file}: {note.text}"))
    require_free(options.out, options.downloads, options.overwrite)  # That was minutes ago.
    said = write_results(results, options.out, gradebook)
    print(f"Students: {len(results.students)}. Lessons: {', '.join(results.lessons) or 'none'}.")
    print(*map(_printable, said), sep="\n")


def _printable(text: str, also: str = "") -> str:
    """A name in a download must not steer the terminal."""
    return "".join(letter if letter.isprintable() or letter in also else "?" for letter in text)


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 10**6:
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to 1000000, not {text!r}")
    return int(text)
