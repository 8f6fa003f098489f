"""The report and the feedback, made from marks with no kernel."""

from html import escape

from blackjack.classroom.output.pages import pages
from tests.classroom.unrun import WRONG, checked, class_of, graded, lesson_of


def test_whatever_a_student_wrote_stays_text():
    name, file, code, message = (f"<i>{part}</i>" for part in ("name", "file", "code", "message"))
    work = graded(lesson_of("a"), checked("a", WRONG, message, code), file=file)
    found = {path.name: html for path, html in pages(class_of({name: [work]}))}
    report = found.pop("report.html")
    (feedback,) = found.values()
    for text in name, file, code, message:
        assert text not in feedback + report
        assert escape(text) in feedback
    assert escape(name) in report and escape(message) in report
