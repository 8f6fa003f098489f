"""What the judges of classes share: asking for methods, and the slips of a first class."""

import dis
from collections.abc import Iterator
from functools import wraps
from inspect import isfunction, signature
from types import FunctionType

from blackjack.exercises.core.trial import Judge, NotStarted, NotYet, Trial


def _methods(answer: object) -> dict[str, FunctionType]:
    if not isinstance(answer, type):
        return {}
    parts = {name: getattr(answer, name, None) for name in dir(answer)}
    return {name: part for name, part in parts.items() if isfunction(part)}


def require_methods(trial: Trial, **needed: str) -> None:
    """Go on only if the answer is a class with these methods, given as `draw="self"`."""
    if not isinstance(trial.answer, type):
        raise NotYet("check needs your class itself: pass its name, with no brackets after it.")
    written = _methods(trial.answer)
    if not written:
        raise NotStarted
    for name in needed:
        if name not in written:
            raise trial.not_yet(None, _missing(trial, name, written))
    for name, parameters in needed.items():
        takes = signature(written[name])
        try:
            takes.bind(*parameters.split(","))
        except TypeError:
            raise NotYet(
                f"{trial.name}'s {name} takes ({', '.join(takes.parameters)}). "
                f"Its first line needs to be `def {name}({parameters}):`."
            ) from None


def _missing(trial: Trial, name: str, written: dict[str, FunctionType]) -> str:
    for other in written:
        # Inside a class called Card, Python renames a method __init_ to _Card__init_.
        typed = other.replace(f"_{trial.answer.__name__}__", "__")
        if typed.strip("_") == name.strip("_"):
            return f"has {typed}, not {name}. Count the underscores."
    if name == "__init__" and "__int__" in written:
        return "has __int__, but no __init__. They are one letter apart."
    if name == "__int__" and written["__init__"].__code__.co_argcount == 1:
        return (
            "has no __int__, and its __init__ takes only self. They are one letter "
            "apart, and if two methods have the same name, only the last is kept."
        )
    return (
        f"has no {name} method yet. Each method's def goes inside the class, "
        "indented by four spaces."
    )


def noting_class_slips(judge: Judge) -> Judge:
    """A judge like this one, which adds to a "not yet" the first slip in the class, if any."""

    @wraps(judge)
    def noting(trial: Trial) -> str:
        try:
            return judge(trial)
        except NotYet as problem:
            if slip := next(_slips(_methods(trial.answer)), ""):
                problem.advice = f"{problem.advice} {slip}".strip()
            raise

    return noting


def _names(method: FunctionType, operation: str) -> list[str]:
    return [step.argval for step in dis.get_instructions(method) if step.opname == operation]


def _slips(methods: dict[str, FunctionType]) -> Iterator[str]:
    """A notebook often has a `rank` or `cards` of its own, so a lost `self.` raises no error."""
    stored = [name for method in methods.values() for name in _names(method, "STORE_ATTR")]
    for name in stored:
        if name in methods:
            yield f"self.{name} is given a value, which hides the method {name}."
    for title, method in methods.items():
        for name in _names(method, "LOAD_GLOBAL"):
            # In `self.values = values`, the variable from outside is the one that is meant.
            if name in stored and name not in _names(method, "STORE_ATTR"):
                yield f"In {title}, a plain {name} is not this object's own. That is self.{name}."
