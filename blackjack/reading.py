"""Reading cards from text, however they were typed or pasted."""

import re
import unicodedata
from collections import Counter

from blackjack.arguments import brief, instance
from blackjack.art import RANK_NAMES, SUIT_NAMES

MAX_TEXT = 20_000  # Room for eight decks, each card written out in full.
EXAMPLE = "Write cards like 'A 10 K', 'Q♥ 7c' or 'Queen of Hearts, ten of clubs'."

RANK_WORDS = {word.lower(): rank for rank, name in RANK_NAMES.items() for word in (rank, name)} | {
    "t": "10"
}
SYMBOLS = {"♠": "♠♤", "♥": "♥♡❤", "♦": "♦♢◆◇", "♣": "♣♧"}
SUIT_WORDS = {
    word.lower(): suit
    for suit, name in SUIT_NAMES.items()
    for word in (name, name[:-1], name[0], *SYMBOLS[suit])
}

# Emoji selectors, zero-width spaces, and the brackets and quotes of a pasted list are only gaps.
GAPS = r"""\s,;()\[\]'"‘’“”\ufe0e\ufe0f\u200b-\u200d\u2060\ufeff"""
ANY_SYMBOL = "".join(SYMBOLS.values())
WORD = re.compile(f"[{ANY_SYMBOL}]|[^{GAPS}{ANY_SYMBOL}]+")
RANK_AND_SUIT = re.compile("(10|[2-9tjqka])([shdc]|spades?|hearts?|diamonds?|clubs?)")


def read_cards(text: str) -> list[tuple[str, str]]:
    """The (rank, suit) of each card in the text. A card with no suit is given one.

    >>> read_cards("qh, ten of clubs; A ♦")
    [('Q', '♥'), ('10', '♣'), ('A', '♦')]
    """
    instance("cards", text, str, "text such as 'A 10 K'")
    if len(text) > MAX_TEXT:
        raise ValueError(f"Cards may take up to {MAX_TEXT:,} characters, not {len(text):,}.")
    words = WORD.findall(unicodedata.normalize("NFKC", text))
    words.reverse()  # So that pop() takes the next one.
    cards = []
    while words:
        cards.append(_take_card(words))
    return _with_suits(cards)


def _take_card(words: list[str]) -> tuple[str, str | None]:
    word = words.pop()
    if joined := RANK_AND_SUIT.fullmatch(word.lower()):
        return RANK_WORDS[joined[1]], SUIT_WORDS[joined[2]]
    if word.lower() not in RANK_WORDS:
        raise ValueError(f"Cannot read {brief(word)} as a card. {EXAMPLE}")
    rank = RANK_WORDS[word.lower()]
    if words and words[-1].lower() == "of":
        piece = f"{word} {words.pop()}"
        if not words:
            raise ValueError(f"Cannot read {brief(piece)}: the suit is missing. {EXAMPLE}")
        if words[-1].lower() not in SUIT_WORDS:
            raise ValueError(f"Cannot read {brief(words[-1])} as a suit. {EXAMPLE}")
    if words and words[-1].lower() in SUIT_WORDS:
        return rank, SUIT_WORDS[words.pop().lower()]
    return rank, None


def _with_suits(cards: list[tuple[str, str | None]]) -> list[tuple[str, str]]:
    """Hand out suits in turn, and repeat no card until its other suits are used up."""
    suits = list(SUIT_NAMES)
    used = Counter(cards)
    filled = []
    for place, (rank, suit) in enumerate(cards):
        if suit is None:
            in_turn = suits[place % 4 :] + suits[: place % 4]
            counts = [used[rank, option] for option in in_turn]
            suit = in_turn[counts.index(min(counts))]
            used[rank, suit] += 1
        filled.append((rank, suit))
    return filled
