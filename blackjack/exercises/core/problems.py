"""What a judge raises when an answer is not right."""

from dataclasses import KW_ONLY, dataclass, field

from blackjack.art import Picture
from blackjack.exercises.core.lines import Lines, as_message, code
from blackjack.hand import Hand
from blackjack.student import Failure


@dataclass(eq=False)
class NotStarted(Exception):
    """The blank is still blank."""

    what: str = "Replace the `...` with your answer."
    in_notebook: str = "Then run the cell again."

    def lines(self) -> Lines:
        """The verdict's lines."""
        return [["text", self.what], ["notebook", self.in_notebook]]

    def __str__(self) -> str:
        return as_message(self.lines())


@dataclass(eq=False)
class NotYet(Exception):
    """The answer is wrong. `what` says how, and follows the `subject` if there is one."""

    what: str
    cards: Hand | Picture | None = None
    fault: str = ""
    _: KW_ONLY
    case: str = ""
    subject: str = ""
    right: str = ""  # The right result, as code.
    expected: str = ""  # Or else a sentence on what it should have done.
    why: str = ""
    cause: str = ""
    in_notebook: str = ""  # Advice on cells and saving.
    failure: Failure | None = None  # If the call did not return.
    calls: list[int] = field(default_factory=list)  # The numbers of those whose steps are wanted.

    def lines(self, is_general: bool = False) -> Lines:
        """The verdict's lines. General ones have no name or line of the student's in them."""
        subject = "the answer" if is_general else self.subject
        lines = [
            ["case", self.case],
            ["yours", f"{subject} {self.what}"] if self.subject else ["text", self.what],
            ["where", "" if is_general else self._where()],
            ["right", self.right],
            ["expected", self.expected],
            ["text", self.why],
            ["cause", self.cause],
            ["notebook", "" if is_general else self.in_notebook],
        ]
        return [line for line in lines if line[1]]

    def _where(self) -> str:
        number, _, source = (self.failure.line if self.failure else "").partition(": ")
        return f"{number}: {code(source)}" if source else number

    def __str__(self) -> str:
        return as_message(self.lines())
