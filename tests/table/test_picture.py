"""Which moment a table's still picture shows."""

import re
from base64 import b64decode

import ipywidgets as widgets
import pytest

from blackjack import CASINO, CHASE, FRIENDLY
from blackjack.table import StillBox, Table
from tests.helpers import copy_dealer, running
from tests.table.clicking import click, stacked


def cards(table):
    """The picture in words, as a screen reader gets it."""
    return re.search('alt="(.*?)"', table.still())[1]


def labels(table):
    drawing = b64decode(re.search('base64,([^"]*)', table.still())[1]).decode()
    return re.findall(">([^<]+)</text>", drawing)


@pytest.mark.parametrize("rules", [CASINO, CHASE, FRIENDLY])
def test_the_picture_is_the_first_deal_and_leaves_it_to_be_played(rules):
    table = Table(rules, seed=1)
    before = table.still()
    assert table.game.round is None and table.game.chips == 100
    assert click(table, "Deal").still() == before
    assert cards(table).count("a face-down card") == (1 if rules.shows_up_card else 2)


def test_a_table_with_no_seed_has_the_same_picture_every_time():
    assert len({Table().still() for _ in range(5)}) == 1


def test_the_picture_can_follow_a_move_and_goes_by_the_scorer():
    table = stacked("A 2 10 7 Q", FRIENDLY, scorer=running, picture_after="hit")
    assert {"You: 23, bust", "But the true total is 13", "90 chips"} <= set(labels(table))
    assert click(table, "Deal").game.round.hand.total == 13


def test_a_move_that_is_not_legal_is_left_out_and_an_unknown_one_is_refused():
    assert "You: 19" in labels(stacked("10 9 10 7", picture_after="split"))
    with pytest.raises(ValueError, match="twist"):
        Table(picture_after="twist")


def test_the_picture_has_the_count_and_the_strategys_buttons_only_if_the_table_does():
    extras = {"Running count +3", "Strategy move", "Play 100 rounds"}
    assert extras <= set(labels(stacked("2 3 4 K", show_count=True, strategy=copy_dealer)))
    assert not extras & set(labels(stacked("2 3 4 K")))


def test_a_table_with_no_chips_has_no_cards():
    assert cards(Table(chips=0)) == "A blackjack table."


def test_a_button_that_cannot_be_clicked_looks_different():
    ready, grey = (StillBox([widgets.Button(disabled=state)]).still() for state in (False, True))
    assert "dashed" in grey and "dashed" not in ready
