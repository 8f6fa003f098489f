"""Lesson 8, where an answer is the name of a file: its judges, and the tools that it hands out."""

from blackjack.exercises.own_game.files import run_pytest, spare_part, start_file
from blackjack.exercises.own_game.hunt import catch_bugs, hunt_bugs
from blackjack.exercises.own_game.module import own_cards, plays_alone, read_move
from blackjack.exercises.own_game.rounds import game_or_ours, same_game

__all__ = ["game_or_ours", "hunt_bugs", "run_pytest", "spare_part", "start_file"]

JUDGES = [own_cards, catch_bugs, same_game, read_move, plays_alone]
