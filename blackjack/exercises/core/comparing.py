"""Whether a result is the right one and, if not, how to show where they part."""

import re
import reprlib
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from math import isclose
from numbers import Real
from typing import Any

from blackjack.arguments import brief
from blackjack.student.watching.values import plain

ITEMS, LETTERS = 8, 60  # How much of a long result is shown.


def is_number(value: object) -> bool:
    """Whether this is a number. True and False are not."""
    return type(value) is int or (isinstance(value, Real) and not isinstance(value, bool))


def same(result: Any, right: Any) -> bool:
    """Whether a result will do. Floats may differ by rounding, and any sequence may be a list.

    >>> same(0.1 + 0.2, 0.3), same((1, 2), [1, 2]), same(True, 1)
    (True, True, False)
    """
    if type(result) is type(right) is int:
        return bool(result == right)
    if is_number(right):
        return is_number(result) and isclose(result, right, abs_tol=1e-9)
    if isinstance(right, list):
        if not isinstance(result, Iterable) or isinstance(result, (str, Set, Mapping)):
            return False
        result = list(islice(result, len(right) + 1))
    if isinstance(right, (list, tuple)) and isinstance(result, type(right)):
        return result == right or (len(result) == len(right) and all(map(same, result, right)))
    if isinstance(right, dict) and isinstance(result, dict) and result != right:
        return result.keys() == right.keys() and all(same(result[k], right[k]) for k in right)
    return bool(result == right)


def shown(value: Any, start: int = 0) -> str:
    """A value in brief. A long list or text is shown from about `start`.

    >>> shown(list(range(52)), start=30)
    '[..., 29, 30, 31, 32, 33, 34, 35, 36, ...]'
    """
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, str):
        first = max(0, start - 15) if len(value) > LETTERS else 0
        after = "..." if value[first + LETTERS :] else ""
        return f"{'...' if first else ''}{value[first : first + LETTERS]!r}{after}"
    if isinstance(value, list) or (isinstance(value, tuple) and len(value) > ITEMS):
        first = max(0, start - 1) if len(value) > ITEMS else 0
        items = [_without_address(item, brief(item)) for item in value[first : first + ITEMS]]
        text = ", ".join(["..."] * bool(first) + items + ["..."] * (len(value) > first + ITEMS))
        return f"[{text}]" if isinstance(value, list) else f"({text})"
    if isinstance(value, int):
        return brief(value)
    wider = reprlib.Repr()
    wider.maxother = LETTERS
    text = wider.repr(value)
    if type(value).__name__ == "Picture":
        return f"a picture of {text}" if text else "a picture"
    return _without_address(value, text) or f"a {type(value).__name__}"


def _without_address(value: object, text: str) -> str:
    """An object with no `__repr__`, or a broken one, is shown by its attributes."""
    return plain(value) if re.search(r"<.*[0-9a-f]{5}>|\.\.\.\w+>", text, re.IGNORECASE) else text


def contrast(result: Any, right: Any) -> str:
    """Such as "returned 22, but the right answer is 12.", with the first difference if it is long.

    >>> contrast({"A": 1, "K": 10}, {"A": 11, "K": 10})
    "returned {'A': 1, 'K': 10}, but the right answer is ... For 'A', yours has 1, not 11."
    """
    place, where = 0, ""
    if isinstance(result, str) and isinstance(right, str):
        place = _first_difference(result, right)
        if max(len(result), len(right)) > LETTERS:
            where = f" They first differ at index {place}."
    elif isinstance(result, (list, tuple)) and isinstance(right, (list, tuple)):
        place = _first_difference(result, right)
        if max(len(result), len(right)) > ITEMS or shown(result) == shown(right):
            where = _at_index(result, right, place)
    elif isinstance(result, dict) and isinstance(right, dict):
        where = _unshared(result, right) or _at_key(result, right)
    elif isinstance(result, Set) and isinstance(right, Set):
        where = _unshared(result, right)
    theirs, ours = (shown(result, place), shown(right, place)) if where else _apart(result, right)
    return f"returned {theirs}, but the right answer is {ours}.{where}"


def _first_difference(result: Sequence[Any], right: Sequence[Any]) -> int:
    shared = min(len(result), len(right))
    return next((n for n in range(shared) if not same(result[n], right[n])), shared)


def _at_index(result: Sequence[Any], right: Sequence[Any], place: int) -> str:
    sizes = f" Yours has length {len(result)}, not {len(right)}." * (len(result) != len(right))
    if place == min(len(result), len(right)):
        return sizes
    theirs, ours = _apart(result[place], right[place])
    return f" They first differ at index {place}, where yours has {theirs}, not {ours}.{sizes}"


def _at_key(result: dict[Any, Any], right: dict[Any, Any]) -> str:
    key = next(key for key in right if not same(result[key], right[key]))
    theirs, ours = _apart(result[key], right[key])
    return f" For {shown(key)}, yours has {theirs}, not {ours}."


def _unshared(result: Any, right: Any) -> str:
    if missing := [shown(item) for item in right if item not in result]:
        return f" Yours lacks {min(missing)}."
    extra = [shown(item) for item in result if item not in right]
    return f" Yours should not have {min(extra)}." if extra else ""


def _apart(result: Any, right: Any) -> tuple[str, str]:
    """Two unequal values, shown so that they do not look alike."""
    both_long = all(isinstance(value, (str, list, tuple)) for value in (result, right))
    place = _first_difference(result, right) if both_long else 0
    theirs, ours = shown(result, place), shown(right, place)
    if theirs != ours:
        return theirs, ours
    if is_number(result) and is_number(right):
        return str(result), str(right)
    if type(result) is type(right) or type(result).__name__ == type(right).__name__:
        return theirs, f"another that also prints as {ours}"
    return f"the {type(result).__name__} {theirs}", f"the {type(right).__name__} {ours}"
