"""What the trial says of any exercise: slips, exceptions, long results, blanks and prints."""

import json
from dataclasses import dataclass
from operator import methodcaller
from unittest.mock import patch

import pytest

from blackjack import Card, Hand, art, deck
from blackjack.exercises import check, listeners, scorecard, yours_or_ours
from blackjack.exercises.core import verdicts
from blackjack.exercises.core.comparing import contrast
from blackjack.exercises.core.lines import lines_html, uncoded
from blackjack.exercises.core.prediction import prediction
from blackjack.exercises.core.problems import NotStarted, NotYet
from blackjack.exercises.core.registry import JUDGES, STAND_INS
from blackjack.exercises.core.trial import Trial
from blackjack.scoring import best_total
from blackjack.student.watching.drawing import as_text


@pytest.fixture
def cell(tmp_path):
    """Runs source as a notebook would, and gives the last thing that it defines."""

    def run(source):
        path, names = (
            tmp_path / "cell.py",
            {"__name__": "__main__", "Hand": Hand, "best_total": best_total},
        )
        path.write_text(source, encoding="utf-8")
        exec(compile(source, str(path), "exec"), names)
        return list(names.values())[-1]

    return run


@pytest.fixture
def judged(monkeypatch):
    def check_with(judge, answer):
        monkeypatch.setitem(JUDGES, "trial", judge)
        return check("trial", answer)

    yield check_with
    verdicts.lent.discard("trial")


def scoring(trial):
    for text in "7", "K", "A 5", "K 5 3":
        hand = Hand.parse(text)
        trial.expect(list(hand), right=hand.total, case=hand)
    return ""


SLIPS = [
    ("return sum(card == 'A' for card in cards)", "Line 2 compares a Card with 'A'"),
    ("return 11 if 'A' in cards else 0", "compares a Card with 'A'"),
    ("return 7 if cards[0] in [6, 7] else 0", "with 6, and those are never equal. Compare its val"),
    ("return Hand(cards).total()", ".total is a value, not a method"),
    ("sum = 0\n return sum(cards)", "hides any function"),
    ("values = {'7': 7}\n return values('7')", "use square brackets"),
    ("return cards[0].rank in [J, Q]", 'Text needs quotes, like "J"'),
    ("return Hand(cards) > Hand.parse('2')", "A Card is not a number"),
    ("return Hand(cards).is_hard", "A Hand has .total, .is_soft"),
    ("return [].append(7)", "returned nothing"),
    ("return 0 + cards[0].rank", "a rank is text"),
    ("return cards[0].rank + 1", "a rank is text"),
    ("return Hand(cards) + [cards.pop]", "Put brackets after its name"),
    ("return sum(cards)", "A Card is not a number"),
    ("return Hand(cards) < 17", "A Hand is not a number"),
    ("return int(cards[0].rank)", "but not 'K'"),
    ("return value_of(cards)", "If another cell defines value_of, run that cell first"),
    ("return cards.total", "a plain list"),
    ("return cards[0][0]", "That is one Card"),
    ("return {'7': 7}[cards[0]]", "a whole Card"),
    ("return len(cards.sort())", "is None"),
    ("Hand(cards).append(1)", "A Hand never changes"),
    ("print(7)", "Use return, not print"),
]


@pytest.mark.parametrize(("body", "feedback"), SLIPS)
def test_a_slip_is_named(body, feedback, cell, judged):
    result = judged(scoring, cell(f"def f(cards):\n {body}\n"))
    assert result.status == "not yet" and feedback in result.message


@pytest.mark.parametrize(
    "body",
    [
        "for card in cards:\n  if card.rank == 'A':\n   return 1\n return 0",
        "for card in cards:\n  if card.rank != 'A':\n   continue\n  return 1\n return 0",
        "for card in cards:\n  if card.rank == 'A':\n   return 1\n  break\n return 0",
        "return 0 if cards[0].rank == 'J' or cards[0].rank == 'Q' else 0",
        "return len(cards) > 5 and 3 or 0",
        "return cards.count(cards[0]) - 1",
        "return {}.get(1) or 0",
    ],
)
def test_with_no_evidence_there_is_only_the_counter_example(body, cell, judged):
    result = judged(scoring, cell(f"def f(cards):\n {body}\n"))
    assert result.message == "For 7♠, f returned 0, but the right answer is 7."


@pytest.mark.parametrize(
    ("body", "step"),
    [
        ("return 10 if cards[0].rank == 'J' or 'Q' else 7", "'Q' counts as True"),
        ("return 10 if cards[0].rank == ('J' or 'K') else 7", "'J' or 'K' is 'J'"),
        ("for card in cards:\n  return int(card)", "returns 11 (this ends the loop on line 2)"),
        ("return ...\n return 7", "never runs (it is below the return)"),
        ("place = len(cards)\n return cards[place]", "cards is [7♠]; place is 1"),
        ("return 7 if cards[0].rank == 7 else 0", "rank is '7'; cards[0].rank == 7 is False"),
        ("total = ...\n return total + 1", "total is ..."),
        ("n = 1\n n =+ 2\n return n", "Python reads it as n = +2; n = 2 (was 1)"),
        ("n = 1\n n =- 2\n return n", "Python reads it as n = -2"),
        (
            "return 1 + len(cards) / 2",
            "1 + (len(cards) / 2); len(cards) is 1; len(cards) / 2 is 0.5",
        ),
        ("return 104 / len(cards) / 52", "Python reads it as (104 / len(cards)) / 52"),
        ("return cards and 1 == 2 and 3", "Python reads it as cards and (1 == 2) and 3"),
        ("return best_total != 7", "best_total is a function (with no brackets, it is not called)"),
        ("if cards.pop:\n  return 0", "the function pop counts as True"),
    ],
)
def test_a_slip_that_the_steps_show_gets_no_diagnosis(body, step, cell, judged):
    result = judged(scoring, cell(f"def f(cards):\n {body}\n"))
    assert step in as_text(result.steps) and "cause" not in dict(result.lines)


def test_a_verdict_has_a_line_for_each_thing_that_it_says(cell, judged):
    result = judged(scoring, cell("def f(cards):\n return str(cards.count('`<u>`'))"))
    assert result.lines[:3] == [["case", "7♠"], ["yours", "`f` returned `'0'`."], ["right", "`7`"]]
    assert result.message.startswith("For 7♠, f returned '0', but the right answer is 7. That is")
    assert "'`<u>`'" in result.message and "&#x27;`&lt;u&gt;`&#x27;</span>" in result._repr_html_()
    assert lines_html(json.loads(json.dumps(result.lines))) in result._repr_html_()


@pytest.mark.parametrize("junk", [None, 7, "<u>", [["<u>", "x"]], [["text", 7]], [[[], []]]])
def test_what_is_not_lines_draws_nothing(junk):
    assert lines_html(junk) == ""


def test_no_sentence_begins_with_a_small_your_function():
    replaced = check("total", lambda cards: best_total(cards))
    assert replaced.message.startswith("Your function runs best_total")
    assert replaced.gist.startswith("The answer runs best_total.")
    assert ">Your function returned" in check("total", lambda cards: 0)._repr_html_()


def test_a_missing_return_is_shown(cell, judged):
    result = judged(scoring, cell("def f(cards):\n len(cards)\n"))
    assert result.message.endswith("returned nothing, which Python calls None.")
    assert result.steps[-1]["notes"] == [["result", "returns", "None", "it ended without a return"]]


def test_a_blank_helper_is_named_only_if_it_ran(cell, judged):
    helper = "def first(cards):\n return ...\n"
    assert (
        "first is still blank" in judged(scoring, cell(helper + "f = lambda c: first(c)")).message
    )
    assert "first is still blank" not in judged(scoring, cell(helper + "f = lambda c: 0")).message


def test_the_failing_call_s_output_is_shown_and_no_other(judged, capsys):
    def noisy(cards):
        print("<i>", cards)
        return 7

    def probing(trial):
        def why(_):
            return trial.known_bug({"Always 7.": lambda _: 7}, [deck()[:1], deck()[:2]])

        trial.expect(list(Hand.parse("K")), right=10, case="K", why=why)

    result = judged(probing, noisy)
    assert result.message.endswith("Always 7.") and str(result).endswith("printed:\n<i> [K♠]")
    assert "&lt;i&gt; [K♠]" in result._repr_html_() and capsys.readouterr().out == ""
    assert len(judged(scoring, lambda cards: print("x" * 10**6) or 0).printed) < 1_100


def swapped(cards, first, second):
    cards = list(cards)
    cards[first], cards[second] = cards[second], cards[first]
    return cards


@pytest.mark.parametrize(
    ("result", "right", "text"),
    [
        (swapped(deck(), 30, 40), deck(), "index 30, where yours has Q♠, not 9♦"),
        (deck()[:-1], deck(), "Yours has length 51, not 52"),
        ("a" * 99 + "b", "a" * 99 + "c", "ab' …'aaaaaaaaaaaaaaac'"),
        ([[0] * 20 + [1]], [[0] * 21], "0, 1] (21 items), not […, 0, 0, 0, 0, 0, 0]"),
        (dict.fromkeys(range(30), 1), dict.fromkeys(range(31), 1), "Yours lacks 30"),
        (0.3076922, 0.3076923, "0.3076922 0.3076923"),
        (art.Picture("<img>", ""), [1], "a picture [1]"),
    ],
)
def test_unequal_results_never_look_alike(result, right, text):
    assert text in uncoded(" ".join(contrast(result, right)))


@pytest.mark.parametrize(
    "source",
    [
        "def f(cards):\n 'To do.'\n return ...",
        "def f(cards):\n total = ...\n pass",
        "def f(limit):\n def inner(hand):\n  ...\n return inner",
        "def f():\n assert ...",
        "f = lambda cards: ...",
        "class Shoe:\n ...",
        "class Shoe:\n def __init__(self):\n  self.cards = ...\n def draw(self):\n  ...",
    ],
)
def test_a_blank_is_not_started(source, cell, judged):
    assert judged(lambda trial: "", cell(source)).status == "not started"


@pytest.mark.parametrize("part", ["size = 52", "@staticmethod\n def size():\n  return 52"])
def test_a_class_with_anything_written_in_it_is_started(part, cell, judged):
    shoe = cell(f"class Shoe:\n {part}\n def __init__(self):\n  ...")
    assert judged(lambda trial: "", shoe).status == "correct"


def drawing(trial):
    shoe = trial.run(case="a new shoe")
    trial.expect(shoe, right=1, case="len", function=len)
    trial.expect(shoe, right=7, case="draw", function=methodcaller("draw"))


@pytest.mark.parametrize(
    ("length", "status", "text"),
    [("...", "not started", "Replace"), ("return 1", "not yet", "draw is still blank")],
)
def test_a_class_is_started_once_a_blank_method_is_filled(length, status, text, cell, judged):
    shoe = cell(
        "class Shoe:\n def __init__(self):\n  self.cards = [7]\n"
        f" def __len__(self):\n  {length}\n def draw(self):\n  ..."
    )
    result = judged(drawing, shoe)
    assert result.status == status and text in result.message


def test_a_class_of_fields_alone_is_an_attempt():
    @dataclass
    class Pair:
        rank: str

    assert Trial(Pair).answer is Pair and Trial(Card).answer is Card


def test_a_judge_can_ask_what_a_call_raised():
    def asserts(total):
        assert total == 21

    trial = Trial(asserts)
    assert trial.raised(AssertionError, 21, case=21) is None
    assert isinstance(trial.raised(AssertionError, 20, case=20), AssertionError)
    with pytest.raises(NotYet, match="TypeError"):
        trial.raised(AssertionError, case="nothing")
    with pytest.raises(NotStarted):
        trial.of(lambda: ...)


def test_a_file_is_read_afresh_and_its_faults_are_placed(tmp_path):
    path = tmp_path / "mine.py"
    trial = Trial(str(path))
    for number in 1, 2:
        path.write_text(f"number = {number}\n", encoding="utf-8")
        assert trial.load(path).number == number
    for source, text in ("\nif x", "(line 2: if x)"), ("x", "that this file defines or imports x"):
        path.write_text(source, encoding="utf-8")
        with pytest.raises(NotYet) as caught:
            trial.load(path)
        assert text in str(caught.value) and caught.value.fault == "error"


@patch.dict(JUDGES)
def test_a_prediction_is_data():
    prediction("trial", 4, slips={13: "Ranks."}, hint="Suits.", praise="Yes.", within=0.1)
    verdicts = [str(check("trial", answer)) for answer in (4.05, 13, 5)]
    assert verdicts[0] == "Correct. Yes." and verdicts[1].endswith("not 13. Ranks.")
    assert verdicts[2].endswith("not 5. Suits.")


def test_later_cells_follow_the_latest_check(monkeypatch, capsys, judged):
    def ours(cards):
        return best_total(cards)

    heard = []
    monkeypatch.setitem(STAND_INS, "trial", ours)
    verdicts.latest.clear()
    verdicts.lent.clear()
    monkeypatch.setattr(verdicts, "listeners", [*listeners, lambda *both: heard.append(both)])
    assert judged(scoring, best_total).passed and yours_or_ours("trial") is best_total
    assert (
        str(scorecard("trial", "cut"))
        == "1 of 2 correct.\n✓ trial (correct)\n○ Exercise 1: cut the deck (not started)"
    )
    assert not judged(scoring, len).passed and yours_or_ours("trial") is ours
    assert [line.split()[1] for line in capsys.readouterr().out.splitlines()] == ["your", "our"]
    assert judged(scoring, yours_or_ours("trial")).status == "not started"
    assert [result.status for _, result in heard] == ["correct", "not yet", "not started"]
    with pytest.raises(ValueError, match="Did you mean 'total'"):
        scorecard("totl")


def test_an_answer_above_its_blank_is_not_called_unstarted(cell, judged):
    result = judged(scoring, cell("def f(cards):\n return 7\ndef f(cards):\n return ..."))
    assert result.status == "not yet" and "on line 3 replaces yours on line 1" in result.message


def test_a_round_that_asks_for_ever_is_stopped(cell):
    loop = "hand = Hand([shoe.draw()])\n while True:\n  wants_card(hand, hand[0])"
    assert check("play_round", cell(f"def f(shoe, wants_card):\n {loop}")).fault == "stopped"
