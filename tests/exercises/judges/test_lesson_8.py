"""Lesson 8's judges and tools, on files such as a reader would write."""

import re
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path

import nbformat
import pytest

from blackjack import RANKS, Card, Hand
from blackjack.exercises import check
from blackjack.exercises.core.lines import as_message, without_notebook_advice
from blackjack.exercises.core.registry import JUDGES
from blackjack.exercises.judges.l08_your_game.pieces import PROJECT, STARTERS, spare_parts, starter
from blackjack.exercises.judges.l08_your_game.planted import BUGS
from blackjack.exercises.keeping.survey import holds_work
from blackjack.exercises.own_game import (
    game_or_ours,
    hunt_bugs,
    spare_part,
    start_file,
    start_project,
)
from blackjack.student.watching.drawing import as_text
from scripts.solutions import exercises, solution
from tests.helpers import NOTEBOOKS, ROOT

GAME, TESTS = Path("my_game.py"), Path("test_my_game.py")
LESSON = nbformat.read(ROOT / "notebooks" / "08_your_game.ipynb", as_version=4)


@pytest.fixture(autouse=True)
def started(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in GAME, TESTS:
        start_file(name.name)


@pytest.fixture
def finished(started):
    for _, folded in exercises(LESSON):
        exec(solution(folded))


def verdict(name, old="", new=""):
    """The check of an exercise, after retyping part of its file."""
    path = TESTS if name == "catch_bugs" else GAME
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
    return check(name, path.name)


FIRST = 'TITLE = "My blackjack"'
DEAL = "player = [shoe.draw(), shoe.draw()]"
SLY = '    assert my_total(hand("K A A")) == 12'
RAISE = "raise ValueError(f\"'{text}' is"
WRONG = [
    ("own_cards", '"K": 10', '"K": 13', 'value of "K" is 13'),
    ("own_cards", "total + 10 <= 21", "total + 10 < 21", "right answer is 21"),
    ("own_cards", '"""A list of cards: every rank in every suit."""', "", "docstring to make_deck"),
    ("own_cards", "def my_total(", "def total(", "lacks my_total"),
    ("own_cards", "def make_deck(ranks, suits):", "def make_deck(ranks, suits)", "SyntaxError"),
    ("own_cards", "has_ace = False", "has_ace = options", "this file defines or imports options"),
    ("own_cards", FIRST, "from blackjack import Hand", "take nothing from our package"),
    ("own_cards", FIRST, "import blackjack.scoring as s", "take nothing from our package"),
    ("own_cards", FIRST, 'check("total", my_total)', "Line 6 of my_game.py is a lesson's check"),
    ("own_cards", FIRST, 'values = yours_or_ours("card_values")', "Copy the piece itself"),
    ("own_cards", FIRST, "while True: pass", "stopped"),
    ("catch_bugs", SLY, "    pass", "Got away: Greedy, Impatient, Sly."),
    ("catch_bugs", SLY, SLY.replace("assert ", ""), "has no assert"),
    ("catch_bugs", SLY, SLY.replace("12", "22"), "test is wrong. The total of K A A is 12."),
    ("catch_bugs", "def test_a_small_pair", "def small_pair", "does not begin with test_"),
    ("catch_bugs", "def test_a_small_pair", "def test_a_king_is_ten", "Two tests are called"),
    ("catch_bugs", 'hand("4 4")', '"4 4"', "Turn text into cards first"),
    ("catch_bugs", "def test_a_small_pair()", "def test_a_pair(cards)", "'cards'. A test takes no"),
    ("catch_bugs", "import Card,", "import read_move, Card,", "test only the scorer"),
    ("same_game", "my_total(hand) < 17", "my_total(hand) <= 17", "The dealer should end with"),
    ("same_game", "my_total(hand) < 17", "sum(map(int, hand)) < 17", "The dealer should end"),
    ("same_game", "my_total(hand) < 17", "hand.total < 17", "plain list: write my_total(hand)."),
    ("same_game", "my_total(player) > 21", "player.is_bust", "is_bust:). In your game a hand is"),
    ("same_game", DEAL, "player = Hand([shoe.draw(), shoe.draw()])", "write [first, second]"),
    ("same_game", "    return 0", "    return -1", "gave -1 as who won. It should be 0."),
    ("same_game", "<= 21 and wants", "< 21 and wants", "The player's moves are hit"),
    ("same_game", "my_total(player) <= 21 and ", "", "The player's moves are hit"),
    ("same_game", "dealer[0]):", "dealer[1]):", "the up card is the dealer's first"),
    ("same_game", "if my_total(player) <= 21:", "if True:", "The dealer should end with"),
    ("same_game", "player) > 21:", "player) > 21 >= my_total(dealer):", "right answer is -1"),
    ("same_game", "return player, dealer, who", "return who", "Return the player's list"),
    ("same_game", DEAL, 'player = [shoe.draw(), Card("1", "♠")]', "KeyError"),
    (
        "same_game",
        "return player, dealer,",
        'return player, [Card("1", "♠")],',
        "Return the player",
    ),
    ("same_game", "rng.randrange(len(hat))", "0", "same order"),
    ("same_game", "self.cards.pop(0)", "self.cards.pop()", "draw number 1"),
    ("read_move", "text.strip().lower()", "text.lower()", "For ' hit '"),
    ("read_move", 'word in ["h", "hit"]', 'word.startswith("h")', "For 'help'"),
    ("read_move", 'word in ["h", "hit"]', 'word in "hit"', "should raise a ValueError"),
    ("read_move", RAISE, RAISE.replace("raise", "return"), "Use raise, not return"),
    ("read_move", RAISE, RAISE.replace("f", "", 1), "does not say what was typed"),
    ("read_move", RAISE, RAISE.replace("ValueError", "TypeError"), "raised TypeError"),
    ("plays_alone", 'if __name__ == "__main__":\n    ', "", "Importing my_game.py asks the player"),
    ("plays_alone", '== "__main__"', '!= "__main__"', "Importing my_game.py asks the player"),
    ("plays_alone", '"__main__"', '"main"', "without asking"),
    ("plays_alone", "    main()", "    main", "without asking"),
    ("plays_alone", 'if __name__ == "__main__":\n', '    if __name__ == "__main__":\n    ', "edge"),
    ("plays_alone", FIRST, "", "NameError"),
]
RIGHT = [
    ("own_cards", FIRST, "from blackjack import art\nfrom blackjack.art import spread"),
    (
        "catch_bugs",
        SLY,
        '    for text in ["K A A", "A Q A"]:\n    ' + SLY.replace('"K A A"', "text"),
    ),
    ("same_game", "player = player + [shoe.draw()]", "player.append(shoe.draw())"),
    ("read_move", "'{text}' is", "'{word}' is"),
    ("plays_alone", '== "__main__"', '!= "my_game"'),
    ("plays_alone", 'while again in ["y", "yes"]', "while True"),
]


@pytest.mark.parametrize(("name", "old", "new", "feedback"), WRONG, ids=[row[0] for row in WRONG])
def test_a_slip_gets_its_feedback(finished, name, old, new, feedback):
    result = verdict(name, old, new)
    assert result.status == "not yet" and feedback in result.message


@pytest.mark.parametrize(("name", "old", "new"), RIGHT, ids=[row[0] for row in RIGHT])
def test_an_unusual_right_answer_passes(finished, name, old, new):
    result = verdict(name, old, new)
    assert result.passed, result


@pytest.mark.parametrize("name", [name for name in JUDGES if "l08" in JUDGES[name].__module__])
def test_an_untouched_or_missing_file_is_not_started(name):
    assert "Ctrl+S" in verdict(name).message and verdict(name).status == "not started"
    assert "There is no gone.py" in check(name, "gone.py").message


def test_advice_on_cells_and_saving_can_be_left_out(finished):
    bare = verdict("own_cards", '"""A list of cards: every rank in every suit."""', "")
    for result in bare, check("own_cards", "gone.py"), check("total", ...):
        message = as_message(without_notebook_advice(result.lines))
        assert "cell" in result.message and message and not re.search("cell|Ctrl", message)


def test_a_piece_that_has_passed_is_one_step(finished):
    assert verdict("own_cards").passed
    steps = as_text(verdict("same_game", "my_total(hand) < 17", "my_total(hand) <= 17").steps)
    assert re.findall(r"def (\w+)", steps) == ["play_round", "dealer_turn", "who_won"]
    assert "my_total(hand) is 17; the test is True" in steps


def test_a_game_that_writes_a_file_is_loaded_once(finished):
    logs = f'{FIRST}\nopen("log.txt", "a", encoding="utf-8").write("x")'
    verdict("read_move", "my_total(hand) < 17", "my_total(hand) <= 17")
    assert "There are no steps" in as_text(verdict("same_game", FIRST, logs).steps)
    assert Path("log.txt").read_text(encoding="utf-8") == "x"


def test_a_piece_pasted_inside_another_is_pointed_out():
    parts = spare_parts()
    nested = parts["make_deck"].replace("\n", "\n    ")
    result = verdict("own_cards", FIRST, f"{parts['values']}\n{parts['Card']}\n    {nested}")
    assert "make_deck is indented" in result.message


def test_the_first_round_that_differs_is_drawn_for_both_games(finished):
    result = verdict("same_game", "my_total(hand) < 17", "my_total(hand) < 16")
    html = result._repr_html_()
    assert "round 1" in html and html.count("<img") == 4
    assert "Your game:" in html and "Ours:" in html


def test_each_planted_bug_is_wrong_somewhere_and_no_two_are_alike():
    hands = [Hand(Card(rank, "♠") for rank in ranks) for ranks in product(RANKS[::2], repeat=4)]
    hands += [Hand.parse(text) for text in ("K A A", "2 3")]
    scorers = [bug.scorer for bug in BUGS] + [lambda hand: hand.total]
    assert len({tuple(map(scorer, hands)) for scorer in scorers}) == len(BUGS) + 1


def test_the_starter_tests_let_eight_bugs_by_and_leave_the_readers_import_alone(monkeypatch):
    monkeypatch.setitem(sys.modules, "my_game", theirs := object())
    assert hunt_bugs(TESTS.name).text.count("got away") == 8
    assert sys.modules["my_game"] is theirs


def test_a_hunt_that_cannot_run_says_why():
    TESTS.write_text("def test_(:", encoding="utf-8")
    assert "SyntaxError" in hunt_bugs(TESTS.name).text
    assert "There is no gone.py" in hunt_bugs("gone.py").text


@pytest.mark.parametrize("name", STARTERS)
@pytest.mark.parametrize("work", [b"", b"# mine \xff"])
def test_starting_again_never_overwrites(name, work, capsys):
    Path(name).write_bytes(work)
    start_file(name)
    assert Path(name).read_bytes() == work and "left as it is" in capsys.readouterr().out


def test_a_reader_who_skipped_every_lesson_can_finish_with_spare_parts(capsys):
    capsys.readouterr()
    for name in spare_parts():
        spare_part(name)
    assert verdict("own_cards", FIRST, f"{FIRST}\n{capsys.readouterr().out}").passed
    assert verdict("same_game").passed
    with pytest.raises(ValueError, match="values, Card, make_deck"):
        spare_part("deck")


def test_the_earlier_lessons_solutions_pass_once_they_are_changed_as_lesson_8_says():
    answers = {}
    for path in NOTEBOOKS[1:5]:
        for blank, folded in exercises(nbformat.read(path, as_version=4)):
            answers[re.search(r'check\("(\w+)"', blank.source)[1]] = solution(folded)
    names = "card_values card_class make_deck total shuffled shoe_class dealer_turn who_won"
    code = "\n".join(answers[name] for name in [*names.split(), "play_round"])
    code = re.sub(r"(\w+)\.total", r"my_total(\1)", code)
    code = re.sub(r"(\w+)\.is_bust", r"my_total(\1) > 21", code)
    code = re.sub(r"Hand\((\[.*\])\)", r"\1", code)
    code = re.sub(r"(?m)^(def|class) .*", r'\g<0>\n    """Mine."""', code)
    assert verdict("own_cards", FIRST, f"{FIRST}\n{code}").passed
    assert verdict("same_game").passed


def test_the_table_takes_the_readers_rules_but_not_a_game_that_cannot_play(finished, capsys):
    verdict("plays_alone", "my_total(hand) < 17", "my_total(hand) < 21")
    game = game_or_ours(GAME.name)
    assert game.my_total(game.dealer_turn([], game.new_shoe())) >= 21
    assert "Using your game" in capsys.readouterr().out
    verdict("read_move", "my_total(hand) < 21", "hand.total < 17")
    assert not hasattr(game_or_ours(GAME.name), "read_move")
    assert "write my_total(hand)" in capsys.readouterr().out


def test_the_table_takes_a_game_whose_pieces_have_new_parameters(finished, capsys):
    verdict("read_move", "def who_won(player, dealer)", "def who_won(player, dealer, trick)")
    verdict("read_move", "dealer, who_won(player, dealer)", "dealer, who_won(player, dealer, True)")
    assert hasattr(game_or_ours(GAME.name), "read_move")
    verdict(
        "read_move", "def play_round(shoe, wants_card)", "def play_round(shoe, wants_card, bet)"
    )
    assert hasattr(game_or_ours(GAME.name), "read_move")


def test_a_released_test_file_is_not_started_and_a_released_game_gets_seeds(capsys):
    for file in GAME, TESTS:
        file.write_bytes((ROOT / "tests/data/released/2" / f"{file}.txt").read_bytes())
    assert verdict("catch_bugs").status == "not started"
    for _, folded in exercises(LESSON):
        exec(solution(folded))
    start_project()
    assert "Made my_project.py, from your my_game.py." in capsys.readouterr().out
    game = game_or_ours("my_project.py")
    first, same, other = (game.new_shoe(seed).cards for seed in (1, 1, 2))
    assert first == same != other


def test_a_project_starts_from_our_game_if_the_readers_cannot_play(capsys):
    start_project()
    assert "from our game, as my_game.py cannot play yet" in capsys.readouterr().out
    assert not any(holds_work(Path(name), Path(name).read_bytes()) for name in PROJECT)
    assert game_or_ours("my_project.py").__file__.endswith("my_project.py")


def test_a_projects_tests_meet_the_bugs_in_its_own_module(finished):
    start_project()
    tests = Path("test_my_project.py")
    assert "from my_project import" in tests.read_text(encoding="utf-8")
    assert hunt_bugs(tests.name).text.startswith("The tests catch 12 of the 12 bugs.\n")
    assert "my_project" not in sys.modules
    tests.write_text("def test_sums():\n    assert 1 + 1 == 2", encoding="utf-8")
    assert "nowhere to plant the bugs" in hunt_bugs(tests.name).text


def test_a_duplicated_test_file_is_told_that_it_tests_the_old_game(finished, capsys):
    for file in GAME, TESTS:
        shutil.copy(file, file.name.replace("game", "project"))
    start_file("test_my_project.py")
    warning = "tests my_game.py, not my_project.py"
    assert warning in capsys.readouterr().out and warning in hunt_bugs("test_my_project.py").text


def test_the_table_shows_an_error_in_the_readers_round(finished):
    table, game = {}, game_or_ours(GAME.name)
    exec(starter("my_table.py"), table)
    game.play_round = lambda shoe, wants_card: 1 / 0
    screen, buttons = table["make_table"](game).children
    buttons.children[0].click()
    assert "ZeroDivisionError" in screen.value and not buttons.children[0].disabled


def test_the_worked_solutions_are_the_spare_parts_and_make_tidy_files(finished):
    text = GAME.read_text(encoding="utf-8")
    assert all(part in text for part in spare_parts().values())
    whole = "\n\n\n".join([starter(GAME.name).strip(), *spare_parts().values()]) + "\n"
    ruff = [sys.executable, "-m", "ruff", "format", "--isolated", "--line-length=100", "-"]
    pytest.importorskip("ruff")
    for source in whole, starter(TESTS.name), starter("my_table.py"):
        assert subprocess.check_output(ruff, input=source, encoding="utf-8") == source
