"""Finding the steps of the call that failed.

Watching every call would slow a right answer. So a wrong one is judged a second time, from the
state that it began in, and only the calls in question are watched. Then the state is put back as
the first judging left it.
"""

from contextlib import suppress

from blackjack.exercises.core.lines import uncoded
from blackjack.exercises.core.problems import NotYet
from blackjack.exercises.core.result import STOPPED
from blackjack.exercises.core.trial import PASSED, Judge, Trial
from blackjack.student.watching import StepRow, Surroundings, Watcher, words_row
from blackjack.student.watching.drawing import MOST_ROWS


def steps_behind(
    problem: NotYet, judge: Judge, trial: Trial, before: Surroundings
) -> list[StepRow]:
    """The steps of a problem that a trial found, given the answer's surroundings `before` it."""
    if not problem.calls:
        return []
    after = Surroundings([*before.things.values(), *trial.code_that_ran()])
    if obstacles := before.obstacles + after.obstacles:
        return _none(f"Your code would have to run a second time, and it uses {obstacles[0]}.")
    *earlier, failed = problem.calls
    watchers = {number: Watcher(trusted=PASSED) for number in earlier}
    watchers[failed] = Watcher(endless=problem.fault == STOPPED, trusted=PASSED)
    before.put_back()
    try:
        with suppress(Exception):  # The verdict stands, with steps or without.
            try:
                Trial(trial.answer, watchers).examine(judge)
            except NotYet as again:
                if _are_alike(problem, again):
                    return _in_order(watchers, trial) or _none(watchers[failed].why_no_rows)
    finally:
        after.put_back()
    return _none("When it was run again to show them, it did something else.")


def _are_alike(first: NotYet, second: NotYet) -> bool:
    """Whether two judgings ended alike. An endless call is stopped sooner when it is watched."""
    if (first.calls, first.fault) != (second.calls, second.fault):
        return False
    return first.fault == STOPPED or first.lines(is_general=True) == second.lines(is_general=True)


def _in_order(watchers: dict[int, Watcher], trial: Trial) -> list[StepRow]:
    """The rows of the calls, each below its case if there are several. The latest have priority."""
    shown = [number for number, watcher in watchers.items() if watcher.rows]
    if len(shown) == 1:
        return watchers[shown[0]].rows
    rows: list[StepRow] = []
    for number in reversed(shown):
        when = "Earlier" if rows else "Then"
        title = words_row("title", f"{when}: {uncoded(trial.case_of(number))}")
        if len(rows) + len(watchers[number].rows) < MOST_ROWS:
            rows = [title, *watchers[number].rows, *rows]
    return rows


def _none(reason: str) -> list[StepRow]:
    """One row that says why there are no steps, if there is anything to say."""
    return [words_row("end", f"There are no steps. {reason}")] if reason else []
