"""Round after round from one shoe, for chips."""

from copy import deepcopy
from fractions import Fraction

from blackjack import arguments
from blackjack.actions import ACTIONS, Action
from blackjack.chips import MAX_CHIPS, chips_in_words, exact_bet, format_chips
from blackjack.hand import Hand
from blackjack.legal import refusal
from blackjack.round import Round
from blackjack.rules import CASINO, Rules, require_rules
from blackjack.scoring import Scorer
from blackjack.shoe import Shoe


class SeenInPlay(Hand):
    """The cards seen during a round. The odds need to know which of them are still `on_table`."""

    on_table: Hand


class Game:
    """A player's chips and the round they are playing. A stake leaves `chips` until it is settled.

    >>> game = Game(CASINO, chips=100, shoe=Shoe.stacked("A K 9 7"))
    >>> game.deal(5)
    >>> game.round.is_over, float(game.chips)
    (True, 107.5)
    """

    def __init__(
        self,
        rules: Rules = CASINO,
        chips: float | Fraction = 100,
        seed: int | None = None,
        shoe: Shoe | None = None,
        scorer: Scorer | None = None,
    ) -> None:
        require_rules(rules)
        if shoe is not None:
            arguments.instance("shoe", shoe, Shoe, "a Shoe")
        if scorer is not None:
            arguments.function("scorer", scorer)
        self.rules = rules
        self.chips = arguments.exact_number("chips", chips, 0, MAX_CHIPS)
        self.shoe = Shoe(rules.decks, seed) if shoe is None else shoe
        self.shoe.join_game(rules.decks)
        self.scorer = scorer
        self.round: Round | None = None

    @property
    def in_play(self) -> Round | None:
        """The round, if it is still being played."""
        return self.round if self.round and not self.round.is_over else None

    @property
    def seen(self) -> Hand:
        """The face-up cards that are out of the shoe which the next round is dealt from.

        >>> game = Game(CASINO, seed=1)
        >>> game.deal(10)
        >>> game.seen
        [Q♥ 2♣ 9♠]
        """
        if self.in_play:
            seen = SeenInPlay([*self.shoe.seen, *self.in_play.face_up])
            seen.on_table = self.in_play.face_up
            return seen
        too_few_to_deal = len(self.shoe) < 4
        if self.shoe.needs_shuffle(self.rules.penetration) or too_few_to_deal:
            return Hand()
        return Hand(self.shoe.seen)

    @property
    def actions(self) -> tuple[Action, ...]:
        """The actions that are legal now and that the chips cover."""
        return tuple(action for action in ACTIONS if not self.why_not(action))

    def why_not(self, action: Action | str) -> str | None:
        """Why an action cannot be taken now, or None if it can."""
        if not self.in_play:
            return "Deal a round first."
        return self.in_play.why_not(action) or self._shortfall(self.in_play.cost(action))

    def deal(self, bet: float | Fraction = 10) -> None:
        """Bet, and deal a new round."""
        if self.in_play:
            raise ValueError("Finish this round before you deal another.")
        bet = exact_bet(bet)
        if reason := self._shortfall(bet):
            raise ValueError(f"That bet is too big. {reason}")
        self.round = Round(self.rules, self.shoe, bet, self.scorer)
        self._keep_up_with(self.round, already_staked=0)

    def play(self, action: Action | str) -> None:
        """Take an action. One that is refused raises ValueError and changes nothing."""
        action = Action(action)
        reason = self.why_not(action)
        if reason or self.round is None:
            raise ValueError(refusal(action, reason, self.actions))
        staked = self.round.staked
        try:
            self.round.play(action)
        finally:  # A round that was called off hands its stakes back, too.
            self._keep_up_with(self.round, staked)

    def _keep_up_with(self, dealt: Round, already_staked: Fraction | int) -> None:
        """Take any new stake. If the round has ended, pay out and note the cards that it showed."""
        self.chips -= dealt.staked - already_staked
        if dealt.net is not None:
            self.chips += dealt.staked + dealt.net
            self.shoe.seen += dealt.face_up

    def _shortfall(self, cost: Fraction) -> str | None:
        if cost <= self.chips:
            return None
        return f"It takes {chips_in_words(cost)}, and you have {format_chips(self.chips)}."

    def __copy__(self) -> "Game":
        """A game with a round and a shoe of its own. Only the scorer is shared."""
        return deepcopy(self, {id(self.scorer): self.scorer})

    def __repr__(self) -> str:
        return f"<Game with {chips_in_words(self.chips)}>"
