"""Each check on its worked solution, in its lesson's kernel, and how soon endless loops end."""

import tracemalloc
from collections.abc import Callable
from datetime import datetime
from functools import partial
from types import SimpleNamespace

from ipywidgets import Label

from blackjack import Card, Hand
from blackjack.exercises import check
from blackjack.exercises.saved.course import lesson_files
from scripts.bench import report, seconds
from scripts.solutions import exercises, run_solved

EXACT = {"beat_the_target"}  # These solve a strategy exactly.


def measure() -> None:
    times = {}
    for path in lesson_files():
        for cell, _ in exercises(run_solved(path)):
            start, end = (
                datetime.fromisoformat(cell.metadata.execution[f"iopub.status.{status}"])
                for status in ("busy", "idle")
            )
            name = cell.source.rpartition('check("')[2].split('"')[0]
            times[name] = (end - start).total_seconds()
    exact = {name: times.pop(name) for name in EXACT}
    _slowest(f"The slowest of {len(times)} checks", times, goal=1)
    _slowest("The exact check of a strategy", exact, goal=2)

    loops: list[Callable[[list[Card]], object]]
    loops = [bare_loop, swallowing_loop, loop_in_the_game, printing_loop, growing_list]
    loops += [copying_attribute, doubling_hand, changing_widget, endless_yield]
    stops = {loop.__name__: seconds(partial(_stop, loop)) for loop in loops}
    _slowest(f"The slowest of {len(stops)} endless loops to be stopped", stops, goal=2)
    tracemalloc.start()
    _stop(growing_list)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    report("Memory taken by a list that grows for ever", f"{peak / 1e6:.0f} MB")


def _slowest(what: str, times: dict[str, float], goal: int) -> None:
    names = sorted(times, key=times.__getitem__, reverse=True)
    found = ", ".join(f"`{name}` {times[name]:.2f} s" for name in names[:3])
    report(what, found, f"{goal} s", times[names[0]] < goal)


def _stop(loop: object) -> None:
    result = check("hits_soft_17", loop)
    assert result.fault == "stopped", result


def bare_loop(cards: list[Card]) -> None:
    while True:
        pass


def swallowing_loop(cards: list[Card]) -> None:
    while True:
        try:
            cards.reverse()
        except BaseException:
            continue


def loop_in_the_game(cards: list[Card]) -> None:
    while Hand(cards).total < 17:
        pass


def printing_loop(cards: list[Card]) -> None:
    while True:
        print(cards)


def growing_list(cards: list[Card]) -> None:
    hands = []
    while True:
        hands.append(list(cards))


def copying_attribute(cards: list[Card]) -> None:
    shoe = SimpleNamespace(cards=[])
    while True:
        shoe.cards = shoe.cards + [cards[0]]


def doubling_hand(cards: list[Card]) -> None:
    hand = Hand(cards)
    while True:
        hand += hand


def changing_widget(cards: list[Card]) -> None:
    label = Label()
    while True:
        label.value += "x"


def endless_yield(cards: list[Card]) -> object:
    while True:
        yield cards[0]
