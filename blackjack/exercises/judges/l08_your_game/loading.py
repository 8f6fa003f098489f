"""Opening the reader's file, and what is asked of it in every exercise."""

import ast
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from blackjack.exercises.core.lines import code
from blackjack.exercises.core.problems import NotStarted, NotYet
from blackjack.exercises.core.trial import Trial
from blackjack.student import AskedForInput

SAVE = "If the file's tab shows a dot, save it with Ctrl+S. Then run this cell again."


def path_of(trial: Trial) -> Path:
    """The file that the answer names."""
    if not isinstance(trial.answer, str) or not trial.answer.endswith(".py"):
        raise NotYet('`check` needs the name of your file, in quotes, like `"my_game.py"`.')
    path = Path(trial.answer)
    if not path.is_file():
        raise NotStarted(f"There is no `{path}` in this folder.", "Run the cell that makes it.")
    return path


def nodes(path: Path) -> list[ast.AST]:
    """Every piece of syntax in a file. One that Python cannot read has none, and fails to load."""
    try:
        return list(ast.walk(ast.parse(path.read_bytes())))
    except (SyntaxError, ValueError):
        return []


def load_game(trial: Trial) -> ModuleType:
    """The reader's module, read afresh."""
    path = path_of(trial)
    for node in nodes(path):
        match node:
            case ast.Expr(ast.Call(ast.Name("check"), [ast.Constant(str()), _])):
                raise NotYet(f"Line {node.lineno} of `{path}` is a lesson's check. Delete it.")
            case ast.Call(ast.Name("yours_or_ours")):
                raise NotYet(
                    f"Line {node.lineno} of `{path}` calls `yours_or_ours`, which is for lessons. "
                    "Copy the piece itself in its place."
                )
            case ast.Import() | ast.ImportFrom() if any(map(_is_borrowed, _imported(node))):
                raise NotYet(
                    f"Line {node.lineno} of `{path}` is {code(ast.unparse(node))}. This game is to "
                    "be all yours, so take nothing from our package but the pictures in "
                    "`blackjack.art`. Delete that line."
                )
    try:
        return trial.load(path)
    except NotYet as problem:
        if isinstance(problem.failure, AskedForInput):
            raise NotYet(
                f"Importing `{path}` asks the player a question, and so would running your tests.",
                expected="Use `input` only inside a function, and call `main()` only below "
                '`if __name__ == "__main__":`, indented.',
                fault=problem.fault,
            ) from None
        raise


def _imported(node: ast.Import | ast.ImportFrom) -> list[str]:
    start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
    return [start + alias.name for alias in node.names]


def modules_in(path: Path) -> set[str]:
    """The modules that a file imports."""
    imports = [node for node in nodes(path) if isinstance(node, (ast.Import, ast.ImportFrom))]
    return {name.partition(".")[0] for node in imports for name in _imported(node)}


@contextmanager
def afresh() -> Iterator[None]:
    """In here, `import` reads this folder's files again. The notebook's imports are left alone."""
    here = {"my_game", *(path.stem for path in Path().glob("*.py"))}
    imported = {stem: sys.modules.pop(stem) for stem in here if stem in sys.modules}
    try:
        yield
    finally:
        for stem in here:
            sys.modules.pop(stem, None)
        sys.modules.update(imported)


def wrong_import(path: Path) -> str:
    """A warning, if these are a copy of lesson 8's tests that does not test its own module."""
    if not path.is_file():
        return ""
    own, imported = path.stem.removeprefix("test_"), modules_in(path)
    is_a_copy = own != path.stem and Path(f"{own}.py").is_file()
    if is_a_copy and "my_game" in imported and own not in imported:
        return f"{path} tests my_game.py, not {own}.py. In its imports, write {own}."
    return ""


def _is_borrowed(name: str) -> bool:
    package, module, *_ = f"{name}.".split(".")
    return package == "blackjack" and module != "art"


def require_any(trial: Trial, game: ModuleType, names: tuple[str, ...]) -> None:
    """Go on only if the module has at least one of an exercise's pieces."""
    if not vars(game).keys() & set(names):
        raise NotStarted(f"Add {_listed(names)} to `{trial.answer}`.", SAVE)


def require_all(trial: Trial, game: ModuleType, names: tuple[str, ...]) -> None:
    """Go on only if the module has all these pieces."""
    if missing := [name for name in names if name not in vars(game)]:
        for node in nodes(path_of(trial)):
            if isinstance(node, (ast.FunctionDef, ast.ClassDef)) and node.name in missing:
                raise NotYet(
                    f"`{node.name}` is indented, on line {node.lineno}, so it is inside something "
                    "else. Move it to the left edge."
                )
        raise NotYet(f"As it was last saved, `{trial.answer}` lacks {_listed(missing)}.")


def require_docstrings(trial: Trial, game: ModuleType, names: tuple[str, ...]) -> None:
    """Go on only if each of these functions and classes has a docstring."""
    pieces = {name: vars(game)[name] for name in names if callable(vars(game)[name])}
    if bare := [name for name, piece in pieces.items() if not (piece.__doc__ or "").strip()]:
        raise NotYet(
            f"One thing is left: add a docstring to {_listed(bare)}.",
            expected="That is a line in triple quotes, just below the `def` or `class` line.",
            in_notebook=SAVE,
        )


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(code, names))
