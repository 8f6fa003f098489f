"""Checks on what people pass in. Each error names the cause and what would be right."""

import reprlib
from collections.abc import Collection, Sequence
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction
from numbers import Integral, Real
from typing import Any


def brief(value: object) -> str:
    """Any value as text that is short enough for a message.

    >>> brief(list(range(1000)))
    '[0, 1, 2, 3, 4, 5, ...]'
    """
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an int with thousands of digits.
        return "a huge number"


def listed(words: Sequence[str], joiner: str) -> str:
    """Some words as a sentence lists them.

    >>> listed(["hit", "stand", "double"], "or")
    'hit, stand or double'
    """
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if words[1:] else "".join(words)


def name_of(function: object) -> str:
    """What a message calls a student's function.

    >>> name_of(len)
    'len'
    """
    return str(getattr(function, "__name__", type(function).__name__))[:60]


def suggestion(word: str, options: Collection[str]) -> str:
    """A sentence that offers the nearest option, or nothing if none is near.

    >>> suggestion("hitt", ["hit", "stand"])
    " Did you mean 'hit'?"
    """
    nearest = get_close_matches(word[:60].lower(), options, n=1, cutoff=0.5)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""


def one_of(name: str, value: object, options: Collection[str]) -> str:
    """The option that `value` spells, in any case.

    >>> one_of("ties", " Push", ["dealer", "player", "push"])
    'push'
    """
    if isinstance(value, str) and value.strip().lower() in options:
        return value.strip().lower()
    problem = f"{name} must be one of {', '.join(options)}, not {brief(value)}."
    if isinstance(value, str):
        raise ValueError(problem + suggestion(value, options))
    raise TypeError(problem)


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """`value` as an int from `low` to `high`.

    >>> whole_number("decks", 9, 1, 8)
    Traceback (most recent call last):
    ValueError: decks must be a whole number from 1 to 8, not 9.
    """
    problem = f"{name} must be a whole number from {low:,} to {high:,}, not {brief(value)}."
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(problem)
    if value < low or not value <= high or value % 1 != 0:
        raise ValueError(problem)
    return round(float(value))


def exact_number(name: str, value: Any, low: float, high: float) -> Fraction:
    """`value` as a Fraction from `low` to `high`. A float means what was typed: 1.2, or 4 / 3.

    >>> exact_number("blackjack_pays", 1.2, 1, 10)
    Fraction(6, 5)
    """
    if isinstance(value, Decimal) and not value.is_snan():
        value = float(value)
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    # NaN fails every comparison. float() is for 1/100, which is a hair below the float 0.01.
    if is_number and 0 <= value <= high and float(value) >= low:
        if isinstance(value, (int, Fraction)):
            return Fraction(value)
        return Fraction(str(value)).limit_denominator(10**9)
    problem = f"{name} must be a number from {low:,} to {high:,}, not {brief(value)}."
    raise ValueError(problem) if is_number else TypeError(problem)


def instance(name: str, value: object, kind: type, example: str) -> None:
    """Refuse a value that is not of the right type.

    >>> instance("surrender", "yes", bool, "True or False")
    Traceback (most recent call last):
    TypeError: surrender must be True or False, not 'yes'.
    """
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be {example}, not {brief(value)}.")


def function(name: str, value: object) -> None:
    """Refuse a value that cannot be called.

    >>> function("scorer", 21)
    Traceback (most recent call last):
    TypeError: scorer must be a function, not 21. Pass its name, with no brackets after it.
    """
    if not callable(value):
        raise TypeError(
            f"{name} must be a function, not {brief(value)}. "
            "Pass its name, with no brackets after it."
        )


def seed_number(seed: object) -> int | None:
    """A seed as an int, or None for a surprise.

    >>> seed_number(7)
    7
    """
    if seed is None:
        return None
    if isinstance(seed, Integral):
        return int(seed)
    raise TypeError(f"seed must be a whole number or None, not {brief(seed)}.")
