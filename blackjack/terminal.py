"""Blackjack at a terminal prompt."""

import sys
from fractions import Fraction

from blackjack.actions import DECLINE, DOUBLE, HIT, INSURE, SPLIT, STAND, SURRENDER, Action
from blackjack.arguments import suggestion
from blackjack.chips import chips_in_words, format_chips
from blackjack.commentary import explain, total_in_words
from blackjack.game import Game
from blackjack.round import Round

KEYS = {HIT: "h", STAND: "s", DOUBLE: "d", SPLIT: "p", SURRENDER: "r", INSURE: "y", DECLINE: "n"}
WORDS = {word: action for action, key in KEYS.items() for word in (action.value, key)}
WORDS |= {"stay": STAND, "yes": INSURE, "no": DECLINE}
SUIT_LETTERS = str.maketrans("♠♥♦♣", "SHDC")


def play_in_terminal(game: Game, bet: Fraction) -> None:
    """Deal round after round, until the player leaves or the chips run out."""
    say(f"{game.rules}\nType q to leave.")
    try:
        while game.chips >= bet or game.chips >= 1:
            _play_round(game, min(bet, game.chips))
        say("\nYou are out of chips.")
    except (EOFError, KeyboardInterrupt):
        stake = sum(spot.stake for spot in game.in_play.spots) if game.in_play else 0
        say(f"\nYou leave with {chips_in_words(game.chips + stake)}.")


def say(text: str) -> None:
    """Print, with letters for the suits where their symbols cannot be printed."""
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        text = text.translate(SUIT_LETTERS)
    print(text)


def _play_round(game: Game, bet: Fraction) -> None:
    """Deal one round, and show it and ask for a move until it is over."""
    say(f"\nYou have {chips_in_words(game.chips)}, and bet {format_chips(bet)}.")
    shuffles = game.shoe.shuffles
    game.deal(bet)
    if game.shoe.shuffles > shuffles and game.rules.penetration:
        say("The shoe is shuffled.")
    before = None
    while dealt := game.round:
        say(f"{_cards(dealt)}\n{explain(dealt, before, game.actions)}")
        if dealt.is_over:
            return
        before = dealt.hand
        game.play(_ask(game))


def _cards(dealt: Round) -> str:
    """The dealer's cards and the player's, as lines of text."""
    dealer = " ".join("".join(face) if face else "??" for face in dealt.dealer_faces)
    lines = [f"  Dealer  {dealer}" + (f"  ({dealt.dealer_totals[-1]})" if dealt.is_over else "")]
    for number, spot in enumerate(dealt.spots, start=1):
        who = "You" if len(dealt.spots) == 1 else f"Hand {number}"
        result = f"  {spot.result}" if spot.result else ""
        lines.append(f"  {who:7} {spot.hand}  ({total_in_words(spot.hand, spot.total)}){result}")
    return "\n".join(lines)


def _ask(game: Game) -> Action:
    """Ask until a legal move is typed. Quitting raises EOFError, as Ctrl+D does."""
    menu = ", ".join(f"{action} ({KEYS[action]})" for action in game.actions)
    while True:
        word = input(f"{menu}? ").strip().lower()
        if word in ("q", "quit", "exit"):
            raise EOFError
        if word not in WORDS:
            say(f"Please type one of those, or q to leave.{suggestion(word, game.actions)}")
        elif reason := game.why_not(WORDS[word]):
            say(f"You cannot {WORDS[word]}. {reason}")
        else:
            return WORDS[word]
