"""The `blackjack` command."""

import argparse
import io
import os
import sys
from pathlib import Path

from blackjack.arguments import exact_number, one_of
from blackjack.chips import MIN_BET
from blackjack.game import Game
from blackjack.lab import copy_lessons, open_lab
from blackjack.rules import GAMES
from blackjack.terminal import play_in_terminal

CHIPS = 100


def main(argv: list[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A stray byte is a typo, not a crash.
    words = sys.argv[1:] if argv is None else argv
    # Everything from the first flag on is Jupyter's, or `--port 9000` would name a folder.
    flags: list[str] = []
    if words[:1] == ["lab"] and not {"-h", "--help"} & set(words):
        first = next((i for i, word in enumerate(words) if word.startswith("-")), len(words))
        words, flags = words[:first], words[first:]
    parser = _parser()
    options = parser.parse_args(words)
    if options.command == "lab":
        try:
            copied = copy_lessons(options.dir)
        except OSError as error:
            parser.error(f"cannot put the lessons in {options.dir}: {error.strerror}")
        if copied:
            print(f"Copied to {options.dir}: {', '.join(copied)}", flush=True)
        open_lab(options.dir, flags)
        return 0
    games = {name.lower(): rules for name, rules in GAMES.items()}
    try:
        rules = games[one_of("--rules", options.rules, games)]
        bet = exact_number("--bet", options.bet, MIN_BET, CHIPS)
    except ValueError as error:
        parser.error(str(error))
    try:
        play_in_terminal(Game(rules, CHIPS, options.seed), bet)
        sys.stdout.flush()
    except BrokenPipeError:  # Whatever was reading has left, as `head` does.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes on exit.
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("blackjack", description="Learn Python by building blackjack.")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="open the lessons in JupyterLab",
        usage="blackjack lab [DIR] [Jupyter's flags]",
        description="Copy any missing lesson to DIR, overwriting nothing, and open JupyterLab.",
    )
    lab.add_argument(
        "dir", metavar="DIR", nargs="?", type=Path, default="notebooks", help="default: notebooks"
    )
    play = commands.add_parser("play", help="play at this prompt")
    play.add_argument("--rules", default="casino", help="chase, friendly or casino (the default)")
    play.add_argument("--seed", type=int, help="the same seed deals the same cards")
    play.add_argument("--bet", type=float, default=10, help="chips on each round (default: 10)")
    return parser
