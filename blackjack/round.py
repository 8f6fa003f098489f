"""One round of blackjack: what is legal, and who won."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction

from blackjack import arguments, art, legal
from blackjack.actions import (
    BLACKJACK,
    BUST,
    DOUBLE,
    HIT,
    INSURE,
    LOSE,
    SPLIT,
    STAND,
    SURRENDER,
    SURRENDERED,
    TIE_RESULTS,
    VOID,
    WIN,
    Action,
    Outcome,
)
from blackjack.cards import Card
from blackjack.chips import exact_bet
from blackjack.hand import Hand
from blackjack.rules import Rules, require_rules
from blackjack.scoring import Scorer, best_total, checked_total, hard_total
from blackjack.shoe import Shoe

NOTHING = Fraction(0)


def payout(rules: Rules, result: Outcome | None) -> Fraction | int:
    """What each chip on a hand wins, or loses.

    >>> payout(Rules(), BLACKJACK), payout(Rules(), BUST)
    (Fraction(3, 2), -1)
    """
    if result == BLACKJACK:
        return rules.blackjack_pays or 1
    if result == WIN:
        return 1
    if result == SURRENDERED:
        return Fraction(-1, 2)
    if result in (LOSE, BUST):
        return -1
    return 0


def tie_pays(rules: Rules) -> int:
    """What each chip wins on equal totals: 1, 0 or -1."""
    return int(payout(rules, TIE_RESULTS[rules.ties]))


@dataclass
class Spot:
    """One of the player's hands, with the chips on it. A split makes another spot."""

    hand: Hand
    total: int
    stake: Fraction
    finished: bool = False  # It takes no more cards, though it may not have a result yet.
    result: Outcome | None = None


class Round:
    """A round, dealt as soon as it is made. Play legal actions until it is over.

    A `scorer` replaces every total, the dealer's too.

    >>> from blackjack import CASINO
    >>> dealt = Round(CASINO, Shoe.stacked("10 6 9 8 4"), bet=10)
    >>> dealt.hand.total, dealt.up, dealt.actions
    (16, 9♦, ('hit', 'stand', 'double'))
    >>> dealt.play("hit")
    >>> dealt.play("stand")
    >>> dealt.dealer.total, dealt.net
    (17, Fraction(10, 1))
    """

    def __init__(
        self, rules: Rules, shoe: Shoe, bet: float | Fraction = 10, scorer: Scorer | None = None
    ) -> None:
        require_rules(rules)
        arguments.instance("shoe", shoe, Shoe, "a Shoe")
        if scorer is not None:
            arguments.function("scorer", scorer)
        self.rules, self._shoe, self._scorer = rules, shoe, scorer
        self.bet = exact_bet(bet)
        self.insurance = NOTHING
        self.is_over = False
        self.actions: tuple[Action, ...] = ()  # What the player may do now.
        self.dealer_totals: list[int] = []  # Once turned over, then after each card drawn.

        shoe.join_game(rules.decks)
        shoe.start_round(rules.penetration)
        hand = Hand([shoe.draw(), shoe.draw()])
        first, hole = shoe.draw(), shoe.draw()
        self._dealer = Hand([first, hole])
        self.up: Card | None = first if rules.shows_up_card else None
        self.spots = [Spot(hand, self.score(hand), self.bet)]
        self.active = 0  # Which spot is being played.
        self._offering_insurance = rules.insurance and first.rank == "A"
        self._peek()
        self._move_on()

    # What the player can see.

    @property
    def decks(self) -> int:
        """How many decks it is dealt from. A shoe that names its own number overrules the rules."""
        return self._shoe.decks

    @property
    def hands(self) -> tuple[Hand, ...]:
        """The player's hands: one, until a pair is split."""
        return tuple(spot.hand for spot in self.spots)

    @property
    def hand(self) -> Hand:
        """The hand being played, or the last one played."""
        return self.spots[self.active].hand

    @property
    def dealer(self) -> Hand:
        """The dealer's face-up cards."""
        if self.is_over:
            return self._dealer
        return Hand([self.up] if self.up else [])

    @property
    def dealer_faces(self) -> list[art.Face]:
        """The dealer's cards as `art` draws them, with None for each that is face down."""
        showing: list[art.Face] = [card.face for card in self.dealer]
        return showing + [None] * (2 - len(showing))

    @property
    def face_up(self) -> Hand:
        """Every card that the player can see."""
        return sum(self.hands, Hand()) + self.dealer

    @property
    def dealer_has_blackjack(self) -> bool:
        """Whether the dealer has turned over a blackjack."""
        return self.rules.blackjack_pays is not None and self.dealer_totals[:1] == [21]

    @property
    def staked(self) -> Fraction:
        """All the chips that the player has put up in this round."""
        return sum((spot.stake for spot in self.spots), self.insurance)

    @property
    def net(self) -> Fraction | None:
        """The chips won or lost, or None until the round is over."""
        if not self.is_over:
            return None
        return sum(map(self.winnings, self.spots), self.insurance_winnings)

    @property
    def insurance_winnings(self) -> Fraction:
        """What the insurance has won or lost, once the round is over."""
        if not self.insurance or self.spots[0].result == VOID:
            return NOTHING
        return 2 * self.insurance if self.dealer_has_blackjack else -self.insurance

    def winnings(self, spot: Spot) -> Fraction:
        """The chips that one hand has won or lost so far."""
        return spot.stake * payout(self.rules, spot.result)

    def score(self, hand: Sequence[Card]) -> int:
        """A hand's total, by this round's scorer."""
        if self._scorer is None:
            return best_total(hand)
        # The scorer gets a list of its own, so it cannot disturb the hand.
        return checked_total(self._scorer, list(hand), self._scorer(list(hand)))

    # What the player can do.

    def why_not(self, action: Action | str) -> str | None:
        """Why an action is not legal now, or None if it is."""
        if self.is_over:
            return "The round is over."
        return legal.why_not(Action(action), self.rules, self._situation())

    def _situation(self) -> legal.Situation:
        hand = self.hand
        return legal.Situation(self._offering_insurance, len(hand), hand.is_pair, len(self.spots))

    def cost(self, action: Action | str) -> Fraction:
        """The further chips that an action puts at stake."""
        action = Action(action)
        if action == INSURE:
            return self.bet / 2
        return self.bet if action in (DOUBLE, SPLIT) else NOTHING

    def play(self, action: Action | str) -> None:
        """Take an action. One that is not legal raises ValueError and changes nothing."""
        action = Action(action)
        if action not in self.actions:
            raise ValueError(legal.refusal(action, self.why_not(action), self.actions))
        self._take_or_call_off(action)

    def _take_or_call_off(self, action: Action) -> None:
        """Make a move. If a scorer fails with it half made, call the round off."""
        try:
            self._take(action, self.spots[self.active])
            self._move_on()
        except BaseException:
            for spot in self.spots:
                spot.result = VOID
            self.is_over, self.actions = True, ()
            raise

    def _take(self, action: Action, spot: Spot) -> None:
        """Make one legal move on a spot."""
        if action == HIT:
            self._deal_to(spot)
        elif action == STAND:
            spot.finished = True
        elif action == DOUBLE:
            spot.stake *= 2
            spot.finished = True
            self._deal_to(spot)
        elif action == SPLIT:
            spot.hand, other = spot.hand[:1], spot.hand[1:]
            self.spots.insert(self.active + 1, Spot(other, self.score(other), self.bet))
            self._deal_second_card(spot)
        elif action == SURRENDER:
            spot.result = SURRENDERED
        else:  # Insure, or decline at no cost.
            self.insurance = self.cost(action)
            self._offering_insurance = False
            self._peek()

    # What happens by itself.

    def _deal_to(self, spot: Spot) -> None:
        spot.hand = spot.hand.plus(self._shoe.draw())
        spot.total = self.score(spot.hand)

    def _deal_second_card(self, spot: Spot) -> None:
        """Make half of a split pair into a hand. An ace gets this one card and no more."""
        spot.finished = spot.hand[0].rank == "A"
        self._deal_to(spot)

    def _peek(self) -> None:
        """Settle the hand if either side has a blackjack, once any insurance is decided."""
        if self.rules.blackjack_pays is None or self._offering_insurance:
            return
        spot = self.spots[0]
        if self.score(self._dealer) == 21:
            spot.result = TIE_RESULTS[self.rules.ties] if spot.total == 21 else LOSE
        elif spot.total == 21:
            spot.result = BLACKJACK

    def _move_on(self) -> None:
        """Offer the player a choice, or go to the next hand, or end the round."""
        spot = self.spots[self.active]
        if spot.result is None and not self._offering_insurance:
            self._judge_total(spot)
        if spot.result is None and not spot.finished:
            self.actions = legal.legal_actions(self.rules, self._situation())
        elif self.active + 1 < len(self.spots):
            self.active += 1
            self._deal_second_card(self.spots[self.active])
            self._move_on()
        else:
            self._dealer_turn()
            self._settle()

    def _judge_total(self, spot: Spot) -> None:
        """End a hand that is bust, or that has 21 under rules which stop there."""
        if spot.total > 21:
            spot.result = BUST
        elif spot.total == 21 and self.rules.on_21 == "wins":
            spot.result = WIN
        elif spot.total == 21 and self.rules.on_21 == "stands":
            spot.finished = True

    def _dealer_turn(self) -> None:
        """Turn the dealer's cards over, and draw if any hand is still undecided."""
        self.dealer_totals.append(self.score(self._dealer))
        undecided = None in [spot.result for spot in self.spots]
        while undecided and self._dealer_draws(self.dealer_totals[-1]):
            self._dealer = self._dealer.plus(self._shoe.draw())
            self.dealer_totals.append(self.score(self._dealer))

    def _dealer_draws(self, total: int) -> bool:
        """Whether the rules make the dealer draw on this total."""
        if self.rules.dealer == "chases":
            return total < self.spots[0].total
        if total == 17 and self.rules.dealer == "hits_soft_17":
            return hard_total(self._dealer) == 7  # The other 10 is an ace counting as 11.
        return total < 17

    def _settle(self) -> None:
        """Compare each undecided hand with the dealer's."""
        dealer = self.dealer_totals[-1]
        for spot in self.spots:
            if spot.result is not None:
                continue
            if dealer > 21 or spot.total > dealer:
                spot.result = WIN
            elif spot.total < dealer:
                spot.result = LOSE
            else:
                spot.result = TIE_RESULTS[self.rules.ties]
        self.is_over, self.actions = True, ()

    # How it is copied and shown.

    def __copy__(self) -> "Round":
        """A round with hands and a shoe of its own. Only the scorer is shared."""
        return deepcopy(self, {id(self._scorer): self._scorer})

    def _picture(self) -> art.Picture:
        """The dealer's cards and each of the player's hands, with their totals."""
        dealer = f"Dealer: {self.dealer_totals[-1]}" if self.dealer_totals else "Dealer"
        hands = [(dealer, self.dealer_faces)]
        for spot in self.spots:
            label = f"You: {spot.total}" + (f", {spot.result}" if spot.result else "")
            hands.append((label, [card.face for card in spot.hand]))
        return art.labelled_hands(hands)

    def __repr__(self) -> str:
        return self._picture().text

    def _repr_html_(self) -> str:
        return self._picture().html
