"""The steps are held to plain Python: to its results, and to what `sys.settrace` sees.

Set PROGRAMS to try more generated programs.
"""

import os
import re
import sys
from collections import OrderedDict, defaultdict
from contextlib import contextmanager

import pytest

from blackjack import Hand
from blackjack.exercises import check, watch
from blackjack.exercises.core import replay
from blackjack.exercises.core.registry import JUDGES
from blackjack.student.owners import READING_CAN_CRASH, headline, is_own_file, variables
from blackjack.student.watching import Surroundings
from blackjack.student.watching.changes import parts_of
from blackjack.student.watching.drawing import as_text
from blackjack.student.watching.folding import LONGEST
from blackjack.student.watching.values import written
from tests.exercises.judges.test_every_judge import WRONG
from tests.student.programs import program
from tests.student.test_watch import cell

pytestmark = [
    pytest.mark.usefixtures("any_code_allowed"),
    pytest.mark.filterwarnings("ignore::SyntaxWarning"),
]

NOT_TRACED = r" *($|else:|global |nonlocal )"  # These compile to nothing.
COMPREHENSION = r" *for .*[^:]$"


class Tracer:
    """Notes the student's lines, and each way to write each variable after each of them."""

    def __init__(self):
        self.lines, self.values, self.latest = [], defaultdict(list), {}

    def __call__(self, frame, event, _):
        code = frame.f_code
        if not is_own_file(code.co_filename) or code.co_filename in (__file__, "<string>"):
            return None
        # A call's arguments are seen as it starts, and a line's effects at the next event.
        line = self.latest.get(id(frame)) if event != "call" else "call"
        outer = {name: frame.f_globals[name] for name in code.co_names if name in frame.f_globals}
        for name, value in {**outer, **variables(frame)}.items():
            for label, part in {name: value, **dict(parts_of(name, value))}.items():
                size = len(part) if type(part) in (list, str, dict, tuple, Hand) else 0
                ways = {written(part, focus) for focus in range(size + 1 if size > 8 else 1)}
                self.values[line, label].append(ways)
        self.latest[id(frame)] = frame.f_lineno
        if event == "line":
            self.lines.append(frame.f_lineno)
        return self

    @contextmanager
    def tracing(self):
        before = sys.gettrace()
        sys.settrace(self)
        try:
            yield
        finally:
            sys.settrace(before)

    def assert_saw(self, steps):
        """Require that the lines ran in this order, and each `name = value` held after its line."""
        lines = iter(self.lines)
        values = {key: iter(seen) for key, seen in self.values.items()}
        for row, before in zip(steps, [None, *steps], strict=False):
            is_new_line = before and before["line"] != row["line"] and before["kind"] != "fold"
            if row["kind"] == "line" and not re.match(NOT_TRACED, row["code"]) and is_new_line:
                assert row["line"] in lines, (row, as_text(steps))
            for _, label, text, _ in row["notes"]:
                # A few versions of Python do not let a tracer read every variable.
                if label.endswith(" =") and len(text) <= LONGEST and not READING_CAN_CRASH:
                    line = "call" if row["kind"] == "call" else row["line"]
                    seen = values.get((line, label[:-2]), [])
                    if re.match(COMPREHENSION, row["code"]):  # One line may hold several.
                        seen = self.values[line, label[:-2]]
                    assert any(text in ways for ways in seen), (row, label, as_text(steps))


def state(names, xs):
    return names["count"], names["seen"], xs, [names["kept"](n) for n in range(5)]


def plainly(source):
    """A program's result or exception, the state afterwards, and a tracer that saw it run."""
    names, xs, tracer = cell(source), [1, 2, 6, 7], Tracer()
    try:
        with tracer.tracing():
            result = names["f"](1, 2, xs)
        ending = written(result)
    except Exception as error:
        ending = f"It raised {headline(error)}"
    return ending, state(names, xs), tracer


@pytest.mark.parametrize("seed", range(int(os.environ.get("PROGRAMS", 60))))
def test_a_generated_program_is_shown_as_it_ran(seed, monkeypatch):
    source = program(seed)
    ending, after, tracer = plainly(source)

    names, xs = cell(source), [1, 2, 6, 7]
    watched = watch(names["f"], 1, 2, xs)
    last = watched.steps[-1]
    assert (last["code"] if last["kind"] == "end" else written(watched.result)) == ending
    assert state(names, xs) == after
    tracer.assert_saw(watched.steps)

    def judge(trial):
        given.append([1, 2, 6, 7])
        trial.run(1, 2, given[-1], case="a case")
        raise trial.not_yet("a case", "is wrong.")

    names, given = cell(source), []
    monkeypatch.setitem(JUDGES, "generated", judge)
    assert check("generated", names["f"]).steps == watched.steps
    assert state(names, given[0]) == after


CALLED = [row[:2] for row in WRONG if callable(row[1])]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "answer"), CALLED, ids=[name for name, _ in CALLED])
def test_a_wrong_answer_is_shown_as_it_ran(name, answer, monkeypatch):
    tracer = Tracer()

    class PlainWatcher:
        """Has the tracer see the calls that would be watched, as they run with no probes."""

        rows, why_no_rows = (), ""

        def __init__(self, **_):
            pass

        def over(self, *_):
            return tracer.tracing()

    before = Surroundings([answer])
    watched = check(name, answer)
    before.put_back()  # An answer with a cache must begin each check alike.
    if watched.steps:
        monkeypatch.setattr(replay, "Watcher", PlainWatcher)
        assert check(name, answer).lines == watched.lines
        # The verdict is found again by the watched run, or there would be no steps.
        assert "There are no steps" not in as_text(watched.steps)
        tracer.assert_saw(watched.steps)


def test_an_ordered_dictionary_gets_its_order_back():
    latest = OrderedDict(a=1, b=2)
    before = Surroundings([latest])
    latest.move_to_end("a")
    before.put_back()
    assert list(latest) == ["a", "b"]
