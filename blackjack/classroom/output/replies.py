"""`feedback.zip`: each student's page, in the name and the kind of file that a platform needs."""

import io
import re
from collections.abc import Mapping
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output

from blackjack.classroom.intake.platforms import CANVAS
from blackjack.classroom.intake.uploads import Upload
from blackjack.classroom.marks.gathering import Marks

CANVAS_KINDS = ".zip", ".ipynb", ".html", ".py", ".txt"  # Those that we can write, the best first.


def replies_to(marks: Marks, page: str) -> dict[str, bytes]:
    """A student's feedback, once for each download, by its name in `feedback.zip`.

    An upload that the teacher gave to someone else gets none, as its sender would read it.
    """
    own = [up for up in marks.uploads if up.ticket.reply and up.ticket.id == marks.student.id]
    replies = {}
    for upload in own:
        if upload.ticket.platform != CANVAS:
            replies[f"{upload.ticket.reply}.html"] = page.encode(errors="replace")
    own = [up for up in own if up.ticket.platform == CANVAS and _kind(up) in CANVAS_KINDS]
    own.sort(key=lambda upload: CANVAS_KINDS.index(_kind(upload)), reverse=True)
    for upload in {upload.name.parent: upload for upload in own}.values():
        # Canvas shows feedback under the name of the student's upload, so it must be that kind.
        replies[upload.ticket.reply + _kind(upload)] = _as_kind(_kind(upload), marks, page)
    return replies


def _kind(upload: Upload) -> str:
    return upload.name.suffix.lower()


def _as_kind(kind: str, marks: Marks, page: str) -> bytes:
    """The feedback as a zip that holds the page, a notebook that shows it, or lines of comment."""
    if kind == ".zip":
        return zipped({"feedback.html": page.encode(errors="replace")})
    lines = [f"Your total is {marks.total}."]
    for work in marks.works.values():
        for exercise, verdict, *_ in work.answers:
            lines.append(f"{exercise.plain_title} ({verdict.status}). {verdict.message}")
    text = "".join(f"# {' '.join(line.split())}\n" for line in lines)
    if kind == ".ipynb":
        main = re.findall(r"(?s)<main.*?>(.*)</main>", page)[0]
        output = new_output("display_data", {"text/html": main, "text/plain": text})
        cell = new_code_cell("# Your feedback is below. There is nothing to run.", outputs=[output])
        text = nbformat.writes(new_notebook(cells=[cell]))
    return (page if kind == ".html" else text).encode(errors="replace")


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip of these files."""
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in sorted(files.items()):
            archive.writestr(name, content)
    return packed.getvalue()
