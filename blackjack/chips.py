"""Amounts of chips. They are Fractions, so that no rounding ever gains or loses one."""

from fractions import Fraction

MIN_BET = 0.01
MAX_CHIPS = 10**12


def format_chips(amount: Fraction | int) -> str:
    """An amount as people write it, and as a fraction when no short decimal is exact.

    >>> format_chips(Fraction(15, 2)), format_chips(1200), format_chips(Fraction(10, 3))
    ('7.5', '1,200', '10/3')
    """
    millionths = abs(Fraction(amount)) * 10**6
    if millionths.denominator != 1:
        return str(amount)
    whole, part = divmod(int(millionths), 10**6)
    return ("-" if amount < 0 else "") + f"{whole:,}.{part:06}".rstrip("0").rstrip(".")


def chips_in_words(amount: Fraction | int) -> str:
    """An amount with its noun.

    >>> chips_in_words(1), chips_in_words(Fraction(5, 2))
    ('1 chip', '2.5 chips')
    """
    return f"{format_chips(amount)} {'chip' if amount == 1 else 'chips'}"
