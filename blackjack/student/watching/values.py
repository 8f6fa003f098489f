"""Any value in brief, for a verdict and its steps. A student's object shows its attributes."""

import re
from collections import deque
from collections.abc import Iterator, MappingView
from fractions import Fraction
from inspect import isroutine
from itertools import islice
from types import ModuleType, SimpleNamespace
from typing import Any

from blackjack.arguments import brief, name_of
from blackjack.art import Picture
from blackjack.game import Game
from blackjack.hand import Hand
from blackjack.ranks import RANKS, SUITS
from blackjack.round import Round
from blackjack.student.owners import is_own_module

CARD = "\x01"  # It goes on each side of a card. No text can hold it, as repr escapes it.
GAP = "…"
ITEMS, LETTERS, DEEPEST = 8, 60, 3
LONGEST_DICTIONARY = len(RANKS)  # So that the value of every rank is shown.
LONGEST_READ = 100_000
IMAGE = re.compile(r'<img (alt="[^"]*")[^<>]*>')  # The rest of one is thousands of letters.
BUILT_IN_KINDS = (list, tuple, set, frozenset, deque, dict)
COLLECTIONS = (*BUILT_IN_KINDS, MappingView)
SIMPLE = {int, float, bool, str, type(None)}
FACTS = {Game: ("chips", "round"), Round: ("hands", "dealer", "is_over")}
WIDGET_FACTS = ("description", "value", "disabled")


def written(value: Any, focus: int = 0, depth: int = 0) -> str:
    """A value in brief, with CARD round its cards. Of a long one, the part near `focus` is kept."""
    if isinstance(value, str):
        return _text(value, focus)
    if isinstance(value, (float, Fraction)):
        return _number(value)
    if type(value) in SIMPLE:
        return brief(value)
    if card := _card(value):
        return f"{CARD}{card}{CARD}"
    if (facts := attributes(value)) is not None:
        return _object(value, facts, depth)
    if isinstance(value, COLLECTIONS):
        return _collection(value, focus, depth)
    return _other(value)


def plain(value: object, focus: int = 0) -> str:
    """A value as `written` gives it, with nothing round its cards.

    >>> plain([Hand.parse("A K"), SimpleNamespace(place=0), len])
    '[Hand(A♠ K♥), SimpleNamespace(place=0), the function len]'
    """
    return written(value, focus).replace(CARD, "")


def attributes(value: Any) -> dict[str, Any] | None:
    """What is worth showing of an object that is known by its attributes, or else None."""
    kind: Any = type(value)
    if kind in FACTS:
        return {name: getattr(value, name) for name in FACTS[kind]}
    if isinstance(value, tuple) and hasattr(kind, "_fields"):
        return dict(zip(kind._fields, value, strict=True))
    if isinstance(value, (*COLLECTIONS, BaseException)):
        return None
    if is_widget(value):
        return {name: getattr(value, name) for name in WIDGET_FACTS if value.has_trait(name)}
    if isinstance(value, SimpleNamespace):
        return vars(value)
    if is_own_module(kind.__module__):
        slots = [name for name in getattr(kind, "__slots__", ()) if hasattr(value, name)]
        own = {name: getattr(value, name) for name in slots} | getattr(value, "__dict__", {})
        return own | {name: part for name, part in _shared(kind).items() if name not in own}
    return None


def _shared(kind: type) -> dict[str, Any]:
    """The lists and the like that a class keeps itself, so that all its objects share them."""
    return {n: p for n, p in vars(kind).items() if isinstance(p, (list, dict, set)) and n[0] != "_"}


def is_widget(value: object) -> bool:
    """Whether this is one of ipywidgets' widgets."""
    return hasattr(type(value), "trait_values") and hasattr(type(value), "send_state")


def _text(text: str, focus: int) -> str:
    """Text in quotes. Of a long one, only the part near the index `focus` is given."""
    if len(text) <= LETTERS:
        return repr(text)
    focus = len(IMAGE.sub(rf"<img \1{GAP}>", text[: min(focus, LONGEST_READ - LETTERS)]))
    text = IMAGE.sub(rf"<img \1{GAP}>", text[:LONGEST_READ])
    first = max(0, focus - 15) if len(text) > LETTERS else 0
    before = GAP if first else ""
    after = GAP if len(text) > first + LETTERS else ""
    return f"{before}{text[first : first + LETTERS]!r}{after}"


def _number(number: float | Fraction) -> str:
    """A number with up to six decimals, followed by GAP if it has more. It is never rounded."""
    if isinstance(number, Fraction) and number.denominator == 1:
        return brief(number.numerator)
    return re.sub(r"(\.\d{6})\d+", rf"\1{GAP}", repr(float(number)))


def _object(value: object, facts: dict[str, Any], depth: int) -> str:
    """An object as its class's name and its first few attributes."""
    name, parts = type(value).__name__, []
    if depth >= DEEPEST - 1:
        return f"{name}({GAP})"
    for label, fact in islice(facts.items(), ITEMS):
        parts.append(f"{label}={written(fact, 0, depth + 1)}")
        if label in _shared(type(value)) and label not in getattr(value, "__dict__", ()):
            parts[-1] += f" shared by every {name}"
    return f"{name}({', '.join(parts)})"


def _card(value: object) -> str:
    names = getattr(value, "__dict__", {})
    rank, suit = names.get("rank"), names.get("suit")
    is_card = type(rank) is str and type(suit) is str and rank in RANKS and suit in SUITS
    return f"{rank}{suit}" if is_card and not isinstance(value, (type, ModuleType)) else ""


def _collection(value: Any, focus: int, depth: int) -> str:
    """A list, a dictionary or the like. Of a long one, only the items near `focus` are given."""
    # Its items are read by the built-in kind's own methods, since a subclass's are the student's.
    kind: Any = next((kind for kind in BUILT_IN_KINDS if isinstance(value, kind)), type(value))
    size = kind.__len__(value)
    longest_whole = LONGEST_DICTIONARY if kind is dict and depth == 0 else ITEMS
    count = size if size <= longest_whole else ITEMS - 2  # How many items are shown.
    if depth >= DEEPEST and not isinstance(value, Hand):
        count = 0
    first = max(0, min(focus - 2, size - count))
    every_item = dict.items(value) if kind is dict else kind.__iter__(value)
    items = islice(every_item, first, first + count)
    met: set[int] = set()

    def part(item: object) -> str:
        text = written(item, 0, depth + 1)
        if type(item) in (list, dict, set) and id(item) in met:
            text += f" (the same {type(item).__name__}, not a copy)"
        met.add(id(item))
        return text

    parts = [": ".join(map(part, item)) if kind is dict else part(item) for item in items]
    if first:
        parts.insert(0, GAP)
    if first + count < size:
        parts.append(GAP)
    inside = " ".join(parts) if isinstance(value, Hand) else ", ".join(parts)
    length = f" ({size:,} items)" if size > count else ""
    if kind is set and not size:
        return "set()"
    if isinstance(value, Hand) or kind not in (list, tuple, dict, set):
        return f"{type(value).__name__}({inside}){length}"
    if kind is tuple and size == 1 and count == 1:
        return f"({inside},)"
    opening, closing = {list: ("[", "]"), tuple: ("(", ")")}.get(kind, ("{", "}"))
    return f"{opening}{inside}{closing}{length}"


def _other(value: Any) -> str:
    """Words for a value that is not text, a number, a card, a collection or a known object."""
    if isinstance(value, (type, ModuleType)):
        return f"the {'class' if isinstance(value, type) else 'module'} {value.__name__}"
    if isroutine(value):
        return f"the function {name_of(value)}"
    if isinstance(value, Picture):
        return "a picture"
    if value is ...:
        return "..."
    try:
        text = "" if isinstance(value, Iterator) else repr(value)
    except Exception:
        text = ""
    if not text or " at 0x" in text or not text.isprintable():
        name = type(value).__name__
        return f"{'an' if name[0] in 'aeiouAEIOU' else 'a'} {name} object"
    return shortened(text, LETTERS)


def shortened(text: str, most: int) -> str:
    """The first `most` letters of some text, followed by GAP if there were more."""
    return text[:most] + GAP if len(text) > most else text
