"""The judges that only copies of version 1 of the lessons call. Students still hold those."""

import re
from html import unescape

from blackjack.cards import RANKS
from blackjack.exercises.core.prediction import prediction
from blackjack.exercises.core.problems import NotYet
from blackjack.exercises.core.registry import judge
from blackjack.exercises.core.trial import Trial
from blackjack.exercises.judges.l03_aces import breaks
from blackjack.exercises.judges.l03_aces_bugs import aces_last

prediction(
    "two_backs",
    104,
    slips={
        19: "That is 13 + 4 + 2. A product takes every combination, so the sizes multiply.",
        52: "That is one deck. Each of those cards now comes with either back.",
        54: "Every one of the 52 cards comes with both backs, so the 2 multiplies too.",
    },
    hint="Each rank goes with each suit, and each of those with each back.",
    praise="13 × 4 × 2 = 104. Each list that joins a product multiplies its size.",
)


@judge()
def break_reader(trial: Trial) -> str:
    """The answer is a ten as text, which the lesson's `read_card` gets wrong."""
    text = trial.answer.strip().upper().rstrip("\ufe0f") if isinstance(trial.answer, str) else ""
    if text[:-1] not in RANKS or text[-1] not in "♠♥♦♣SHDC":
        raise NotYet('Give one card in quotes: a rank from the list, then its suit, like `"QH"`.')
    if len(text) == 2:
        raise NotYet(
            f"`read_card` gets {text} right: its rank is one character long.", trial.hand()
        )
    return "A ten's rank takes two characters, so `read_card` finds rank `'1'` and suit `'0'`."


prediction(
    "four_card_paths",
    256,
    slips={
        24: "That is the number of orders. Count the runs of picks that lead to them.",
        16: "There are four picks, not two, and each can go four ways.",
        64: "That is three picks. With four cards, the loop picks four times.",
        81: "Each pick now has four places to choose from, not three.",
    },
    hint="How many picks does the loop make, and how many ways can each go?",
    praise="4 × 4 × 4 × 4 = 256, and 24 orders cannot share 256 paths equally.",
)


@judge()
def break_aces_last(trial: Trial) -> str:
    hint = "Let a loop look for you: compare it with `best_by_trying` on every hand of three."
    return breaks(trial, aces_last, hint)


prediction(
    "chaser_stops",
    18,
    slips={
        17: "This dealer has no rule about 17, and 17 is still behind 18.",
        28: "The ace counts as 11 only if that fits.",
        23: "The dealer draws while behind. Level is not behind.",
    },
    hint="Score the dealer's hand afresh after each card.",
    praise="The dealer goes 7, 17, 18, and stops there: level is enough.",
)


@judge()
def break_dealer(trial: Trial) -> str:
    """The answer is a hand on which a dealer who counts every ace as 11 stops too soon."""
    hand = trial.hand()
    careless, right = sum(map(int, hand)) < 17, hand.total < 17
    if careless == right:
        move = "draw" if right else "stop"
        raise NotYet(f"On {hand} both dealers {move}. Which card can `int` get wrong?", hand)
    return f"{hand} is only {hand.total}, so the dealer must draw, yet the careless one stops."


prediction(
    "rounds_needed",
    1_000_000,
    slips={
        100_000: "Ten times the rounds shrink the bar only by the square root of ten.",
        1_000: "Fewer rounds make the bar longer.",
    },
    hint="The square root of the rounds has to grow tenfold.",
    praise="One more decimal place costs a hundred times the work.",
)


prediction(
    "six_to_five",
    1.35,
    slips={
        0.0135: "That is for one round. The question asks about 100.",
        -1.35: "That is the right size. Give the cost as a positive number.",
        0.3: "That is the loss on one blackjack. How many come in 100 rounds?",
        5.4: "That is what the blackjacks pay now. How much less is it than before?",
    },
    hint="Multiply the loss on one blackjack by how many come.",
    praise="4.5 blackjacks, each paying 0.3 less, cost 1.35 chips.",
    within=0.06,
)


@judge()
def greeting(trial: Trial) -> str:
    """The answer puts a player's name in HTML, escaped exactly once."""
    for name in "Ace", "<i>Ace</i>", "Jack & Queen", "&lt;", "<3":
        case = trial.shown(name)
        result = trial.call(name, case=case)
        form = r"Good luck, <b>(.*)</b>!"
        found = isinstance(result, str) and re.fullmatch(form, result, re.IGNORECASE)
        if not found or "{" in found[1]:
            expected = "The form is `'Good luck, <b>Ace</b>!'`."
            raise trial.not_yet(case, f"returned {trial.shown(result)}.", expected)
        if "<" in found[1] or unescape(found[1]) != name:
            what = (
                f"returned {trial.shown(result)}, which a browser would not show as it was typed."
            )
            about_escaping = name in (found[1], unescape(unescape(found[1])))
            raise trial.not_yet(
                case, what, cause="Escape the name, once." if about_escaping else ""
            )
    return "Whatever a player types stays text."
