"""The simulator beside three other blackjack programs, each hitting below 17."""

import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

import blackjack21
import gymnasium
import pyspiel

from blackjack import CASINO, Card, Hand
from blackjack.counting import HI_LO
from blackjack.odds import basic_strategy
from blackjack.simulation import simulate, simulate_counts
from blackjack.strategy import Actions
from scripts.bench import report, seconds

Contender = tuple[Callable[[int], object], int]  # What plays, and how many rounds to time.


def below_17(hand: Hand, up: Card | None, actions: Actions) -> str:
    return "hit" if hand.total < 17 else "stand"


def play_open_spiel(rounds: int, shortcut: bool) -> None:
    """Its usual way to deal is by `chance_outcomes`. Cards are equally likely, which allows a
    quicker way: any of the legal actions."""
    game, random = pyspiel.load_game("blackjack"), Random(1)
    for _ in range(rounds):
        state = game.new_initial_state()
        while not state.is_terminal():
            if not state.is_chance_node():
                state.apply_action(0 if state.get_best_player_total(0) < 17 else 1)
            elif shortcut:
                state.apply_action(random.choice(state.legal_actions()))
            else:
                cards, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(random.choices(cards, chances)[0])


def play_gymnasium(rounds: int) -> None:
    game = gymnasium.make("Blackjack-v1")
    game.reset(seed=1)
    for _ in range(rounds):
        (seen, _), over = game.reset(), False
        while not over:
            seen, _, over, _, _ = game.step(int(seen[0] < 17))


def play_blackjack21(rounds: int, penetration: float) -> None:
    shoe = blackjack21.Deck(blackjack21.DEFAULT_SUITS, count=6)
    reshuffle = blackjack21.shoe_reset_hook(shoe, penetration)
    table = blackjack21.Table([("player", 1)], shoe, on_round_reset=reshuffle)
    for _ in range(rounds):
        table.start_game()
        while (hand := table.current_hand) is not None:
            (table.hit if hand.total < 17 else table.stand)()


def fastest(*runs: Callable[[], object]) -> list[float]:
    """Each run's best time. They take turns, so that a busy spell on the machine hits them all."""
    turns = [[seconds(run) for run in runs] for _ in range(7)]
    return [min(times) for times in zip(*turns, strict=True)]


def compare(what: str, ours: Contender, peer: str, theirs: Contender, target: float = 1) -> None:
    times = fastest(partial(ours[0], ours[1]), partial(theirs[0], theirs[1]))
    our_rate, their_rate = ours[1] / times[0], theirs[1] / times[1]
    found = f"{our_rate:,.0f} rounds/s, {our_rate / their_rate:.1f} times its {their_rate:,.0f}"
    report(
        f"{what}, against {peer}",
        found,
        f"At least {target:g} times its rate",
        our_rate >= target * their_rate,
    )


def scaling(what: str, play: Callable[[int], object], rounds: int) -> None:
    runs = [partial(play, n) for n in (rounds, 10 * rounds)]
    # Ten short runs are timed as one, so that both timings are open to the same interruptions.
    ten_short, long = fastest(lambda: [runs[0]() for _ in range(10)], runs[1])
    peaks = []
    for run in runs:
        tracemalloc.start()
        run()
        peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
        tracemalloc.stop()
    ratio = 10 * long / ten_short
    found = f"{ratio:.1f} times as long; peak {peaks[0]:.2f} MB, then {peaks[1]:.2f} MB"
    met = ratio < 12 and peaks[1] < 1.05 * peaks[0] + 0.02
    report(f"{what}, {rounds:,} rounds and ten times that", found, "12 times, same memory", met)


def measure() -> None:
    chart = basic_strategy(CASINO)
    plain = partial(simulate, CASINO, chart, progress=False)
    counting = partial(simulate_counts, CASINO, chart, HI_LO, progress=False)
    ours: Contender = plain, 3_000_000
    compare("Counting", (counting, 3_000_000), "the plain chart", ours, target=0.5)
    for way, shortcut in ("chance outcomes", False), ("legal actions", True):
        theirs = partial(play_open_spiel, shortcut=shortcut), 30_000
        compare("Chart", ours, f"open_spiel dealing by {way}", theirs)
    for shoe, penetration in ("fresh shoe", 0), ("cut card", 0.75):
        what = f"Function, {shoe}"
        ours = partial(simulate, replace(CASINO, penetration=penetration), below_17), 10_000
        theirs = partial(play_blackjack21, penetration=penetration), 10_000
        compare(what, ours, "blackjack21", theirs)
        compare(what, ours, "gymnasium", (play_gymnasium, 5_000))
    scaling("Chart", plain, 1_000_000)
    scaling("Counting", counting, 1_000_000)
    scaling("Function", partial(simulate, CASINO, below_17), 10_000)
