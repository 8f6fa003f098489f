"""Any value in a few words, found without running the student's code."""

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
from blackjack.student.owners import is_own_class

CARD = "\x01"  # It goes on each side of a card. No text can hold it, as repr escapes it.
GAP = "…"
ITEMS, LETTERS, DEEPEST = 8, 60, 3
LONGEST_READ = 100_000
IMAGE = re.compile(r'<img (alt="[^"]*")[^<>]*>')  # The rest of one is thousands of letters.
COLLECTIONS = (list, tuple, set, frozenset, deque, dict, MappingView)
SIMPLE = {int, float, bool, str, type(None)}
FACTS = {Game: ("chips", "round"), Round: ("hands", "dealer", "is_over")}
WIDGET_FACTS = ("description", "value", "disabled")


def written(value: Any, focus: int = 0, depth: int = 0) -> str:
    """A value with its cards marked. Of a long one, the part round the index `focus` is kept."""
    if isinstance(value, str):
        return _text(value, focus)
    if isinstance(value, (float, Fraction)):
        return _number(value)
    if type(value) in SIMPLE:
        return brief(value)
    if card := _card(value):
        return f"{CARD}{card}{CARD}"
    if (facts := attributes(value)) is not None:
        kind = type(value)
        shared = _shared(kind).keys() - getattr(value, "__dict__", ())
        named = (
            f"{name}={written(fact, 0, depth + 1)}"
            + f" shared by every {kind.__name__}" * (name in shared)
            for name, fact in facts.items()
        )
        inside = ", ".join(islice(named, ITEMS)) if depth < DEEPEST - 1 else GAP
        return f"{kind.__name__}({inside})"
    if isinstance(value, COLLECTIONS):
        return _collection(value, focus, depth)
    return _other(value)


def plain(value: object) -> str:
    """A value as `written` gives it, for a message.

    >>> plain([Hand.parse("A K"), SimpleNamespace(place=0), len])
    '[Hand(A♠ K♥), SimpleNamespace(place=0), the function len]'
    """
    return written(value).replace(CARD, "")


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
    if is_own_class(kind):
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
    if len(text) <= LETTERS:
        return repr(text)
    focus = len(IMAGE.sub(r"<img \1>", text[: min(focus, LONGEST_READ - LETTERS)]))
    text = IMAGE.sub(r"<img \1>", text[:LONGEST_READ])
    first = max(0, focus - 15) if len(text) > LETTERS else 0
    return (
        GAP * bool(first) + repr(text[first : first + LETTERS]) + GAP * bool(text[first:][LETTERS:])
    )


def _number(number: float | Fraction) -> str:
    if isinstance(number, Fraction) and number.denominator == 1:
        return brief(number.numerator)
    return repr(float(f"{float(number):.6g}"))


def _card(value: object) -> str:
    names = getattr(value, "__dict__", {})
    rank, suit = names.get("rank"), names.get("suit")
    is_card = type(rank) is type(suit) is str and rank in RANKS and suit in SUITS
    return f"{rank}{suit}" if is_card and not isinstance(value, (type, ModuleType)) else ""


def _collection(value: Any, focus: int, depth: int) -> str:
    kind: Any = next((kind for kind in COLLECTIONS[:-1] if isinstance(value, kind)), type(value))
    size = kind.__len__(value)
    room = size if size <= (len(RANKS) if kind is dict and not depth else ITEMS) else ITEMS - 2
    if depth >= DEEPEST and not isinstance(value, Hand):
        room = 0
    first = max(0, min(focus - 2, size - room))
    items = islice(dict.items(value) if kind is dict else kind.__iter__(value), first, first + room)
    met: list[object] = []

    def part(item: object) -> str:
        text = written(item, 0, depth + 1)
        if type(item) in (list, dict, set):
            text += f" (the same {type(item).__name__}, not a copy)" * any(item is m for m in met)
            met.append(item)
        return text

    parts = [": ".join(map(part, item)) if kind is dict else part(item) for item in items]
    between = " " if all(text[0] == text[-1] == CARD for text in parts) else ", "
    inside = between.join([GAP] * bool(first) + parts + [GAP] * (first + room < size))
    length = f" ({size:,} items)" if size > room else ""
    if kind in (set, frozenset) and not size:
        return "set()"
    if isinstance(value, Hand) or kind not in (list, tuple, dict, set):
        return f"{type(value).__name__}({inside}){length}"
    opening, closing = {list: ("[", "]"), tuple: ("(", ")")}.get(kind, ("{", "}"))
    return f"{opening}{inside}{',' * (kind is tuple and size == 1)}{closing}{length}"


def _other(value: Any) -> str:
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
    return text[:LETTERS] + GAP * (len(text) > LETTERS)
