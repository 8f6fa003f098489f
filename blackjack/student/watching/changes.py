"""Seeing what a line has changed in place."""

from collections.abc import Iterator
from itertools import islice
from operator import is_not, ne
from typing import Any

from blackjack.student.watching.values import ITEMS, SIMPLE, attributes, written

MOST_COMPARED = 1_000  # Items of one list. Past those, only a change of length is seen.

Look = dict[str, tuple[str, Any]]  # For each part of a value: how it reads, and what it holds.


def look_at(name: str, value: object) -> Look:
    """How a value stands now, to be compared later."""
    return {label: (written(part), _contents(part)) for label, part in _parts(name, value)}


def changes(name: str, value: object, before: Look) -> Iterator[tuple[str, object, str]]:
    """Each part of a value that is no longer as it was, with the place that differs in view.

    >>> counts = list(range(30))
    >>> before = look_at("counts", counts)
    >>> counts[20] = 0
    >>> [(label, text) for label, _, text in changes("counts", counts, before)]
    [('counts', '[…, 18, 19, 0, 21, 22, 23, …] (30 items)')]
    """
    for label, part in _parts(name, value):
        text, old = before.get(label, ("", []))
        new = _contents(part)
        place = first_difference(old, new)
        if written(part) != text or place < max(len(old), len(new)):
            yield label, part, written(part, place)


def first_difference(old: object, new: object) -> int:
    """Where two lists or texts part. It is 0 for other values."""
    first, second = _contents(old), _contents(new)
    differs = map(ne if type(old) is type(new) is str else is_not, first, second)
    return next((n for n, moved in enumerate(differs) if moved), min(len(first), len(second)))


def _parts(label: str, value: Any, depth: int = 0) -> Iterator[tuple[str, object]]:
    """A value, split into the objects' attributes that it is made of: `self.place`, and so on."""
    inner: dict[str, object] = {}
    if type(value) not in SIMPLE and depth < 2:
        if (facts := attributes(value)) is not None:
            inner = {f"{label}.{name}": fact for name, fact in facts.items()}
        elif type(value) is dict and len(value) <= ITEMS and any(map(attributes, value.values())):
            inner = {f"{label}[{written(key)}]": item for key, item in value.items()}
    if not inner:
        yield label, value
    for name, part in inner.items():
        yield from _parts(name, part, depth + 1)


def _contents(value: object) -> Any:
    if isinstance(value, list):
        return list.__getitem__(value, slice(MOST_COMPARED))
    if isinstance(value, tuple):
        return list(tuple.__getitem__(value, slice(MOST_COMPARED)))
    if isinstance(value, dict):
        return list(islice(dict.values(value), MOST_COMPARED))
    return value if type(value) is str else []
