"""The verdict on an exercise."""

from dataclasses import dataclass, field, replace
from typing import Any

from blackjack.art import Picture
from blackjack.exercises.core.lines import Lines, as_message, lines_html
from blackjack.exercises.saved.stored import to_store
from blackjack.hand import Hand
from blackjack.student.watching import StepRow
from blackjack.student.watching.drawing import as_html, folded_html

NOT_STARTED, NOT_YET, CORRECT = "not started", "not yet", "correct"
NOT_CHECKED = "not checked"  # Of a saved answer that has no verdict, or has changed since.
ERROR, STOPPED = "error", "stopped"  # The faults: an answer raised, or would not end.
PRINTED = "Its last call printed:"
LOOKS = {NOT_STARTED: ("○", "#888"), NOT_YET: ("✗", "#d9730d"), CORRECT: ("✓", "#1f9254")}
LOOKS[NOT_CHECKED] = "✎", "#2b7bd6"


@dataclass(frozen=True, repr=False)
class Result:
    """Not started, not yet or correct, with the reason and any cards that show it.

    >>> Result(CORRECT, [["text", "Well played."]])
    Correct. Well played.
    """

    status: str
    lines: Lines
    cards: Hand | Picture | None = None
    printed: str = ""
    fault: str = ""
    answer: Any = field(default=None, compare=False)
    gist: str = ""  # The message without the answer's name or line, to compare across a class.
    steps: list[StepRow] = field(default_factory=list, compare=False)  # Of the call that failed.
    exercise: str = ""
    is_open: bool = False  # Whether the steps are shown unfolded.

    @property
    def message(self) -> str:
        """The lines, as plain text."""
        return as_message(self.lines)

    @property
    def passed(self) -> bool:
        """Whether the answer is correct."""
        return self.status == CORRECT

    def opened(self) -> "Result":
        """The same verdict with its steps unfolded, for a lesson to show as an example."""
        return replace(self, is_open=True)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        printed = f"\n{PRINTED}\n{self.printed}" if self.printed else ""
        return f"{self.status.capitalize()}. {self.message}{printed}"

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        """Adds the verdict as data, for `my_progress` to read once the notebook is saved."""
        return {}, to_store(self.exercise, self.status, self.answer) if self.exercise else {}

    def _repr_html_(self) -> str:
        sign, colour = LOOKS[self.status]
        cards = (
            f'<div style="margin-top:8px">{self.cards._repr_html_()}</div>' if self.cards else ""
        )
        return (
            f'<div style="border:1px solid {colour};border-left:6px solid {colour};'
            'border-radius:6px;padding:8px 12px;max-width:56em;word-wrap:break-word">'
            f"<b>{sign} {self.status.capitalize()}.</b> {lines_html(self.lines)}{cards}"
            f"{printed_html(PRINTED, self.printed)}{folded_html(self.steps, self.is_open)}</div>"
        )


def printed_html(heading: str, printed: str) -> str:
    """What a call printed, below a heading, or else nothing."""
    return printed and (
        f'<div style="margin-top:8px">{heading}</div><pre style="margin:4px 0 0;'
        f'max-height:9em;overflow:auto;white-space:pre-wrap">{as_html(printed)}</pre>'
    )
