import gc
import json
import os
import re
import subprocess
import sys
import weakref
from base64 import b64decode
from dataclasses import replace
from random import Random

import ipywidgets as widgets
import pytest
from ipywidgets.widgets import widget as widget_module

from blackjack import CASINO, CHASE, FRIENDLY, Action, Hand
from blackjack.odds import action_values
from blackjack.table import StillBox, Table
from blackjack.table.session import Session
from blackjack.table.widget import STYLE
from tests.helpers import ROOT, copy_dealer, running
from tests.table.clicking import click, html, notes, stacked, state, text


def fussy(cards):
    if cards[-1].rank == "K":
        raise ValueError("no kings")
    return Hand(cards).total


def test_buttons_that_a_game_lacks_are_hidden_and_illegal_ones_say_why():
    def shown(table):
        return [name for name, button in table.buttons.items() if button.layout.display != "none"]

    assert shown(Table(CHASE)) == ["Deal", "Hit", "Stand"]
    table = click(stacked("8 8 9 7", chips=15), "Deal")
    assert shown(table) == ["Deal", "Hit", "Stand", "Double", "Split", "Insure", "Decline"]
    assert [name for name in shown(table) if not table.buttons[name].disabled] == ["Hit", "Stand"]
    assert table.buttons["Split"].tooltip == "It takes 10 chips, and you have 5."


@pytest.mark.parametrize("scorer", [None, fussy, running])
@pytest.mark.parametrize(
    ("rules", "dealers", "moves"),
    [
        (CASINO, ["9 2", "9 K"], ["Deal", "Split", "Hit", "Stand"]),
        (CASINO, ["A 2", "A K"], ["Deal"]),
        (CHASE, ["9 A", "9 K"], ["Deal", "Hit"]),
        (FRIENDLY, ["2 3", "A K"], ["Deal", "Hit"]),
    ],
)
def test_no_widget_depends_on_a_hidden_card(rules, dealers, moves, scorer):
    tables = [
        stacked(f"4 4 {dealer} 5 6 7", rules, scorer=scorer, show_count=True) for dealer in dealers
    ]
    for table in tables:
        table.coach.value = True
    for move in moves:
        assert state(click(tables[0], move)) == state(click(tables[1], move))
    assert state(click(tables[0], "Decline", "Stand")) != state(
        click(tables[1], "Decline", "Stand")
    )


@pytest.mark.parametrize("seed", range(3))
def test_thousands_of_random_clicks_break_nothing(seed):
    random, rules = Random(seed), replace(CASINO, surrender=True)
    scorer = [None, running, fussy][seed]
    table = Table(rules, seed=seed, strategy=copy_dealer, scorer=scorer, show_count=True)
    names = [name for name in table.buttons if name != "Play 100 rounds"]
    bank, last = 100, None
    for _ in range(2500):
        if random.random() < 0.03:
            table.picker.value = random.choice(table.picker.options)
            table.bet.value = random.choice([5, 7.5, 25, 40, 0, -1, float("nan"), 1e30])
            table.coach.value = random.random() < 0.3
        name = random.choice(names)
        was_disabled, before = table.buttons[name].disabled, (html(table), table.game.chips)
        game = click(table, name).game
        if was_disabled:
            assert (html(table), game.chips) == before
        elif name == "Start over":
            bank = 100
        elif game.round and game.round.is_over and game.round is not last:
            bank, last = bank + game.round.net, game.round
        assert game.chips + (game.in_play.staked if game.in_play else 0) == bank
        assert any(not table.buttons[name].disabled for name in names)


def test_a_thousand_rounds_make_no_widgets_and_send_no_more(monkeypatch):
    table, sent = Table(seed=1, chips=50_000), []
    monkeypatch.setattr(widgets.Widget, "_send", lambda _, message, **__: sent.append(message))
    made, sizes = len(widget_module._instances), []
    for _ in range(1000):
        click(table, "Deal", "Decline", "Stand")
        sizes.append(len(json.dumps(sent)))
        sent.clear()
    assert len(widget_module._instances) == made
    assert 0 < sum(sizes[-200:]) < 1.05 * sum(sizes[:200])


def test_a_hidden_button_sends_nothing():
    table, changes = stacked("10 10 9 8"), []
    table.buttons["Surrender"].observe(changes.append)
    click(table, "Deal", "Stand")
    assert table.game.chips == 110 and changes == []


def test_only_new_cards_animate():
    def moving(table):
        return re.findall(
            r'class="bj-(dealt|turned)"[^>]*><svg role="img" aria-label="(\w+)', html(table)
        )

    table = stacked("8♠ 8♥ 9 7 8♥ 2 3 K")
    assert len(moving(click(table, "Deal"))) == 4
    assert moving(click(table, "Split")) == [("dealt", "Eight")]
    assert moving(click(table, "Hit")) == [("dealt", "Two")]
    assert moving(click(table, "Stand")) == [("dealt", "Three")]
    assert moving(click(table, "Stand")) == [("turned", "Seven"), ("dealt", "King")]
    table.coach.value = True
    assert moving(table) == []


def test_changing_game_waits_for_the_round_and_keeps_the_stake():
    table = click(stacked("10 10 9 8"), "Deal")
    table.picker.value = "Chase"
    assert table.game.rules == CASINO and "Chase starts once" in text(table)
    assert click(table, "Stand").game.chips == 110
    assert "Chase rules" in text(table) and "1 won · 0 lost" in text(table)
    assert click(table, "Deal").game.round.rules == CHASE and table.game.shoe.decks == 1


def test_a_shuffle_is_announced():
    table = Table(replace(CASINO, decks=1, penetration=0.01), seed=1)
    assert "was shuffled" not in text(click(table, "Deal"))
    assert "The shoe was shuffled" in text(click(table, "Decline", "Stand", "Deal"))


def test_tables_with_one_seed_match_but_are_independent():
    first, second = Table(seed=7), Table(seed=7)
    untouched = state(second)
    click(first, *["Deal", "Hit", "Stand"] * 3)
    assert state(second) == untouched
    assert state(click(second, *["Deal", "Hit", "Stand"] * 3)) == state(first)


def test_the_style_sheet_reaches_only_the_table():
    css = re.sub(r"/\*.*?\*/|@keyframes bj-[^\n]*|\([^()]*\)", "", STYLE, flags=re.DOTALL)
    groups = [group for group in re.findall(r"([^{}]+)\{", css) if "@" not in group]
    selectors = [
        part.strip() for group in groups for part in re.sub(r"\(.*\)", "", group).split(",")
    ]
    assert len(selectors) > 50
    assert [selector for selector in selectors if not selector.startswith(".bj-table")] == []


def test_an_error_in_the_table_itself_is_shown(monkeypatch):
    monkeypatch.setattr(Session, "deal", lambda *_: 1 / 0)
    table = Table()
    table.buttons["Deal"].click()
    assert "ZeroDivisionError" in text(table)


@pytest.mark.parametrize(("rules", "up"), [(CASINO, "9"), (CHASE, "9"), (FRIENDLY, None)])
def test_the_coach_prices_each_move_and_scores_the_decision_not_the_luck(rules, up):
    table = click(stacked("10 9 9 8 A", rules), "Deal")
    assert notes(table) == ""
    table.coach.value = True
    values = action_values(rules, "10 9", up)
    for action, value in values.items():
        assert f"{action.title()}{10 * value:+.2f}" in text(table)
    assert "assumes a fresh shoe" in text(table)
    cost = 10 * (values["stand"] - values["hit"])
    assert f"Hit cost {cost:.2f} chips" in text(click(table, "Hit"))
    assert click(table, "Stand").game.chips == 110
    assert "Best move in 1 of 2 decisions" in text(table)


def test_the_coach_judges_the_last_move_and_names_the_next_on_the_felt():
    table = stacked("5 4 6 K 2")
    table.coach.value = True
    assert "Coach: Double is best now." in text(click(table, "Deal"))
    assert "Double was best. Hit is best now." in text(click(table, "Hit"))


@pytest.mark.parametrize("on_binder", [False, True])
def test_a_stopped_table_names_the_way_back_and_speaks_of_binder_only_there(on_binder, monkeypatch):
    monkeypatch.setattr(os, "environ", {"BINDER_PORT": "1"} if on_binder else {})
    last = widgets.widget_serialization["from_json"](Table().get_state()["children"][-1], None)
    notice = last.value.partition("</style>")[2]
    assert "Run to here" in notice and "Restart Kernel and Run up to Selected Cell" in notice
    assert ("Download" in notice) == on_binder


def test_the_coach_admits_a_hand_that_the_shoe_cannot_hold():
    table = stacked("A A A 9 A A", CHASE)
    table.coach.value = True
    assert "cannot hold" in text(click(table, "Deal", "Hit", "Hit"))


def test_refresh_catches_up_with_moves_made_from_code():
    table = click(stacked("10 10 9 8"), "Deal")
    table.game.play("stand")
    table.refresh()
    table.refresh()
    assert "You win 10" in text(table) and "1 won" in text(table)


def test_browsing_the_games_does_not_change_a_seeds_cards():
    direct, browsing = Table(seed=1), Table(seed=1)
    direct.picker.value = "Chase"
    for name in "Friendly", "Casino", "Chase":
        browsing.picker.value = name
    assert state(click(direct, "Deal")) == state(click(browsing, "Deal"))


def test_the_coach_does_not_score_a_forced_move():
    table = stacked("10 9 A 7", chips=10)
    table.coach.value = True
    assert "Best move in" not in text(click(table, "Deal", "Decline"))


@pytest.mark.parametrize("moves", [[], ["Deal", "Stand"]])
def test_between_rounds_every_move_gives_the_true_reason(moves):
    table = click(stacked("8 8 9 8", replace(CASINO, surrender=True)), *moves)
    tooltips = {table.buttons[action.title()].tooltip for action in Action}
    assert tooltips == {"Deal a round first."}


def test_a_closed_table_frees_its_widgets():
    before = set(widget_module._instances)
    table = click(Table(seed=1, strategy=copy_dealer), "Deal")
    table.close()
    table.close()
    assert set(widget_module._instances) <= before
    gone = weakref.ref(table)
    del table
    gc.collect()
    assert gone() is None


@pytest.mark.parametrize(
    "bad", [{"chips": "many"}, {"show_count": "no"}, {"caption": None}, {"scorer": 3}]
)
def test_a_refused_table_names_the_argument_and_leaves_no_widgets(bad):
    before = set(widget_module._instances)
    with pytest.raises(TypeError, match=next(iter(bad))):
        Table(**bad)
    assert set(widget_module._instances) <= before


def test_a_table_needs_no_threads_and_loads_numpy_only_for_the_coach():
    program = """
import sys, threading
threading.Thread.start = None
from blackjack import Shoe
from blackjack.table import Table
from tests.table.clicking import notes
table = Table(
    shoe=Shoe.stacked("10 10 9 8 10 6 9 8"),
    scorer=lambda cards: sum(map(int, cards)),
    strategy=lambda *_: "stand",
    show_count=True,
)
for name in "Deal", "Strategy move", "Deal":
    table.buttons[name].click()
table._repr_mimebundle_()
print(table.game.chips, repr(notes(table)), "numpy" in sys.modules)
table.coach.value = True
print("Chips won on average" in notes(table), "numpy" in sys.modules)
"""
    output = subprocess.check_output([sys.executable, "-c", program], text=True, cwd=ROOT)
    assert output == "100 '' False\nTrue True\n"


@pytest.mark.parametrize("make", [Table, StillBox])
def test_a_still_picture_says_what_to_run_as_text(make):
    assert "press Run to here" in make()._repr_mimebundle_()[0]["text/html"]
    bundle, _ = make(caption="Run <b> & this.")._repr_mimebundle_()
    assert "Run &lt;b&gt; &amp; this." in bundle["text/html"]
    assert bundle["text/plain"].endswith("Run <b> & this.")


def test_the_tables_drawing_carries_the_caption():
    drawing = re.search(r'base64,([^"]*)', Table(caption="Run <this>.").still())[1]
    assert ">Run &lt;this&gt;.<" in b64decode(drawing).decode()


def test_a_still_box_leaves_its_children_to_the_student():
    label = widgets.HTML("16")
    box = StillBox([label])
    assert box.children == (label,)
    box.close()
    assert label.comm is not None
