"""A verdict as a notebook stores it: its exercise, its status, and the code that it was given to.

That code is the exercise's own cell, or its own definitions in a file. It is kept as fingerprints
of its statements, so that a later change to it is noticed. Helpers elsewhere are not followed.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from blackjack.exercises.saved.course import DEFINITIONS
from blackjack.exercises.saved.files import Refused, read_file, source_text
from blackjack.exercises.saved.notebook import NotebookCell
from blackjack.exercises.saved.statements import Statement, needed, statements_in
from blackjack.exercises.saved.syntax import checks_in
from blackjack.student.host import shell

KEY = "blackjack_verdict"  # In an output's metadata.
WORDS = {"Correct.": "correct", "Not yet.": "not yet", "Not started.": "not started"}


class Stored(NamedTuple):
    """One saved verdict, with the fingerprints of its `own` statements.

    Version 3 of the lessons saved `code` in place of that, which has every definition that the
    answer used. Earlier versions saved only a verdict's words, and so have neither.
    """

    exercise: str
    status: str
    own: list[int] | None = None
    code: list[int] | None = None

    def is_for(self, now: Sequence[Statement], answer: set[str]) -> bool:
        """Whether nothing is known to have changed. `answer` has the names that were checked."""
        if self.own is not None:
            return self.own == [each.fingerprint for each in now]
        if self.code is not None:
            used = needed(answer, now, len(now))
            return all(each.fingerprint in self.code or each.is_import for each in used)
        return True


def to_store(exercise: str, status: str, answer: object) -> dict[str, Any]:
    """The metadata for a verdict that this kernel is showing."""
    stored: dict[str, Any] = {"exercise": exercise, "status": status}
    if isinstance(answer, str) and answer.endswith(".py"):
        stored["own"] = [each.fingerprint for each in own_definitions(exercise, Path(answer))]
    elif shell():
        running = shell().history_manager.input_hist_raw[-1]
        stored["own"] = [each.fingerprint for each in statements_in(running)]
    return {KEY: stored}


def own_definitions(exercise: str, path: Path) -> list[Statement]:
    """An exercise's statements in a file: those that `DEFINITIONS` gives it, or else them all."""
    if exercise not in DEFINITIONS:
        return list(statements_of(path))
    names = set(DEFINITIONS[exercise])
    return [
        each
        for each in statements_of(path)
        if names & (each.gives | each.changes) or "__name__" in names & each.reads
    ]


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
                own, code = data.get("own"), data.get("code")
                if data["status"] in WORDS.values() and isinstance(code, list | None):
                    yield Stored(data["exercise"], data["status"], own, code)
            case {"output_type": "execute_result", "data": {"text/plain": text}} | {"text": text}:
                checks = checks_in(cell["source"])
                if "text" in output and len(checks) > 1:
                    continue  # Of several that were printed, these words could be any one's.
                start = text[0] if text and isinstance(text, list) else text
                for words, status in WORDS.items():
                    if checks and str(start).startswith(words):
                        yield Stored(checks[-1].exercise, status)
