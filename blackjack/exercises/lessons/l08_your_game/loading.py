"""Opening the reader's file, and what is asked of it in every exercise."""

import ast
from pathlib import Path
from types import ModuleType

from blackjack.exercises.core.trial import NotStarted, NotYet, Trial
from blackjack.student import AskedForInput

SAVE = "Save the file with Ctrl+S, then run this cell again."
CARDS = ("values", "Card", "make_deck", "my_total")
ROUND = ("shuffled", "Shoe", "dealer_turn", "who_won", "play_round")


def path_of(trial: Trial) -> Path:
    """The file that the answer names."""
    if not isinstance(trial.answer, str) or not trial.answer.endswith(".py"):
        raise NotYet('check needs the name of your file, in quotes, like "my_game.py".')
    path = Path(trial.answer)
    if not path.is_file():
        raise NotStarted(f"There is no {path} in this folder. Run the cell that makes it.")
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
                raise NotYet(f"Line {node.lineno} of {path} is a lesson's check. Delete that line.")
            case ast.Call(ast.Name("yours_or_ours")):
                raise NotYet(
                    f"Line {node.lineno} of {path} calls yours_or_ours, which belongs in a lesson. "
                    "Copy the piece itself in its place."
                )
            case ast.Import() | ast.ImportFrom() if any(map(_is_borrowed, _imported(node))):
                raise NotYet(
                    f"Line {node.lineno} of {path} is `{ast.unparse(node)}`. This game is to be "
                    "all yours, so take nothing from our package but the pictures in blackjack.art."
                )
    try:
        return trial.load(path)
    except NotYet as problem:
        if isinstance(problem.failure, AskedForInput):
            raise NotYet(
                f"Importing {path} starts the game, and so would running your tests. Call main() "
                'only on an indented line below if __name__ == "__main__":',
                fault=problem.fault,
            ) from None
        raise


def _imported(node: ast.Import | ast.ImportFrom) -> list[str]:
    start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
    return [start + alias.name for alias in node.names]


def _is_borrowed(name: str) -> bool:
    package, module, *_ = f"{name}.".split(".")
    return package == "blackjack" and module != "art"


def require_start(trial: Trial, game: ModuleType, names: tuple[str, ...]) -> None:
    """Go on only if the module has at least one of an exercise's pieces."""
    if not vars(game).keys() & set(names):
        raise NotStarted(f"Add {', '.join(names)} to {trial.answer}. {SAVE}")


def require(trial: Trial, game: ModuleType, names: tuple[str, ...]) -> None:
    """Go on only if the module has all these pieces."""
    if missing := [name for name in names if name not in vars(game)]:
        for node in nodes(path_of(trial)):
            if isinstance(node, (ast.FunctionDef, ast.ClassDef)) and node.name in missing:
                raise NotYet(
                    f"{node.name} is indented, on line {node.lineno}, so it is inside something "
                    "else. Move it to the left edge."
                )
        raise NotYet(f"As it was last saved, {trial.answer} lacks {', '.join(missing)}.")


def require_docstrings(trial: Trial, game: ModuleType, names: tuple[str, ...]) -> None:
    """Go on only if each of these functions and classes has a docstring."""
    pieces = {name: vars(game)[name] for name in names if callable(vars(game)[name])}
    if bare := [name for name, piece in pieces.items() if not (piece.__doc__ or "").strip()]:
        raise NotYet(
            f"It all works. Last, add a docstring to {', '.join(bare)}: a line in triple quotes, "
            f"just below the def or class line. {SAVE}"
        )
