"""Reading cards from text, however they were typed or pasted."""

import re
import unicodedata
from collections import Counter

from blackjack.arguments import brief, instance
from blackjack.ranks import RANK_NAMES, SUIT_NAMES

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

# Zero-width spaces, and the brackets and quotes of a pasted list, are only gaps.
GAPS = r"""\s,;()\[\]'"‘’“”\u200b-\u200d\u2060\ufeff"""
ANY_SYMBOL = "".join(SYMBOLS.values())
WORD = re.compile(f"[{ANY_SYMBOL}]|[^{GAPS}{ANY_SYMBOL}]+")
SHORT_RANK = "10|[2-9tjqka]"
SHORT_CARD = re.compile(f"({SHORT_RANK})(spades?|hearts?|diamonds?|clubs?|[shdc])?", re.I | re.A)

EMOJI_SELECTOR = re.compile("[\ufe0e\ufe0f]")
CARD_SYMBOL = re.compile("[\U0001f0a1-\U0001f0de]")
JOINER = re.compile(r"(?<=.)(?:[-–/+&]|\band\b)", re.I | re.S)  # A-6, K/Q, A and K.
SUIT_FIRST = re.compile(f"(?<![^{GAPS}])([{ANY_SYMBOL}])({SHORT_RANK})(?![^{GAPS}])", re.I)


def read_cards(text: str) -> list[tuple[str, str]]:
    """The (rank, suit) of each card in the text. A card with no suit is given one.

    >>> read_cards("qh, ten of clubs; A ♦")
    [('Q', '♥'), ('10', '♣'), ('A', '♦')]
    >>> read_cards("A6 and ♣5")
    [('A', '♠'), ('6', '♥'), ('5', '♣')]
    """
    instance("cards", text, str, "text such as 'A 10 K'")
    if len(text) > MAX_TEXT:
        raise ValueError(f"Cards may take up to {MAX_TEXT:,} characters, not {len(text):,}.")
    words = _words(text)
    words.reverse()  # So that pop() takes the next one.
    cards = []
    while words:
        cards.append(_take_card(words))
    return _with_suits(cards)


def _words(text: str) -> list[str]:
    """The text in pieces that are each a rank, a suit or "of", or else cannot be read."""
    text = EMOJI_SELECTOR.sub("", unicodedata.normalize("NFKC", text))
    text = CARD_SYMBOL.sub(_spelt_out, text)
    text = SUIT_FIRST.sub(r"\2\1", JOINER.sub(" ", text))
    return [piece for word in WORD.findall(text) for piece in _unjoined(word)]


def _spelt_out(symbol: re.Match[str]) -> str:
    """A symbol in words, from its name in Unicode, such as PLAYING CARD ACE OF SPADES."""
    name = unicodedata.name(symbol[0], symbol[0])
    return f" {name.removeprefix('PLAYING CARD ').lower()} "


def _unjoined(word: str) -> list[str]:
    """Take apart a word like A6, Qh or AsKd. Any other is left whole."""
    cards = SHORT_CARD.findall(word)
    some_lack_suits = len({not suit for _, suit in cards}) > 1  # "Jack" is not J, Ac and K.
    if SHORT_CARD.sub("", word) or some_lack_suits:
        return [word]
    if re.search(r"\d\d", word.replace("10", "0")):  # 22 might be a total, or two twos.
        apart = " ".join(rank + suit for rank, suit in cards)
        raise ValueError(f"Cannot read {brief(word)}. For cards, write {brief(apart)}. {EXAMPLE}")
    return [piece for card in cards for piece in card if piece]


def _take_card(words: list[str]) -> tuple[str, str | None]:
    """Take one card's rank and any suit off the end of `words`, which are in reverse order."""
    word = words.pop()
    if word in ANY_SYMBOL and words and words[-1].lower() in RANK_WORDS:
        return RANK_WORDS[words.pop().lower()], SUIT_WORDS[word]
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
