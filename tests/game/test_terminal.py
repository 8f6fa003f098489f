import os
import subprocess
import sys
from fractions import Fraction

import pytest

from blackjack import CASINO, Game, Shoe
from blackjack.terminal import play_in_terminal


def run(typed, *words, **environment):
    command = [sys.executable, "-m", "blackjack", *words]
    return subprocess.run(command, input=typed, capture_output=True, env=os.environ | environment)


@pytest.fixture
def play(monkeypatch, capsys):
    def play(cards, *typed, chips=100):
        answers = list(typed)

        def answer(prompt):
            if not answers:
                raise KeyboardInterrupt
            return answers.pop(0)

        monkeypatch.setattr("builtins.input", answer)
        play_in_terminal(Game(CASINO, chips, shoe=Shoe.stacked(cards)), Fraction(10))
        return capsys.readouterr().out

    return play


@pytest.mark.parametrize(("hit", "stand"), [("h", "s"), ("HIT", "Stand"), (" Hit ", "STAY")])
def test_hit_and_stand_in_any_case(play, hit, stand):
    assert "You leave with 110 chips" in play("10 5 10 8 5 2 3 4 5", hit, stand)


def test_anything_else_is_asked_again(play):
    out = play("10 9 10 8 2 3 4 5", "", "stnad", "split", "s")
    assert out.count("Please type") == 2
    assert "Did you mean 'stand'?" in out and "two cards of the same value" in out
    assert "You win 10" in out


def test_the_game_ends_with_the_chips(play):
    assert play("10 7 10 8", "s", chips=10).endswith("You are out of chips.\n")


def test_a_seed_repeats_a_game_and_end_of_input_leaves_cleanly():
    first, second = (run(b"s\ns\n", "play", "--rules", "CHASE", "--seed", "4") for _ in range(2))
    assert (first.returncode, first.stderr, first.stdout) == (0, b"", second.stdout)
    assert b"level with you" in first.stdout and b"You leave with" in first.stdout


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_suits_become_letters_where_symbols_cannot_be_printed(encoding):
    done = run(b"\x81\xff\ns\n", "play", "--seed", "3", PYTHONIOENCODING=encoding)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"7D 5H" in done.stdout


def test_a_misspelt_game_gets_a_suggestion():
    done = run(b"", "play", "--rules", "casnio")
    assert done.returncode == 2 and b"Did you mean 'casino'?" in done.stderr


def test_leaving_does_not_refund_lost_insurance(play):
    assert "You leave with 95 chips" in play("10 9 A 7", "y", "q")


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_reader_that_leaves_early_ends_the_game_quietly(unbuffered):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [sys.executable, "-m", "blackjack", "play"],
        input=b"s\n" * 50,
        stdout=writing,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")
