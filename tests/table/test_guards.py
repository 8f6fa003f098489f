"""A table that plays by a student's scorer or strategy, right, wrong or broken."""

import re

import pytest

from blackjack import CASINO, FRIENDLY, student
from blackjack.odds import basic_strategy
from blackjack.scoring import hard_total
from blackjack.table import Table
from tests.helpers import running
from tests.table.clicking import click, notes, stacked, state, text


def test_a_wrong_scorer_is_obeyed_and_contradicted():
    table = click(stacked("A 2 10 7 Q", scorer=running), "Deal", "Hit")
    assert table.game.chips == 90 and "the true total is 13" in text(table)


def raises(*_):
    raise ValueError("<script>alert(1)</script>" * 100)


def returns_markup(*_):
    return "<script>"


def returns_nothing(*_):
    print("<script>")


def exits(*_):
    raise SystemExit


def loops(*_):
    while True:
        pass


BROKEN = [raises, returns_markup, returns_nothing, exits, loops]


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(student, "STEPS_A_CALL", 20_000)


@pytest.mark.parametrize("scorer", BROKEN)
def test_a_broken_scorer_is_named_and_the_round_goes_on(scorer, impatient):
    table = click(stacked("10 10 9 8", scorer=scorer), "Deal")
    message = notes(table)
    assert scorer.__name__ in message and "10♠" in message
    assert "<script" not in message and len(message) < 700
    assert click(table, "Stand").game.chips == 110


def test_a_scorer_that_never_reaches_17_cannot_hang_the_dealer():
    table = click(Table(seed=1, scorer=lambda cards: 3), "Deal", "Stand")
    assert table.game.round.is_over and "might never end" in text(table)


def always_splits(*_):
    return "split"


@pytest.mark.parametrize("strategy", [*BROKEN, always_splits])
@pytest.mark.parametrize("button", ["Strategy move", "Play 100 rounds"])
def test_a_broken_strategy_is_named_and_leaves_the_move_to_the_player(strategy, button, impatient):
    table = click(stacked("10 9 9 8", strategy=strategy), "Deal", button)
    message = notes(table)
    assert strategy.__name__ in message and "10♠ 9♥" in message and "<script" not in message
    assert click(table, "Stand").game.chips == 110
    assert notes(table) == ""


@pytest.mark.parametrize("rules", [CASINO, FRIENDLY])
def test_a_strategy_plays_a_hundred_rounds(rules):
    table = Table(rules, seed=1, chips=1000, strategy=basic_strategy(CASINO))
    assert "played 100 rounds" in text(click(table, "Play 100 rounds"))
    assert sum(map(int, re.search(r"(\d+) won · (\d+) lost · (\d+)", text(table)).groups())) == 100


def test_a_scorer_that_hangs_on_the_hole_card_gives_nothing_away(impatient):
    def hangs_on_kings(cards):
        return loops() if any(card.rank == "K" for card in cards) else len(cards)

    king, queen = (stacked(f"A 2 9 {hole} 5 4", scorer=hangs_on_kings) for hole in "KQ")
    assert state(click(king, "Deal", "Hit", "Hit")) == state(click(queen, "Deal", "Hit", "Hit"))


def test_an_interrupt_leaves_the_table_playable():
    def interrupted(*_):
        raise KeyboardInterrupt

    table = stacked("10 10 9 8", strategy=interrupted)
    table.buttons["Play 100 rounds"].click()
    assert "KeyboardInterrupt" in text(table) and not table.buttons["Stand"].disabled


def test_the_true_total_appears_only_beside_a_wrong_one():
    table = click(stacked("A 6 A 7", scorer=hard_total), "Deal")
    assert "You 7 stake 10 But the true total is 17" in text(table)
    assert text(table).count("true total") == 1


def test_what_a_failing_function_printed_is_shown():
    assert "It printed: &lt;script&gt;" in text(click(Table(scorer=returns_nothing), "Deal"))
    table = click(stacked("10 9 9 8", strategy=returns_nothing), "Deal", "Strategy move")
    assert "It printed: &lt;script&gt;" in text(table)
