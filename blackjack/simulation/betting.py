"""Following a betting system through a list of results, within the table's limits."""

from collections.abc import Callable, Iterable
from numbers import Real
from typing import NamedTuple

from blackjack import arguments
from blackjack.chips import MAX_CHIPS

LEAST_BET = 10
System = Callable[[float, float], float]


class Betting(NamedTuple):
    """How a system did. `history` is the chips at the start, and after each round.

    `bets` are the bets that were made, and `held` counts those that the limits changed.
    """

    history: list[float]
    bets: list[float]
    held: int


def follow_system(system: System, results: Iterable[float], chips: int = 100) -> Betting:
    """Bet 10, and then what `system(last_bet, last_result)` asks, until results or chips run out.

    Each bet is held to the limits: at least 10, and at most the chips that are left. A player
    who cannot pay for a double or a split, which is a result of 2 or more, wins or loses one bet.

    >>> follow_system(lambda last_bet, last_result: 2 * last_bet, [-1, -1, -1, 1])
    Betting(history=[100, 90, 70, 30, 60], bets=[10, 20, 40, 30], held=1)
    """
    arguments.function("system", system)
    history: list[float] = [arguments.whole_number("chips", chips, 0, MAX_CHIPS)]
    bets: list[float] = []
    held = 0
    wanted: float = LEAST_BET
    for result in results:
        left = history[-1]
        if left < LEAST_BET:
            break
        bet = min(left, max(LEAST_BET, wanted))
        if bet != wanted:
            held += 1
        if abs(result) >= 2 and abs(result) * bet > left:
            result = 1 if result > 0 else -1
        bets.append(bet)
        history.append(left + bet * result)
        wanted = _next_bet(system, bet, result)
    return Betting(history, bets, held)


def _next_bet(system: System, last_bet: float, last_result: float) -> float:
    """What the system asks for. Anything but a number is refused."""
    bet = system(last_bet, last_result)
    if not isinstance(bet, Real) or bet != bet:  # Only NaN differs from itself.
        raise ValueError(
            f"A system must return a number, but {arguments.name_of(system)}"
            f"({last_bet}, {last_result}) returned {arguments.brief(bet)}."
        )
    return bet
