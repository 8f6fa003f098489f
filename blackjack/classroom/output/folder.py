"""The folder of results: what goes in it, and when it may be written."""

import shutil
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from blackjack.classroom.marks.gathering import ClassMarks
from blackjack.classroom.output.gradebook import Gradebook
from blackjack.classroom.output.pages import class_pages, feedback_page, file_names
from blackjack.classroom.output.replies import replies_to, zipped
from blackjack.classroom.output.sheets import answer_rows, as_csv, mark_rows, student_rows
from blackjack.exercises.saved.files import Refused, write_beside

SHEETS = "marks.csv", "answers.csv", "students.csv", "gradebook.csv"
RESULTS = *SHEETS, "report.html", "contest.html", "feedback.zip"
OUR_PAGE = b'<main class="feedback">'


def require_free(out: Path, downloads: Sequence[Path], overwrite: bool) -> None:
    """Refuse, before any marking, a folder that the results could not or should not go in."""
    earlier = _results_in(out)
    for download in downloads:
        if out.resolve().is_relative_to(download.resolve()):
            raise Refused(f"The results would be among the submissions, in {download}.")
        if download.resolve() in [path.resolve() for path in earlier]:
            raise Refused(f"{download} is one of the results. Choose another --out.")
    if earlier and not overwrite:
        raise Refused(
            f"{earlier[0]} exists already. Choose another --out, "
            "or add --overwrite to move the earlier results aside."
        )
    nearest = next(folder for folder in (out, *out.absolute().parents) if folder.exists())
    try:
        write_beside(nearest / ".blackjack-trial", b"").unlink()
        for path in earlier:
            path.open("ab").close()  # On Windows, a sheet that is open in Excel is locked.
    except OSError as error:
        raise Refused(f"The results cannot be written in {out}: {error.strerror}.") from None


def write_results(results: ClassMarks, out: Path, gradebook: Gradebook | None = None) -> list[str]:
    """Write the results, and say what to know of them. A failure leaves earlier ones whole."""
    if _results_in(out) and not any(marks.marked for marks in results.students):
        raise Refused(f"Nothing could be marked, so the results in {out} were left as they were.")
    lines = gradebook.fill(results) if gradebook else []
    draft = next(_unused(out, "unfinished"))
    try:
        for name, content in _contents(results, gradebook, lines):
            write_beside(draft / name, content)
        new = [path.relative_to(draft) for path in _results_in(draft)]
        if earlier := {*_results_in(out), *(out / name for name in new if (out / name).exists())}:
            aside = next(_unused(out, "earlier"))
            _move([path.relative_to(out) for path in earlier], out, aside)
            lines.append(f"The earlier results are now in {aside}.")
        _move(new, draft, out)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    beside = [name for name in RESULTS if name != "report.html" and (out / name).exists()]
    return [*lines, f"Open {out / 'report.html'}. Beside it are {', '.join(beside)} and feedback."]


def _contents(
    results: ClassMarks, gradebook: Gradebook | None, lines: list[str]
) -> Iterator[tuple[str, bytes]]:
    """Each file of the results. It adds to the `lines` that the teacher reads before uploading."""
    yield "answers.csv", as_csv(answer_rows(results))
    yield "marks.csv", as_csv(mark_rows(results))
    yield "students.csv", as_csv(student_rows(results))
    if gradebook:
        yield "gradebook.csv", gradebook.roster.sheet.as_saved()
    names = file_names([marks.student for marks in results.students])
    replies: dict[str, bytes] = {}
    unreached = []
    for marks in results.students:
        page = feedback_page(marks)
        yield f"feedback/{names[marks.student]}", page.encode(errors="replace")
        own = replies_to(marks, page)
        replies |= own
        if not own:
            unreached.append(marks.student.name)
    if replies:
        yield "feedback.zip", zipped(replies)
    if replies and unreached:
        lines.append(f"feedback.zip cannot reach these students: {', '.join(unreached)}.")
    for name, page in class_pages(results, lines):
        yield name, page.encode(errors="replace")


def _unused(out: Path, word: str) -> Iterator[Path]:
    """Those of earlier-1, earlier-2 and so on that a folder does not have yet."""
    return (out / f"{word}-{n}" for n in count(1) if not (out / f"{word}-{n}").exists())


def _move(names: list[Path], source: Path, target: Path) -> None:
    (target / "feedback").mkdir(parents=True, exist_ok=True)
    for name in names:
        (source / name).rename(target / name)


def _results_in(folder: Path) -> list[Path]:
    """The files in a folder that the marker wrote. A teacher's own are not among them."""
    found = [folder / name for name in RESULTS if (folder / name).exists()]
    pages = sorted(path for path in folder.glob("feedback/*.html") if path.is_file())
    return found + [path for path in pages if OUR_PAGE in path.read_bytes()]
