"""What was released keeps working. Never change tests/data/released/ to make these pass."""

import hashlib
from dataclasses import replace
from random import Random

import pytest
from nbclient import NotebookClient

from blackjack import CASINO, CHASE, FRIENDLY, Game
from blackjack.cli import main
from blackjack.exercises.saved.known import released_lessons
from blackjack.exercises.saved.lesson import RECORD
from blackjack.launch import lab
from blackjack.odds import basic_strategy
from blackjack.simulation import simulate
from scripts.record import record
from scripts.solutions import exercises, solved
from tests.classroom.making import mark, statuses, write_folder
from tests.helpers import RELEASED

EXERCISES = {
    "1": [0, 4, 4, 5, 4, 4, 4, 4],
    "2": [0, 6, 5, 6, 5, 5, 5, 5, 5, 8],
    "3": [0, 6, 5, 6, 5, 5, 5, 5, 5, 8, 0],
}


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


def test_the_record_is_what_make_record_writes():
    """If not, run `make notebooks`."""
    assert RECORD.read_text(encoding="utf-8") == record()
    counts = [len(lesson.exercises) for lesson in released_lessons()]
    assert counts == [*EXERCISES["3"], *EXERCISES["2"], *EXERCISES["1"]]


def students_files(path):
    """The files that a student of this version started lesson 8 with."""
    return {file.stem: file.read_bytes() for file in path.parent.glob("*.txt")}


@pytest.mark.slow
@pytest.mark.parametrize("path", RELEASED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_students_copy_runs_passes_and_is_marked_in_full(path, tmp_path):
    folder, notebook = tmp_path / "in" / "Ann Lee", solved(path)
    folder.mkdir(parents=True)
    write_folder(folder, students_files(path) if path.stem == "08_your_game" else {})
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": folder}}).execute()
    verdicts = [cell.outputs[-1].data["text/plain"] for cell, _ in exercises(notebook)]
    count = EXERCISES[path.parent.name][int(path.stem[:2])]
    assert [verdict.partition(".")[0] for verdict in verdicts] == ["Correct"] * count, verdicts
    if count:  # Lesson 8's answers are in its files by now, and not in the notebook.
        write_folder(folder, {path.name: path.read_bytes() if path.stem[1] == "8" else notebook})
        assert mark(folder.parent, tmp_path / "out") == 0
        assert list(statuses(tmp_path / "out", "Ann Lee").values()) == ["correct"] * count
