"""The folder of results: what goes in it, and when it may be written."""

import tempfile
from pathlib import Path

from blackjack.classroom.marks.gathering import ClassMarks
from blackjack.classroom.output.pages import pages
from blackjack.classroom.output.sheets import answer_rows, mark_rows, write_sheet
from blackjack.files import Refused


def require_free(out: Path, submissions: Path, overwrite: bool) -> None:
    """Refuse, before any marking, a folder that the results could not or should not go in."""
    if out.resolve().is_relative_to(submissions.resolve()):
        raise Refused(
            f"The results would be among the submissions. Put --out beside {submissions}."
        )
    if (earlier := _results_in(out)) and not overwrite:
        raise Refused(
            f"{earlier[0]} exists already. Choose another --out, "
            "or add --overwrite to replace the earlier results."
        )
    nearest = next(folder for folder in (out, *out.absolute().parents) if folder.exists())
    try:
        tempfile.TemporaryFile(dir=nearest).close()
        for path in earlier:
            path.open("ab").close()  # On Windows, a sheet that is open in Excel is locked.
    except OSError as error:
        raise Refused(f"The results cannot be written in {out}: {error.strerror}.") from None


def write_results(results: ClassMarks, out: Path) -> None:
    """Write everything aside first, so that a failure leaves any earlier results whole."""
    (out / "feedback").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out) as scratch:
        draft = Path(scratch)
        (draft / "feedback").mkdir()
        write_sheet(draft / "answers.csv", answer_rows(results))
        write_sheet(draft / "marks.csv", mark_rows(results))
        for name, page in pages(results):
            (draft / name).write_text(page, encoding="utf-8", errors="replace")
        for path in _results_in(out):
            path.unlink()
        for path in _results_in(draft):
            path.rename(out / path.relative_to(draft))


def _results_in(folder: Path) -> list[Path]:
    sheets = [folder / name for name in ("marks.csv", "answers.csv", "report.html")]
    return [path for path in sheets if path.exists()] + sorted(folder.glob("feedback/*.html"))
