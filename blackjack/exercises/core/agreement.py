"""Holds a function to a right one, case by case, and names the known bug that it acts like."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from blackjack.exercises.core.trial import Function, Trial


def agree(
    trial: Trial,
    right: Function,
    cases: Mapping[str, tuple[Any, ...]],
    bugs: Mapping[str, Function],
) -> None:
    """Hold the answer to `right`. A bug is named only if the answer matches it on every case."""

    def why(_: object) -> str:
        return trial.known_bug(bugs, list(cases.values()))

    for case, arguments in cases.items():  # They are copied, as an answer may change them.
        trial.expect(*deepcopy(arguments), right=right(*arguments), case=case, why=why)
