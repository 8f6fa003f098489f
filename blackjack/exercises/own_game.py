"""The tools that lesson 8 and the projects hand out."""

from importlib import import_module, invalidate_caches
from inspect import Parameter, signature
from pathlib import Path
from types import ModuleType

from blackjack.arguments import one_of
from blackjack.exercises.core.advice import advising
from blackjack.exercises.core.problems import NotStarted, NotYet
from blackjack.exercises.core.trial import Trial
from blackjack.exercises.judges.l08_your_game.hunt import hunt_bugs
from blackjack.exercises.judges.l08_your_game.loading import (
    afresh,
    load_game,
    require_all,
    wrong_import,
)
from blackjack.exercises.judges.l08_your_game.pieces import (
    PROJECT,
    STARTERS,
    for_project,
    our_game,
    spare_parts,
    starter,
)
from blackjack.exercises.judges.l08_your_game.referee import ABOUT_LISTS
from blackjack.exercises.saved.course import CARD_PIECES, ROUND_PIECES
from blackjack.exercises.saved.files import read_file, source_text, write_new

__all__ = ["game_or_ours", "hunt_bugs", "run_pytest", "spare_part", "start_file", "start_project"]


def start_file(name: str) -> None:
    """Make one of the lesson's or a project's files in the working folder, unless it is there."""
    name = one_of("name", name, STARTERS)
    path = Path(name)
    if not path.exists():
        text, origin = _first_text(name)
        if write_new(path, text.encode()):
            invalidate_caches()  # `import` may have noted that the folder has no such file.
            print(f"Made {name}{origin}.")
            return
    print(f"{name} is already here, and was left as it is. {wrong_import(path)}".strip())


def start_project() -> None:
    """Make a project's files, as copies of lesson 8's. Any that is there already is kept."""
    for name in (*PROJECT, "pytest.ini"):
        start_file(name)


def _first_text(name: str) -> tuple[str, str]:
    """What a new file holds, and some words on where that came from."""
    if name not in PROJECT:
        return starter(name), ""
    own = Path(PROJECT[name])
    if name == "my_project.py":
        try:
            _playable(own.name)
        except (NotStarted, NotYet):
            advice = f"To start from yours, finish lesson 8, delete {name}, and run this again"
            return starter(name), f", from our game, as {own} cannot play yet. {advice}"
    if own.is_file():
        return for_project(source_text(read_file(own))), f", from your {own}"
    return starter(name), ""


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


def run_pytest(name: str, *flags: str) -> None:
    """Run pytest on a file inside this kernel, for a reader who has no terminal."""
    with afresh():
        import_module("pytest").main([name, "--capture=sys", "-p", "no:faulthandler", *flags])
    if warning := wrong_import(Path(name)):
        print(warning)


def game_or_ours(name: str) -> ModuleType:
    """The module in this file, read afresh, if it can play. If not, ours. It prints which."""
    try:
        game = _playable(name)
    except (NotStarted, NotYet) as problem:
        print(f"Using our game, until yours can play. {problem}")
        return our_game()
    print(f"Using your game, from {name}.")
    return game


def _playable(name: str) -> ModuleType:
    """The module in this file. It raises NotStarted or NotYet if that cannot play a round."""
    trial = Trial(name)
    game = load_game(trial)
    require_all(trial, game, (*CARD_PIECES, *ROUND_PIECES, "TITLE", "new_shoe", "picture"))
    with advising(ABOUT_LISTS):
        trial.about(name).run(game, case="a practice round", function=_practise)
    return game


def _practise(game: ModuleType) -> None:
    """Do what the table will, where an error can be shown and an endless loop stopped."""
    game.picture([game.new_shoe().draw()])
    parameters = signature(game.play_round).parameters.values()
    if sum(each.default is Parameter.empty for each in parameters) > 2:
        return  # A project's, whose own table knows what more to give it.
    for limit in range(12, 22):
        game.play_round(game.new_shoe(), lambda hand, *_, at=limit: game.my_total(hand) < at)
