import subprocess
import sys

import pytest

from blackjack import Hand, deck
from blackjack.counting import HI_LO, running_count, tags_by_value, true_count


def test_hi_lo_counts_low_cards_up_and_tens_and_aces_down():
    assert [running_count(rank) for rank in "23456789TJQKA"] == [1] * 5 + [0] * 3 + [-1] * 5
    assert running_count(deck()) == running_count("") == 0


def test_the_true_count_divides_by_the_decks_really_left():
    assert true_count(Hand.parse("5 " * 3 + "7 8 9 " * 7 + "8 9"), decks=2) == 2
    assert true_count("K", decks=1) == -52 / 51
    assert true_count([], decks=6) == 0


def test_tags_may_be_keyed_by_rank_and_may_be_halves():
    by_rank = dict.fromkeys("23456", 1) | dict.fromkeys("TJQKA", -1)
    assert tags_by_value(by_rank) == HI_LO
    assert running_count("5 2 K 9", {"5": 1.5, 2: 0.5, 10: -1}) == 1


@pytest.mark.parametrize(
    ("ask", "error", "cause"),
    [
        (lambda: true_count(deck(), decks=1), ValueError, "needs cards left"),
        (lambda: true_count("5 " * 30, 1), ValueError, "need 30 of rank 5.* it has 4"),
        (lambda: true_count("A " * 9, 2), ValueError, "need 9 of rank A.* it has 8"),
        (lambda: true_count("K " * 17, 1), ValueError, "need 17 worth 10.* it has 16"),
        (lambda: true_count("5", decks=0), ValueError, "from 1 to 8"),
        (lambda: running_count("5", [1, 1, 1]), TypeError, "dictionary"),
        (lambda: running_count("5", {5: "+1"}), TypeError, "tag for 5 must be a number"),
        (lambda: running_count("5", {5: float("nan")}), ValueError, "from -100 to 100"),
        (lambda: running_count("5", {12: 1}), ValueError, "from 1 to 11"),
        (lambda: running_count("5", {"K": -1, "Q": 0}), ValueError, "share a tag"),
    ],
)
def test_a_count_that_cannot_be_taken_says_why(ask, error, cause):
    with pytest.raises(error, match=cause):
        ask()


def test_counting_loads_no_numpy():
    code = "import sys, blackjack.counting; sys.exit('numpy' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", code]) == 0
