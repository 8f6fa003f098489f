"""The files that the reader starts from, and our own pieces to fill them with."""

import ast
from importlib.resources import files
from pathlib import Path
from types import ModuleType

from blackjack.exercises.saved.syntax import defined_by

STARTERS = ("my_game.py", "test_my_game.py", "pytest.ini")
# The reader's files are kept as text: they are written as a beginner would, and have gaps.
TEXTS = files(__package__)


def starter(name: str) -> str:
    """What the file of this name holds before the reader has touched it."""
    return (TEXTS / "starters" / f"{name}.txt").read_text("utf-8")


def spare_parts() -> dict[str, str]:
    """The source of each piece of our game, by name."""
    parts = (TEXTS / "spare_parts.py.txt").read_text("utf-8").strip().split("\n\n\n")
    return {defined_by(ast.parse(part).body[0]).pop(): part for part in parts}


def our_game() -> ModuleType:
    """A new module: the starter, with our pieces in it.

    >>> len(our_game().new_shoe())
    312
    """
    module = ModuleType("my_game")
    source = "\n".join([starter("my_game.py"), *spare_parts().values()])
    # A file name inside the package tells the guard that this code is not the reader's.
    exec(compile(source, str(Path(__file__).with_name("our_game")), "exec"), vars(module))
    return module
