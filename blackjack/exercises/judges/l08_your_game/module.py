"""Judges of the reader's module: its cards, its errors, and how it starts."""

import ast
from contextlib import suppress

from blackjack.exercises.core.problems import NotStarted, NotYet
from blackjack.exercises.core.registry import judge
from blackjack.exercises.core.trial import Trial
from blackjack.exercises.judges import l01_deck, l03_aces
from blackjack.exercises.judges.l08_your_game.loading import (
    SAVE,
    load_game,
    nodes,
    path_of,
    require_all,
    require_any,
    require_docstrings,
)
from blackjack.exercises.saved.course import CARD_PIECES, ROUND_PIECES

MOVES = {"h": "hit", "hit": "hit", "s": "stand", "stand": "stand"}
TYPED = [*MOVES, "H", "Stand", " hit ", "S "]
NONSENSE = ["twist", "", "help", "split", "hs", "it", "and", "7"]
MOST_QUESTIONS = 50


@judge()
def own_cards(trial: Trial) -> str:
    """The answer is a module whose cards, deck and scorer pass their own lessons' judges."""
    game = load_game(trial)
    require_any(trial, game, CARD_PIECES)
    judges = l01_deck.card_values, l01_deck.card_class, l01_deck.make_deck, l03_aces.total
    for name, its_judge in zip(CARD_PIECES, judges, strict=True):
        if name in vars(game):
            trial.of(vars(game)[name]).examine(its_judge)
        else:  # Later pieces may need this one, so their faults would mislead.
            require_all(trial, game, CARD_PIECES)
    require_docstrings(trial, game, CARD_PIECES)
    return "Those pieces are now in a module, so any program can import them."


@judge()
def read_move(trial: Trial) -> str:
    """The answer is a module whose `read_move` reads a typed move, or raises a ValueError."""
    game = load_game(trial)
    require_any(trial, game, ("read_move",))
    reader = trial.of(game.read_move)
    for text in TYPED:
        reader.expect(text, right=MOVES[text.strip().lower()], case=reader.shown(text))
    for text in NONSENSE:
        case = reader.shown(text)
        error = reader.raised(ValueError, text, case=case)
        if error is None:
            result = reader.run(text, case=case)
            raise reader.not_yet(
                case,
                f"returned {reader.shown(result)}.",
                "It should raise a `ValueError`.",
                cause="Use `raise`, not `return`." if isinstance(result, Exception) else "",
            )
        if text not in reader.run(error, case="the error's message", function=str):
            what = "raised a `ValueError`, but its message does not say what was typed."
            raise reader.not_yet(case, what)
    require_docstrings(trial, game, ("read_move",))
    return "A typing mistake gets an explanation, and the round continues."


class _Enough(BaseException):
    """Ends a game that would go on asking."""


def _reads_its_name(code: ast.AST) -> bool:
    return any(isinstance(node, ast.Name) and node.id == "__name__" for node in ast.walk(code))


@judge()
def plays_alone(trial: Trial) -> str:
    """The answer is a module that starts a game only when it is run as a program."""
    game, path = load_game(trial), path_of(trial)
    if not any(map(_reads_its_name, nodes(path))):
        raise NotStarted(f"`{path}` does not look at `__name__` yet. Add that at its end.", SAVE)
    require_all(trial, game, (*CARD_PIECES, *ROUND_PIECES, "read_move"))
    questions: list[object] = []

    def answer(question: object = "") -> str:
        questions.append(question)
        if len(questions) > MOST_QUESTIONS:
            raise _Enough
        return "s"

    def run_as_a_program() -> None:
        code = compile(path.read_bytes(), str(path.resolve()), "exec")
        with suppress(_Enough):
            exec(code, {"__name__": "__main__", "__file__": str(path), "input": answer})

    trial.about(f"`{path}`").run(case="a player who stands", function=run_as_a_program)
    if not questions:
        cause = 'Check the underscores in `"__main__"`, and the brackets in `main()`.'
        for node in nodes(path):
            if isinstance(node, ast.If) and node.col_offset and _reads_its_name(node.test):
                cause = f"The `if` on line {node.lineno} is indented. Move it to the left edge."
        what = f"Run as a program, `{path}` ended without asking the player anything."
        raise NotYet(what, cause=cause)
    return "Imported, it waits to be used. Run as a program, it plays."
