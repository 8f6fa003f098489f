"""Whether a result is the right one and, if not, how to show where they part."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from math import isclose
from numbers import Real
from typing import Any

from blackjack.exercises.core.lines import code
from blackjack.student.watching.values import ITEMS, plain


def is_number(value: object) -> bool:
    """Whether this is a number. True and False are not."""
    return type(value) is int or (isinstance(value, Real) and not isinstance(value, bool))


def same(result: Any, right: Any) -> bool:
    """Whether a result will do. Floats may differ by rounding, and any sequence may be a list.

    >>> same(0.1 + 0.2, 0.3), same((1, 2), [1, 2]), same(True, 1)
    (True, True, False)
    """
    if type(result) is int and type(right) is int:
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


def shown(value: object) -> str:
    """A value in brief, as code."""
    return code(plain(value))


def contrast(result: Any, right: Any) -> tuple[str, str, str]:
    """Two unequal results as code, and a sentence on their first difference if they are long.

    >>> contrast({"A": 1, "K": 10}, {"A": 11, "K": 10})[2]
    "For `'A'`, yours has `1`, not `11`."
    """
    return *_apart(result, right), _difference(result, right)


def _difference(result: Any, right: Any) -> str:
    """Where two collections differ, in words. It is "" if that is plain from seeing both."""
    if isinstance(result, (list, tuple)) and isinstance(right, (list, tuple)):
        if max(len(result), len(right)) > ITEMS or plain(result) == plain(right):
            return _at_index(result, right)
    elif isinstance(result, (dict, Set)) and isinstance(right, (dict, Set)):
        if missing := [shown(item) for item in right if item not in result]:
            return f"Yours lacks {min(missing)}."
        if extra := [shown(item) for item in result if item not in right]:
            return f"Yours should not have {min(extra)}."
        if isinstance(result, dict) and isinstance(right, dict):
            key = next(key for key in right if not same(result[key], right[key]))
            theirs, ours = _apart(result[key], right[key])
            return f"For {shown(key)}, yours has {theirs}, not {ours}."
    return ""


def _first_difference(result: Sequence[Any], right: Sequence[Any]) -> int:
    shared = min(len(result), len(right))
    return next((n for n in range(shared) if not same(result[n], right[n])), shared)


def _at_index(result: Sequence[Any], right: Sequence[Any]) -> str:
    """The first index at which two sequences differ, and their lengths if those do."""
    place, sentences = _first_difference(result, right), []
    if place < min(len(result), len(right)):
        theirs, ours = _apart(result[place], right[place])
        sentences.append(
            f"They first differ at index {place}, where yours has {theirs}, not {ours}."
        )
    if len(result) != len(right):
        sentences.append(f"Yours has length {len(result)}, not {len(right)}.")
    return " ".join(sentences)


def _apart(result: Any, right: Any) -> tuple[str, str]:
    """Two unequal values as code, shown so that they do not look alike."""
    both_long = all(isinstance(value, (str, list, tuple)) for value in (result, right))
    place = _first_difference(result, right) if both_long else 0
    theirs, ours = code(plain(result, place)), code(plain(right, place))
    if theirs != ours:
        return theirs, ours
    if is_number(result) and is_number(right):
        return code(result), code(right)
    if type(result).__name__ == type(right).__name__:
        return theirs, f"another that also looks like {ours}"
    return f"the {type(result).__name__} {theirs}", f"the {type(right).__name__} {ours}"
