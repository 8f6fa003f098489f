"""What a player can do, and how a hand can end."""

from enum import StrEnum

from blackjack.arguments import one_of


class Action(StrEnum):
    """A move. Each one is also its own name as text.

    >>> Action.HIT == "hit", Action("Stand")
    (True, 'stand')
    """

    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"

    @classmethod
    def _missing_(cls, value: object) -> "Action":
        return cls(one_of("An action", value, list(cls)))

    def __repr__(self) -> str:
        return repr(self.value)


ACTIONS = tuple(Action)
HIT, STAND, DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE = ACTIONS


class Outcome(StrEnum):
    """How one hand ended. A hand is void when its round had to be called off."""

    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDERED = "surrendered"
    VOID = "void"


BLACKJACK, WIN, PUSH, LOSE, BUST, SURRENDERED, VOID = Outcome

TIE_RESULTS = {"player": WIN, "push": PUSH, "dealer": LOSE}
