"""Holds a function to a right one, case by case."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

from blackjack.exercises.core.trial import Function, Trial


def agree(
    trial: Trial,
    right: Function,
    cases: Mapping[str, tuple[Any, ...]],
    why: Callable[..., str] = lambda *_: "",
) -> None:
    """Hold the answer to `right`. Given a case's arguments, `why` explains the right result."""
    for case, arguments in cases.items():  # They are copied, as an answer may change them.
        trial.expect(*deepcopy(arguments), right=right(*arguments), case=case, why=why(*arguments))
