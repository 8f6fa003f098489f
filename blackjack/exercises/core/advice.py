"""A judge's own advice on an exception, where it knows more than the trial does."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from blackjack.exercises.core.problems import NotYet
from blackjack.student.owners import headline


@contextmanager
def advising(advice: Mapping[str, str]) -> Iterator[None]:
    """If the answer raises an error that matches a key, its value replaces the general advice."""
    try:
        yield
    except NotYet as problem:
        if error := problem.__cause__:
            for pattern, words in advice.items():
                if re.search(pattern, headline(error)):
                    problem.cause, problem.in_notebook = words, ""
                    break
        raise
