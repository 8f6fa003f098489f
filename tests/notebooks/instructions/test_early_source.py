"""Lessons 1 and 3 describe some of the package's source, which must stay as they describe it."""

from inspect import getsource

import pytest

from blackjack import deck
from blackjack.scoring import best_total
from tests.notebooks.instructions.following import Lesson


@pytest.mark.parametrize(
    ("name", "function", "landmarks"),
    [
        ("01_deck", deck, ["-> Deck", "for rank, suit in product("]),
        ("03_aces", best_total, ["HARD_VALUES", "1 in values", "-> int"]),
    ],
)
def test_the_source_has_what_the_reader_is_told_to_look_for(name, function, landmarks):
    assert Lesson(name).cell("??").source.endswith(f"{function.__qualname__}??")
    assert [words for words in landmarks if words not in getsource(function)] == []
