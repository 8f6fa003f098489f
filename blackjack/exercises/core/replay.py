"""Finding the steps of the call that failed.

Watching every call would slow a right answer. So a wrong one is judged a second time, from the
state that it began in, and only the failing call is watched. Then the state is put back as the
first judging left it.
"""

from collections.abc import Callable
from contextlib import suppress

from blackjack.exercises.core.result import STOPPED
from blackjack.exercises.core.trial import Judge, NotYet, Trial
from blackjack.student.watching import Row, Surroundings, Watcher
from blackjack.student.watching.values import plain


def prepare_replay(judge: Judge, answer: object) -> Callable[[NotYet], list[Row]]:
    """Call this before judging. It gives a function that finds the steps behind a problem."""
    surroundings = Surroundings([answer])
    rewind = surroundings.save()

    def steps_behind(problem: NotYet) -> list[Row]:
        if not problem.calls:
            return []
        if surroundings.obstacle is not None:
            words = (
                f"It cannot be run again. It uses {plain(surroundings.obstacle)} that was made "
                "outside the function, and that gives each of its items only once."
            )
            return [Row(kind="end", depth=0, line=0, code=words, notes=[])]
        is_endless = problem.fault == STOPPED
        watchers = {number: Watcher(is_endless) for number in problem.calls}
        put_back = surroundings.save()
        try:
            rewind()
            with suppress(Exception):  # The verdict stands, with steps or without.
                try:
                    judge(Trial(answer, watchers))
                except NotYet as again:
                    # An answer that goes by chance may have failed in some other way.
                    if again.calls == problem.calls and (is_endless or again.gist == problem.gist):
                        return next((w.rows for w in watchers.values() if w.rows), [])
        finally:
            put_back()
        return []

    return steps_behind
