"""Exact odds and the coach, cold: with nothing remembered from an earlier question."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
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
COLD_GOAL = 0.25
CORES = range(os.cpu_count() or 1)
# The benchmarks are pinned to one core, and NumPy starts a thread for each that it may use.
UNPIN = f"import os; hasattr(os, 'sched_setaffinity') and os.sched_setaffinity(0, {CORES}); "


def in_new_process(code: str, threads: int | None = None) -> float:
    """The seconds that it takes, with NumPy's own choice of threads unless a number is given."""
    settings = {name: value for name, value in os.environ.items() if "_NUM_THREADS" not in name}
    if threads:
        settings["OPENBLAS_NUM_THREADS"] = str(threads)
    return seconds(partial(subprocess.check_call, [sys.executable, "-c", code], env=settings))


@contextmanager
def every_core_busy() -> Iterator[None]:
    with ExitStack() as loops:
        for _ in CORES:
            loop = subprocess.Popen([sys.executable, "-c", f"{UNPIN}any(iter(int, 1))"])
            loops.enter_context(loop)
            loops.callback(loop.kill)
        yield


def measure_under_load() -> None:
    with every_core_busy():
        turns = [[in_new_process(UNPIN + COLD, threads) for threads in (None, 1)] for _ in range(7)]
    usual, one = map(median, zip(*turns, strict=True))
    found = f"{usual:.2f} s, {usual / one:.2f} times one thread's {one:.2f} s"
    report("The same with every core busy", found, "1.3 times", usual <= 1.3 * one)


def forget() -> None:
    for cache in solver.solve, dealer._final_totals, dealer._endings, dealer._finished_hands:
        cache.cache_clear()


def measure() -> None:
    cold = median(in_new_process(COLD) for _ in range(5))
    what = "`expected_return(CASINO)` in a new process"
    report(what, f"{cold:.2f} s", f"{COLD_GOAL} s", cold <= COLD_GOAL)
    measure_under_load()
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
