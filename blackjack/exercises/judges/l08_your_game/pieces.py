"""The files that the reader starts from, and our own pieces to fill them with."""

import ast
import re
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from types import ModuleType

from blackjack.exercises.saved.files import Refused, source_text
from blackjack.exercises.saved.lesson import record
from blackjack.exercises.saved.notebook import fingerprint
from blackjack.exercises.saved.syntax import defined_by

# Each of a project's files starts as a copy of one of lesson 8's.
PROJECT = {
    "my_project.py": "my_game.py",
    "test_my_project.py": "test_my_game.py",
    "my_project_table.py": "my_table.py",
}
STARTERS = ("my_game.py", "test_my_game.py", "pytest.ini", "my_table.py", *PROJECT)
# The reader's files are kept as text: they are written as a beginner would, and have gaps.
TEXTS = files(__package__)
UNSEEDED = re.compile(r"def new_shoe\(\):((?:\n .*)*?\n .*)Random\(\)")


def starter(name: str) -> str:
    """What the file of this name holds before the reader has touched it."""
    if name in PROJECT:
        return for_project(our_source() if name == "my_project.py" else starter(PROJECT[name]))
    return (TEXTS / "starters" / f"{name}.txt").read_text("utf-8")


def for_project(source: str) -> str:
    """Rewrite a file of lesson 8 for a project: rename `my_game`, and let `new_shoe` take a seed.

    >>> for_project("from my_game import Card  # See test_my_game.py.")
    'from my_project import Card  # See test_my_project.py.'
    """
    # The projects need a seed, and the first my_game.py that was handed out took none.
    source = UNSEEDED.sub(r"def new_shoe(seed=None):\1Random(seed)", source)
    return re.sub(r"\b(test_)?my_game\b", r"\1my_project", source)


def is_starter(content: bytes) -> bool:
    """Whether a file is still as this version of the course, or an earlier one, started it."""
    with suppress(Refused):
        return fingerprint(source_text(content)) in record()["starters"]
    return False


def spare_parts() -> dict[str, str]:
    """The source of each piece of our game, by name."""
    parts = (TEXTS / "spare_parts.py.txt").read_text("utf-8").strip().split("\n\n\n")
    return {defined_by(ast.parse(part).body[0]).pop(): part for part in parts}


def our_source() -> str:
    """The starter, with our pieces where exercise 1's go."""
    pieces = "\n\n\n".join(spare_parts().values())
    return re.sub("# Exercise 1.*\n+# Exercise 3.*", lambda _: pieces, starter("my_game.py"))


def our_game() -> ModuleType:
    """A new module of our game.

    >>> len(our_game().new_shoe())
    312
    """
    module = ModuleType("my_game")
    # A file name inside the package tells the guard that this code is not the reader's.
    exec(compile(our_source(), str(Path(__file__).with_name("our_game")), "exec"), vars(module))
    return module
