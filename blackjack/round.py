"""One round of blackjack: what is legal, and who won."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from blackjack import arguments, art, legal
from blackjack.actions import (
    BLACKJACK,
    BUST,
    DECLINE,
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
from blackjack.hand import Hand, unchecked_hand
from blackjack.rules import Rules, require_rules
from blackjack.scoring import Scorer, best_total, checked_total, hard_total
from blackjack.shoe import Shoe

NOTHING = Fraction(0)


def payout(rules: Rules, result: Outcome | None) -> Fraction | int:
    """What each chip on a hand wins, or loses.

    >>> payout(Rules(), BLACKJACK), payout(Rules(), BUST)
    (Fraction(3, 2), -1)
    """
    match result:
        case Outcome.BLACKJACK:
            return rules.blackjack_pays or 1
        case Outcome.WIN:
            return 1
        case Outcome.SURRENDERED:
            return Fraction(-1, 2)
        case Outcome.LOSE | Outcome.BUST:
            return -1
    return 0


@dataclass(slots=True)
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
    >>> play = Round(CASINO, Shoe.stacked("10 6 9 8 4"), bet=10)
    >>> play.hand.total, play.up, play.actions
    (16, 9♦, ('hit', 'stand', 'double'))
    >>> play.play("hit")
    >>> play.play("stand")
    >>> play.dealer.total, play.net
    (17, Fraction(10, 1))
    """

    def __init__(
        self, rules: Rules, shoe: Shoe, bet: float | Fraction = 10, scorer: Scorer | None = None
    ) -> None:
        if not (isinstance(rules, Rules) and isinstance(shoe, Shoe)):
            require_rules(rules)
            arguments.instance("shoe", shoe, Shoe, "a Shoe")
        if scorer is not None:
            arguments.function("scorer", scorer)
        self.rules = rules
        self.bet = exact_bet(bet)
        self.insurance = NOTHING
        self.is_over = False
        self.actions: tuple[Action, ...] = ()
        self.active = 0  # Which spot is being played.
        self.dealer_totals: list[int] = []  # Once turned over, then after each card drawn.
        self._shoe, self._scorer = shoe, scorer
        self._peeked: int | None = None  # The dealer's total, once checked for blackjack.

        shoe.start_round(rules.penetration)
        hand = unchecked_hand((shoe.draw(), shoe.draw()))
        first = shoe.draw()
        self._dealer = [first, shoe.draw()]
        self.up: Card | None = first if rules.shows_up_card else None
        spot = Spot(hand, self.score(hand), self.bet)
        self.spots = [spot]
        self._offering_insurance = rules.insurance and first.rank == "A"
        if self._offering_insurance:
            self.actions = (INSURE, DECLINE)
        else:
            self._peek(spot)
            self._move_on(spot)

    # What the player can see.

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
            return Hand(self._dealer)
        return Hand([self.up] if self.up else [])

    @property
    def dealer_faces(self) -> list[art.Face]:
        """The dealer's cards as `art` draws them, with None for each that is face down."""
        showing: list[art.Face] = [card.face for card in self.dealer]
        return showing + [None] * (2 - len(showing))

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
        net = self.winnings(self.spots[0])
        for spot in self.spots[1:]:
            net += self.winnings(spot)
        if self.insurance and self.spots[0].result is not VOID:
            net += self.insurance * (2 if self.dealer_has_blackjack else -1)
        return net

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
        situation = self._offering_insurance, len(self.hand), self.hand.is_pair, len(self.spots)
        return legal.why_not(Action(action), self.rules, situation)

    def cost(self, action: Action | str) -> Fraction:
        """The further chips that an action puts at stake."""
        action = Action(action)
        if action == INSURE:
            return self.bet / 2
        return self.bet if action in (DOUBLE, SPLIT) else NOTHING

    def play(self, action: Action | str) -> None:
        """Take an action. One that is not legal raises ValueError and changes nothing."""
        if action not in self.actions:
            action = Action(action)  # It may be a legal one in capitals.
            if reason := self.why_not(action):
                raise ValueError(legal.refusal(action, reason, self.actions))
        spot = self.spots[self.active]
        try:
            if action == HIT:
                self._deal_to(spot)
            elif action == STAND:
                spot.finished = True
            elif action == DOUBLE:
                spot.stake *= 2
                spot.finished = True
                self._deal_to(spot)
            elif action == SPLIT:
                self._split(spot)
            elif action == SURRENDER:
                spot.result = SURRENDERED
            else:
                self.insurance = self.cost(action)
                self._offering_insurance = False
                self._peek(spot)
            self._move_on(spot)
        except BaseException:
            # A scorer that fails leaves the round half played, so every stake goes back.
            for spot in self.spots:
                spot.result = VOID
            self.is_over, self.actions = True, ()
            raise

    def _split(self, spot: Spot) -> None:
        spot.hand, other = spot.hand[:1], spot.hand[1:]
        self.spots.insert(self.active + 1, Spot(other, self.score(other), self.bet))
        self._deal_second_card(spot)

    # What happens by itself.

    def _deal_to(self, spot: Spot) -> None:
        spot.hand = unchecked_hand(spot.hand + (self._shoe.draw(),))
        spot.total = self.score(spot.hand)

    def _deal_second_card(self, spot: Spot) -> None:
        """Make half of a split pair into a hand. An ace gets this one card and no more."""
        spot.finished = spot.hand[0].rank == "A"
        self._deal_to(spot)

    def _peek(self, spot: Spot) -> None:
        """A blackjack on either side ends the round before the player acts."""
        if self.rules.blackjack_pays is not None:
            self._peeked = self.score(self._dealer)
            if self._peeked == 21:
                spot.result = TIE_RESULTS[self.rules.ties] if spot.total == 21 else LOSE
            elif spot.total == 21:
                spot.result = BLACKJACK

    def _move_on(self, spot: Spot) -> None:
        """Offer the player a choice on this hand, or go to the next hand, or end the round."""
        if spot.total >= 21 and spot.result is None:
            if spot.total > 21:
                spot.result = BUST
            elif self.rules.on_21 == "wins":
                spot.result = WIN
            elif self.rules.on_21 == "stands":
                spot.finished = True

        if spot.result is None and not spot.finished:
            cards = len(spot.hand)
            situation = False, cards, cards == 2 and spot.hand.is_pair, len(self.spots)
            self.actions = legal.legal_actions(self.rules, situation)
        elif self.active == len(self.spots) - 1:
            self._finish()
        else:
            self.active += 1
            self._deal_second_card(self.spots[self.active])
            self._move_on(self.spots[self.active])

    def _finish(self) -> None:
        """Turn the dealer's cards over, draw if a hand is undecided, and settle."""
        total = self._peeked or self.score(self._dealer)
        self.dealer_totals.append(total)
        for spot in self.spots:
            if spot.result is None:
                while self._dealer_draws(total):  # A later split hand finds this already done.
                    self._dealer.append(self._shoe.draw())
                    total = self.score(self._dealer)
                    self.dealer_totals.append(total)
                if total > 21 or spot.total > total:
                    spot.result = WIN
                else:
                    spot.result = LOSE if spot.total < total else TIE_RESULTS[self.rules.ties]
        self.is_over, self.actions = True, ()

    def _dealer_draws(self, total: int) -> bool:
        if self.rules.dealer == "chases":
            return total < self.spots[0].total
        if total == 17 and self.rules.dealer == "hits_soft_17":
            return hard_total(self._dealer) == 7  # The other 10 is an ace counting as 11.
        return total < 17

    # How it shows itself.

    def _rows(self) -> list[tuple[str, list[art.Face]]]:
        dealer = f"Dealer: {self.dealer_totals[-1]}" if self.dealer_totals else "Dealer"
        rows = [(dealer, self.dealer_faces)]
        for spot in self.spots:
            label = f"You: {spot.total}" + (f", {spot.result}" if spot.result else "")
            rows.append((label, [card.face for card in spot.hand]))
        return rows

    def __repr__(self) -> str:
        return "\n".join(f"{label} ({art.spread(faces)})" for label, faces in self._rows())

    def _repr_html_(self) -> str:
        rows = [f"<b>{label}</b><br>{art.spread(faces).html}" for label, faces in self._rows()]
        return art.side_by_side(*rows)
