"""The `blackjack` command."""

import argparse
import io
import os
import sys
from functools import partial

from blackjack.arguments import exact_number, one_of
from blackjack.chips import MIN_BET
from blackjack.classroom.commands import add_commands
from blackjack.game import Game
from blackjack.launch.copies import copy_lessons, usual_folder
from blackjack.launch.lab import folder_and_flags, open_lab
from blackjack.rules import GAMES
from blackjack.terminal import play_in_terminal

VERSION = "1.2.0"  # The wheel takes its version from this line.
CHIPS = 100


def main(argv: list[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A stray byte is a typo, not a crash.
    words = sys.argv[1:] if argv is None else argv
    parser = _parser()
    if words[:1] == ["lab"] and not {"-h", "--help"} & set(words):
        return _lab(parser, words[1:])  # Its flags are Jupyter's, which our parser does not know.
    options = parser.parse_args(words)
    return int(options.run(options))


def _lab(parser: argparse.ArgumentParser, words: list[str]) -> int:
    """Run `blackjack lab`: copy any missing lessons, and open JupyterLab on their folder."""
    try:
        named, flags = folder_and_flags(words)
        folder = named or usual_folder()
        copied = copy_lessons(folder)
    except ValueError as error:
        parser.error(str(error))
    except OSError as error:
        parser.error(f"cannot put the lessons in their folder: {error}")
    if copied:
        print(f"Copied to {folder}: {', '.join(copied)}", flush=True)
    open_lab(folder, flags)
    return 0


def _play(parser: argparse.ArgumentParser, options: argparse.Namespace) -> int:
    """Run `blackjack play`: check its flags, and play at the terminal."""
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
    """The parser for every command and its flags."""
    parser = argparse.ArgumentParser("blackjack", description="Learn Python by building blackjack.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="open the lessons in JupyterLab",
        usage="blackjack lab [DIR] [Jupyter's flags]",
        description="Copy any missing lesson to DIR, overwriting nothing, and open JupyterLab.",
    )
    usual = "default: this folder if it holds lessons, my-work in a checkout, or else notebooks"
    lab.add_argument("dir", metavar="DIR", nargs="?", help=usual)
    play = commands.add_parser("play", help="play at this prompt")
    play.set_defaults(run=partial(_play, play))
    play.add_argument("--rules", default="casino", help="chase, friendly or casino (the default)")
    play.add_argument("--seed", type=int, help="the same seed deals the same cards")
    play.add_argument("--bet", type=float, default=10, help="chips on each round (default: 10)")
    add_commands(commands)
    return parser
