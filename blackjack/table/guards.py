"""A student's scorer and strategy, wrapped so that their faults cannot stop the table."""

from blackjack.actions import Action
from blackjack.arguments import name_of
from blackjack.cards import Card
from blackjack.hand import Hand
from blackjack.round import Round
from blackjack.scoring import Scorer, best_total, checked_total
from blackjack.strategy import Actions, Strategy, ask, position
from blackjack.student import Failure, Supervisor, TooSlow


class SafeScorer:
    """Gives the student's total or, when there is none to give, the true one."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._totals: dict[Hand, int] = {}
        self._faults: dict[Hand, str] = {}
        self._too_slow = False

    def new_round(self) -> None:
        self._totals, self._faults, self._too_slow = {}, {}, False

    def __call__(self, cards: list[Card]) -> int:
        hand = Hand(cards)
        if hand not in self._totals:  # Ask once, so that redrawing never changes a total.
            self._totals[hand] = self._ask(hand)
        return self._totals[hand]

    def fault(self, play: Round | None) -> str:
        """The first fault of this round that gives away no hidden card."""
        for hand, message in self._faults.items():
            if play and (play.is_over or _is_showing(hand, play)):
                return f"{message} The table used the true total instead."
        return ""

    def _ask(self, hand: Hand) -> int:
        if self._too_slow:  # One wait in a round is enough.
            return best_total(hand)
        try:
            with Supervisor() as supervisor:
                total = supervisor.call(self._scorer, list(hand))
            return checked_total(self._scorer, list(hand), total)
        except Failure as failure:
            # The player's hand is scored first. Any later two cards may be the dealer's hidden
            # ones, and those must make no difference to what happens next.
            may_be_hidden = len(hand) == 2 and bool(self._totals)
            self._too_slow = isinstance(failure, TooSlow) and not may_be_hidden
            self._faults[hand] = f"Scoring {hand}, {name_of(self._scorer)} {failure}"
        except (TypeError, ValueError) as nonsense:
            self._faults[hand] = str(nonsense)
        return best_total(hand)


def _is_showing(cards: Hand, play: Round) -> bool:
    return any(hand[: len(cards)] == cards for hand in (*play.hands, play.dealer))


def safe_move(strategy: Strategy, play: Round, actions: Actions) -> Action:
    """The strategy's move. Whatever goes wrong is a ValueError naming the function and the hand."""
    name = name_of(strategy)

    def supervised(hand: Hand, up: Card | None, actions: Actions) -> Action:
        with Supervisor() as supervisor:
            move: Action = supervisor.call(strategy, hand, up, actions)
        return move

    supervised.__name__ = name
    try:
        return ask(supervised, play.hand, play.up, actions)
    except Failure as failure:
        raise ValueError(f"Playing {position(play.hand, play.up)}, {name} {failure}") from failure
