"""The folder of results: what goes in it, and when it may be written."""

import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from blackjack.classroom.marks.gathering import ClassMarks, Marks
from blackjack.classroom.output.gradebook import Gradebook
from blackjack.classroom.output.pages import file_names, pages
from blackjack.classroom.output.sheets import answer_rows, mark_rows, write_sheet
from blackjack.files import Refused

RESULTS = ("marks.csv", "answers.csv", "report.html", "gradebook.csv", "feedback.zip")
OUR_PAGE = b'<main class="feedback">'


def require_free(out: Path, submissions: Path, overwrite: bool) -> None:
    """Refuse, before any marking, a folder that the results could not or should not go in."""
    if out.resolve().is_relative_to(submissions.resolve()):
        raise Refused(
            f"The results would be among the submissions. Put --out beside {submissions}."
        )
    if (earlier := _results_in(out)) and not overwrite:
        raise Refused(
            f"{earlier[0]} exists already. Choose another --out, "
            "or add --overwrite to move the earlier results aside."
        )
    if submissions.resolve() in [path.resolve() for path in earlier]:
        raise Refused(f"{submissions} is one of the results. Choose another --out.")
    nearest = next(folder for folder in (out, *out.absolute().parents) if folder.exists())
    try:
        tempfile.TemporaryFile(dir=nearest).close()
        for path in earlier:
            path.open("ab").close()  # On Windows, a sheet that is open in Excel is locked.
    except OSError as error:
        raise Refused(f"The results cannot be written in {out}: {error.strerror}.") from None


def write_results(results: ClassMarks, out: Path, gradebook: Gradebook | None = None) -> list[str]:
    """Write the results, and say what to know of them. A failure leaves earlier ones whole."""
    if _results_in(out) and not any(marks.marked for marks in results.students):
        raise Refused(f"Nothing could be marked, so the results in {out} were left as they were.")
    (out / "feedback").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out) as scratch:
        draft = Path(scratch)
        (draft / "feedback").mkdir()
        write_sheet(draft / "answers.csv", answer_rows(results))
        write_sheet(draft / "marks.csv", mark_rows(results))
        lines = gradebook.write(results, draft / "gradebook.csv") if gradebook else []
        lines += _without_replies(results)
        for name, page in pages(results, lines):
            (draft / name).write_text(page, encoding="utf-8", errors="replace")
        _zip_feedback(results, draft)
        new = [path.relative_to(draft) for path in _results_in(draft)]
        in_the_way = {out / name for name in new if (out / name).exists()}
        if earlier := in_the_way.union(_results_in(out)):
            aside = next(
                out / f"earlier-{n}" for n in count(1) if not (out / f"earlier-{n}").exists()
            )
            (aside / "feedback").mkdir(parents=True)
            for path in earlier:
                path.rename(aside / path.relative_to(out))
            lines.append(f"The earlier results are now in {aside}.")
        for name in new:
            (draft / name).rename(out / name)
    beside = [name for name in RESULTS if name != "report.html" and (out / name).exists()]
    return [*lines, f"Open {out / 'report.html'}. Beside it are {', '.join(beside)} and feedback."]


def _replies(marks: Marks) -> set[str]:
    """What a student's page must be called to reach them: one name for each download."""
    marked = " ".join(work.file for work in marks.works.values())
    uploads = sorted(marks.uploads, key=lambda upload: str(upload.file) in marked)
    return set({up.ticket.download: up.ticket.reply for up in uploads if up.ticket.reply}.values())


def _without_replies(results: ClassMarks) -> Iterator[str]:
    names = [marks.student.name for marks in results.students if not _replies(marks)]
    if 0 < len(names) < len(results.students):
        yield f"feedback.zip has no page for those who uploaded no file: {', '.join(names)}."


def _zip_feedback(results: ClassMarks, folder: Path) -> None:
    files = file_names([marks.student for marks in results.students])
    replies = {name: files[marks.student] for marks in results.students for name in _replies(marks)}
    if replies:
        with ZipFile(folder / "feedback.zip", "w", ZIP_DEFLATED) as archive:
            for name, page in sorted(replies.items()):
                archive.write(folder / "feedback" / page, name)


def _results_in(folder: Path) -> list[Path]:
    """Only what the marker wrote. A teacher's own files stay where they are."""
    found = [folder / name for name in RESULTS if (folder / name).exists()]
    pages = sorted(path for path in folder.glob("feedback/*.html") if path.is_file())
    return found + [path for path in pages if OUR_PAGE in path.read_bytes()]
