"""Each limit that a judge holds an answer to, with an answer just inside it and one just past."""

from collections import Counter
from itertools import count, pairwise, permutations, product, repeat
from math import sqrt
from random import Random
from statistics import stdev

import pytest

from blackjack import CASINO, RANKS, Hand
from blackjack.exercises import check
from blackjack.odds import expected_return

pytestmark = pytest.mark.usefixtures("any_code_allowed")


def assert_divides(name, inside, past, words):
    """The first answer passes, and the second is refused with these words."""
    passed, refused = check(name, inside), check(name, past)
    assert passed.status == "correct", passed
    assert refused.status == "not yet", refused
    assert words in refused.message


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("two_backs", 104),
        ("four_card_paths", 256),
        ("chaser_stops", 18),
        ("rounds_needed", 1_000_000),
        ("count_clicks", 1),
    ],
)
@pytest.mark.parametrize("error", [-1, -0.001, 0.001, 1])
def test_a_predicted_count_must_be_exact(name, right, error):
    assert_divides(name, float(right), right + error, "It is not")


@pytest.mark.parametrize(("inside", "past"), [(1.291, 1.289), (1.409, 1.411)])
def test_the_cost_of_six_to_five_may_be_out_by_six_hundredths(inside, past):
    assert_divides("six_to_five", inside, past, "It is not")


@pytest.mark.parametrize("sign", [-1, 1])
def test_a_float_may_be_out_by_rounding_and_no_more(sign):
    def error_bar(error):
        return lambda results: 1.96 * stdev(results) / sqrt(len(results)) + sign * error

    assert_divides("error_bar", error_bar(5e-10), error_bar(2e-9), "the right answer is")


@pytest.mark.parametrize(
    ("name", "inside", "past", "words"),
    [
        ("break_reader", "10H", "9H", "one character long"),
        ("break_running", "A 2 9", "A 2 8", "which is right"),
        ("break_aces_last", "10 A A", "9 A A", "which is right"),
        ("break_dealer", "A A", "A 5", "both dealers draw"),
        ("break_dealer", "A 5 K", "A 6 K", "both dealers stop"),
        ("longest_dealer", "A A A A A A 6 A A A A A", "A A A A A A 6 A A A 2", "is 11 cards"),
        ("longest_dealer", "A A A A A A 6 A A A A K", "A A A A A A 6 A A A A", "still drawing"),
        ("longest_dealer", "A A A A A A 6 A A A A A", "A A A A A A 6 A A A A A A", "a hard 17"),
        ("longest_dealer", "A A A A A A 6 A A A A A", "A A A A A A A 5 A A A A", "a soft 17"),
        ("break_strategy", "2 4 5", "5 6", "this short"),
        ("break_strategy", "2 4 5", "2 3 5", "That is 10"),
        ("break_strategy", "2 4 5", "2 4 6", "That is 12"),
        ("stand_on_16", "4 5 7", "4 5 6", "a hard 15"),
        ("stand_on_16", "4 5 7", "4 5 8", "a hard 17"),
        ("stand_on_16", "A 5 10", "A 5", "a soft 16"),
        # Of all three-card 16s, these two come nearest to a tie between hitting and standing.
        ("stand_on_16", "2 4 10", "3 3 10", "Which cards would you like to draw?"),
    ],
)
def test_a_hand_that_is_one_step_from_right_is_refused(name, inside, past, words):
    assert_divides(name, inside, past, words)


def test_a_hand_has_from_one_card_to_22():
    assert_divides("break_running", ["A"] * 22, ["A"] * 23, "That is 23 cards")
    assert "That is 0 cards" in check("break_running", []).message
    assert "which is right" in check("break_running", ["A"]).message


def test_a_lazy_result_is_read_up_to_a_hundred_thousand_items():
    assert check("face_cards", lambda cards: repeat(0, 100_000)).fault == ""
    assert check("face_cards", lambda cards: repeat(0, 100_001)).fault == "stopped"


def total(most):
    def scorer(cards):
        low = sum(1 if card.rank == "A" else int(card) for card in cards)
        return low + 10 if low + 10 <= most and any(card.rank == "A" for card in cards) else low

    return scorer


def is_soft(most):
    return lambda cards: total(most)(cards) != total(0)(cards)


def adding_card(most):
    class AddingCard:
        def __init__(self, rank, suit):
            self.value = int(Hand.parse(rank)[0])

        def __radd__(self, so_far):
            return so_far + (1 if self.value == 11 and so_far + 11 > most else self.value)

    return AddingCard


def dealer_turn(stop):
    def turn(hand, shoe):
        while hand.total < stop:
            hand = hand + [shoe.draw()]
        return hand

    return turn


def who_won(players_most=21, dealers_most=21):
    def winner(player, dealer):
        if player.total > players_most:
            return -1
        if dealer.total > dealers_most:
            return 1
        return (player.total > dealer.total) - (player.total < dealer.total)

    return winner


def play_round(asked_to=21, dealer_plays_to=21, stop=17):
    def play(shoe, wants_card):
        player, dealer = Hand([shoe.draw(), shoe.draw()]), Hand([shoe.draw(), shoe.draw()])
        while player.total <= asked_to and wants_card(player, dealer[0]):
            player = player + [shoe.draw()]
        if player.total <= dealer_plays_to:
            dealer = dealer_turn(stop)(dealer, shoe)
        return player, dealer, who_won()(player, dealer)

    return play


def draws(hard, soft):
    return lambda cards: Hand(cards).total < (soft if Hand(cards).is_soft else hard)


def hits(hard, soft):
    return lambda hand, up, actions: "hit" if draws(hard, soft)(hand) else "stand"


def bust_chance(most):
    return lambda hard: sum(hard + min(value, 10) > most for value in range(1, 14)) / 13


def toy_busts(stop=17, most=21):
    def busts(total):
        return total > most if total >= stop else (busts(total + 5) + busts(total + 10)) / 2

    return busts


def dealers_mean(per_bust, per_card, stop=17, most=21):
    known = {}

    def mean(hard, has_ace):
        if (hard + 10 if has_ace and hard <= 11 else hard) >= stop:
            return per_bust * (hard > most)
        if (hard, has_ace) not in known:
            after = [mean(hard + min(value, 10), has_ace or value == 1) for value in range(1, 14)]
            known[hard, has_ace] = per_card + sum(after) / 13
        return known[hard, has_ace]

    return mean


def autoplay(least=10, stop=17, extra=0):
    def play(game, rounds):
        history = []
        while len(history) < rounds + extra and game.chips >= least:
            game.deal(10)
            while game.actions:
                move = "hit" if game.in_play.hand.total < stop else "stand"
                game.play(game.actions[-1] if move not in game.actions else move)
            history.append(game.chips)
        return history

    return play


def redraw(deal_from=10, top_up_below=10):
    def draw(game, screen, buttons):
        cards = game.round.hand + game.round.dealer if game.round else ""
        screen.value = f"{game.chips} chips {cards}"
        buttons["Deal"].disabled = bool(game.actions) or game.chips < deal_from
        buttons["Top up"].disabled = bool(game.actions) or game.chips >= top_up_below
        buttons["Hit"].disabled = buttons["Stand"].disabled = not game.actions

    return draw


def double_up(loss_below=0, win_above=0):
    return lambda bet, result: 2 * bet if result < loss_below else 10 if result > win_above else bet


def share_at_least(margin):
    return lambda numbers, least: sum(n >= least + margin for n in numbers) / len(numbers)


def cut(places):
    return lambda cards, n: cards[n:] + cards[:n] if n in places(cards) else cards[::-1]


def face_cards(first):
    return lambda cards: [card for card in cards if card[0] in RANKS[RANKS.index(first) : -1]]


# The exercise, an answer made from one limit, the right limit, and its wrong neighbours.
LIMITS = {
    "the lowest face card": ("face_cards", face_cards, "J", ["10", "Q"]),
    "the lowest cut": ("cut", lambda n: cut(lambda cards: range(n, 105)), 0, [1]),
    "the highest cut": ("cut", lambda n: cut(lambda cards: range(len(cards) + n)), 1, [0]),
    "the most that an added ace makes": ("adding_card", adding_card, 21, [20, 22]),
    "the most that an ace makes": ("total", total, 21, [20, 22]),
    "the highest soft hand": ("is_soft", is_soft, 21, [20, 22]),
    "where the dealer stops": ("dealer_turn", dealer_turn, 17, [16, 18]),
    "a hard stop": ("hits_soft_17", lambda n: draws(n, 18), 17, [16, 18]),
    "a soft stop": ("hits_soft_17", lambda n: draws(17, n), 18, [17, 19]),
    "the player's bust": ("who_won", lambda n: who_won(players_most=n), 21, [20, 22]),
    "the dealer's bust": ("who_won", lambda n: who_won(dealers_most=n), 21, [20, 22]),
    "who is asked": ("play_round", lambda n: play_round(asked_to=n), 21, [20, 22]),
    "whom the dealer plays": ("play_round", lambda n: play_round(dealer_plays_to=n), 21, [20, 22]),
    "where a round's dealer stops": ("play_round", lambda n: play_round(stop=n), 17, [16, 18]),
    "a safe hard hand": ("never_bust", lambda n: hits(n, 18), 12, [11, 13]),
    "a safe soft hand": ("never_bust", lambda n: hits(12, n), 18, [17, 19]),
    "a given limit": ("stand_on", lambda n: lambda at: hits(at + n, at + n), 0, [-1, 1]),
    "a bust by one card": ("bust_chance", bust_chance, 21, [20, 22]),
    "the toy's stop": ("toy_busts", lambda n: toy_busts(stop=n), 17, [16, 18]),
    "the toy's bust": ("toy_busts", lambda n: toy_busts(most=n), 21, [20, 22]),
    "the recursion's stop": ("dealer_busts", lambda n: dealers_mean(1, 0, stop=n), 17, [16, 18]),
    "the recursion's bust": ("dealer_busts", lambda n: dealers_mean(1, 0, most=n), 21, [20, 22]),
    "the last card to come": ("cards_to_come", lambda n: dealers_mean(0, 1, stop=n), 17, [16, 18]),
    "the chips to play on": ("autoplay", lambda n: autoplay(least=n), 10, [5, 11]),
    "where autoplay stands": ("autoplay", lambda n: autoplay(stop=n), 17, [16, 18]),
    "the rounds to play": ("autoplay", lambda n: autoplay(extra=n), 0, [-1, 1]),
    "the chips to deal": ("redraw", lambda n: redraw(deal_from=n), 10, [5, 11]),
    "the chips to top up": ("redraw", lambda n: redraw(top_up_below=n), 10, [5, 11]),
    "the least loss": ("double_up", lambda n: double_up(loss_below=n), 0, [-0.5, 0.5]),
    "the least win": ("double_up", lambda n: double_up(win_above=n), 0, [-0.5, 1]),
    "at least": ("share_at_least", share_at_least, 0, [-1, 0.001]),
}


@pytest.mark.parametrize(("name", "answer", "right", "wrong"), LIMITS.values(), ids=LIMITS)
def test_an_answer_whose_own_limit_is_one_step_out_is_refused(name, answer, right, wrong):
    for limit in wrong:
        assert_divides(name, answer(right), answer(limit), "For ")


def doubles_eleven_up_to(highest_up):
    def strategy(hand, up, actions):
        if "double" in actions and int(up) <= {10: 5, 11: highest_up}.get(hand.total, 0):
            return "double"
        return hits(13 if int(up) <= 6 else 17, 18)(hand, up, actions)

    return strategy


def test_the_target_is_a_loss_of_one_and_a_half_per_cent():
    inside, past = doubles_eleven_up_to(9), doubles_eleven_up_to(8)
    assert -0.0151 < expected_return(CASINO, past) < -0.015 < expected_return(CASINO, inside)
    assert expected_return(CASINO, inside) < -0.0148
    assert_divides("beat_the_target", inside, past, "loses 1.51% of each bet")


def ramp(rises_at=1, high=50, but=()):
    return lambda count: dict(but).get(count, high if count >= rises_at else 10)


@pytest.mark.parametrize(
    ("inside", "past", "words"),
    [
        (ramp(high=100), ramp(high=100.5), "from 10 to 100"),
        (ramp(but={10: 100}), ramp(but={10: 101}), "+10"),
        (ramp(), ramp(but={-10: 9.5}), "from 10 to 100"),
        (ramp(), ramp(but={-1: 10.5}), "no edge there"),
        (ramp(rises_at=1), ramp(rises_at=0), "no edge there"),
        (ramp(rises_at=5), ramp(rises_at=6), "+5, your function still bets 10"),
        (ramp(high=10.5), ramp(high=10), "+5, your function still bets 10"),
        (ramp(but={10: 50}), ramp(but={10: 49.5}), "less than at +9"),
    ],
)
def test_a_ramp_keeps_to_the_table_and_rises_only_with_an_edge(inside, past, words):
    assert_divides("my_ramp", inside, past, words)


@pytest.mark.parametrize(("change", "words"), [(-1, "255 paths"), (1, "257 paths")])
def test_every_path_of_four_cards_is_counted_once(change, words):
    right = Counter()
    for picks in product(range(4), repeat=4):
        order = list("JQKA")
        for place, pick in enumerate(picks):
            order[place], order[pick] = order[pick], order[place]
        right["".join(order)] += 1
    wrong = right.copy()
    wrong["JQKA"] += change
    assert_divides("four_card_orders", right, wrong, words)
    wrong["AKQJ"] -= change
    assert_divides("four_card_orders", right, wrong, "paths for")


def test_the_readers_tests_must_catch_all_twelve_bugs(tmp_path):
    def file_of(name, hands):
        lines = ["from my_game import Card, my_total", "def test_totals():"]
        for ranks in hands:
            cards = f"[Card(rank, '♠') for rank in {ranks.split()}]"
            lines.append(f"    assert my_total({cards}) == {Hand.parse(ranks).total}")
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
        return str(tmp_path / name)

    hands = ["A K", "10 7", "4 4", "A 2 Q", "K Q 5 2", "K A A"]
    twelve, eleven = file_of("twelve.py", hands), file_of("eleven.py", hands[:-1])
    assert_divides("catch_bugs", twelve, eleven, "11 of the 12 bugs. Got away: Sly.")


def scripted(orders):
    """A shuffle that is fair but for lists of one length, which it deals in these orders in turn.

    There are as many orders as the judge takes samples, so its counts are known exactly.
    """
    turns = {}

    def shuffled(cards, rng):
        if len(cards) != len(orders[0]):
            return rng.sample(cards, len(cards))
        if rng not in turns:  # Where it starts depends on the seed, as a real shuffle does.
            turns[rng] = count(rng.randrange(len(orders)))
        return [cards[place] for place in orders[next(turns[rng]) % len(orders)]]

    return shuffled


def leaning(orders, each, lean):
    """So many of each order, but for `lean` more of the first and as many fewer of the second."""
    counts = [each + lean, each - lean, *[each] * (len(orders) - 2)]
    return scripted([order for order, n in zip(orders, counts, strict=True) for _ in range(n)])


@pytest.mark.parametrize(
    ("orders", "each", "lean", "words"),
    [
        (list(permutations(range(2))), 50, 35, "In 100 shuffles"),
        (list(permutations(range(3))), 50, 40, "In 300 shuffles"),
        ([[(n + cut) % 6 for n in range(6)] for cut in range(6)], 500, 72, "In 3,000 shuffles"),
    ],
    ids=["two cards", "three cards", "six cards"],
)
def test_a_shuffle_of_a_few_cards_may_lean_only_as_far_as_luck_could(orders, each, lean, words):
    assert_divides("shuffled", leaning(orders, each, lean), leaning(orders, each, lean + 1), words)


SIGNS = {
    "stayed put": lambda order: sum(old == new for new, old in enumerate(order)),
    "still followed": lambda order: sum(b == a + 1 for a, b in pairwise(order)),
    "stayed in that half": lambda order: sum(old < 26 for old in order[:26]),
}


def decks_with(sign, wanted):
    """150 fair orders of a deck, with cards then swapped until they show a sign this often."""
    rng = Random(0)
    orders = [rng.sample(range(52), 52) for _ in range(150)]
    gap = wanted - sum(map(sign, orders))
    while gap:
        order, (a, b) = rng.choice(orders), rng.sample(range(52), 2)
        swapped = list(order)
        swapped[a], swapped[b] = order[b], order[a]
        if abs(left := gap - sign(swapped) + sign(order)) < abs(gap):
            order[:], gap = swapped, left
    return scripted(orders)


@pytest.mark.parametrize(
    ("sign", "inside", "past"),
    [
        ("stayed put", 250, 251),
        ("stayed put", 50, 49),
        ("still followed", 247, 248),
        ("still followed", 47, 46),
        ("stayed in that half", 2114, 2116),  # The limit is a whole number, so rounding rules it.
        ("stayed in that half", 1786, 1784),
    ],
)
def test_a_whole_deck_may_be_mixed_neither_too_little_nor_too_much(sign, inside, past):
    assert_divides("shuffled", decks_with(SIGNS[sign], inside), decks_with(SIGNS[sign], past), sign)


def test_a_place_in_two_decks_must_change_its_card_once_in_twelve_shuffles():
    rng = Random(0)
    stuck = [[*rng.sample(range(103), 103), 103] for _ in range(12)]
    freed = [*stuck[:-1], list(range(103, -1, -1))]
    assert_divides("shuffled", scripted(freed), scripted(stuck), "place 103 gets the same card")
