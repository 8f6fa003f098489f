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

WELCOME = "Choose your bet, then press Deal."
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
        self.coach = Coach()
        self.record: Counter[str] = Counter()
        self.history = [self.game.chips]
        self.line = WELCOME
        self.problem = ""
        self.just_shuffled = False
        self._reported: object = None
        self._starting_chips = self.game.chips if self.game.chips >= 1 else FRESH_CHIPS

    @property
    def out_of_chips(self) -> bool:
        return self.game.chips < 1 and not self.game.in_play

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
        if self.game.in_play:
            return "Finish this round first."
        if not self.out_of_chips:
            return None
        return "You have less than one chip." if self.game.chips else "You are out of chips."

    def deal(self, bet: float | Fraction) -> bool:
        """Deal, or say why the bet is refused. Returns whether there is a new round."""
        self._change_game()
        if not MIN_BET <= float(bet) <= float(self.game.chips):
            most = format_chips(self.game.chips)
            self.line = f"A bet must be from {MIN_BET} to {most}, which is all that you have."
            return False
        shuffles = self.game.shoe.shuffles
        if self._scorer:
            self._scorer.new_round()
        self.game.deal(bet)
        self.coach.remark = ""
        self._report(None, shuffles)
        return True

    def play(self, action: Action) -> None:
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
            self.problem = f"{fault} The move is still yours to make."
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

    def autoplay(self, bet: float, rounds: int) -> None:
        """Let the strategy finish this many rounds, stopping early at a fault or with no chips."""
        start, played = self.history[-1], 0
        while played < rounds and not self.out_of_chips:
            stake = self.game.chips if played and bet > self.game.chips else bet
            if not self.game.in_play and not self.deal(stake):
                return
            while self.game.in_play:
                if not self.play_strategy():
                    return
            played += 1
            if self.problems:
                break
        self.line = (
            f"{arguments.name_of(self.strategy)} played {played} round{'s' * (played != 1)}, "
            f"and went from {chips_in_words(start)} to {format_chips(self.game.chips)}."
        )

    def choose(self, rules: Rules) -> None:
        """Change game. A round in play is finished first, under the rules it was dealt by."""
        self.chosen_rules = rules
        if not (play := self.game.in_play):
            self._change_game()
        elif rules != self.game.rules:
            self.line = f"{game_name(rules)} starts once you have finished this round."
        else:
            self.line = explain(play)

    def start_over(self) -> None:
        self._change_game()
        self.game.chips, self.game.round = self._starting_chips, None
        self.record, self.history, self.line = Counter(), [self.game.chips], WELCOME
        self.coach = Coach(self.coach.is_on)

    def _change_game(self) -> None:
        if self.chosen_rules != self.game.rules:
            if self._seed is not None and self.game.round:
                self._seed += 1  # New cards, yet the same ones for everyone with the same seed.
            self.game.rules, self.game.round = self.chosen_rules, None
            self.game.shoe = Shoe(self.chosen_rules.decks, self._seed)
            self.line, self.just_shuffled, self.coach.remark = WELCOME, False, ""

    def _report(self, before: Hand | None, shuffles: int) -> None:
        play = self.game.round
        assert play is not None
        self.just_shuffled = self.game.shoe.shuffles > shuffles
        self.line = explain(play, before)
        if self.just_shuffled and play.rules.penetration:
            self.line = f"The shoe was shuffled. {self.line}"
        self._reported = _position(play)
        if play.is_over and play.spots[0].result is not Outcome.VOID:
            self.record[_outcome(play)] += 1
            self.history.append(self.game.chips)


def _position(play: Round) -> object:
    return play, play.hands, play.active, play.actions


def _outcome(play: Round) -> str:
    if not play.net:
        return "pushed"
    return "won" if play.net > 0 else "lost"
