"""Finds the files beside a teacher's lesson that its code uses."""

import ast
import glob
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path, PurePosixPath

from blackjack.exercises.saved.syntax import salvaged
from blackjack.exercises.saved.worked import blanked
from blackjack.files import Refused, read_file, source_text

MAGIC = re.compile(r"(?m)^\s*(?:%run|%load|!cat|!head|!type) (.+)")
LISTS_FOLDERS = re.compile(r"\b(?:listdir|scandir|walk|iterdir)\(")
GAP = "\0"  # Stands for what an f-string fills in.

Contents = dict[PurePosixPath, bytes]


def supporting_files(
    code: Iterable[str], folder: Path, leave: Iterable[Path] = (), pictures: Iterable[str] = ()
) -> Contents:
    """What this code imports or opens, and what those modules do in turn, but for `leave`."""
    folder, left = folder.resolve(), {path.resolve() for path in leave}
    found: Contents = {}
    names, lists, roots = set(pictures), False, [folder]
    queue = [(text, folder) for text in [*code] or [""]]  # Pictures need no code.
    for text, package in queue:
        tree = salvaged(text)  # A cell may have a mistake for students to mend.
        names |= {*_texts(tree), *" ".join(MAGIC.findall(text)).split()}
        lists = lists or bool(LISTS_FOLDERS.search(text))
        added = [at for at in folder.iterdir() if "sys.path" in text and at.name in names]
        roots += filter(Path.is_dir, added)
        imported = [path for root in roots for path in _imported(tree, root, package)]
        for path in [*imported, *_named(names, folder, lists)]:
            place = PurePosixPath(path.relative_to(folder).as_posix())
            if place in found or path.resolve() in left or path.suffix == ".ipynb":
                continue
            try:
                found[place] = read_file(path)
                if path.suffix == ".py":
                    queue.append((blanked(source_text(found[place])), path.parent))
            except Refused as refusal:
                raise Refused(f"{path}: {refusal}") from None
    return found


def _imported(tree: ast.Module, folder: Path, package: Path) -> Iterator[Path]:
    for node in ast.walk(tree):
        match node:
            case ast.Import(aliases):
                yield from _modules([alias.name for alias in aliases], folder)
            case ast.ImportFrom(module, aliases, level):
                start = package.joinpath(*[".."] * (level - 1)).resolve() if level else folder
                if start.is_relative_to(folder):
                    yield from _modules([f"{module or ''}.{a.name}" for a in aliases], start)


def _modules(names: list[str], folder: Path) -> Iterator[Path]:
    for name in names:
        place = folder
        for part in filter(None, name.split(".")):
            place /= part
            yield from filter(Path.is_file, [place.with_suffix(".py"), place / "__init__.py"])


def _texts(node: ast.AST) -> Iterator[str]:
    """Each piece of text that could name a file. A docstring cannot, nor what is only printed."""
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.JoinedStr(values):
            yield "".join(str(v.value) if isinstance(v, ast.Constant) else GAP for v in values)
        case ast.BinOp(left, ast.Add(), right):
            sides = [*_texts(left)], [*_texts(right)]
            yield from (text for side in sides for text in side if GAP not in text)
            yield "".join([GAP, *side][-1] for side in sides)
        case ast.BinOp(ast.Constant(str(text)), ast.Mod()):
            yield re.sub(r"%\d*[sd]", GAP, text)
        case ast.Call(ast.Name("open"), [_, ast.Constant("w" | "wb"), *_]):
            pass  # What is there now is the teacher's own output.
        case _:
            is_prose = isinstance(node, ast.Expr) or (
                isinstance(node, ast.Call) and ast.unparse(node.func) == "print"
            )
            for child in ast.iter_child_nodes(node):
                if not (is_prose and isinstance(child, (ast.Constant, ast.JoinedStr))):
                    yield from _texts(child)


def _named(names: Collection[str], folder: Path, lists: bool) -> Iterator[Path]:
    """The files that these texts lead to, alone or joined. Code that `lists` folders takes more."""
    for name in sorted(names):
        place = PurePosixPath(name.replace("\\", "/"))
        if place.is_absolute() or ".." in place.parts or not re.search(r"\w", name):
            continue
        pattern = glob.escape(str(place)).replace("[*]", "*").replace(GAP, "*")
        for found in sorted(glob.glob(pattern, root_dir=folder, recursive=True)):
            path = folder / found
            if path.is_dir():  # Path("data") / "a.txt" takes one file, and os.listdir("data") all.
                inside = list(_named(names, path, lists))
                yield from inside or filter(Path.is_file, path.rglob("[!.]*") if lists else [])
            elif "*" in name or GAP in name:
                # f"{name}.csv" could be the marks, and "*.py" the solutions.
                is_any = name == GAP + path.suffix and path.stem not in names
                if path.suffix not in (".py", ".pyc") and not is_any:
                    yield path
            else:
                yield path
