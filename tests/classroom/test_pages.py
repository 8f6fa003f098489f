"""The report and the feedback, made from marks with no kernel."""

import json
from html import escape

from blackjack.classroom.output.pages import pages
from blackjack.exercises import check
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


def test_the_steps_of_a_failing_call_are_drawn_from_plain_data():
    wrong = checked("a", WRONG)
    steps = check("total", lambda cards: len("<i>" * len(cards)) * "<i>").steps
    wrong.verdicts[0] = wrong.verdicts[0]._replace(steps=json.loads(json.dumps(steps)))
    (_, feedback), _ = pages(class_of({"Al": [graded(lesson_of("a"), wrong)]}))
    assert "Watch it run" in feedback and "<i>" not in feedback
