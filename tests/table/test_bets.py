"""The bet in the box, the chips and their chart."""

import re

import pytest

from blackjack.table import Table
from tests.table.clicking import click, html, stacked, text


def stands(*_):
    return "stand"


def test_out_of_chips_one_click_starts_over():
    table = click(stacked("10 7 10 8", chips=10), "Deal", "Stand")
    assert "out of chips" in text(table) and table.buttons["Deal"].disabled
    assert click(table, "Start over").game.chips == 10
    assert not table.buttons["Deal"].disabled


@pytest.mark.parametrize("bet", [0, -1, 500, float("nan")])
def test_a_bad_bet_is_explained(bet):
    table = Table()
    table.bet.value = bet
    assert "from 0.01 to 100," in text(click(table, "Deal")) and table.game.round is None


@pytest.mark.parametrize("bet", [0, -1, 0.001, 500, float("nan"), float("inf")])
@pytest.mark.parametrize("moves", [[], ["Deal"]])
def test_play_100_rounds_refuses_a_bet_that_deal_would(bet, moves):
    table = click(stacked("10 10 9 8", strategy=stands), *moves)
    before = table.game.chips, table.game.in_play
    table.bet.value = bet
    assert "from 0.01 to 100," in text(click(table, "Play 100 rounds"))
    assert (table.game.chips, table.game.in_play) == before


def test_play_100_rounds_stops_when_the_chips_no_longer_cover_the_bet():
    table = stacked("10 7 10 8 " * 3, strategy=stands)
    table.bet.value = 40
    click(table, "Play 100 rounds")
    assert table.game.chips == table.bet.value == 20
    assert "played 2 rounds" in text(table)
    assert "too few to bet 40, so your bet drops to 20." in text(table)


def test_a_bet_is_not_lowered_without_a_word():
    table = click(stacked("10 7 10 8", chips=13), "Deal", "Stand")
    assert table.bet.value == 3 and "You lose 10. Your bet drops to 3." in text(table)


@pytest.mark.parametrize(("typed", "staked"), [(7.5, "7.5"), (10.126, "10.13"), (99.999, "100")])
def test_the_box_shows_the_bet_that_is_staked(typed, staked):
    table = stacked("10 10 9 8")
    table.bet.value = typed
    assert f"stake {staked}" in text(click(table, "Deal"))
    assert table.bet.value == float(staked) == float(table.game.round.bet)
    assert table.bet.description == "Bet"


def test_the_box_shows_a_bet_made_from_code():
    table = stacked("10 10 9 8")
    table.game.deal(25)
    table.refresh()
    assert table.bet.value == 25


def test_a_bet_changed_during_a_round_is_marked_as_the_next():
    table = click(stacked("10 10 9 8 10 10 9 8"), "Deal")
    table.bet.value = 25
    assert table.bet.description == "Next bet" and table.game.round.bet == 10
    assert click(table, "Stand").bet.description == "Bet"
    assert click(table, "Deal").game.round.bet == 25


@pytest.mark.parametrize(("chips", "offered"), [(15, True), (14, False)])
def test_the_message_offers_insurance_only_if_the_chips_cover_it(chips, offered):
    table = click(stacked("10 9 A 7", chips=chips), "Deal")
    assert ("Insure against" in text(table)) == offered != table.buttons["Insure"].disabled
    table.picker.value = "Chase"
    table.picker.value = "Casino"  # Changing back says again where the round stands.
    assert ("Insure against" in text(table)) == offered


@pytest.mark.parametrize(("cards", "ends"), [("10 10 9 8", (28, 2)), ("10 7 10 8", (2, 28))])
def test_the_chart_rises_with_a_win_and_falls_with_a_loss(cards, ends):
    chart = html(click(stacked(cards), "Deal", "Stand"))
    points = re.search(r'<polyline points="([^"]*)"', chart)[1].split()
    down_from_top = [float(point.split(",")[1]) for point in points]
    assert (down_from_top[0], down_from_top[-1]) == ends
    assert f'<path d="M0 {ends[0]:04.1f}h96"' in chart
