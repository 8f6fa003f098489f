"""What the judges of classes share: asking for methods."""

import dis
from inspect import isfunction, signature
from types import FunctionType

from blackjack.exercises.core.problems import NotStarted, NotYet
from blackjack.exercises.core.trial import Trial


def require_methods(trial: Trial, **needed: str) -> None:
    """Go on only if the answer is a class with these methods, given as `draw="self"`."""
    if not isinstance(trial.answer, type):
        raise NotYet("`check` needs your class itself: pass its name, with no brackets after it.")
    parts = {name: getattr(trial.answer, name, None) for name in dir(trial.answer)}
    written = {name: part for name, part in parts.items() if isfunction(part)}
    if not written:
        raise NotStarted
    for name in needed:
        if name not in written:
            raise trial.not_yet(None, f"has no `{name}` method.", cause=_why(trial, name, written))
    steps = [step for method in written.values() for step in dis.get_instructions(method)]
    for name, parameters in needed.items():
        takes = signature(written[name])
        try:
            takes.bind(*parameters.split(","))
        except TypeError:
            expected = f"Its first line needs to be `def {name}({parameters}):`."
            given = f"takes `({', '.join(takes.parameters)})`."
            raise trial.method(name).not_yet(None, given, expected) from None
        if any(step.opname == "STORE_ATTR" and step.argval == name for step in steps):
            raise trial.not_yet(None, f"sets `self.{name}`, which hides the method `{name}`.")


def _why(trial: Trial, name: str, written: dict[str, FunctionType]) -> str:
    """The likely reason that a class has no method of this name."""
    for other in written:
        # Inside a class called Card, Python renames a method __init_ to _Card__init_.
        typed = other.replace(f"_{trial.answer.__name__}__", "__")
        if typed.strip("_") == name.strip("_"):
            return f"It has `{typed}`. Count the underscores."
    if name in ("__init__", "__int__") and written.keys() & {"__init__", "__int__"}:
        return (
            "Each `def` goes inside the class, and `__init__` and `__int__` are one letter apart."
        )
    return "Each method's `def` goes inside the class, indented by four spaces."
