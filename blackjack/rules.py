"""The rules that differ from table to table, and the course's three games."""

import re
from dataclasses import dataclass, fields
from fractions import Fraction
from typing import Any

from blackjack import art
from blackjack.arguments import exact_number, instance, one_of, suggestion, whole_number
from blackjack.shoe import MAX_DECKS

MAX_HANDS = 8  # Even one deck has the cards for this many.

# Each option, and how the rules card says it.
DEALERS = {
    "chases": "The dealer draws until level with you.",
    "stands_on_17": "The dealer draws to 17 and stands on every 17.",
    "hits_soft_17": "The dealer draws to 17, and draws on a soft 17 too.",
}
TIES = {
    "dealer": "The dealer wins ties.",
    "player": "You win ties.",
    "push": "A tie is a push: your stake comes back.",
}
ON_21 = {
    "wins": "Reach 21 and you win at once.",
    "asks": "At 21 you may still hit.",
    "stands": "At 21 you stand without being asked.",
}


@dataclass(frozen=True)
class Rules:
    """One table's rules. The defaults are CASINO's, and `dataclasses.replace` varies them.

    >>> from dataclasses import replace
    >>> replace(CASINO, blackjack_pays=1.2).blackjack_pays
    Fraction(6, 5)
    """

    decks: int = 6
    dealer: str = "stands_on_17"
    ties: str = "push"
    on_21: str = "stands"
    shows_up_card: bool = True
    blackjack_pays: Fraction | None = Fraction(3, 2)
    double: bool = True
    double_after_split: bool = True
    max_hands: int = 4
    surrender: bool = False
    insurance: bool = True
    penetration: float = 0.75

    def __new__(cls, *args: Any, **kwargs: Any) -> "Rules":
        names = [rule.name for rule in fields(cls)]
        for name in kwargs:
            if name not in names:
                nearest = suggestion(name, names) or f" The rules are {', '.join(names)}."
                raise TypeError(f"There is no rule called {name!r}.{nearest}")
        return super().__new__(cls)

    def __post_init__(self) -> None:
        tidy = {
            "decks": whole_number("decks", self.decks, 1, MAX_DECKS),
            "dealer": one_of("dealer", self.dealer, DEALERS),
            "ties": one_of("ties", self.ties, TIES),
            "on_21": one_of("on_21", self.on_21, ON_21),
            "blackjack_pays": _odds(self.blackjack_pays),
            "max_hands": whole_number("max_hands", self.max_hands, 1, MAX_HANDS),
            "penetration": float(exact_number("penetration", self.penetration, 0, 1)),
        }
        for name, value in tidy.items():
            object.__setattr__(self, name, value)  # The only way into a frozen dataclass.
        for rule in fields(self):
            if rule.type is bool:
                instance(rule.name, getattr(self, rule.name), bool, "True or False")
        if self.dealer == "chases" and self.max_hands > 1:
            raise ValueError("A dealer who chases cannot follow split hands: set max_hands=1.")
        if self.insurance and not (self.shows_up_card and self.blackjack_pays):
            raise ValueError(
                "Insurance needs an up card (shows_up_card) and blackjack_pays: "
                "set both, or set insurance=False."
            )

    def describe(self) -> list[str]:
        """The rules as plain sentences.

        >>> CHASE.describe()[:2]
        ['1 deck, shuffled for every round.', 'The dealer draws until level with you.']
        """
        decks = "1 deck" if self.decks == 1 else f"{self.decks} decks"
        when = f"once {self.penetration:.0%} is dealt" if self.penetration else "for every round"
        lines = [f"{decks}, shuffled {when}.", DEALERS[self.dealer], TIES[self.ties]]
        lines.append(ON_21[self.on_21])
        if not self.shows_up_card:
            lines.append("Both of the dealer's cards are face down.")
        if pays := self.blackjack_pays:
            lines.append(f"Blackjack, 21 in two cards, pays {pays.numerator}:{pays.denominator}.")
        if self.double:
            barred = self.max_hands > 1 and not self.double_after_split
            limit = ", but not after a split" if barred else ""
            lines.append(f"Double on any two cards{limit}: twice the stake, one more card.")
        if self.max_hands > 1:
            lines.append(f"Split pairs into up to {self.max_hands} hands. Aces get one card each.")
        if self.surrender:
            lines.append("Surrender as your first move to get half the bet back.")
        if self.insurance:
            lines.append("Insurance against an ace costs half the bet and pays 2:1.")
        return lines

    def __str__(self) -> str:
        return "\n".join(self.describe())

    def _repr_html_(self) -> str:
        return art.notice(f"{game_name(self)} rules", self.describe())


def _odds(pays: object) -> Fraction | None:
    """A payout from a number, or from text such as "6:5"."""
    if pays is None:
        return None
    if isinstance(pays, str):
        if not (ratio := re.fullmatch(r"\s*(\d{1,3})\s*[:/]\s*([1-9]\d{0,2})\s*", pays)):
            raise ValueError("blackjack_pays must be None, a number from 1 to 10, or like '6:5'.")
        pays = Fraction(int(ratio[1]), int(ratio[2]))
    return exact_number("blackjack_pays", pays, 1, 10)


_HIT_OR_STAND: dict[str, Any] = {
    "blackjack_pays": None,
    "double": False,
    "double_after_split": False,
    "max_hands": 1,
    "insurance": False,
    "penetration": 0,
}
CHASE = Rules(decks=1, dealer="chases", ties="dealer", on_21="wins", **_HIT_OR_STAND)
FRIENDLY = Rules(ties="player", on_21="asks", shows_up_card=False, **_HIT_OR_STAND)
CASINO = Rules()
GAMES = {"Chase": CHASE, "Friendly": FRIENDLY, "Casino": CASINO}


def game_name(rules: Rules) -> str:
    """What the table calls these rules.

    >>> game_name(CHASE), game_name(Rules(decks=2))
    ('Chase', 'House')
    """
    return next((name for name, game in GAMES.items() if game == rules), "House")


def require_rules(rules: object) -> None:
    """Refuse anything that is not a Rules."""
    instance("rules", rules, Rules, "a Rules, such as CASINO")
