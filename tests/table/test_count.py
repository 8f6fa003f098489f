"""The count beside the shoe."""

import re
from dataclasses import replace
from random import Random

import pytest

from blackjack import CASINO, CHASE, FRIENDLY, Shoe
from blackjack.table import Table
from tests.table.clicking import click, stacked, text


def count(table):
    pattern = r"Running count (\S+) True count (\S+) (\S+) decks unseen"
    return re.search(pattern, text(table).replace("−", "-")).groups()


def test_the_count_is_shown_only_if_it_is_asked_for():
    assert "Running count" not in text(Table())
    assert count(Table(show_count=True)) == ("0", "0.0", "6.00")


def test_the_hole_card_is_counted_once_it_is_turned_over():
    table = stacked("2 3 4 K 5 6  K Q J 9", show_count=True)
    assert count(click(table, "Deal")) == ("+3", "+0.5", "5.94")
    assert count(click(table, "Hit")) == ("+4", "+0.7", "5.92")
    assert count(click(table, "Stand")) == ("+4", "+0.7", "5.88")
    assert count(click(table, "Deal")) == ("+1", "+0.2", "5.83")


@pytest.mark.parametrize("rules", [replace(CASINO, decks=1), CHASE, FRIENDLY])
def test_it_agrees_with_a_player_who_counts_the_cards_on_the_felt(rules):
    table, random, earlier = Table(rules, seed=1, chips=10_000, show_count=True), Random(1), []
    for _ in range(400):
        click(table, random.choice([n for n, b in table.buttons.items() if not b.disabled]))
        play = table.game.round
        seen = earlier + [card for hand in (*play.hands, play.dealer) for card in hand]
        if play.is_over:
            shuffles = re.search("Next deal shuffles|Shuffled every round", text(table))
            earlier = seen = [] if shuffles else seen
        running = sum((int(card) <= 6) - (int(card) >= 10) for card in seen)
        decks = rules.decks - len(seen) / 52
        shown = [float(number) for number in count(table)]
        assert shown == pytest.approx([running, running / decks, decks], abs=0.051)


def test_a_change_of_game_starts_the_count_again():
    table = click(stacked("2 3 10 7", show_count=True), "Deal")
    table.picker.value = "Chase"
    assert count(table)[0] == "+1"
    assert count(click(table, "Stand"))[0] == "0" and "Next deal shuffles" in text(table)


def test_a_shoe_dealt_to_its_last_card_does_not_stop_the_table():
    rules = replace(CASINO, decks=1, penetration=1)
    table = Table(rules, seed=1, chips=10_000, show_count=True)
    for _ in range(200):
        assert count(click(table, "Deal", "Decline", "Hit", "Stand"))
    assert table.game.shoe.shuffles > 10


def test_more_stacked_fives_than_a_deck_holds_give_no_true_count():
    table = stacked("5 " * 9, replace(CASINO, decks=1), show_count=True)
    assert count(click(table, "Deal", "Hit", "Hit"))[:2] == ("+5", "none")


@pytest.mark.parametrize(("named", "left", "words"), [(None, 52, "1 deck"), (2, 104, "2 decks")])
def test_the_shoe_and_the_rules_show_the_same_number_of_decks(named, left, words):
    table = Table(replace(CASINO, decks=1), shoe=Shoe.stacked("", decks=named))
    assert f"{left} cards left" in text(table) and words in text(table)
