"""Noticing a Card that is compared with text or a number, where Python raises no error."""

from types import FrameType

from blackjack.cards import Card
from blackjack.exercises.core.comparing import shown
from blackjack.student.owners import CodeOwner, owner_of


class CardComparisons:
    """Spies on `==`, to note the first time that a Card meets text or a number."""

    remark = ""

    def on_eq(self, frame: FrameType) -> None:
        """Note a comparison such as `card == "A"`, or `"A" in hand`."""
        caller = frame.f_back
        if self.remark or not caller or frame.f_code is not Card.__eq__.__code__:
            return
        other = frame.f_locals["other"]
        if type(other) in (str, int, float) and owner_of(caller) is CodeOwner.STUDENT:
            instead = (
                "its `.rank`, which is text" if type(other) is str else "its value, `int(card)`"
            )
            self.remark = (
                f"Line {caller.f_lineno} compares a Card with {shown(other)}, and those are never "
                f"equal. Compare {instead}."
            )
