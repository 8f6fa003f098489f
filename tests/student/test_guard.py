"""The guard stops every endless loop, by the answer alone, and leaves nothing behind."""

import builtins
import contextlib
import gc
import io
import itertools
import random
import subprocess
import sys
import threading
import time
import tracemalloc
from bdb import Bdb

import pytest

from blackjack import Hand, deck, student
from blackjack.exercises import check
from blackjack.exercises.core import trial
from blackjack.scoring import best_total, hard_total
from blackjack.student import Failure, Guard, Stopped

HAND = Hand.parse("A 5 K")


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(student, "STEPS_A_CALL", 20_000)


def surroundings():
    return (
        *(sys.stdout, sys.stderr, sys.stdin, sys.breakpointhook, builtins.input, time.sleep),
        *(sys.gettrace(), sys.getprofile(), sys.exception()),
    )


def written(source):
    names = {**globals()}
    exec(f"def answer(*_):\n {source}", names)
    return names["answer"]


ENDLESS = [
    "while True: pass",
    "while True:\n  pass",
    "while True:\n  try:\n   x = 1\n  except:\n   pass",
    "while True:\n  try:\n   while True: pass\n  except: pass",
    "while True:\n  try: 1 / 0\n  except BaseException as error: kept = error",
    "while True:\n  try: written('while True: pass')()\n  except: pass",
    "while True:\n  with contextlib.suppress(BaseException):\n   while True: pass",
    "try:\n  while True: pass\n except:\n  return 21",
    "with contextlib.redirect_stdout(io.StringIO()):\n  while True:\n   pass",
    "return answer()",
    "try: answer()\n except: answer()",
    "while True:\n  try: sum(answer() for _ in [1])\n  except: pass",
    "cards = []\n while True: cards.append(1)",
    "cards = []\n while True: cards = cards + [1]",
    "cards = [1]\n while True: cards += cards",
    "cards = []\n while Hand(cards).total >= 0: cards.append(HAND[0])",
    "bet = 1\n while True: bet *= 2",
    "while True: HAND.total",
    "while True: random.shuffle(deck())",
    "while True: print(HAND)",
    "while True: time.sleep(1)",
    "while True: Guard().call(len, HAND)",
    "return best_total(itertools.cycle(HAND))",
    "return hard_total(itertools.cycle(HAND))",
    "return [n for n in itertools.count()]",
    "for _ in itertools.count(): pass",
]
USED_ABOVE = contextlib, io, itertools, random, deck, hard_total


@pytest.mark.parametrize("source", ENDLESS)
def test_an_endless_loop_is_stopped_and_leaves_nothing_behind(source, impatient, capsys):
    before = surroundings()
    with pytest.raises(Stopped, match="so it was stopped"):
        Guard().call(written(source))
    assert surroundings() == before
    assert capsys.readouterr() == ("", "")


def test_a_list_that_grows_for_ever_is_stopped_while_it_is_small():
    tracemalloc.start()
    try:
        with pytest.raises(Stopped, match="built a huge list"):
            Guard().call(written("cards = deck()[:]\n while True: cards.extend(cards)"))
        assert tracemalloc.get_traced_memory()[1] < 100_000_000
    finally:
        tracemalloc.stop()


BOX = "self = type('Shoe', (), {})(); self.cards = [1]\n "
DOUBLING = [
    "hand = HAND\n while len(hand) > 0: hand += hand",
    "hand = HAND\n while True:\n  hand = hand + hand",
    BOX + "while True: self.cards += self.cards",
    BOX + "while True:\n  more = self.cards + [1]\n  self.cards += more",
    "global pile; pile = [1]\n while True: pile.extend(pile)",
    "groups = {'flat': [1]}\n while True: groups['flat'] += groups['flat']",
    "cards = deck()\n while True: cards *= 2",
    "text = 'x'\n while True: text = f'{text}{text}'",
    "cards = [1]\n for card in cards: cards += cards",
]


@pytest.mark.parametrize("wait", [0, 11, 23, 1_000])
@pytest.mark.parametrize("source", DOUBLING)
def test_whatever_doubles_is_stopped_while_it_is_small(source, wait):
    answer = written(f"for _ in range({wait}): pass\n {source}")
    tracemalloc.start()
    try:
        with pytest.raises(Stopped, match="built a huge"):
            Guard().call(answer)
        assert tracemalloc.get_traced_memory()[1] < 100_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("turn", "most"),
    [
        ("self.cards = self.cards + [1]", 40_000),
        ("pile = pile + [1]", 40_000),
        ("pile.append(1); sum(pile)", 60_000),
        ("self.cards.append(1); 2 in self.cards", 60_000),
        ("self.value += 'x'", 200_000),
        ("label.value += 'x'", 1_500),
        ("Button()", 1_500),
    ],
)
def test_a_loop_with_slow_turns_gets_few_of_them(turn, most):
    turns = itertools.count()
    start = "global pile; from ipywidgets import Button, Label; label = Label(); pile = []"
    loop = f"{start}\n {BOX}self.value = ''\n while True:\n  {turn}\n  next(_[0])"
    with pytest.raises(Stopped):
        Guard().call(written(loop), turns)
    assert 100 < next(turns) < most


def test_a_long_list_may_be_added_up_once_it_is_made():
    answer = written("nets = []\n for _ in range(200_000):\n  nets.append(1)\n return sum(nets)")
    assert Guard().call(answer) == 200_000


def test_a_list_that_was_huge_already_may_be_read():
    answer = written("return sum(pile[n] for n in range(1_000))")
    answer.__globals__["pile"] = [1] * 1_000_000
    assert Guard().call(answer) == 1_000


CRASHES = {
    "stopped": """
import functools, sys
sys.setrecursionlimit(100_000)
@functools.cache
def toy_busts(total):
    return (toy_busts(total + 5) + toy_busts(total + 10)) / 2
print(check("toy_busts", toy_busts).fault)
""",
    "correct": """
def my_total(cards):
    aces = [card for card in cards if card.rank == "A"]
    hard = sum([1 if any(card is ace for ace in aces) else int(card) for card in cards])
    low = [int(card) for card in cards]
    for card in aces:
        hard += 10 * all(hard <= 11 and card for _ in low)
    return hard
print(check("total", my_total).status)
""",
}


@pytest.mark.slow
@pytest.mark.parametrize("verdict", CRASHES)
def test_python_itself_survives(verdict, tmp_path):
    program = tmp_path / "cell.py"
    program.write_text(f"from blackjack.exercises import check{CRASHES[verdict]}", encoding="utf-8")
    ran = subprocess.run([sys.executable, program], capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stdout.strip()) == (0, verdict), ran.stderr


@pytest.mark.parametrize(
    "source",
    [
        "while True: yield 1",
        "yield 1\n while True: pass",
        "return itertools.count()",
        "return filter(lambda card: False, itertools.cycle(HAND))",
        "return type('Odd', (), {'__iter__': written('while True: pass')})()",
    ],
)
def test_an_endless_result_is_stopped(source, impatient):
    result = check("face_cards", written(source))
    assert (result.status, result.fault) == ("not yet", "stopped")


def test_a_stopped_call_runs_its_finally_block(impatient):
    tidied = []

    def answer():
        try:
            while True:
                pass
        finally:
            tidied.append(True)

    with pytest.raises(Stopped, match=r"line \d+: (while True|pass)"):
        Guard().call(answer)
    assert tidied


def test_a_loop_that_swallows_the_stop_button_is_still_stopped(impatient):
    def press(_):
        raise KeyboardInterrupt  # In the trace function, where a real press mostly lands.

    answer = written("while True:\n  try: HAND.total\n  except: pass")
    with pytest.raises(Stopped):
        Guard({"total": press}).call(answer)


def test_the_stop_button_ends_a_check():
    before = surroundings()
    with pytest.raises(KeyboardInterrupt):
        check("total", written("raise KeyboardInterrupt"))
    assert surroundings() == before


def test_slow_but_right_recursion_passes():
    def cards_to_come(hard, has_ace):
        if hard >= 17 or (has_ace and 7 <= hard <= 11):
            return 0
        values = [*range(1, 11), 10, 10, 10]
        return 1 + sum(cards_to_come(hard + v, has_ace or v == 1) for v in values) / 13

    def depth(n):
        return n and 1 + depth(n - 1)

    assert check("cards_to_come", cards_to_come).passed
    assert Guard().call(depth, 600) == 600


@pytest.mark.usefixtures("any_code_allowed")
def test_calls_that_are_each_short_enough_can_be_too_long_together(monkeypatch):
    monkeypatch.setattr(trial, "STEPS_A_CHECK", 1_000)
    result = check("total", lambda cards: best_total(cards))
    assert result.fault == "stopped" and "steps in all" in result.message


def test_solving_and_importing_cost_the_same_whatever_is_cached(impatient, monkeypatch):
    from blackjack import Rules
    from blackjack.odds import action_values

    def answer():
        import tabnanny

        return tabnanny and action_values(Rules(decks=3), "10 6", "K")

    monkeypatch.delitem(sys.modules, "tabnanny", raising=False)
    gc.collect()  # Or else the steps of some other test's `__del__` may be counted.
    first, second = Guard(), Guard()
    assert first.call(answer) == second.call(answer)
    assert first.steps == second.steps
    with pytest.raises(Stopped):
        first.call(lambda: [answer() for _ in itertools.count()])


@pytest.mark.slow
def test_a_strategy_may_ask_for_its_chart_on_every_move():
    from blackjack import CASINO
    from blackjack.odds import basic_strategy

    basic_strategy(CASINO)["hard 11", "6"] = "stand"  # Each caller gets a chart of its own.
    assert basic_strategy(CASINO)["hard 11", "6"] == "Dh"
    assert check("beat_the_target", lambda *position: basic_strategy(CASINO)(*position)).passed


@pytest.mark.slow
def test_a_strategy_that_solves_the_game_for_every_move_is_told_so(monkeypatch):
    from blackjack import CASINO
    from blackjack.odds import basic_strategy, expected_return

    monkeypatch.setattr(trial, "STEPS_A_CHECK", 300_000)
    chart = basic_strategy(CASINO)
    result = check("beat_the_target", lambda *at: expected_return(CASINO) and chart(*at))
    assert result.fault == "stopped" and "work that it repeats" in result.message


@pytest.mark.usefixtures("any_code_allowed")
def test_it_needs_no_thread_signal_or_clock(monkeypatch, impatient):
    def fail(*_):
        raise RuntimeError("not in a browser")

    with monkeypatch.context() as patch:
        patch.setattr(threading.Thread, "start", fail)
        for name in "signal.signal", "time.time", "time.monotonic", "time.perf_counter":
            patch.setattr(name, fail)
        right, endless = check("total", best_total), check("total", written("while True: pass"))
    assert right.passed and endless.fault == "stopped"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("return input('Hit? ')", "must not ask"),
        ("while True:\n  try: input()\n  except: pass", "must not ask"),
        ("sys.stdin.readline()", "must not ask"),
        ("import getpass; getpass.getpass()", "must not ask"),
        ("breakpoint()", "A debugger cannot open here"),
        ("import pdb; pdb.set_trace()", "A debugger cannot open here"),
        ("sys.exit()", "raised SystemExit"),
        ("raise GeneratorExit", "raised GeneratorExit"),
    ],
)
def test_what_cannot_be_allowed_gets_a_true_message(source, message):
    before = surroundings()
    with pytest.raises(Failure, match=message) as caught:
        Guard().call(written(source))
    assert not isinstance(caught.value, Stopped) and surroundings() == before


def add_up(cards):
    total = best_total(cards)
    return total


def test_a_debugger_stops_inside_an_answer_and_keeps_its_output(capsys):
    class Debugger(Bdb):
        def user_line(self, frame):
            if frame.f_code is add_up.__code__:
                print("total is", frame.f_locals["total"])
            self.set_continue()

    debugger = Debugger()
    debugger.set_break(__file__, add_up.__code__.co_firstlineno + 2)
    before = sys.gettrace()
    try:
        assert debugger.runcall(lambda: Guard().call(add_up, HAND)) == 16
    finally:
        debugger.clear_all_breaks()
        sys.settrace(before)
    assert capsys.readouterr().out == "total is 16\n"


def test_another_tracer_sees_the_answer_and_is_put_back(impatient):
    lines = set()

    def tracer(frame, event, _):
        if event == "line":
            lines.add(frame.f_code.co_name)
        return tracer

    before = sys.gettrace()
    sys.settrace(tracer)
    try:
        Guard().call(add_up, HAND)
        stopped = check("total", written(ENDLESS[2]))
        after = sys.gettrace()
    finally:
        sys.settrace(before)
    assert after is tracer and {"add_up", "best_total"} <= lines and stopped.fault == "stopped"


@pytest.mark.parametrize("first_out", ["click", "check"])
def test_calls_that_overlap_on_threads_keep_their_output_apart(first_out, capsys):
    before, printed, threads = surroundings(), {}, {}
    inside = {name: threading.Event() for name in ("click", "check")}
    leave = {name: threading.Event() for name in inside}

    def answer(name):
        inside[name].set()
        leave[name].wait(60)
        print(name)

    def guarded(name):
        guard = Guard()
        guard.call(answer, name)
        printed[name] = guard.printed

    for name in inside:
        threads[name] = threading.Thread(target=guarded, args=[name])
        threads[name].start()
        assert inside[name].wait(60)
    for name in sorted(inside, key=first_out.__ne__):
        print("a cell")
        leave[name].set()
        threads[name].join(60)
    print("afterwards")
    assert printed == {"click": "click", "check": "check"}
    assert capsys.readouterr().out == "a cell\na cell\nafterwards\n"
    assert surroundings() == before
