"""The likely cause of an exception that beginners often meet, in a line."""

import re

from blackjack.actions import Action
from blackjack.student.owners import headline, where

VALUE = "`int(card)` gives a card's value."

# A pattern for the exception's last line, and what to say. `\1` is what the brackets matched.
CAUSES = {
    r"'list' object has no attribute '(total|is_)": (
        "It is given a plain list. `Hand(cards)` has `.total` and `.is_soft`."
    ),
    r"'Hand' object has no attribute '(append|extend)'": (
        "A Hand never changes. `hand = hand + [card]` makes a new one, with one more card."
    ),
    r"'(Hand|tuple)' object (has no attribute '(append|extend|pop|sort|remove)'|does not supp)": (
        r"A \1 never changes. `list(cards)` makes a list that can."
    ),
    r"'Card' object (has no attribute 'value'|is not subscriptable|is not iterable)|able Card": (
        f"That is one Card, which has a `.rank` and a `.suit`. {VALUE}"
    ),
    r"TypeError.*('(int|float|Card)' and 'Card'|'Card' and '(int|float)')": (
        f"A Card is not a number. {VALUE}"
    ),
    r"TypeError.*'(int|float)' and 'Hand'|instances of 'Hand' and '(int|float)'": (
        "A Hand is not a number. Its `.total` is."
    ),
    r"'Hand' object has no attribute": (
        "A Hand has `.total`, `.is_soft`, `.is_bust`, `.is_blackjack` and `.is_pair`."
    ),
    r"invalid literal for int\(\) with base 10: '([JQKA])'": (
        r"`int` can read a rank like `'7'`, but not `'\1'`. Deal with J, Q, K and A first."
    ),
    r"KeyError: \w+[♠♥♦♣]$": "That key is a whole Card. Did you mean its `.rank`?",
    r"(TypeError|AttributeError).*NoneType": (
        "One of the values there is `None`, which a function gives when it has no `return`, "
        "and so do methods such as `append` and `sort`."
    ),
    r"TypeError.*( and |not )['<](bound method|built-?in.|method|function)": (
        "That is a function that has not been called. Put brackets after its name."
    ),
    r"TypeError.*('(int|float)' and 'str'|'str' and '(int|float)'|str \(not \"(int|float)\"\))": (
        "Text and a number do not mix, and a rank is text: `'7'` is text, and `int('7')` a number."
    ),
}


def likely_cause(error: BaseException, in_a_cell: bool) -> tuple[str, str]:
    """The likely cause of an exception, and any advice on cells. Either may be empty.

    >>> likely_cause(NameError(name="K"), in_a_cell=True)
    ('Text needs quotes, like `"K"`.', '')
    """
    if type(error) is not NameError or not error.name:
        return _cause(error), ""
    name = error.name
    if name in ("J", "Q", "K", "A", *Action):
        return f'Text needs quotes, like `"{name}"`.', ""
    if in_a_cell:
        return "Check the spelling.", f"If another cell defines `{name}`, run that cell first."
    return f"Check the spelling, and that this file defines or imports `{name}`.", ""


def _cause(error: BaseException) -> str:
    """The usual slip behind this exception, as a sentence, or "" if none is known."""
    line, place = headline(error), where(error)
    if "object is not callable" in line:
        return _not_callable(error, place)
    if not place and re.search(r"takes .*positional argument|missing \d+ required", line):
        return "Give your `def` the same parameters as the exercise does."
    for pattern, cause in CAUSES.items():
        if found := re.search(pattern, line):
            return found.expand(cause)
    return ""


def _not_callable(error: BaseException, source: str) -> str:
    """The cause of brackets after something that is no function, on a line with this source."""
    if found := re.search(r"(\.(total|is_\w+|rank|suit|chips))\(", source):
        return f"`{found[1]}` is a value, not a method, so it takes no brackets."
    if re.search("'(dict|list|tuple)' object", str(error)):
        return "To look in a list or a dictionary, use square brackets, as in `values[rank]`."
    return "A variable or an attribute hides any function that has the same name."
