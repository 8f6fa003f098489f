"""The files that the reader starts from, and our own pieces to fill them with."""

import re
import sys
from importlib import import_module, invalidate_caches
from importlib.resources import files
from pathlib import Path
from types import ModuleType

from blackjack.arguments import one_of
from blackjack.files import write_new

STARTERS = ("my_game.py", "test_my_game.py", "pytest.ini")
# The reader's files are kept as text: they are written as a beginner would, and have gaps.
TEXTS = files(__package__)


def starter(name: str) -> str:
    """What the file of this name holds before the reader has touched it."""
    return (TEXTS / "starters" / f"{name}.txt").read_text("utf-8")


def start_file(name: str) -> None:
    """Make one of the lesson's files in the working folder, unless it is there already."""
    name = one_of("name", name, STARTERS)
    if write_new(Path(name), starter(name).encode()):
        invalidate_caches()  # `import` may have noted that the folder has no such file.
        print(f"Made {name}.")
    else:
        print(f"{name} is already here, and was left as it is.")


def spare_parts() -> dict[str, str]:
    """The source of each piece of our game, by name."""
    parts = (TEXTS / "spare_parts.py.txt").read_text("utf-8").strip().split("\n\n\n")
    return {re.findall(r"(?:def |class )?(\w+)", part)[0]: part for part in parts}


def spare_part(name: str) -> None:
    """Print our version of one piece, to copy.

    >>> spare_part("make_deck")
    def make_deck(ranks, suits):
    ...
    """
    parts = spare_parts()
    if not isinstance(name, str) or name not in parts:
        raise ValueError(f"Give one of these names, in quotes: {', '.join(parts)}.")
    print(parts[name])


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


def run_pytest(name: str) -> None:
    """Run pytest on a file inside this kernel, for a reader who has no terminal."""
    here = [path.stem for path in Path().glob("*.py")]
    imported = {stem: sys.modules.pop(stem) for stem in here if stem in sys.modules}
    try:  # With those out of the way, pytest reads the files afresh.
        import_module("pytest").main([name, "--capture=sys", "-p", "no:faulthandler"])
    finally:
        for stem in here:
            sys.modules.pop(stem, None)
        sys.modules.update(imported)
