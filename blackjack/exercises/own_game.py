"""The tools that lesson 8 hands out."""

import sys
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import ModuleType

from blackjack.arguments import one_of
from blackjack.exercises.core.advice import advising
from blackjack.exercises.core.trial import NotStarted, NotYet, Trial
from blackjack.exercises.lessons.l08_your_game.hunt import hunt_bugs
from blackjack.exercises.lessons.l08_your_game.loading import CARDS, ROUND, load_game, require
from blackjack.exercises.lessons.l08_your_game.pieces import (
    STARTERS,
    our_game,
    spare_parts,
    starter,
)
from blackjack.exercises.lessons.l08_your_game.referee import ABOUT_LISTS
from blackjack.files import write_new

__all__ = ["game_or_ours", "hunt_bugs", "run_pytest", "spare_part", "start_file"]


def start_file(name: str) -> None:
    """Make one of the lesson's files in the working folder, unless it is there already."""
    name = one_of("name", name, STARTERS)
    if write_new(Path(name), starter(name).encode()):
        invalidate_caches()  # `import` may have noted that the folder has no such file.
        print(f"Made {name}.")
    else:
        print(f"{name} is already here, and was left as it is.")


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


def game_or_ours(name: str) -> ModuleType:
    """The module in this file, read afresh, if it can play. If not, ours. It prints which."""
    trial = Trial(name)
    try:
        game = load_game(trial)
        require(trial, game, (*CARDS, *ROUND, "TITLE", "new_shoe", "picture"))
        trial.name = name
        with advising(ABOUT_LISTS):
            trial.run(game, case="a practice round", function=_practise)
    except (NotStarted, NotYet) as problem:
        print(f"Using our game, until yours can play. {problem}")
        return our_game()
    print(f"Using your game, from {name}.")
    return game


def _practise(game: ModuleType) -> None:
    """Do what the table will, where an error can be shown and an endless loop stopped."""
    for _ in range(10):
        shoe = game.new_shoe()
        player = [shoe.draw(), shoe.draw()]
        dealer = game.dealer_turn([shoe.draw(), shoe.draw()], shoe)
        game.who_won(player, dealer), game.my_total(player)
    game.picture(dealer)
