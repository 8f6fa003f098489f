"""Judges of the reader's module: its cards, its errors, and how it starts."""

import ast
from contextlib import suppress

from blackjack.exercises.core.registry import judge
from blackjack.exercises.core.trial import NotStarted, NotYet, Trial
from blackjack.exercises.lessons import l01_deck, l03_aces
from blackjack.exercises.lessons.l08_your_game.loading import (
    CARDS,
    ROUND,
    SAVE,
    load_game,
    nodes,
    path_of,
    require,
    require_docstrings,
    require_start,
)

MOVES = {"h": "hit", "hit": "hit", "s": "stand", "stand": "stand"}
TYPED = [*MOVES, "H", "Stand", " hit ", "S "]
NONSENSE = ["twist", "", "help", "split", "hs", "it", "and", "7"]
MOST_QUESTIONS = 50


@judge()
def own_cards(trial: Trial) -> str:
    game = load_game(trial)
    require_start(trial, game, CARDS)
    judges = l01_deck.card_values, l01_deck.card_class, l01_deck.make_deck, l03_aces.total
    for name, examine in zip(CARDS, judges, strict=True):
        if name in vars(game):
            examine(trial.of(vars(game)[name]))
        else:  # Later pieces may need this one, so their faults would mislead.
            require(trial, game, CARDS)
    require_docstrings(trial, game, CARDS)
    return "Those pieces are now in a module, so any program can import them."


@judge()
def read_move(trial: Trial) -> str:
    game = load_game(trial)
    require_start(trial, game, ("read_move",))
    reader = trial.of(game.read_move)
    for text in TYPED:
        reader.expect(text, right=MOVES[text.strip().lower()], case=repr(text))
    for text in NONSENSE:
        error = reader.raised(ValueError, text, case=repr(text))
        if error is None:
            result = reader.run(text, case=repr(text))
            slip = " Use raise, not return." if isinstance(result, Exception) else ""
            raise reader.not_yet(
                repr(text), f"returned {reader.shown(result)}. It should raise a ValueError.{slip}"
            )
        if text not in reader.run(error, case=repr(text), function=str):
            raise reader.not_yet(
                repr(text), "raised a ValueError, but its message does not say what was typed."
            )
    require_docstrings(trial, game, ("read_move",))
    return "A typing mistake gets an explanation, and the round continues."


class _Enough(BaseException):
    """Ends a game that would go on asking."""


def _reads_its_name(code: ast.AST) -> bool:
    return any(isinstance(node, ast.Name) and node.id == "__name__" for node in ast.walk(code))


@judge()
def plays_alone(trial: Trial) -> str:
    game, path = load_game(trial), path_of(trial)
    if not any(map(_reads_its_name, nodes(path))):
        raise NotStarted(f"{path} does not look at __name__ yet. Add that at its end. {SAVE}")
    require(trial, game, (*CARDS, *ROUND, "read_move"))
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

    trial.name = str(path)
    trial.run(case="a player who stands", function=run_as_a_program)
    if not questions:
        for node in nodes(path):
            if isinstance(node, ast.If) and node.col_offset and _reads_its_name(node.test):
                raise NotYet(
                    f"Run as a program, {path} asked the player nothing. The if on line "
                    f"{node.lineno} is indented, so it is inside something else. Move it to "
                    "the left edge."
                )
        raise NotYet(
            f"Run as a program, {path} ended without asking the player anything. Check the "
            'underscores in "__main__", and the brackets in main().'
        )
    return "Imported, it waits to be used. Run as a program, it plays."
