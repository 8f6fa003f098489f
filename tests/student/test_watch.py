"""The steps below a verdict, and `watch`: what they show, and what they leave alone."""

import importlib
import json
import linecache
import random
import re
import sys
from functools import cache
from itertools import count

import pytest

from blackjack import student
from blackjack.exercises import check, watch
from blackjack.exercises.core import checking
from blackjack.exercises.judges.l08_your_game.pieces import spare_parts, starter
from blackjack.student.watching.drawing import as_text, folded_html
from tests.exercises.judges.test_every_judge import WRONG

SET_UP = "from blackjack import *\nfrom functools import cache\nimport random"
CELLS = count()


def cell(source):
    """The names that a notebook has after running this cell."""
    file, source = f"<cell {next(CELLS)}>", source.lstrip("\n")
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    names = {"__name__": "__main__"}
    exec(SET_UP, names)
    exec(compile(source, file, "exec"), names)
    return names


def text(shown):
    return re.sub(" +", " ", as_text(shown.steps))


def in_order(shown, *parts):
    assert re.search(".*".join(map(re.escape, parts)), text(shown), re.DOTALL), text(shown)


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(student, "STEPS_A_CALL", 300_000)


SLIPS = [
    (
        "face_cards",
        "rank = 'A'\ndef f(cards):\n return [card for card in cards if rank in 'JQK']",
        ["card = ('J', '♠'); rank is 'A' (from outside the function)", "is False", "returns []"],
    ),
    (
        "face_cards",
        "faces = []\ndef f(all):\n faces.extend(c for c in all if c[0] in 'JQK')\n return faces",
        ["faces is [('J', '♠')] (from outside the function)", "faces = [('J', '♠'), ('J', '♥')]"],
    ),
    (
        "make_deck",
        """
class Card:
 def __init__(self, rank, suit):
  self.rank, self.suit = rank, suit
 def __repr__(self):
  return self.rank + self.suit
 def __int__(self):
  return 2
def f(ranks, suits):
 return [Card(ranks, suits) for rank in ranks for suit in suits]""",
        ["rank = 'K'", "suit = '♠'", "gives Card(rank=['K', 'A'], suit=['♠', '♥'])"],
    ),
    (
        "shoe_class",
        """
class f:
 def __init__(self, cards):
  self.cards, self.place = list(cards), 0
 def draw(self):
  return self.cards[self.place]
  self.place += 1
 def __len__(self):
  return len(self.cards) - self.place""",
        ["self = f(cards=[2♠, 3♠, 4♠], place=0)", "returns 2♠", "self.place += 1 never runs"],
    ),
    (
        "shoe_class",
        """
class f:
 cards = []
 def __init__(self, cards):
  self.cards.extend(cards)
 def draw(self):
  return self.cards.pop(0)
 def __len__(self):
  return len(self.cards)""",
        ["f(cards=[2♠, 3♠, 4♠, 2♠, 3♠, 4♠] shared by every f)"],
    ),
    (
        "shoe_class",
        """
class f:
 def __init__(self, cards):
  self.cards, self.left = list(cards), len(cards)
 def draw(self):
  return self.cards.pop(0)
 def __len__(self):
  return self.left""",
        ["Earlier: a shoe", "self.left = 3", "Earlier: draw number 1", "Then: len", "returns 3"],
    ),
    (
        "plain_card",
        "class f:\n def __init__(self, rank, suit):\n  self.rank = suit\n value = lambda self: 2",
        ["rank = '2' (never used)", "self.rank = '♠'"],
    ),
    (
        "total",
        """
def f(cards):
 total = 0
 for card in cards:
  if card.rank == "A":
   total, has_ace = total + 1, True
  else:
   total, has_ace = total + int(card), False
 return total + 10 * (has_ace and total <= 11)""",
        ["card = A♠", "is True", "card = 2♥", "is False", "else:", "has_ace = False (was True)"],
    ),
    (
        "total",
        "def f(hand):\n total = sum(map(int, hand))\n if total > 21:\n  total - 10\n return total",
        ["total is 22; the test is True", "total - 10 gives 12 (which is not kept)", "returns 22"],
    ),
    (
        "dealer_busts",
        """
@cache
def f(hard, has_ace):
 if hard >= 17 or has_ace and 7 <= hard <= 11:
  return hard > 21
 chance = 0
 for value in [*range(1, 11), 10, 10, 10]:
  hard = hard + value
  chance += f(hard, has_ace or value == 1) / 13
 return chance""",
        ["value = 2", "hard = 19 (was 17)", "f(19, False) is False", "more turns", "hard = 101"],
    ),
    (
        "redraw",
        """
def f(game, screen, buttons):
 screen.value = f"{game.chips} {game.round.hand}"
 buttons["Deal"].disabled = True
 buttons["Hit"].disabled = "Hit" not in game.actions""",
        ["game.actions is ('hit', 'stand'); buttons['Hit'].disabled = True"],
    ),
    (
        "running_count",
        """
def f(seen, tags):
 count = 0
 for card in seen:
  tag = tags[int(card)]
  count =+ tag
 return count""",
        ["count = 1 (was 0)", "tag = 1\n", "count = 1\n", "count = -1 (was 1)"],
    ),
    (
        "stand_on",
        "def f(limit):\n return lambda hand, up, acts: 'hit' if hand.total <= limit else 'stand'",
        ["(never used)", "limit is 17 (from the function round this one)", "returns 'hit'"],
    ),
    (
        "hit_button",
        """
from ipywidgets import Button
def f(cards, shoe, label):
 button = Button(description="Hit")
 def hit(button):
  shoe.draw()
 button.on_click(hit)
 return button""",
        ["def hit(button):", "gives 4♠ (which is not kept)"],
    ),
    (
        "dealer_turn",
        "def f(hand, shoe):\n total = hand.total\n while total < 17:\n  hand = hand[:]",
        ["more turns", "it was stopped", "total is 16 (it never changed in"],
    ),
    (
        "toy_busts",
        "def f(total):\n return f(total + 5)",
        ["total = 26", "total = 31", "more steps", "it was stopped"],
    ),
    (
        "cut",
        "def f(cards, n):\n place = n + 5\n return cards[place]",
        ["place is 6", "It raised IndexError"],
    ),
    (
        "shuffled",
        """
def f(cards, rng):
 hat, pile = cards[:], []
 for card in hat:
  pile.append(hat.pop(rng.randrange(len(hat))))
 return pile""",
        ["hat = [", "(the loop on line 3 is going through it, and may skip items)"],
    ),
    (
        "rounds_by_system",
        """
def f(visits):
 groups = dict.fromkeys([visit.system for visit in visits], [])
 for visit in visits:
  groups[visit.system].append(visit.rounds)
 return groups""",
        ["groups = {'flat': [], 'doubling': [] (the same list, not a copy)}"],
    ),
    (
        "stand_on",
        "def f(limit):\n def play(hand, up, actions):\n  return 'hit'\n  return play",
        ["makes the function play (lines 2 to 4 run only when it is called", "returns None"],
    ),
]


@pytest.mark.parametrize(("name", "source", "parts"), SLIPS, ids=[slip[0] for slip in SLIPS])
def test_a_slip_is_plain_from_the_steps(name, source, parts):
    result = check(name, cell(source)["f"])
    in_order(result, *parts)
    assert "Watch it run" in result._repr_html_()
    assert "0x" not in result.message + text(result) and "every ace as 11" not in result.message


def test_a_helper_in_the_readers_file_is_shown(tmp_path):
    parts = spare_parts()
    parts["dealer_turn"] = parts["dealer_turn"].replace("< 17", "<= 17")
    path = tmp_path / "my_game.py"
    path.write_text("\n\n".join([starter("my_game.py"), *parts.values()]), encoding="utf-8")
    result = check("same_game", str(path))
    in_order(result, "def play_round(", "def dealer_turn(", "is 17; the test is True")


@pytest.mark.slow
@pytest.mark.parametrize(("name", "answer", "_"), WRONG, ids=[row[0] for row in WRONG])
def test_steps_are_small_plain_data_and_show_none_of_our_code(name, answer, _, monkeypatch):
    monkeypatch.undo()
    steps = check(name, answer).steps
    assert json.loads(json.dumps(steps)) == steps
    assert len(steps) <= 50 and len(folded_html(steps).encode()) < 50_000
    assert not re.search(r"def our_| at 0x", as_text(steps))


def test_watching_changes_no_verdict_and_no_state(monkeypatch):
    source = """
from ipywidgets import Label
seen, label, shoe, calls = [], Label(), Shoe(seed=1), 0
class Notes:
 count = 0
def f(cards, memo={}):
 global calls
 calls += 1
 Notes.count += 1
 label.value += "x"
 seen.append((shoe.draw(), random.random()))
 memo[calls] = 0
 return int(cards[0]) * (calls < 3)"""

    def outcome():
        names = cell(source)
        code = names["f"].__code__
        random.seed(1)
        result = check("total", names["f"])
        assert names["f"].__code__ is code
        state = [names[name] for name in ("seen", "calls")], names["f"].__defaults__
        others = names["label"].value, names["Notes"].count, names["shoe"].draw(), random.random()
        return bool(result.steps), result.message, state, others

    watched = outcome()
    monkeypatch.setattr(checking, "steps_behind", lambda *_: [])
    unwatched = outcome()
    assert (watched[0], unwatched[0]) == (True, False) and watched[1:] == unwatched[1:]


def test_an_answer_that_cannot_be_run_again_is_not():
    names = cell("turns = iter(range(99))\ndef f(cards):\n return next(turns)")
    in_order(check("total", names["f"]), "There are no steps", "each of its items only once")
    assert next(names["turns"]) == 1
    in_order(check("total", cell("rank = iter([])\nf = lambda cards: cards[0].rank")["f"]), "'2'")


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("def f(cards):\n with open('log', 'a') as log:\n  log.write('x')", "open"),
        ("log = open('log', 'a', 1)\ndef f(cards):\n print('x', file=log)", "a TextIOWrapper"),
        ("import os\ndef f(cards):\n os.write(os.open('log', 1089), b'x')", "the library os"),
        (
            "def f(cards):\n import pathlib\n pathlib.Path('log').open('a').write('x')",
            "the library",
        ),
    ],
)
def test_an_answer_that_writes_a_file_writes_it_once(source, reason, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    in_order(check("total", cell(source)["f"]), "There are no steps", f"it uses {reason}")
    assert (tmp_path / "log").read_text(encoding="utf-8").strip() == "x"


def test_a_different_failure_is_not_passed_off_as_the_first():
    result = check("total", cell("f = lambda cards: random.Random().getrandbits(64)")["f"])
    assert text(result).endswith("it did something else.") and len(result.steps) == 1


def test_a_right_answer_is_judged_once_and_not_watched(monkeypatch):
    monkeypatch.setattr(checking, "steps_behind", None)
    result = check("cut", cell("def f(cards, n):\n return cards[n:] + cards[:n]")["f"])
    assert result.passed and result.steps == []


def test_a_name_that_is_given_the_result_of_append_is_none():
    watched = watch(cell("def f(faces):\n faces = faces.append(1)\n return faces")["f"], [])
    assert "faces = None" in text(watched) and "faces = [1]" not in text(watched)


def test_each_function_runs_as_itself_after_dead_code():
    names = cell("""
def dead(rank):
 if rank == "J" or "Q":
  return True
 return any(r for r in rank)
def first(items):
 return items[0]
def last(items):
 return items[-1]""")
    watched = watch(names["last"], [1, 2])
    in_order(watched, "def last(", "returns 2")
    assert watched.result == 2


def test_watching_keeps_no_file_open(tmp_path):
    names = cell("""
def save(path):
 file = open(path, "w")
 file.write("kept")
def f(path):
 save(path)
 return open(path).read()[0]""")
    assert watch(names["f"], tmp_path / "file").result == "k"


def test_a_loop_on_one_line_and_an_import_are_not_misread():
    f = cell("def f():\n from math import pi\n for n in [1, 2]: pi += n\n return pi")["f"]
    in_order(watch(f), "n = 1", "pi += n pi = 4.141592…", "n = 2")
    assert not re.search("no turns|outside", text(watch(f)))


def test_a_generators_lines_are_shown_when_they_ran():
    f = cell("def g():\n yield 1\n yield 2\ndef f():\n for n in g():\n  last = n")["f"]
    in_order(watch(f), "yields 1", "last = 1", "yields 2", "last = 2")


EVERY_KIND = '''
class Base:
 def size(self):
  return 1
class Box(Base):
 __hidden = 2
 @property
 def more(self):
  return super().size() + self.__hidden
def pairs(items):
 yield from items[:1]
 got = yield items[-1]
def f(first, /, *rest, last=3, **named):
 """Uses most of Python."""
 total: int = 0
 def add(n):
  nonlocal total
  total += n
 a, (b, *c) = first, [1, 2, 3]
 twice, thrice = lambda n: 2 * n, lambda n: 3 * n
 while (a := a - 1) > 0:
  if a == 2: continue
  elif a > 9: break
  add(twice(a) + thrice(a))
 else:
  add(Box().more)
 try:
  with open(".") as file:
   pass
 except OSError as error:
  add(1)
 finally:
  del c[0]
 match c:
  case [only] if only:
   add(only)
 table = {k: [*{v for v in rest if v}] for k in pairs("xyz")}
 assert table, "empty"
 return f"{total:>{last}} {table!r} {dict(**named)} {c[::-1]} {not b or -b}"
'''


def test_a_watched_call_does_what_a_plain_one_does():
    f = cell(EVERY_KIND)["f"]
    watched = watch(f, 4, 0, 5, last=4, function=1)
    assert watched.result == f(4, 0, 5, last=4, function=1)
    in_order(watched, "def f(", "catches", "returns")


def test_watch_calls_once_and_shows_a_change_in_place():
    f = cell("def f(cards):\n hat = cards\n hat[30] = 0\n print('done')")["f"]
    cards = list(range(52))
    watched = watch(f, cards)
    in_order(watched, "hat = […, 28, 29, 0, 31,", "returns None")
    in_order(watched, "the same list as cards, not a copy")
    assert cards[30] == 0 and watched.printed == "done"


@pytest.mark.parametrize(
    ("over", "change", "is_warned"),
    [
        ("box.items", "box.items.remove(n)", True),
        ("box.items[:]", "box.items.remove(n)", False),
        ("box.items", "box.items[0] = 0", False),
    ],
)
def test_only_a_loop_whose_own_list_shrinks_is_said_to_skip(over, change, is_warned):
    names = cell(f"class Box:\n pass\ndef f(box):\n for n in {over}:\n  {change}")
    box = names["Box"]()
    box.items = [1, 2, 3]
    assert ("may skip items" in text(watch(names["f"], box))) == is_warned


def test_equal_lists_are_not_called_the_same_list():
    assert "same" not in text(watch(cell("def f():\n return [[], [], 'a', 'a', (), ()]")["f"]))


def test_only_a_loop_that_ended_is_said_to_have_no_turns():
    assert "no turns" in text(watch(cell("def f():\n for n in []:\n  pass")["f"]))
    endless = check("toy_busts", cell("def f(n):\n return [f(n + 1) for _ in 'ab']")["f"])
    assert endless.fault == "stopped" and "no turns" not in text(endless)


def test_a_long_loop_keeps_its_ends_and_the_turn_that_differs():
    f = cell("def f():\n for n in range(999):\n  if n == 500:\n   found = n\n return found")["f"]
    watched = watch(f)
    in_order(watched, "n = 0", "497 more turns", "found = 500", "n = 998", "returns 500")
    assert len(watched.steps) < 25


def test_a_deep_recursion_that_ends_is_not_said_to_be_stopped():
    watched = watch(cell("def f(n):\n return n and 1 + f(n - 1)")["f"], 500)
    in_order(watched, "n = 500", "f(499) is 499", "returns 500")


def test_a_branching_recursion_shows_what_each_branch_was_given():
    watched = watch(cell("def f(n):\n return n < 2 or f(n - 1) + f(n - 2) + f(0)")["f"], 9)
    assert len(watched.steps) == 2
    in_order(watched, "f(8) is 67; f(7) is 41", "returns 109")


def test_a_call_too_long_to_note_still_gives_its_result():
    f = cell("def f():\n for n in range(13_000):\n  pass\n return n")["f"]
    assert repr(watch(f)).endswith("and so on\nf returned 12999.")


def test_a_cache_is_used_as_it_would_be():
    f = cell("@cache\ndef g(n):\n return [n]\n@cache\ndef f(n):\n g(1).append(n)\n return g(1)")[
        "f"
    ]
    in_order(watch(f, 2), "def f(n)", "def g(n)", "returns [1, 2]")
    assert watch(f, 3).result == [1, 2, 3]
    assert "@cache dealt with the call" in repr(watch(f, 3))
    assert "unhashable" in repr(watch(f, []))
    assert "@cache dealt with the call" in text(check("total", cell("f = cache(lambda c: 2)")["f"]))


def test_an_edited_file_is_shown_only_once_it_is_reloaded(tmp_path, monkeypatch):
    path, source = tmp_path / "edited.py", "def f(cards):\n return len(cards) {} 1 or cards[1]"
    path.write_text(source.format(">="), encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "edited", module := importlib.import_module("edited"))
    in_order(watch(module.f, [0]), ">= 1 is True")
    path.write_text(source.format(">"), encoding="utf-8")
    watched = watch(module.f, [0])
    assert (watched.result, watched.steps) == (True, []) and "has changed" in repr(watched)
    assert "has changed since it was loaded" in text(check("total", module.f))
    assert "len(cards)" not in repr(watch(module.f, []))
    importlib.reload(module)
    in_order(watch(module.f, [0]), "> 1 is False", "IndexError")


def test_watch_wants_the_function_itself():
    with pytest.raises(TypeError, match="no brackets"):
        watch(21)


def test_cards_are_drawn_and_text_stays_text():
    f = cell("def f(card):\n return ['<img src=x>$A♠$', card]  # <script>")["f"]
    html = watch(f, cell("card = Card('Q', '♥')")["card"])._repr_html_()
    assert html.count(">Q♥</b>") == 2 and ">A♠</b>" not in html
    assert "<img" not in html and "<script" not in html and "$A" not in html


@pytest.mark.parametrize("junk", [None, 7, "<u>", {"a": 1}, [[]], [{"kind": "<u>"}], [None]])
def test_what_is_not_steps_draws_nothing(junk):
    assert folded_html(junk) == ""


@pytest.mark.parametrize("field", ["kind", "depth", "line", "code", "notes"])
@pytest.mark.parametrize("junk", ['"><u>\ud800', [['"><u>'] * 4] * 999, 1e999, -(10**99), None])
def test_forged_steps_put_no_html_on_a_page(field, junk):
    row = {"kind": "line", "depth": 0, "line": 1, "code": "x", "notes": []} | {field: junk}
    html = folded_html([row] * 9_999).encode()
    assert b"<u>" not in html and len(html) < 200_000


def test_a_verdict_can_be_shown_with_its_steps_open():
    result = check("total", lambda cards: len(cards))
    assert "<details open" in result.opened()._repr_html_()
    assert "<details open" not in result._repr_html_()


def test_a_def_line_keeps_its_defaults_and_a_number_is_never_rounded():
    def near(first, second=0.2, *more):
        total = first + second
        return total + 20.6999999

    shown = repr(watch(near, 0.1))
    assert "def near(first, second=0.2, *more):" in shown
    assert "total = 0.300000…" in shown and "returns 20.999999…" in shown


def test_a_cached_recursion_that_stops_wrongly_has_its_steps():
    @cache
    def toy_busts(total):
        if total > 17:
            return total > 21
        return (toy_busts(total + 5) + toy_busts(total + 10)) / 2

    assert "def toy_busts" in check("toy_busts", toy_busts).steps[0]["code"]
