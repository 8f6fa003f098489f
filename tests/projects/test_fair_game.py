"""Project 3, built from its brief."""

import ast
import re

import pytest

from tests.instructions.following import Lesson, shown
from tests.projects.building import GAME, TABLE, Build

COPIED = ["total", "winnings", "stand_value", "hit_value", "hand_value"]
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


def from_lesson_6():
    """What the brief says to copy, with the list renamed."""
    wanted = re.compile(rf"from \w+ import .*(cache|mean)|values =|def ({'|'.join(COPIED)})\(")
    cells = [cell.source for cell in Lesson("06_odds").cells if cell.cell_type == "code"]
    nodes = [node for cell in cells if "??" not in cell for node in ast.parse(cell).body]
    code = [ast.unparse(node) for node in nodes]
    kept = [each for each in code if wanted.match(each.removeprefix("@cache\n"))]
    return re.sub(r"\bvalues\b", "draws", "\n".join(kept))


def with_a_bonus(code):
    """The same functions, each with one more argument."""
    tree, changed = ast.parse(code), [*COPIED[1:], "best_return"]
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name, arguments) if name in changed:
                arguments.args.append(ast.arg("bonus"))
            case ast.Call(ast.Name(name), arguments) if name in changed:
                arguments.append(ast.Name("bonus"))
    return re.sub(r"return 1\b", "return bonus if mine == 21 else 1", ast.unparse(tree))


@pytest.mark.slow
def test_a_bonus_for_21_makes_a_fair_game(tmp_path):
    build = Build(tmp_path, "Project 3")
    build.milestone(1)
    build.append(GAME, ENDLESS)
    build.retype(
        GAME, "Shoe(shuffled(make_deck(ranks, suits) * 6, Random(seed)))", "EndlessShoe(seed)"
    )
    build.run(build.code, says="about 7.3", shows=r"^7\.(2[5-9]|3[0-4])")

    build.milestone(2)
    odds = from_lesson_6() + BEST_RETURN
    build.append(GAME, odds)
    build.run("round(reload(game).best_return(), 4)", says="-0.0466")

    build.milestone(3)
    build.retype(GAME, odds, with_a_bonus(odds))
    build.run(build.code, "-4.66%, -2.31% and +4.94%", r"1 -4.66%\n1.25 -2.31%\n2 \+4.94%")
    build.run("print(game.best_return(1.5))  # Exact.")

    build.milestone(4)
    build.append(GAME, BEST_PLAY)
    build.retype(GAME, ENDING, RULE + ENDING)
    build.retype(GAME, "endings = {", 'endings = {BONUS: "A bonus!", ')
    build.run(build.code, says="about 0.4%", shows=r"± 0\.4[0-4]%")

    build.milestone(5)
    build.retype(TABLE, '"Deal", "Hit", "Stand"]', '"Deal", "Hit", "Stand", "Hint"]')
    build.retype(TABLE, '["Hit", "Stand"]', '["Hit", "Stand", "Hint"]')
    build.retype(TABLE, CLICK, CLICK + HINT)
    build.play("10 6 10 7 5", "Deal Hint", says="a hint to hit", shows="Hint: hit.")
    build.play("10 6 10 7 5", "Deal Hint Hit Stand", says="your bonus", shows="You win 15!")
    build.finish()

    exact = 100 * float(shown(build.lesson.cell("# Exact.")))
    mean, bar = map(float, shown(build.lesson.cell("200_000")).replace("%", "").split("±"))
    assert abs(exact) < 0.5 and abs(mean - exact) < bar
