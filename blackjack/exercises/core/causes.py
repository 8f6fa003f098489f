"""The likely cause of an exception that beginners often meet, in a line."""

import builtins
import linecache
import re
from types import FrameType

from blackjack.actions import Action
from blackjack.student.owners import headline, last_own_line, variables

VALUE = "int(card) gives a card's value."
PLAIN_VALUES = ["total", "is_soft", "is_bust", "is_blackjack", "is_pair", "rank", "suit", "chips"]

# A pattern for the exception's last line, and what to say. `\1` is what the brackets matched.
CAUSES = {
    r"'list' object has no attribute '(total|is_)": (
        "It is given a plain list. Hand(cards) has .total and .is_soft."
    ),
    r"'Hand' object has no attribute '(append|extend)'": (
        "A Hand never changes. hand = hand + [card] makes a new one, with one more card."
    ),
    r"'(Hand|tuple)' object (has no attribute '(append|extend|pop|sort|remove)'|does not supp)": (
        r"A \1 never changes. list(cards) makes a list that can."
    ),
    r"'Card' object has no attribute 'value'": f"A Card has a .rank and a .suit. {VALUE}",
    r"'Card' object is not (subscriptable|iterable)|non-iterable Card": (
        "That is one Card. Its parts are card.rank and card.suit."
    ),
    r"TypeError.*('(int|float)' and 'Card'|'Card' and '(int|float)')": (
        f"A Card is not a number. {VALUE}"
    ),
    r"TypeError.*'(int|float)' and 'Hand'|instances of 'Hand' and '(int|float)'": (
        "A Hand is not a number. Its .total is."
    ),
    r"TypeError.*instances of 'Card' and 'Card'": (
        "Cards have no order, and nor do hands. Compare int(card), or a Hand's .total."
    ),
    r"'Hand' object has no attribute": (
        "A Hand has .total, .is_soft, .is_bust, .is_blackjack and .is_pair."
    ),
    r"invalid literal for int\(\) with base 10: '([JQKA])'": (
        r"int can read a rank like '7', but not '\1'. Deal with J, Q, K and A first."
    ),
    r"KeyError: \w+[♠♥♦♣]$": "The key that was looked up is a whole Card. Did you mean its .rank?",
    r"(TypeError|AttributeError).*ellipsis": "One of the values there is still `...`.",
    r"(TypeError|AttributeError).*NoneType": (
        "One of the values there is None, which a function gives when it has no return, "
        "and so do methods such as append and sort."
    ),
    r"TypeError.*(operand|between).*'(method|function|builtin_function_or_method)'": (
        "One side is a function that has not been called. Put brackets after its name."
    ),
    r"A Hand holds Cards.* not <(bound |built-in |function)": (
        "That is a function that has not been called. Put brackets after its name."
    ),
    r"IndexError: pop from empty": "The list had nothing left in it.",
    r"IndexError.*out of range": (
        "That index is past the end. Indexes start at 0, so the last is one less than the length."
    ),
    r"UnboundLocalError.*variable '(\w+)'": (
        r"\1 is read before this function has given it a value."
    ),
    r"ZeroDivisionError": "What it divides by is 0 here.",
}
TEXT_AND_NUMBER = (
    r"TypeError.*('(int|float)' and 'str'|'str' and '(int|float)'|str \(not \"(int|float)\"\))"
)


def likely_cause(error: BaseException, in_a_cell: bool) -> str:
    """Advice on an exception, or nothing if it is not one of those.

    >>> likely_cause(ZeroDivisionError(), in_a_cell=True)
    'What it divides by is 0 here.'
    """
    line = headline(error)
    frame, number = last_own_line(error) or (None, 0)
    if type(error) is NameError and error.name:
        if error.name in ("J", "Q", "K", "A", *Action):
            return f'Text needs quotes, like "{error.name}".'
        if in_a_cell:
            return f"Check the spelling. If another cell defines {error.name}, run that cell first."
        return f"Check the spelling, and that this file defines or imports {error.name}."
    if frame and "object is not callable" in line:
        return _not_callable(frame, number, line)
    if frame and re.search(TEXT_AND_NUMBER, line):
        if "rank" in frame.f_code.co_names:
            return f"Text and a number do not mix, and a rank is text, even '7'. {VALUE}"
        return "Text and a number do not mix: '7' is text, and int('7') is a number."
    if not frame and re.search(r"takes .*positional argument|missing \d+ required", line):
        return "Give your def the same parameters as the exercise does."
    for pattern, cause in CAUSES.items():
        if found := re.search(pattern, line):
            return found.expand(cause)
    return ""


def _not_callable(frame: FrameType, number: int, line: str) -> str:
    code = frame.f_code
    source = linecache.getline(code.co_filename, number)
    for name in PLAIN_VALUES:
        if f".{name}(" in source or (not source and name in code.co_names):
            return f".{name} is a value, not a method, so it takes no brackets."
    for name, value in {**frame.f_globals, **variables(frame)}.items():
        is_called = re.search(rf"(?<![\w.]){re.escape(name)}\(", source)
        if is_called and f"'{type(value).__name__}' object" in line:
            is_builtin = hasattr(builtins, name)
            if isinstance(value, (dict, list, tuple)) and not is_builtin:
                kind = type(value).__name__
                return f"{name} is a {kind}. To look in it, use square brackets: {name}[...]."
            hidden = "Python's function" if is_builtin else "any function"
            return f"{name} is a variable here, which hides {hidden} of that name. Rename it."
    return ""
