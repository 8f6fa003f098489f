"""Everything that the table remembers between clicks. There are no widgets here."""

from collections import Counter
from fractions import Fraction

from blackjack import arguments
from blackjack.actions import DECLINE, Action, Outcome
from blackjack.chips import MIN_BET, chips_in_words, format_chips
from blackjack.commentary import explain
from blackjack.game import Game
from blackjack.hand import Hand
from blackjack.round import Round
from blackjack.rules import Rules, game_name
from blackjack.scoring import Scorer
from blackjack.shoe import Shoe
from blackjack.strategy import Strategy
from blackjack.table.coach import Coach
from blackjack.table.guards import SafeScorer, safe_move

WELCOME = "Press Deal to play a round."
USUAL_BET = 10
FRESH_CHIPS = Fraction(100)


class Session:
    """A game, its record so far, and what the table has to say about it."""

    def __init__(
        self,
        rules: Rules,
        chips: float | Fraction,
        seed: int | None,
        shoe: Shoe | None,
        scorer: Scorer | None,
        strategy: Strategy | None,
    ) -> None:
        for name, function in ("scorer", scorer), ("strategy", strategy):
            if function is not None:
                arguments.function(name, function)
        self._scorer = None if scorer is None else SafeScorer(scorer)
        self._seed = arguments.seed_number(seed)
        self.game = Game(rules, chips, seed, shoe, self._scorer)
        self.strategy = strategy
        self.chosen_rules = rules  # The game changes to these between rounds.
        self.bet: float = self._opening_bet()  # For the next deal, unless a player changes it.
        self.coach = Coach()
        self.record: Counter[str] = Counter()
        self.history = [self.game.chips]
        self.line = WELCOME
        self.problem = ""
        self.just_shuffled = False
        self._reported: object = None
        self._dealt: Round | None = None
        self._starting_chips = self.game.chips if self.game.chips >= 1 else FRESH_CHIPS

    @property
    def out_of_chips(self) -> bool:
        return self.game.chips < 1 and not self.game.in_play

    @property
    def shuffles_next(self) -> bool:
        """Whether the round is over, and the next comes from a full shoe."""
        game = self.game
        if game.in_play:
            return False
        return self.chosen_rules != game.rules or game.shoe.needs_shuffle(game.rules.penetration)

    @property
    def seen(self) -> Hand:
        """The cards to count. A change of game brings a new shoe, which the game cannot know."""
        return Hand([]) if self.shuffles_next else self.game.seen

    @property
    def problems(self) -> list[str]:
        """What has gone wrong in the student's code, or in the table's."""
        fault = self._scorer.fault(self.game.round) if self._scorer else ""
        return [problem for problem in (self.problem, fault) if problem]

    def catch_up(self) -> None:
        """Take note of a move that was made on the game itself, or cut short."""
        if self.game.round and self._reported != _position(self.game.round):
            self._report(None, self.game.shoe.shuffles)

    def why_not_deal(self) -> str | None:
        """Why no round can be dealt now, or None if one can."""
        if self.game.in_play:
            return "Finish this round first."
        if not self.out_of_chips:
            return None
        return "You have less than one chip." if self.game.chips else "You are out of chips."

    def deal(self) -> None:
        """Deal, or say why the bet is refused."""
        self._change_game()
        if reason := self._why_not_bet(self.bet):
            self.line = reason
            return
        shuffles = self.game.shoe.shuffles
        if self._scorer:
            self._scorer.new_round()
        self.game.deal(round(self.bet, 2))
        self.coach.remark = ""
        self._report(None, shuffles)

    def play(self, action: Action) -> None:
        """Make a move in the round, once the coach has judged it."""
        if play := self.game.in_play:
            before, shuffles = play.hand, self.game.shoe.shuffles
            self.coach.judge(self.game, action)
            self.game.play(action)
            self._report(before, shuffles)

    def play_strategy(self) -> bool:
        """Let the strategy make one move. Returns whether it did."""
        if self.strategy is None or not (play := self.game.in_play):
            return False
        try:
            action = safe_move(self.strategy, play, self.game.actions)
        except ValueError as fault:
            self.problem = str(fault)
            return False
        self.play(action)
        name = arguments.name_of(self.strategy)
        did = (
            f"Insurance is declined for {name}"
            if action == DECLINE
            else f"{name} chose to {action}"
        )
        self.line = f"{did}. {self.line}"
        return True

    def autoplay(self, rounds: int) -> None:
        """Let the strategy finish this many rounds, or as many as the chips cover at this bet."""
        if reason := self._why_not_bet(self.bet):
            self.line = reason
            return
        start, bet, played, ending = self.history[-1], round(self.bet, 2), 0, ""
        while played < rounds and not self.out_of_chips:
            if self._why_not_bet(bet):
                ending = f" That is too few to bet {bet:,.15g}, so your bet drops to {self.bet:,}."
                break
            if not self.game.in_play:
                self.deal()
            while self.game.in_play:
                if not self.play_strategy():
                    return
            played += 1
            if self.problems:
                break
        count = "1 round" if played == 1 else f"{played} rounds"
        self.line = (
            f"{arguments.name_of(self.strategy)} played {count}, "
            f"and went from {chips_in_words(start)} to {format_chips(self.game.chips)}.{ending}"
        )

    def choose(self, rules: Rules) -> None:
        """Change game. A round in play is finished first, under the rules it was dealt by."""
        self.chosen_rules = rules
        if not (play := self.game.in_play):
            self._change_game()
        elif rules != self.game.rules:
            self.line = f"{game_name(rules)} starts once you have finished this round."
        else:
            self.line = explain(play, actions=self.game.actions)

    def start_over(self) -> None:
        self._change_game()
        self.game.chips, self.game.round = self._starting_chips, None
        self.record, self.history, self.line = Counter(), [self.game.chips], WELCOME
        self.coach, self.bet = Coach(self.coach.is_on), self._opening_bet()

    def _opening_bet(self) -> int:
        return min(USUAL_BET, int(self.game.chips)) or USUAL_BET

    def _why_not_bet(self, bet: float) -> str | None:
        """Why this bet is refused, or None if it is allowed."""
        play = self.game.in_play
        most = self.game.chips + (play.staked if play else 0)
        if MIN_BET <= round(bet, 2) <= float(most):
            return None
        return f"A bet must be from {MIN_BET} to {format_chips(most)}, which is all that you have."

    def _change_game(self) -> None:
        """Switch to the rules that the player has chosen, with a new shoe, if they differ."""
        if self.chosen_rules != self.game.rules:
            if self._seed is not None and self.game.round:
                self._seed += 1  # New cards, yet the same ones for everyone with the same seed.
            self.game.rules, self.game.round = self.chosen_rules, None
            self.game.shoe = Shoe(self.chosen_rules.decks, self._seed)
            self.line, self.just_shuffled, self.coach.remark = WELCOME, False, ""

    def _report(self, before: Hand | None, shuffles: int) -> None:
        """Put the latest deal or move into words. If it ended the round, add that to the record."""
        play = self.game.round
        assert play is not None
        self.just_shuffled = self.game.shoe.shuffles > shuffles
        self.line = explain(play, before, actions=self.game.actions)
        if self.just_shuffled and play.rules.penetration:
            self.line = f"The shoe was shuffled. {self.line}"
        self._reported = _position(play)
        if play is not self._dealt:
            self._dealt, self.bet = play, float(play.bet)
        if play.is_over and play.spots[0].result is not Outcome.VOID:
            self.record[_outcome(play)] += 1
            self.history.append(self.game.chips)
            if self.game.chips >= 1 and float(self.game.chips) < self.bet:
                self.bet = int(self.game.chips)
                self.line += f" Your bet drops to {self.bet:,}."


def _position(play: Round) -> object:
    return play, play.hands, play.active, play.actions


def _outcome(play: Round) -> str:
    if not play.net:
        return "pushed"
    return "won" if play.net > 0 else "lost"
