from collections import Counter, namedtuple
from copy import copy

import pytest

from blackjack import CASINO, CHASE, Game, Hand, Round, Rules, Shoe, deck
from blackjack.odds import action_values, round_values


def draw(shoe, count):
    return Hand(shoe.draw() for _ in range(count))


def test_a_seed_gives_the_same_cards_on_every_python():
    assert str(draw(Shoe(decks=6, seed=1), 6)) == "Q♥ 2♣ 9♠ 8♦ A♠ 10♥"


def test_a_shoe_holds_its_decks_and_then_is_empty():
    shoe = Shoe(decks=2, seed=1)
    assert Counter(draw(shoe, 104)) == Counter(deck() * 2)
    with pytest.raises(ValueError, match="empty"):
        shoe.draw()


def test_every_card_is_as_likely_to_come_first():
    firsts = Counter(Shoe(1, seed).draw() for seed in range(5200))
    assert sum((firsts[card] - 100) ** 2 / 100 for card in deck()) < 100  # 51 on average.


def test_running_out_shuffles_the_discards_but_not_the_cards_in_play():
    shoe = Shoe(decks=1, seed=1)
    draw(shoe, 50)
    shoe.start_round(penetration=1)
    assert set(draw(shoe, 52)) == set(deck())
    assert shoe.shuffles == 1


@pytest.mark.parametrize(("dealt", "left"), [(38, 14), (39, 52)])
def test_the_cut_card(dealt, left):
    shoe = Shoe(decks=1)
    draw(shoe, dealt)
    shoe.start_round(penetration=0.75)
    assert len(shoe) == left


def test_stacked_cards_come_first_even_with_a_fresh_shoe_each_round():
    shoe = Shoe.stacked("A♠ K♠ 2 3 A♥ Q♥ 4 5")
    assert [str(Round(CHASE, shoe).hand) for _ in range(2)] == ["A♠ K♠", "A♥ Q♥"]
    assert draw(shoe, 9) == draw(Shoe(CHASE.decks, seed=0), 9)


def test_a_copy_deals_the_same_cards_and_leaves_the_original_alone():
    shoe = Shoe.stacked("A K", decks=1, seed=5)
    from_copy = draw(copy(shoe), 30)
    assert len(shoe) == 54 and draw(shoe, 30) == from_copy


@pytest.mark.parametrize("start", [Round, Game])
@pytest.mark.parametrize(("named", "decks"), [(None, 1), (6, 6)])
def test_a_stacked_shoe_follows_the_game_unless_it_names_its_decks(start, named, decks):
    shoe = Shoe.stacked("10 6 K 7", decks=named)
    start(Rules(decks=1), shoe=shoe)
    assert (shoe.decks, shoe.size) == (decks, 52 * decks)
    assert Counter(draw(shoe, len(shoe))[-shoe.size :]) == Counter(deck() * decks)


def test_a_stacked_shoe_keeps_decks_that_are_in_use():
    dealt_from, in_a_game = Shoe.stacked(""), Shoe.stacked("")
    dealt_from.draw()
    Game(CASINO, shoe=in_a_game)
    assert [len(Game(Rules(decks=1), shoe=s).shoe) for s in (dealt_from, in_a_game)] == [311, 312]


def test_a_rounds_odds_are_for_the_decks_that_it_is_dealt_from():
    play = Round(CASINO, Shoe.stacked("10 6 K 7", decks=1))
    assert round_values(play) == action_values(Rules(decks=1), "10 6", "K")


def test_a_readers_own_cards_make_a_hand_and_stack_a_shoe():
    Mine = namedtuple("Mine", ["rank", "suit"])
    ours = Hand.parse("5♠ A♥ K♦ 7♣")
    mine = [Mine(card.rank, card.suit) for card in ours]
    assert Hand(iter(mine)) == ours[:1].plus(mine[1]) + mine[2:] == ours
    assert Round(CASINO, Shoe.stacked(mine)).hand.total == 16
    assert action_values(CASINO, mine[:2], mine[2]) == action_values(CASINO, "5 A", "K")
    with pytest.raises(ValueError, match=r"A suit is one of .* not 'S'"):
        Hand([Mine("5", "S")])
    with pytest.raises(TypeError, match="with a rank and a suit, not 5"):
        Shoe.stacked([5])
