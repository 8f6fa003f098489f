"""What was released keeps working. Never change tests/data/released/ to make these pass."""

import doctest
import hashlib
import inspect
import pkgutil
from dataclasses import replace
from random import Random

import pytest

from blackjack import CASINO, CHASE, FRIENDLY, Game, lab
from blackjack.cli import main
from blackjack.odds import basic_strategy
from blackjack.simulation import simulate
from scripts.solutions import exercises, run_solved
from tests.helpers import RELEASED, ROOT, rows


@pytest.mark.parametrize("row", rows("released/names.csv"), ids=lambda row: row["name"])
def test_a_name_keeps_its_path_and_its_arguments(row):
    thing = pkgutil.resolve_name(row["name"])
    if not (released := row["arguments"].split()):  # "bet=" is an argument with a default.
        return
    signature = inspect.signature(thing.__init__ if "__init__" in vars(thing) else thing)
    now = [
        name + "=" * (parameter.default is not parameter.empty)
        for name, parameter in signature.parameters.items()
        if name != "self" and parameter.kind == parameter.POSITIONAL_OR_KEYWORD
    ]
    assert len(now) >= len(released)
    assert all(new in (old, f"{old}=") for old, new in zip(released, now, strict=False))
    assert all(added.endswith("=") for added in now[len(released) :])


def test_every_example_gives_what_it_gave():
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    path = ROOT / "tests/data/released/examples.txt"
    result = doctest.testfile(str(path), False, optionflags=flags, encoding="utf-8")
    assert result.failed == 0 and result.attempted > 100


def test_the_commands_keep_their_flags(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr("builtins.input", lambda prompt: "q")
    assert main(["play", "--rules", "friendly", "--seed", "1", "--bet", "5"]) == 0
    assert "and bet 5.\n  Dealer  ?? ??\n  You     Q♥ 2♣" in capsys.readouterr().out
    assert lab.folder_and_flags([str(tmp_path), "--port", "9"]) == (tmp_path, ["--port", "9"])


@pytest.mark.parametrize(
    ("rules", "digest"),
    [
        (CASINO, "444893341d5000df"),
        (CHASE, "be476bafd3bb08c2"),
        (FRIENDLY, "2db62948a93c4631"),
        (replace(CASINO, decks=1, penetration=1, surrender=True), "e460a1c67267f351"),
    ],
)
def test_a_seed_deals_the_same_cards(rules, digest):
    dealt = hashlib.sha256()
    for seed in range(-1, 4):
        game, chance = Game(rules, 10_000, seed), Random(seed).random
        for _ in range(150):
            game.deal(5)
            while actions := game.actions:
                game.play(actions[int(chance() * len(actions))])
            dealt.update(f"{game.round.hands} {game.round.dealer} {game.chips}".encode())
    assert dealt.hexdigest()[:16] == digest


def test_a_seed_deals_a_chart_the_same_cards():
    estimate = simulate(CASINO, basic_strategy(CASINO), rounds=50_000, seed=1)
    assert estimate.mean == pytest.approx(0.00281, abs=1e-12)


@pytest.mark.parametrize(
    ("path", "count"),
    list(zip(RELEASED, [0, 4, 4, 5, 4, 4, 4, 4], strict=True)),
    ids=lambda x: getattr(x, "stem", ""),
)
def test_a_students_copy_runs_and_its_worked_solutions_are_correct(path, count):
    verdicts = [cell.outputs[-1].data["text/plain"] for cell, _ in exercises(run_solved(path))]
    assert [verdict.partition(".")[0] for verdict in verdicts] == ["Correct"] * count, verdicts
