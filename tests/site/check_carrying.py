"""A student's whole path in the browser edition, from an answer to its mark."""

from contextlib import contextmanager
from functools import partial

from blackjack.exercises.saved.course import START
from scripts.carrying import carry_work
from scripts.returning import come_back
from scripts.site.visit import visit, wait_for_notebook


def test_a_returning_student_follows_links_and_runs_to_where_they_were(computer, publish):
    with visit(computer.browser, publish("returning")) as page:
        wait_for_notebook(page, START)
        come_back(page)


def test_work_is_carried_from_an_answer_to_its_mark(computer, publish, tmp_path):
    @contextmanager
    def sitting(address):
        page = visit(computer.browser, address)
        wait_for_notebook(page, START)
        yield page
        computer.browser.close()
        computer.start()

    # Each address has storage of its own, as another computer would.
    carry_work(partial(sitting, publish("home")), partial(sitting, publish("school")), tmp_path)
