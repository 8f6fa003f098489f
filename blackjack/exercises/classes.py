"""What every judge of a class asks first."""

from inspect import isfunction

from blackjack.exercises.trial import NotStarted, NotYet, Trial


def require_methods(trial: Trial, *names: str) -> None:
    """Go on only if the answer is a class that has these methods."""
    if not isinstance(trial.answer, type):
        raise NotYet("check needs your class itself: pass its name, with no brackets after it.")
    written = [name for name in dir(trial.answer) if isfunction(getattr(trial.answer, name, None))]
    if not written:
        raise NotStarted
    for name in names:
        if name in written:
            continue
        # Inside a class called Card, Python renames a method __init_ to _Card__init_.
        typed = [other.replace(f"_{trial.answer.__name__}__", "__") for other in written]
        for other in typed:
            if other.strip("_") == name.strip("_"):
                raise NotYet(f"{trial.name} has {other}, not {name}. Count the underscores.")
        raise NotYet(
            f"{trial.name} has no {name} method yet. Each method's def goes inside the class, "
            "indented by four spaces."
        )
