"""The report and the feedback, made from marks with no kernel."""

import json
from html import escape

from blackjack.classroom.output.pages import class_pages, feedback_page
from blackjack.exercises import check
from tests.classroom.unrun import BLANK, WRONG, checked, class_of, graded, lesson_of


def test_whatever_a_student_wrote_stays_text():
    name, file, code, message = (f"<i>{part}</i>" for part in ("name", "file", "code", "message"))
    work = graded(lesson_of("a"), checked("a", WRONG, message, code), file=file)
    results = class_of({name: [work]})
    report, feedback = dict(class_pages(results))["report.html"], feedback_page(results.students[0])
    for text in name, file, code, message:
        assert text not in feedback + report
        assert escape(text) in feedback
    assert escape(name) in report and escape(message) in report


def test_the_steps_of_a_failing_call_are_drawn_from_plain_data():
    wrong = checked("a", WRONG)
    steps = check("total", lambda cards: len("<i>" * len(cards)) * "<i>").steps
    wrong.verdicts[0] = wrong.verdicts[0]._replace(steps=json.loads(json.dumps(steps)))
    feedback = feedback_page(class_of({"Al": [graded(lesson_of("a"), wrong)]}).students[0])
    assert "Watch it run" in feedback and "<i>" not in feedback


def test_the_contest_has_a_page_with_no_marks_on_it():
    work = graded(lesson_of("beat_the_target"), checked("beat_the_target", WRONG, worth=-0.05))
    pages = dict(class_pages(class_of({"Al": [work]})))
    assert 'href="contest.html"' in pages["report.html"] and "0 of 1" in pages["report.html"]
    assert "−5.000" in pages["contest.html"] and "0 of 1" not in pages["contest.html"]


def test_the_report_has_a_column_for_a_stretch_only_if_someone_tried_it():
    work = graded(lesson_of("a", stretches="tried untried"), a=WRONG, tried=WRONG, untried=BLANK)
    grid = dict(class_pages(class_of({"Al": [work]})))["report.html"].partition("</thead>")[0]
    assert "★ tried" in grid and "untried" not in grid
