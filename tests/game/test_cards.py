import re
from base64 import b64decode
from itertools import product
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack import CASINO, RANKS, SUITS, Card, Hand, Round, Shoe, art, deck
from blackjack.terminal import SUIT_LETTERS
from tests.helpers import aces_last, always_eleven, running

hands = st.lists(st.sampled_from(deck()), max_size=12).map(Hand)


def test_the_deck_is_ranks_times_suits():
    assert [card.face for card in deck()] == list(product(RANKS, SUITS))
    assert len(set(deck())) == 52
    assert sum(map(int, deck())) == 4 * (44 + 40 + 11)


def by_trying(cards):
    options = [(1, 11) if card.rank == "A" else (int(card),) for card in cards]
    totals = [sum(values) for values in product(*options)]
    return max((total for total in totals if total <= 21), default=min(totals))


@given(hands)
def test_a_total_is_the_best_of_every_way_to_count_the_aces(hand):
    assert hand.total == by_trying(hand)
    assert hand.is_bust == (by_trying(hand) > 21)


@pytest.mark.parametrize(
    ("scorer", "wrong"), [(always_eleven, 385), (running, 244), (aces_last, 12), (by_trying, 0)]
)
def test_how_many_three_card_hands_each_scorer_gets_wrong(scorer, wrong):
    every = [Hand.parse(" ".join(ranks)) for ranks in product(RANKS, repeat=3)]
    assert sum(scorer(hand) != hand.total for hand in every) == wrong


@pytest.mark.parametrize(
    ("text", "soft", "blackjack"),
    [("A K", True, True), ("A 5 5", True, False), ("A 6 K", False, False), ("K Q", False, False)],
)
def test_soft_and_blackjack(text, soft, blackjack):
    assert (Hand.parse(text).is_soft, Hand.parse(text).is_blackjack) == (soft, blackjack)


@pytest.mark.parametrize(
    "text",
    [
        "Q♥ 10♣",
        "qh tc",
        "QH,10C",
        " Q ♥ ;\r\n T ♣ ",
        "Q❤\ufe0f10♣\ufe0f",
        "Q♡\u00a010♧",
        "\ufeffQ♥\u200b\t10♣\u3000",
        "Queen of Hearts, ten of clubs",
        "QUEEN HEARTS\n10 of Club",
        "q of h; 10clubs",
        "[('Q', '♥'), ('10', '♣')]",
        "Ｑ♥ １０♣",
    ],
)
def test_a_hand_reads_the_same_however_it_is_typed(text):
    assert Hand.parse(text) == (Card("Q", "♥"), Card("10", "♣"))


@pytest.mark.parametrize(
    ("shorthand", "cards"),
    [
        ("A6", "A 6"),
        ("aa", "A A"),
        ("A10", "A 10"),
        ("10KT", "10 K 10"),
        ("AsKd", "A♠ K♦"),
        ("A-6", "A 6"),
        ("2 - 3-4", "2 3 4"),
        ("K/Q", "K Q"),
        ("A and K", "A K"),
        ("Jack, ten AND two of clubs", "J 10 2♣"),
        ("♥5", "5♥"),
        ("♥5 ♠10, ♣\ufe0fK", "5♥ 10♠ K♣"),
        ("♦5♣K", "5♦ K♣"),
        ("♦ 5 ♣ K", "5♦ K♣"),
        ("K ♣5", "K 5♣"),
        ("🂡🂽 🃊", "A♠ Q♥ 10♦"),
    ],
)
def test_players_shorthand(shorthand, cards):
    assert Hand.parse(shorthand) == Hand.parse(cards)


@pytest.mark.parametrize(("run", "advice"), [("88", "8 8"), ("106", "10 6"), ("A66", "A 6 6")])
def test_a_run_of_digits_is_refused_with_advice(run, advice):
    with pytest.raises(ValueError, match=f"write '{advice}'"):
        Hand.parse(run)


def test_adding_to_a_hand_gives_a_hand():
    hand = first = Hand.parse("A 6")
    king = Card("K", "♦")
    hand += [king]
    assert [each.total for each in (first, first + first, first + (king,), hand)] == [
        17,
        14,
        17,
        17,
    ]
    assert hand == first.plus(king) == Hand.parse("A 6 K♦")
    with pytest.raises(TypeError, match=r"hand \+ \[card\]"):
        hand + king


def test_adding_a_hand_to_a_list_leaves_a_list():
    cards = []
    cards += Hand.parse("A♠")
    assert cards == [Card("A", "♠")]


def test_cards_and_hands_line_up_in_f_strings():
    assert f"{Card('Q', '♥'):>20}" == "     Queen of Hearts"
    assert f"{Hand.parse('Q♥ 2♣'):7}|" == "Q♥ 2♣  |"


def test_spread_takes_cards_pairs_and_a_students_own_cards():
    mixed = [Card("Q", "♥"), ["2", "♣"], SimpleNamespace(rank="3", suit="♦"), None]
    assert art.spread(mixed) == art.spread([("Q", "♥"), ("2", "♣"), ("3", "♦"), None])


def test_a_picture_names_each_card_as_the_game_does():
    assert [art.card_name(card.face) for card in deck()] == list(map(str, deck()))


@pytest.mark.parametrize("text", ["7♦", "7◆", "7♢", "7d", "seven of diamonds", "7♦\ufe0e"])
def test_diamonds(text):
    assert Card.parse(text) == Card("7", "♦")


@pytest.mark.parametrize(
    ("text", "piece"),
    [
        ("A 11", "11"),
        ("A 1", "1"),
        ("two aces", "aces"),
        ("K Qx", "Qx"),
        ("Queen of Harts", "Harts"),
        ("Queen of", "Queen of"),
        ("♥", "♥"),
        ("-5", "-5"),
        ("two jacks", "jacks"),
        ("🂬", "knight"),
        ("88", "88"),
    ],
)
def test_an_unreadable_piece_is_named_with_an_example(text, piece):
    with pytest.raises(ValueError, match=f"Cannot read '{piece}'.*Write cards like"):
        Hand.parse(text)


@given(hands)
def test_whatever_is_printed_parses_back(hand):
    alt = art.spread(card.face for card in hand).text
    for text in str(hand), repr(hand), repr(list(hand)), alt, str(hand).translate(SUIT_LETTERS):
        assert Hand.parse(text) == hand
    for card in hand:
        assert Card.parse(str(card)) == Card.parse(repr(card)) == card


PIECES = [*RANKS, *SUITS, "of", "ten", "s", "hearts", " ", ",", "\ufe0f", "İ", "ſ", "1", "-", "🂡"]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_the_parser_returns_cards_or_its_own_error(text):
    try:
        hand = Hand.parse(text)
    except ValueError as error:
        assert "Write cards like" in str(error)
    else:
        assert set(hand) <= set(deck())


def test_missing_suits_repeat_no_card_needlessly():
    assert len(set(Hand.parse("A 2 3 4 A A♦ A"))) == 7


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda: Hand.parse("A " * 10**6), ValueError, "up to 20,000 characters"),
        (lambda: Hand.parse(None), TypeError, "must be text"),
        (lambda: Hand("A K"), TypeError, "Hand.parse"),
        (lambda: Card.parse("A K"), ValueError, "2 cards"),
        (lambda: Card("1", "♥"), ValueError, "A rank is one of"),
        (lambda: Card("2", "<b>"), ValueError, "A suit is one of"),
        (lambda: art.spread("A K"), ValueError, "Give a list of cards"),
        (lambda: art.spread([("<b>", "♥")]), ValueError, "not a card"),
    ],
)
def test_bad_cards(make, error, cause):
    with pytest.raises(error, match=cause):
        make()


@pytest.mark.parametrize(
    "thing", [Card("Q", "♥"), Hand.parse("Q♥ 2"), deck(), Round(CASINO, Shoe.stacked("Q♥ 2 3 4"))]
)
def test_pictures_are_images_with_text_that_an_untrusted_notebook_keeps(thing):
    html = thing._repr_html_()
    assert re.search('alt="[^"]*Queen of Hearts', html)
    assert "<svg" not in html and "<style" not in html
    for encoded in re.findall('base64,([^"]+)', html):
        assert ElementTree.fromstring(b64decode(encoded)).tag.endswith("svg")


@pytest.mark.parametrize("rank", RANKS[:9])
def test_a_number_card_has_that_many_pips(rank):
    card = ElementTree.fromstring(art.card_svg((rank, "♣")))
    [pips] = [path.get("d") for path in card.iter("path") if path.get("fill") != "none"]
    places = set(re.findall(r"M(-?\d+ -?\d+)m", pips))
    assert len(places) == int(rank) + 2  # And one in each corner.


def test_every_card_looks_different_without_its_label():
    cards = [ElementTree.fromstring(art.card_svg(face)) for face in product(RANKS, "♠♥♦♣")]
    assert len({b"".join(map(ElementTree.tostring, card)) for card in cards}) == 52
