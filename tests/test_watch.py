"""The steps below a verdict, and `watch`: what they show, and what they leave alone."""

import json
import linecache
import random
import re
from itertools import count

import pytest

from blackjack import student
from blackjack.exercises import check, watch
from blackjack.exercises.core import checking
from blackjack.exercises.lessons.l08_your_game.pieces import spare_parts, starter
from blackjack.student.watching.drawing import as_text, folded_html
from tests.test_exercises import WRONG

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
        ["self = f(cards=[2♠ 3♠ 4♠], place=0)", "returns 2♠", "self.place += 1 never runs"],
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
        ["f(cards=[2♠ 3♠ 4♠ 2♠ 3♠ 4♠] shared by every f)"],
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
        ["value = 2", "hard = 19 (was 17)", "calls f(19, False)", "more turns", "hard = 101"],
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
        ["more turns", "it was stopped", "total is 16 (it never changed in the loop on line 3)"],
    ),
    (
        "toy_busts",
        "def f(total):\n return f(total + 5)",
        ["total = 26", "total = 31", "more calls, one inside another", "it was stopped"],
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
        ["makes play (lines 2 to 4 are all inside it", "returns None"],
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
    assert len(steps) <= 45 and len(folded_html(steps).encode()) < 50_000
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
    monkeypatch.setattr(checking, "prepare_replay", lambda *_: lambda _: [])
    unwatched = outcome()
    assert (watched[0], unwatched[0]) == (True, False) and watched[1:] == unwatched[1:]


def test_an_answer_that_cannot_be_run_again_is_not():
    names = cell("turns = iter(range(99))\ndef f(cards):\n return next(turns)")
    in_order(check("total", names["f"]), "cannot be run again", "each of its items only once")
    assert next(names["turns"]) == 1
    in_order(check("total", cell("rank = iter([])\nf = lambda cards: cards[0].rank")["f"]), "'2'")


def test_a_different_failure_is_not_passed_off_as_the_first():
    assert check("total", cell("import os\nf = lambda cards: os.urandom(8).hex()")["f"]).steps == []


def test_a_right_answer_is_not_watched(monkeypatch):
    monkeypatch.setattr(student.watching, "twin_of", None)
    result = check("cut", cell("def f(cards, n):\n return cards[n:] + cards[:n]")["f"])
    assert result.passed and result.steps == []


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
    in_order(watched, "hat = […, 28, 29, 0, 31,", "and so is cards", "returns None")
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


@pytest.mark.parametrize(
    ("line", "remark"),
    [
        ("n =+ 1", "Line 3 has =+, so it means `n = +1`, and replaces n."),
        ("n =- 2 * n", "write -=."),
        *[(line, "") for line in ("n = -1", "n=-1", "n = +1", "n = - 1", "n += 1")],
    ],
)
def test_a_sign_on_the_wrong_side_of_equals_is_named(line, remark):
    message = check("total", cell(f"def f(cards):\n n = 0\n {line}\n return n")["f"]).message
    assert remark in message and ("replaces" in message) == bool(remark)


def test_a_long_loop_keeps_its_ends_and_the_turn_that_differs():
    f = cell("def f():\n for n in range(999):\n  if n == 500:\n   found = n\n return found")["f"]
    watched = watch(f)
    in_order(watched, "n = 0", "498 more turns", "found = 500", "n = 998", "returns 500")
    assert len(watched.steps) < 20


def test_a_deep_recursion_keeps_its_first_and_last_calls():
    watched = watch(cell("def f(n):\n return n and 1 + f(n - 1)")["f"], 60)
    in_order(watched, "n = 60", "more calls", "n = 0", "returns 0", "returns 60")


def test_a_branching_recursion_shows_what_each_branch_was_given():
    watched = watch(cell("def f(n):\n return n < 2 or f(n - 1) + f(n - 2) + f(0)")["f"], 9)
    assert len(watched.steps) == 2
    in_order(watched, "calls f(8); f(n - 1) is 67; calls f(7); f(n - 2) is 41", "returns 109")


def test_a_call_too_long_to_note_still_gives_its_result():
    f = cell("def f():\n for n in range(13_000):\n  pass\n return n")["f"]
    assert repr(watch(f)).endswith("and so on\nf returned 12999.")


def test_a_cached_function_shows_its_lines_every_time():
    f = cell("@cache\ndef g(n):\n return n + 1\n@cache\ndef f(n):\n return g(n)")["f"]
    f(1)
    in_order(watch(f, 1), "def f(n)", "def g(n)", "returns 2")


def test_an_edited_file_is_not_shown_in_place_of_what_runs():
    f = cell("def f():\n return 1")["f"]
    linecache.cache[f.__code__.co_filename][2][1] = " return 2"
    assert (watch(f).result, watch(f).steps) == (1, [])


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
