"""Wrong answers to lesson 4, and some unusual right ones."""

from blackjack import Hand
from blackjack.exercises.judges.l04_dealer import our_dealer_turn, our_who_won
from blackjack.exercises.judges.l04_round import our_play_round


def dealer_who(draws):
    def dealer_turn(hand, shoe):
        while draws(hand):
            hand = hand + [shoe.draw()]
        return hand

    return dealer_turn


def draws_once(hand, shoe):
    if hand.total < 17:
        hand = hand + [shoe.draw()]
    return hand


def draws_first(hand, shoe):
    return our_dealer_turn(hand + [shoe.draw()], shoe)


def drops_the_card(hand, shoe):
    while hand.total < 17:
        hand + [shoe.draw()]
    return hand


def draws_a_spare(hand, shoe):
    card = shoe.draw()
    while hand.total < 17:
        hand, card = hand + [card], shoe.draw()
    return hand


def recursive_dealer(hand, shoe):
    return hand if hand.total >= 17 else recursive_dealer(Hand([*hand, shoe.draw()]), shoe)


def compare(player, dealer):
    return (player.total > dealer.total) - (player.total < dealer.total)


def round_with(
    deal=lambda cards: (cards[:2], cards[2:]),
    hits=lambda player, dealer, wants: not player.is_bust and wants(player, dealer[0]),
    dealer_plays=lambda player: not player.is_bust,
    judge=our_who_won,
):
    """A round with one step changed."""

    def play_round(shoe, wants_card):
        player, dealer = deal(Hand(shoe.draw() for _ in range(4)))
        while hits(player, dealer, wants_card):
            player += [shoe.draw()]
        if dealer_plays(player):
            dealer = our_dealer_turn(dealer, shoe)
        return player, dealer, judge(player, dealer)

    return play_round


def drops_the_dealers_hand(shoe, wants_card):
    player, dealer, _ = our_play_round(shoe, wants_card)
    return player, dealer[:2], our_who_won(player, dealer[:2])


def misses_seven_aces(cards):
    hand = Hand(cards)
    return hand.total < 17 + (hand.is_soft and sum(card.rank == "A" for card in cards) < 7)


WRONG = [
    ("dealer_turn", draws_once, "2♠ 3♥ 4♦ (9)"),
    ("dealer_turn", draws_first, "10♠ 7♥ 9♦ (26)"),
    ("dealer_turn", drops_the_card, "The shoe is empty"),
    ("dealer_turn", draws_a_spare, "drew cards that are not in it"),
    ("dealer_turn", dealer_who(lambda hand: hand.total <= 17), "10♠ 7♥ 9♦ (26)"),
    ("dealer_turn", dealer_who(lambda hand: hand.total < 16), "10♠ 6♥ (16)"),
    ("dealer_turn", dealer_who(lambda hand: sum(map(int, hand)) < 17), "A♠ 5♥ K♦ (16)"),
    ("dealer_turn", dealer_who(lambda hand: hand.total < 17 + hand.is_soft), "For A♠ 6♥,"),
    ("dealer_turn", dealer_who(lambda hand: hand.total < 17 and len(hand) < 9), "For A♠ A♥,"),
    ("dealer_turn", lambda hand, shoe: our_dealer_turn(hand, shoe).total, "the finished Hand"),
    ("who_won", compare, "The dealer is bust"),
    ("who_won", lambda p, d: 1 if d.is_bust else our_who_won(p, d), "A bust player has lost"),
    ("who_won", lambda p, d: our_who_won(p, d) or -1, "the right answer is 0"),
    ("who_won", lambda p, d: our_who_won(p, d) or int(p.is_blackjack), "the right answer is 0"),
    ("who_won", lambda p, d: str(our_who_won(p, d)), "That is text"),
    ("play_round", lambda shoe, wants: our_play_round(shoe, wants)[2], "Return three things"),
    ("play_round", lambda shoe, wants: our_play_round(shoe, wants)[::-1], "must be Hands"),
    ("play_round", round_with(deal=lambda c: (c[::2], c[1::2])), "first two cards are the player"),
    ("play_round", round_with(hits=lambda p, d, wants: p.total < 17), "never called wants_card"),
    ("play_round", round_with(hits=lambda p, d, wants: wants(p, d[1])), "was due"),
    ("play_round", round_with(hits=lambda p, d, wants: wants(p, d[0])), "was bust. Test for"),
    ("play_round", round_with(hits=lambda p, d, w: w(p, d[0]) or w(p, d[0])), "had said no"),
    ("play_round", round_with(hits=lambda p, d, w: p.total < 21 and w(p, d[0])), "never called"),
    ("play_round", round_with(dealer_plays=lambda player: True), "against a bust player"),
    ("play_round", round_with(dealer_plays=lambda player: False), "gave the dealer"),
    ("play_round", drops_the_dealers_hand, "should be 5♦ 9♣ 5♠"),
    ("play_round", round_with(judge=lambda p, d: our_who_won(d, p)), "as who won. It should be -1"),
    ("chaser_stops", 17, "no rule about 17"),
    ("chaser_stops", 23, "Level is not behind"),
    ("hits_soft_17", lambda cards: Hand(cards).total <= 17, "a hard 17"),
    ("hits_soft_17", lambda cards: Hand(cards).total < 17 or Hand(cards).is_soft, "a soft 18"),
    ("hits_soft_17", lambda c: Hand(c).total < 17 + any(x.rank == "A" for x in c), "a hard 17"),
    ("hits_soft_17", lambda c: Hand(c).total < 17 + (Hand(c).is_soft and len(c) < 4), "a soft 17"),
    ("hits_soft_17", misses_seven_aces, "a soft 17"),
    ("break_dealer", "A 5", "both dealers draw"),
    ("break_dealer", "A 6", "both dealers stop"),
    ("longest_dealer", "A " * 12, "a soft 17"),
    ("longest_dealer", "2 " * 9, "9 cards"),
]

RIGHT = [
    ("dealer_turn", recursive_dealer),
    ("who_won", lambda player, dealer: float(our_who_won(player, dealer))),
    ("play_round", round_with()),
    ("play_round", lambda shoe, wants_card: list(our_play_round(shoe, wants_card))),
    ("chaser_stops", 18),
    ("break_dealer", "A 5 K"),
]
