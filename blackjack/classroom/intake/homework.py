"""Loads a teacher's file of exercises, and makes the students' copy, without the right function."""

import math
import re
import runpy
import sys
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from blackjack.arguments import brief
from blackjack.cards import Card
from blackjack.exercises.core.cases import CaseJudge
from blackjack.exercises.core.registry import JUDGES
from blackjack.exercises.saved.files import Contents, Refused, read_named
from blackjack.exercises.saved.named import in_folder, named_files
from blackjack.hand import Hand
from blackjack.student import describe

OPENING = '''\
"""The cases that check your homework. Keep this file beside the notebook."""

from fractions import Fraction
from pkgutil import resolve_name

from blackjack import Card, Hand
from blackjack.exercises import check, exercise
'''


class Homework(NamedTuple):
    """A teacher's file, and the exercises that it defines."""

    path: Path
    exercises: list[CaseJudge]

    def files(self) -> Contents:
        """The file itself, and those that it names."""
        found = named_files([repr(self.path.name)], [], in_folder(self.path.parent))
        return {place: read_named(path) for place, (path,) in found.items()}

    def students_copy(self) -> str:
        """A module with the same exercises, in which the right results stand for the function."""
        lines = [OPENING]
        for exercise in self.exercises:
            lines.append(f"exercise(\n    {exercise.name!r},")
            for part in "hint", "praise", "cases", "answers":
                lines.append(f"    {part}={_written_out(getattr(exercise, part))},")
            if public := list(filter(None, map(_imported_again, exercise.replaces))):
                lines.append(f"    replaces=[{', '.join(public)}],")
            lines.append(")\n")
        return "\n".join(lines)

    def require_only_imported(self, lesson: Path, code: str) -> None:
        """Refuse a lesson that takes something from the file which the students' copy lacks."""
        module = self.path.stem
        if use := re.search(
            rf"from {module} import (?!check$).+|\b{module}\.(?!py\b)\w+", code, re.M
        ):
            raise Refused(
                f"{lesson} has `{use[0]}`, but the students' {self.path.name} holds only the "
                f"exercises. Use `import {module}`, and keep anything else in a file of its own."
            )


def load_homework(paths: list[Path]) -> list[Homework]:
    """Run a teacher's files of exercises, after which `check` knows them."""
    loaded = [_load(path) for path in {path.resolve(): path for path in paths}.values()]
    for one, other in combinations(loaded, 2):
        names = [{each.path.name, *(e.name for e in each.exercises)} for each in (one, other)]
        if shared := names[0] & names[1]:
            raise Refused(f"{one.path} and {other.path} both use the name {min(shared)}.")
    return loaded


def _load(path: Path) -> Homework:
    """Run one file of exercises, and find those that it defined."""
    if not path.is_file():
        raise Refused(f"There is no file called {path}.")
    if path.suffix != ".py" or not path.stem.isidentifier():
        raise Refused(f"A lesson cannot import {path.name}. Give it a name like homework.py.")
    before = dict(JUDGES)
    sys.path.append(str(path.parent))  # It may import a file beside it.
    try:
        runpy.run_path(str(path), run_name=path.stem)
    except Exception as error:
        raise Refused(f"{path} raised {describe(error)}") from None
    finally:
        sys.path.remove(str(path.parent))
    new = [judge for name, judge in JUDGES.items() if before.get(name) is not judge]
    if not (exercises := [judge for judge in new if isinstance(judge, CaseJudge)]):
        raise Refused(f"{path} defines no exercise. It should call exercise(name, ...).")
    return Homework(path, exercises)


def _imported_again(function: Any) -> str:
    """Python that finds a function of our package or the standard library, or else nothing."""
    function = getattr(function, "fget", function)  # A property goes by its function's name.
    module, name = (
        getattr(function, "__module__", None) or "",
        getattr(function, "__qualname__", ""),
    )
    is_public = module.partition(".")[0] in {"blackjack", *sys.stdlib_module_names}
    return f'resolve_name("{module}:{name}")' if is_public and name and "<" not in name else ""


def _written_out(value: Any) -> str:
    """Python that gives this value again."""
    if isinstance(value, Hand):
        return f"Hand.parse({str(value)!r})"
    if isinstance(value, Card):
        return f"Card({value.rank!r}, {value.suit!r})"
    if isinstance(value, dict):
        pairs = (f"{_written_out(key)}: {_written_out(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, (list, tuple, set)) and value:
        items = ", ".join(map(_written_out, value))
        if isinstance(value, tuple):
            return f"({items},)"
        return f"[{items}]" if isinstance(value, list) else f"{{{items}}}"
    if isinstance(value, float):
        return repr(float(value)) if math.isfinite(value) else f"float('{value}')"
    if value is None or isinstance(value, (str, int, Fraction, range, list, tuple, set)):
        return repr(value)
    raise Refused(
        f"The students' copy of the exercises cannot hold {brief(value)}. Make cases and results "
        "of cards, hands, numbers, text, lists, tuples, sets and dictionaries."
    )
