"""Amounts of chips. They are Fractions, so that no rounding ever gains or loses one."""

from fractions import Fraction

from blackjack.arguments import exact_number

MIN_BET = 0.01
MAX_CHIPS = 10**12


def exact_bet(bet: float | Fraction) -> Fraction:
    """A bet as a Fraction, unless it is too small, too big or not a number.

    >>> exact_bet(10), exact_bet(2.5)
    (Fraction(10, 1), Fraction(5, 2))
    """
    return exact_number("bet", bet, MIN_BET, MAX_CHIPS)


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
