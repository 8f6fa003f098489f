"""Finds the files beside a teacher's lesson that its code uses."""

import ast
import glob
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from blackjack.exercises.saved.syntax import parse
from blackjack.exercises.saved.worked import blanked
from blackjack.files import Refused, read_file, source_text

Contents = dict[PurePosixPath, bytes]


def supporting_files(
    code: Iterable[str], folder: Path, leave: Iterable[Path] = (), pictures: Iterable[str] = ()
) -> Contents:
    """What this code imports or opens, and what those modules do in turn, but for `leave`."""
    folder, left = folder.resolve(), {path.resolve() for path in leave}
    found: Contents = {}
    queue = [path for name in pictures for path in _matches(glob.escape(name), folder)]
    queue += [path for text in code for path in _used_by(text, folder, folder)]
    for path in queue:
        place = PurePosixPath(path.relative_to(folder).as_posix())
        if place in found or path.resolve() in left or path.suffix == ".ipynb":
            continue
        try:
            found[place] = read_file(path)
            if path.suffix == ".py":
                queue += _used_by(blanked(source_text(found[place])), folder, path.parent)
        except Refused as refusal:
            raise Refused(f"{path}: {refusal}") from None
    return found


def _used_by(code: str, folder: Path, package: Path) -> Iterator[Path]:
    tree = parse(code)
    names = re.findall(r"(?m)^\s*%(?:run|load) +(?:-\w +)*(\S+)", code)
    if not tree:  # A cell with a mistake for students to mend.
        tree = ast.Module([s for line in code.splitlines() for s in _statements(line)], [])
    for node in ast.walk(tree):
        match node:
            case ast.Import(aliases):
                yield from _modules([alias.name for alias in aliases], folder)
            case ast.ImportFrom(module, aliases, level):
                start = package.joinpath(*[".."] * (level - 1)).resolve() if level else folder
                if start.is_relative_to(folder):
                    yield from _modules([f"{module or ''}.{a.name}" for a in aliases], start)
    names += _texts(tree)
    for name in names:
        yield from _matches(name, folder)
        for inner in _matches(name, folder, folders=True):
            # Path("data") / "hands.txt" takes one file, and os.listdir("data") takes them all.
            named = [path for other in names for path in _matches(other, inner)]
            yield from named or _matches("**/*.*", inner)


def _statements(line: str) -> list[ast.stmt]:
    return tree.body if (tree := parse(line.strip())) else []


def _texts(node: ast.AST) -> Iterator[str]:
    """Each piece of text that could name a file, with a * for each gap in an f-string."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Call(ast.Name("print")) if "open(" not in ast.unparse(
            node
        ):
            return
        case ast.Constant(str(text)):
            pieces = [text]
        case ast.JoinedStr(values):
            pieces = [str(v.value) if isinstance(v, ast.Constant) else "*" for v in values]
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _texts(child)
            return
    if re.search(r"\w", text := "".join(pieces)):
        yield text


def _modules(names: list[str], folder: Path) -> Iterator[Path]:
    for name in names:
        place = folder
        for part in filter(None, name.split(".")):
            place /= part
            yield from filter(Path.is_file, [place.with_suffix(".py"), place / "__init__.py"])


def _matches(pattern: str, folder: Path, folders: bool = False) -> list[Path]:
    name = PurePosixPath(pattern.replace("\\", "/"))
    if not name.is_absolute() and ".." not in name.parts and name.parts:
        with suppress(OSError, ValueError):  # Most text is no file's name.
            found = glob.glob(str(name), root_dir=folder, recursive=True)
            paths = (folder / each for each in sorted(found) if "__pycache__" not in each)
            return [path for path in paths if path.is_dir() == folders]
    return []
