"""Noticing a value that grows without end. One step can copy or double it, however large it is."""

import dis
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple

from blackjack.cards import Deck
from blackjack.hand import Hand
from blackjack.student.owners import CodeOwner, owner_of, variables

SIZES: dict[type, Callable[[Any], int]] = {
    int: int.bit_length,  # Arithmetic on a bit costs about what copying a byte does.
    **{kind: kind.__sizeof__ for kind in (list, tuple, dict, set, str, bytes, deque, Hand, Deck)},
}
SMALL = 1_000  # In bytes. A value is followed once it is larger.
LOOKS_A_SURVEY = 60
SCANS = {"sum", "min", "max", "sorted", "sort", "count", "index", "remove", "join", "list", "set"}
FEW = 30  # A list or dictionary of so few items is looked into.


class Growth(NamedTuple):
    """A large value that is new, or is larger than when it was last seen."""

    value: object
    size: int
    gain: int
    is_copy: bool


class Sizes:
    """The large values of one call, by name."""

    def __init__(self) -> None:
        self._seen: dict[object, tuple[object, int]] = {}
        self._looks = 0  # Since the last survey.

    def forget(self) -> None:
        """Let go of the values."""
        self._seen.clear()

    def grown(self, frame: FrameType, warily: bool) -> list[Growth]:
        """Which of a frame's variables have grown.

        Globals and attributes take longer to measure. So that is done only now and then, or
        `warily`, until one of them is seen to grow.
        """
        named: Mapping[Any, Any] = variables(frame)
        own = named
        self._looks += 1
        if (warily or self._looks > LOOKS_A_SURVEY) and owner_of(frame) is CodeOwner.STUDENT:
            self._looks, named = 0, _survey(frame, own)
        found = []
        for name, value in named.items():
            if type(value) in SIZES and (size := SIZES[type(value)](value)) > SMALL:
                # What is not the function's own may have been large all along.
                old, was = self._seen.get(name, (value, 0 if name in own else size))
                if size > was or name not in self._seen:
                    self._seen[name] = value, size
                    found.append(Growth(value, size, size - was, old is not value))
                    if name not in own:
                        self._looks += LOOKS_A_SURVEY  # The next look is a survey too.
        return found

    def scanned(self, frame: FrameType) -> int:
        """The size of the large sequences that this line reads through, as `sum(values)` does."""
        names = _scanning_lines(frame.f_code).get(frame.f_lineno, ()) if self._seen else ()
        return sum(
            size
            for key, (value, size) in self._seen.items()
            if (key[1] if isinstance(key, tuple) else key) in names
            and type(value) in (list, tuple, str)
        )


def _survey(frame: FrameType, own: Mapping[str, Any]) -> dict[Any, Any]:
    """A frame's variables, the globals that it names, and what each of those holds."""
    outer = frame.f_globals
    named = {name: outer[name] for name in frame.f_code.co_names if name in outer} | dict(own)
    parts = {(name, key): part for name, value in named.items() for key, part in _parts(value)}
    return dict([*named.items(), *parts.items()])


def _parts(value: Any) -> list[tuple[object, object]]:
    """A short collection's items by index, or an object's attributes by name."""
    if type(value) in (list, dict):
        items = value.values() if type(value) is dict else value
        return list(enumerate(items)) if len(value) <= FEW else []
    if isinstance(value, ModuleType) or not type(value).__dictoffset__:
        return []
    parts = list(vars(value).items())
    return parts if isinstance(value, type) else parts + list(vars(type(value)).items())


@lru_cache(maxsize=256)
def doubling_lines(code: CodeType) -> frozenset[int]:
    """The lines that could double a value, such as `hand += hand` and `cards *= 2`.

    >>> doubling_lines(compile("a += b\\na += a", "", "exec"))
    frozenset({2})
    """
    found = set()
    for line, group in groupby(dis.get_instructions(code), attrgetter("positions.lineno")):
        steps = list(group)
        loads, stores = (Counter(_names(steps, verb)) for verb in ("LOAD", "STORE"))
        signs = {step.argrepr for step in steps}
        in_place = "extend" in loads or ("+=" in signs and not stores)
        changed = loads if in_place else stores
        if any(step.opname == "FOR_ITER" for step in steps) and "+=" not in signs:
            continue  # A comprehension's variable is stored and read, but does not grow.
        reads_needed = 1 if signs & {"*", "*="} else 2
        if line and any(loads[name] >= reads_needed for name in changed):
            found.add(line)
    return frozenset(found)


@lru_cache(maxsize=256)
def _scanning_lines(code: CodeType) -> dict[int, set[str]]:
    """The names on each line that has `in` or one of the SCANS."""
    found = {}
    for line, group in groupby(dis.get_instructions(code), attrgetter("positions.lineno")):
        steps = list(group)
        names = set(_names(steps, "LOAD"))
        if names & SCANS or any(step.opname == "CONTAINS_OP" for step in steps):
            found[line] = names
    return found


def _names(steps: list[dis.Instruction], verb: str) -> Iterator[str]:
    for step in steps:
        if verb in step.opname and "CONST" not in step.opname:
            names = step.argval if isinstance(step.argval, tuple) else [step.argval]
            yield from (name for name in names if isinstance(name, str))
