"""Seeing what a line has changed in place, without keeping hold of the value."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from blackjack.student.watching.values import ITEMS, SIMPLE, attributes, written

MOST_COMPARED = 1_000  # Items of one list. Past those, only a change of length is seen.


class Snapshot(NamedTuple):
    """How a value stood: how it read, and its letters or the ids of its items."""

    text: str
    contents: Sequence[object]

    def first_difference(self, other: "Snapshot") -> int:
        """The first index at which the contents differ, or else the length of the shorter."""
        pairs = list(zip(self.contents, other.contents, strict=False))
        return next((n for n, (old, new) in enumerate(pairs) if old != new), len(pairs))


def look_at(value: object) -> Snapshot:
    """How a value stands now, to be compared later."""
    if type(value) is str:
        return Snapshot(written(value), value)
    if isinstance(value, dict):
        return Snapshot(written(value), list(map(id, islice(dict.values(value), MOST_COMPARED))))
    if isinstance(value, (list, tuple)):
        kind: Any = list if isinstance(value, list) else tuple
        return Snapshot(written(value), list(map(id, islice(kind.__iter__(value), MOST_COMPARED))))
    return Snapshot(written(value), [])


def parts_of(label: str, value: Any, depth: int = 0) -> Iterator[tuple[str, object]]:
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
        yield from parts_of(name, part, depth + 1)
