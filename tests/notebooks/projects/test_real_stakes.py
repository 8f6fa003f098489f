"""Project 2, built from its brief."""

from textwrap import indent

import pytest

from tests.notebooks.projects.building import GAME, TABLE, TESTS, Build

HITTING = """    while my_total(player) <= 21 and wants_card(player, dealer[0]):
        player = player + [shoe.draw()]
"""
BLACKJACKS = """    if my_total(player) == 21 and my_total(dealer) == 21:
        return player, dealer, 0
    if my_total(player) == 21:
        return player, dealer, 1.5
    if my_total(dealer) == 21:
        return player, dealer, -1
"""
CHOOSING = """    bets = 1
    while my_total(player) <= 21 and bets == 1:
        moves = ["hit", "stand"]
        if can_double and len(player) == 2:
            moves.append("double")
        move = choose(player, dealer[0], moves)
        if move == "stand":
            break
        if move == "double":
            bets = 2
        player = player + [shoe.draw()]
"""
READ_BET = """
def read_bet(text, chips):
    if not text.strip().isdecimal() or not 1 <= int(text) <= chips:
        raise ValueError(f"Bet a whole number from 1 to {chips}.")
    return int(text)
"""
BET_TEST = """
import pytest

from my_project import read_bet


def test_a_bet_of_all_the_chips():
    assert read_bet(" 100", 100) == 100
    pytest.raises(ValueError, read_bet, "0", 100)
"""
KEYBOARD = """
def ask(player, up, moves):
    while True:
        move = read_move(input(f"You have {player} against {up}. Choose from {moves}: "))
        if move in moves:
            return move


def main():
    chips = 100
    while chips >= 1:
        try:
            bet = read_bet(input(f"You have {chips}. Your bet? "), chips)
        except ValueError as error:
            print(error)
            continue
        player, dealer, won = play_round(new_shoe(), ask, can_double=2 * bet <= chips)
        chips += bet * won
        if input(f"{player} against {dealer}. Again? ") != "y":
            break


"""
TYPING = """
import builtins
bets = ["101", "10"]
moves = ["d"]

def typed(question):
    print(question)
    return bets.pop(0) if "Your bet?" in question else moves.pop() if moves else "stand"

get_ipython().kernel.raw_input = builtins.input = typed
"""


@pytest.mark.slow
@pytest.mark.parametrize("released", [None, 3])
def test_blackjacks_doubles_and_bets(tmp_path, released):
    build = Build(tmp_path, "Project 2", released)
    build.milestone(1)
    build.retype(GAME, HITTING, BLACKJACKS + HITTING)
    build.play("Deal", says="You win 15!")

    build.milestone(2)
    build.retype(GAME, "(shoe, wants_card)", "(shoe, choose, can_double=True)")
    build.retype(GAME, HITTING, CHOOSING)
    build.retype(GAME, "dealer, who_won(", "dealer, bets * who_won(")
    build.run(build.ready, says="a result of 2", shows=r", 2\)$")

    build.milestone(3)
    build.retype(TABLE, '"Hit", "Stand"]', '"Hit", "Stand", "Double"]')
    build.retype(TABLE, "(self, player, up)", "(self, player, up, moves)")
    build.retype(TABLE, ' == "Hit"', ".lower()")
    build.retype(TABLE, '["Hit", "Stand"]', "[move.title() for move in moves]")
    build.play("Deal Double", says="You win 20!")

    build.milestone(4)
    caught = f"try:\n{indent(build.ready, '    ')}\nexcept AssertionError as e:\n    print(e)"
    build.run(caught, says="an error at first", shows=r"(?s)^Yours: .*You: 21")
    build.retype(GAME, "<= 21 and bets", "< 21 and bets")
    build.run(build.ready, says="All agree.")

    build.milestone(5)
    build.append(GAME, READ_BET)
    build.append(TESTS, BET_TEST)
    build.run(build.ready, says="no failures", shows="8 passed")

    build.milestone(6)
    double = '    if word in ["d", "double"]:\n        return "double"\n'
    build.retype(GAME, '    if word in ["s", "stand"]', f'{double}    if word in ["s", "stand"]')
    build.retype(GAME, "# Exercise 5", KEYBOARD + "# Exercise 5")
    playing = TYPING + build.ready.replace("False", "True")
    build.run(playing, says="asked again", shows=r"1 to 100\.\nYou have 100\. Your bet\?")

    build.milestone(7)
    build.retype(TABLE, "self.winnings = 0", "self.chips = 100")
    build.retype(TABLE, "self.winnings +=", "self.chips +=")
    build.retype(TABLE, "Chips won so far: {seat.winnings", "Chips: {seat.chips")
    build.retype(TABLE, "wants_card)", "wants_card, can_double=2 * self.bet <= self.chips)")
    build.retype(TABLE, "Button, HBox", "Button, HBox, Text")
    build.retype(TABLE, "    screen = HTML()", '    screen = HTML()\n    box = Text("10")')
    build.retype(TABLE, "HBox(buttons,", "HBox(buttons + [box],")
    margin = " " * 16
    build.retype(TABLE, f"{margin}seat.click", f"{indent(build.code, margin)}{margin}seat.click")
    build.play("Deal", "your error", "1 to 100. Chips: 100", bet="101")
    build.play("Deal", "Double to be disabled", "Offered: Hit Stand$", bet="60")
    build.play("Deal Double", shows="You win 100! Chips: 200", bet="50")
    build.finish()
