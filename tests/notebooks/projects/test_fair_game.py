"""Project 3, built from its brief."""

import ast
import re

import pytest

from tests.notebooks.instructions.following import Lesson, shown
from tests.notebooks.projects.building import GAME, TABLE, Build

WITH_BONUS = ["winnings", "stand_value", "hit_value", "hand_value", "best_return"]
ENDLESS = """
class EndlessShoe:
    def __init__(self, seed):
        self.rng = Random(seed)
        self.deck = make_deck(ranks, suits)

    def draw(self):
        return self.rng.choice(self.deck)
"""
BEST_RETURN = """
def best_return():
    return mean(hand_value(a + b, 1 in [a, b], up) for a, b, up in product(draws, repeat=3))
"""
BEST_PLAY = """
BONUS = 1.5


def low(card):
    return 1 if card.rank == "A" else int(card)


def best_play(player, up):
    lows = [low(card) for card in player]
    hitting = hit_value(sum(lows), 1 in lows, low(up), BONUS)
    return hitting > stand_value(my_total(player), low(up), BONUS)
"""
ENDING = "    return player, dealer, who_won(player, dealer)"
RULE = """    if my_total(player) == 21 and who_won(player, dealer) == 1:
        return player, dealer, BONUS
"""
CLICK = "    def click(self, move):\n"
HINT = """        if move == "Hint":
            hit = self.game.best_play(self.player, self.dealer[0])
            self.news = "Hint: hit." if hit else "Hint: stand."
            return
"""


def statements(code):
    return {ast.unparse(node) for node in ast.parse(code).body}


def test_the_code_to_paste_is_lesson_sixs():
    cells = [cell.source for cell in Lesson("06_odds").cells if cell.cell_type == "code"]
    pasted = Lesson("10_projects").snippet("Add this code, from lesson 6")
    assert statements(pasted) <= statements("\n".join(cells))


def with_a_bonus(code):
    """The same functions, each with one more argument."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name, arguments) if name in WITH_BONUS:
                arguments.args.append(ast.arg("bonus"))
            case ast.Call(ast.Name(name), arguments) if name in WITH_BONUS:
                arguments.append(ast.Name("bonus"))
    return re.sub(r"return 1\b", "return bonus if mine == 21 else 1", ast.unparse(tree))


@pytest.mark.slow
@pytest.mark.parametrize("released", [None, 2])
def test_a_bonus_for_21_makes_a_fair_game(tmp_path, released):
    build = Build(tmp_path, "Project 3", released)
    build.milestone(1)
    build.append(GAME, ENDLESS)
    build.retype(
        GAME, "Shoe(shuffled(make_deck(ranks, suits) * 6, Random(seed)))", "EndlessShoe(seed)"
    )
    build.run(build.ready, says="about 7.3", shows=r"^7\.(2[5-9]|3[0-4])")

    build.milestone(2)
    odds = build.code + BEST_RETURN
    build.append(GAME, odds)
    build.run(build.ready, says="-4.66%")

    build.milestone(3)
    build.retype(GAME, odds, with_a_bonus(odds))
    build.run(build.ready, "-4.66%, -2.31% and +4.94%", r"1 -4.66%\n1.25 -2.31%\n2 \+4.94%")

    build.milestone(4)
    build.append(GAME, BEST_PLAY)
    build.retype(GAME, ENDING, RULE + ENDING)
    build.retype(GAME, "endings = {", 'endings = {BONUS: "A bonus!", ')
    practised = build.run(build.ready, says="about 0.4%", shows=r"± 0\.4[0-4]%")

    build.milestone(5)
    build.retype(TABLE, '"Deal", "Hit", "Stand"]', '"Deal", "Hit", "Stand", "Hint"]')
    build.retype(TABLE, '["Hit", "Stand"]', '["Hit", "Stand", "Hint"]')
    build.retype(TABLE, CLICK, CLICK + HINT)
    build.play("Deal Hint", says="a hint to hit", shows="Hint: hit.")
    build.play("Deal Hint Hit Stand", says="your bonus", shows="You win 15!")

    build.milestone(6)
    again = build.run(build.ready)
    build.finish()

    for cell in practised, again:
        exact, mean, bar = map(float, re.findall(r"[-+]?\d+\.\d+", shown(cell)))
        assert abs(exact) < 0.5 and abs(mean - exact) < bar
