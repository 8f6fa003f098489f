"""A verdict as a notebook stores it: its exercise, its status, and the code that it was given to.

That code is a list of statements' fingerprints, so a later change to any of them is noticed.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from blackjack.exercises.saved.notebook import NotebookCell
from blackjack.exercises.saved.statements import Statement, needed, statements_in
from blackjack.exercises.saved.syntax import checks_in
from blackjack.files import Refused, read_file, source_text
from blackjack.student.switches import shell

KEY = "blackjack_verdict"  # In an output's metadata.
WORDS = {"Correct.": "correct", "Not yet.": "not yet", "Not started.": "not started"}


class Stored(NamedTuple):
    """An older save has only a verdict's words, and so no `code`."""

    exercise: str
    status: str
    code: list[int] | None = None


def to_store(exercise: str, status: str, answer: object) -> dict[str, Any]:
    """The metadata for a verdict that this kernel is showing."""
    if isinstance(answer, str) and answer.endswith(".py"):
        basis = list(statements_of(Path(answer)))
    else:
        history = shell().history_manager.input_hist_raw if shell() else []
        basis = behind(exercise, [each for code in history for each in statements_in(code)])
    code = sorted({each.mark for each in basis}) or None
    return {KEY: Stored(exercise, status, code)._asdict()}


def behind(exercise: str, code: list[Statement]) -> list[Statement]:
    """The last check of an exercise in some code, and what its answer is made from."""
    for place, last in reversed(list(enumerate(code))):
        if any(check.exercise == exercise for check in last.checks):
            return [each for each in (*needed(last.reads, code, place), last) if not each.is_import]
    return []


def statements_of(path: Path) -> tuple[Statement, ...]:
    """The statements in a .py file, if it can be read."""
    with suppress(Refused):
        return statements_in(source_text(read_file(path)))
    return ()


def stored_in(cell: NotebookCell) -> Iterator[Stored]:
    """The verdicts below a cell. Words alone belong to its last check."""
    outputs = cell.get("outputs")
    for output in outputs if isinstance(outputs, list) else []:
        match output:
            case {"metadata": {"blackjack_verdict": {"exercise": str(), "status": str()} as data}}:
                code = data.get("code")
                if code is None or (isinstance(code, list) and {*map(type, code)} <= {int}):
                    yield Stored(data["exercise"], data["status"], code)
            case {"output_type": "execute_result", "data": {"text/plain": text}} | {"text": text}:
                checks = checks_in(cell["source"])
                if "text" in output and len(checks) > 1:
                    continue  # Of several that were printed, these words could be any one's.
                start = text[0] if text and isinstance(text, list) else text
                for words, status in WORDS.items():
                    if checks and str(start).startswith(words):
                        yield Stored(checks[-1].exercise, status)
