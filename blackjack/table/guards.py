"""A student's scorer and strategy, wrapped so that their faults cannot stop the table."""

from blackjack.actions import Action
from blackjack.arguments import name_of
from blackjack.cards import Card
from blackjack.hand import Hand
from blackjack.round import Round
from blackjack.scoring import Scorer, best_total, checked_total
from blackjack.strategy import Actions, Strategy, ask, position
from blackjack.student import Failure, Guard, Stopped


class SafeScorer:
    """Gives the student's total or, when there is none to give, the true one."""

    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._totals: dict[Hand, int] = {}
        self._faults: dict[Hand, str] = {}
        self._stopped = False

    def new_round(self) -> None:
        self._totals, self._faults, self._stopped = {}, {}, False

    def __call__(self, cards: list[Card]) -> int:
        hand = Hand(cards)
        if hand not in self._totals:  # Ask once, so that redrawing never changes a total.
            self._totals[hand] = self._ask(hand)
        return self._totals[hand]

    def fault(self, play: Round | None) -> str:
        """The first fault of this round that gives away no hidden card."""
        for hand, message in self._faults.items():
            if play and (play.is_over or _is_showing(hand, play)):
                return message
        return ""

    def _ask(self, hand: Hand) -> int:
        """The scorer's total for a hand. If it fails, note the fault and give the true total."""
        if self._stopped:  # One wait in a round is enough.
            return best_total(hand)
        guard = Guard()
        try:
            total = guard.call(self._scorer, list(hand))
            return checked_total(self._scorer, list(hand), total)
        except Failure as failure:
            # The player's hand is scored first. Any later two cards may be the dealer's hidden
            # ones, and those must make no difference to what happens next.
            may_be_hidden = len(hand) == 2 and bool(self._totals)
            self._stopped = isinstance(failure, Stopped) and not may_be_hidden
            fault = f"Scoring {hand}, {name_of(self._scorer)} {failure}"
        except (TypeError, ValueError) as nonsense:
            fault = str(nonsense)
        self._faults[hand] = f"{fault} The table used the true total instead.{_printed(guard)}"
        return best_total(hand)


def _is_showing(cards: Hand, play: Round) -> bool:
    return any(hand[: len(cards)] == cards for hand in (*play.hands, play.dealer))


def safe_move(strategy: Strategy, play: Round, actions: Actions) -> Action:
    """The strategy's move. Whatever goes wrong is a ValueError naming the function and the hand."""
    name, guard = name_of(strategy), Guard()

    def guarded(hand: Hand, up: Card | None, actions: Actions) -> Action:
        move: Action = guard.call(strategy, hand, up, actions)
        return move

    guarded.__name__ = name
    try:
        return ask(guarded, play.hand, play.up, actions)
    except Failure as failure:
        fault = f"Playing {position(play.hand, play.up)}, {name} {failure}"
    except ValueError as nonsense:
        fault = str(nonsense)
    raise ValueError(f"{fault} The move is still yours to make.{_printed(guard)}")


def _printed(guard: Guard) -> str:
    return f" It printed: {guard.printed}" if guard.printed else ""
