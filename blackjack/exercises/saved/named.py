"""Finds the files that some work names, for a hand-in, a handout and the marker alike.

Code names a module by importing it, and any file by a string that is its whole path. Text names a
picture by showing it. A pattern, a joined string and a folder name nothing.
"""

import ast
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from blackjack.exercises.saved.files import Refused, is_clutter, is_inside, read_file, source_text
from blackjack.exercises.saved.syntax import salvaged
from blackjack.exercises.saved.worked import blanked

RUN = re.compile(r"(?m)^\s*%run (?:-\w )*(\S+)")
PICTURE = re.compile(
    r"""(?m)!\[[^]]*]\(<?([^)>"]+?)>?(?: ".*?")?\)|<img[^>]*\bsrc=["']([^"']+)"""
    r"|^\[[^]]+]: *(\S+\.(?:png|jpe?g|gif|svg))"
)

Finder = Callable[[PurePosixPath], list[Path]]


def named_files(
    code: Iterable[str], prose: Iterable[str], find: Finder
) -> dict[PurePosixPath, list[Path]]:
    """The files that some cells name, and those that their modules name in turn.

    `find` gives the files that could be meant by a path from the notebook's folder.
    """
    waiting = [unquote("".join(name)) for text in prose for name in PICTURE.findall(text)]
    waiting += [name for cell in code for name in _names_in(cell, PurePosixPath())]
    found: dict[PurePosixPath, list[Path]] = {}
    for name in waiting:  # The list grows as modules are read.
        place = PurePosixPath(name.replace("\\", "/"))
        if place in found or place.is_absolute() or is_clutter(place):
            continue
        found[place] = find(place)
        if place.suffix == ".py":
            for path in found[place]:
                with suppress(Refused):  # Whoever takes the file says what is wrong with it.
                    waiting += _names_in(blanked(source_text(read_file(path))), place.parent)
    return {place: paths for place, paths in found.items() if paths}


def in_folder(folder: Path, leave: Iterable[Path] = ()) -> Finder:
    """A finder of the files in a folder, but for those to `leave`. It follows no link out."""
    left = {path.resolve() for path in leave}

    def find(place: PurePosixPath) -> list[Path]:
        path = folder / place
        if os.path.isfile(path) and is_inside(path, folder) and path.resolve() not in left:
            return [path]
        return []

    return find


def _names_in(code: str, package: PurePosixPath) -> Iterator[str]:
    """Each path that this code could be naming. `package` is the folder of its own module."""
    yield from RUN.findall(code)
    nodes = list(ast.walk(salvaged(code)))  # A cell may have a mistake in it.
    pieces = {piece for node in nodes if isinstance(node, ast.JoinedStr) for piece in node.values}
    for node in nodes:
        match node:
            case ast.Constant(str(text)) if node not in pieces:
                yield text
            case ast.Import(aliases):
                for alias in aliases:
                    yield from _module_files(alias.name.split("."))
            case ast.ImportFrom(module, aliases, level):
                start = package.parts[: len(package.parts) + 1 - level] if level else ()
                for alias in aliases:
                    yield from _module_files([*start, *(module or "").split("."), alias.name])


def _module_files(parts: list[str]) -> Iterator[str]:
    """The files that importing a module can run, such as kit/__init__.py for kit.tools."""
    for length in range(1, len(parts) + 1):
        path = PurePosixPath(*parts[:length])
        yield f"{path}.py"
        yield f"{path}/__init__.py"
