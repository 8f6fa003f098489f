"""Project 1, built from its brief."""

import pytest

from tests.notebooks.projects.building import GAME, TESTS, Build

ENDING = "    return player, dealer, who_won(player, dealer)"
RULE = """    if trick and len(player) >= 5 and my_total(player) <= 21:
        return player, dealer, 1
"""
EDGES = """
def test_four_cards_are_too_few():
    assert play_round(Shoe(hand("2 2 K Q 3 7")), below_14)[2] == -1


def test_five_cards_can_be_bust():
    assert play_round(Shoe(hand("2 2 K Q 3 6 K")), below_14)[2] == -1
"""


@pytest.mark.slow
def test_the_five_card_trick(tmp_path):
    build = Build(tmp_path, "Project 1")
    build.milestone(1)
    build.append(TESTS, build.code)
    build.run(build.ready, says="1 failed")

    build.milestone(2)
    build.retype(GAME, "(shoe, wants_card)", "(shoe, wants_card, trick=True)")
    build.retype(GAME, ENDING, RULE + ENDING)
    build.append(TESTS, EDGES)
    build.run(build.ready, says="no failures", shows="10 passed")

    build.milestone(3)
    build.play("Deal Hit Hit Hit Stand", says="You win 10!")

    build.milestone(4)
    build.run(build.ready, says="+1.2% ± 0.2%", shows=r"^\+1\.[0-3]\d% ± 0\.(1[5-9]|2[0-4])%$")

    for right, bug in [(">= 5", ">= 4"), ("5 and my_total(player) <= 21", "5 and True")]:
        build.retype(GAME, right, bug)
        build.run("test()", shows="1 failed")
        build.retype(GAME, bug, right)
    build.finish()
