"""What many tests share: the reference rows, the wrong scorers, and random valid rules."""

import csv
import os
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import strategies as st

from blackjack import CASINO, Rules
from blackjack.exercises.saved.course import lesson_files

ROOT = Path(__file__).parent.parent
NOTEBOOKS = lesson_files()
RELEASED = sorted((ROOT / "tests" / "data" / "released").glob("*/*.ipynb"))  # Version 1 first.


def rows(name):
    with (ROOT / "tests" / "data" / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def casino_with(texts):
    """CASINO, changed by whichever of these texts name a rule."""
    readers = {
        "decks": int,
        "dealer": str,
        "max_hands": int,
        "blackjack_pays": Fraction,
        "surrender": "True".__eq__,
        "double_after_split": "True".__eq__,
    }
    return replace(CASINO, **{k: readers[k](text) for k, text in texts.items() if k in readers})


def need(found, what):
    """Skip without an optional tool, except in CI, which must have them all."""
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}")


def always_eleven(cards):
    return sum(int(card) for card in cards)


def running(cards):
    total = 0
    for card in cards:
        total += 1 if card.rank == "A" and total >= 11 else int(card)
    return total


def aces_last(cards):
    return running(sorted(cards, key=int))


def copy_dealer(hand, up, actions):
    return "hit" if hand.total < 17 else "stand"


@st.composite
def valid_rules(draw):
    dealer = draw(st.sampled_from(["chases", "stands_on_17", "hits_soft_17"]))
    shows = draw(st.booleans())
    pays = draw(st.sampled_from([None, Fraction(3, 2), Fraction(6, 5), 1]))
    return Rules(
        decks=draw(st.sampled_from([1, 1, 2, 6, 8])),
        dealer=dealer,
        ties=draw(st.sampled_from(["dealer", "player", "push"])),
        on_21=draw(st.sampled_from(["wins", "asks", "stands"])),
        shows_up_card=shows,
        blackjack_pays=pays,
        double=draw(st.booleans()),
        double_after_split=draw(st.booleans()),
        max_hands=1 if dealer == "chases" else draw(st.sampled_from([1, 2, 3, 4, 8])),
        surrender=draw(st.booleans()),
        insurance=bool(shows and pays) and draw(st.booleans()),
        penetration=draw(st.sampled_from([0, 0.5, 0.75, 1])),
    )


def visible(play):
    """All that a player can see of a round."""
    return play.hands, play.dealer, play.actions, play.net, play.staked, play._repr_html_()
