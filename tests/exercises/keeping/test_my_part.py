from pathlib import Path

import pytest

from blackjack.exercises import check, my_part
from blackjack.exercises.own_game import start_file
from blackjack.exercises.saved.course import CARD_PIECES, ROUND_PIECES
from blackjack.exercises.saved.files import Refused
from tests.classroom.making import contents
from tests.exercises.keeping.sitting import VERSIONS, Sitting


def pasted(part):
    exec(part.text, names := {})
    return names


@pytest.mark.parametrize("version", VERSIONS)
def test_a_piece_brings_its_helpers_constants_and_imports_and_nothing_else(version, home):
    aces = Sitting("03_aces", version)
    aces.add("from math import pi, prod\nLOW = {'A': 1}\nLOW['K'] = 10\nprint(LOW)\ncard = 5")
    aces.add("def low(card):\n    # Its least.\n    return LOW.get(card.rank, int(card)) < 2")
    aces.answer(
        "total",
        "def my_total(cards):\n    hard = sum(1 if low(card) else int(card) for card in cards)\n"
        "    return hard + prod([10, any([low(card) for card in cards]), hard < 12])\n"
        "print(my_total([]))",
    )
    before = contents(home)
    part = my_part("my_total")
    assert "my_total is yours, from 03_aces.ipynb: correct when last checked." in part.text
    assert set(pasted(part)) == {"__builtins__", "pi", "prod", "LOW", "low", "my_total"}
    assert "# Its least." in part.text and "LOW['K']" in part.text
    assert "print(my_total([]))" in part.text  # It is in their own cell.
    assert "print(LOW)" not in part.text and "check(" not in part.text
    assert check("total", pasted(part)["my_total"]).passed and contents(home) == before


def test_a_renamed_answer_that_has_not_passed_is_still_theirs():
    aces = Sitting("03_aces")
    aces.add('def score(cards):\n    return "<b>"\ncheck("total", score)')
    part = my_part("total")
    assert "not yet when last checked" in part.text and "<b>&" not in part.html
    assert pasted(part)["my_total"]([]) == "<b>" and "&lt;b&gt;" in part.html


def test_theirs_and_ours_fit_together_and_each_comes_once():
    deck = Sitting("01_deck")
    deck.add("from itertools import product", at=deck.cells[3])
    deck.answer(
        "card_values",
        "values = {'J': 10, 'Q': 10, 'K': 10, 'A': 11}\n"
        "for n in range(2, 11):\n    values[str(n)] = n",
    )
    deck.add("Card = yours_or_ours('card_class')")
    deck.answer("make_deck")
    part = my_part(*CARD_PIECES)
    assert "values is yours" in part.text and "make_deck is yours" in part.text
    assert "Card is ours. You have no answer for it yet." in part.text
    assert part.text.count("class Card") == 1 and "yours_or_ours" not in part.text
    assert "Rename" not in part.text
    assert check("make_deck", pasted(part)["make_deck"]).passed
    assert check("make_deck", pasted(my_part("make_deck"))["make_deck"]).passed


def test_with_no_work_at_all_our_pieces_make_the_whole_game():
    start_file("my_game.py")
    for pieces, exercise in (CARD_PIECES, "own_cards"), (ROUND_PIECES, "same_game"):
        part = my_part(*pieces)
        with Path("my_game.py").open("a", encoding="utf-8") as file:
            file.write(f"\n{part.text}\n")
        assert check(exercise, "my_game.py").passed
    assert "my_total is in my_game.py already" in part.text
    assert "def my_total" not in part.text and "Rename" not in part.text


def test_adapting_to_lists_is_left_to_the_reader_and_no_import_hides_their_shoe():
    dealer = Sitting("04_dealer")
    dealer.answer("play_round", run=False)
    part = my_part("play_round")
    assert "Hand([shoe.draw()" in part.text and "play_round uses Hand, which" in part.text
    assert "import" not in part.text and "Shoe" not in part.text and ": not checked" in part.text


def test_a_broken_cell_is_named_and_no_other_solution_is_given_away():
    aces = Sitting("03_aces")
    aces.answer("total", "def my_total(cards)\n    return 1", run=False)
    assert "my_total is ours. Yours, in 03_aces.ipynb, cannot be copied." in my_part("total").text
    assert "def " not in my_part("is_soft").text
    with pytest.raises(Refused, match="Did you mean 'my_total'"):
        my_part("mytotal")


def test_a_name_that_would_replace_another_is_pointed_out():
    Sitting("03_aces").answer("total", "LIMIT = 21\ndef my_total(cards):\n    return LIMIT")
    turn = "LIMIT = 17\ndef dealer_turn(hand, shoe):\n    return LIMIT"
    Sitting("04_dealer").answer("dealer_turn", turn)
    assert "each make their own LIMIT" in my_part("my_total", "dealer_turn").text
    Path("my_game.py").write_text(my_part("my_total").text, encoding="utf-8")
    assert "each make their own LIMIT" in my_part("dealer_turn").text
    assert "Rename" not in my_part("my_total").text


FILL = "def fill(table):\n    for n in range(2, 11):\n        table[str(n)] = n"
FACES = "def faces():\n    values.update(J=10, Q=10, K=10, A=11)"


def test_the_cell_is_shown_as_it_was_written_less_its_check():
    written = f"# My table.\nvalues = {{}}\n\n{FILL}\nfill(values)  # Numbers.\n{FACES}\nfaces()"
    Sitting("01_deck").answer("card_values", written)
    part = my_part("values")
    assert part.text.endswith(f"checked.\n{written}") and check(
        "card_values", pasted(part)["values"]
    )


def test_a_value_that_other_cells_fill_through_helpers_comes_whole():
    deck = Sitting("01_deck")
    for code in FILL, FACES, "values = {}", "fill(values)\nfaces()", 'check("card_values", values)':
        deck.add(code)
    assert check("card_values", pasted(my_part("values"))["values"])


def test_a_line_that_tries_an_answer_out_is_left_out_if_it_could_not_run():
    aces = Sitting("03_aces")
    tried = (
        "from blackjack import Card\nhand = Hand.parse('A K'); print(my_total(hand))\nCard.parse"
    )
    aces.answer("total", f"{aces.solution('total')}\n{tried}")
    part = my_part("my_total")
    assert set(pasted(part)) == {"__builtins__", "my_total"} and "Hand" not in part.text
