"""Exact odds and the coach, cold: with nothing remembered from an earlier question."""

import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from functools import partial
from statistics import median

from blackjack import CASINO
from blackjack.odds import dealer, expected_return, solver
from blackjack.rules import GAMES
from blackjack.table import Table
from scripts.bench import report, seconds

COLD = "from blackjack import *; from blackjack.odds import *; expected_return(CASINO)"


def forget() -> None:
    for cache in solver.solve, dealer._final_totals, dealer._finished_hands:
        cache.cache_clear()


def measure() -> None:
    cold = median(
        seconds(partial(subprocess.check_call, [sys.executable, "-c", COLD])) for _ in range(5)
    )
    report("`expected_return(CASINO)` in a new process", f"{cold:.2f} s")
    forget()
    for what, rules, seen in (
        ("`CASINO`, imports apart", CASINO, ""),
        ("Then with blackjack paying 6:5", replace(CASINO, blackjack_pays=Fraction(6, 5)), ""),
        ("Then with four fives seen", CASINO, "5 5 5 5"),
    ):
        report(what, f"{seconds(partial(expected_return, rules, seen=seen)):.2f} s")
    for name, rules in GAMES.items():
        table = Table(rules, seed=1, chips=10_000)
        times: list[float] = []
        table.coach.value = True
        while len(times) < 300:
            move = next((a for a in ("split", "decline") if a in table.game.actions), "stand")
            forget()
            took = seconds(table.buttons[move.title() if table.game.in_play else "Deal"].click)
            if table.game.in_play:  # Only these clicks leave a hand for the coach to price.
                times.append(1000 * took)
        found = f"median {median(times):.0f} ms, worst {max(times):.0f} ms"
        met = median(times) <= 50 and max(times) <= 500
        report(f"Coach, {name}, every move cold", found, "50 ms and 500 ms", met)
