import json
import re
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import ipywidgets as widgets
import pytest
from ipywidgets.widgets import widget as widget_module

from blackjack import CASINO, CHASE, FRIENDLY, Hand, Shoe, student
from blackjack.odds import action_values, basic_strategy
from blackjack.table import Table, pause
from blackjack.table.session import Session
from blackjack.table.widget import STYLE
from tests.helpers import copy_dealer, running


def everything(widget):
    yield widget
    for child in getattr(widget, "children", []):
        yield from everything(child)


def html(table):
    return "".join(w.value for w in everything(table) if isinstance(w, widgets.HTML))


def text(table):
    return re.sub("<style>.*</style>|<[^>]*>", "", html(table), flags=re.DOTALL)


def state(table):
    states = [(w.get_state(), w.layout.get_state()) for w in everything(table)]
    return re.sub(r"IPY_MODEL_\w+", "", json.dumps(states)), table.still()


def click(table, *names):
    for name in names:
        table.buttons[name].click()
    assert "The table was stopped" not in table._notes.value  # click() swallows exceptions.
    return table


def stacked(cards, rules=CASINO, **options):
    return Table(rules, shoe=Shoe.stacked(cards), **options)


def test_buttons_that_a_game_lacks_are_hidden_and_illegal_ones_say_why():
    def shown(table):
        return [name for name, button in table.buttons.items() if button.layout.display != "none"]

    assert shown(Table(CHASE)) == ["Deal", "Hit", "Stand"]
    table = click(stacked("8 8 9 7", chips=15), "Deal")
    assert shown(table) == ["Deal", "Hit", "Stand", "Double", "Split", "Insure", "Decline"]
    assert [name for name in shown(table) if not table.buttons[name].disabled] == ["Hit", "Stand"]
    assert table.buttons["Split"].tooltip == "It takes 10 chips, and you have 5."


def fussy(cards):
    if cards[-1].rank == "K":
        raise ValueError("no kings")
    return Hand(cards).total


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
    tables = [stacked(f"4 4 {dealer} 5 6 7", rules, scorer=scorer) for dealer in dealers]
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
    table = Table(rules, seed=seed, strategy=copy_dealer, scorer=[None, running, fussy][seed])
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


@pytest.mark.parametrize(
    "request_type, pauses", [("comm_msg", [pause.HEAD_START]), ("execute_request", [])]
)
def test_only_a_browsers_click_waits_between_the_felt_and_the_buttons(
    monkeypatch, request_type, pauses
):
    table, events = stacked("10 10 9 8"), []
    kernel = SimpleNamespace(get_parent=lambda: {"msg_type": request_type})
    monkeypatch.setattr("IPython.get_ipython", lambda: SimpleNamespace(kernel=kernel))
    monkeypatch.setattr(pause, "sleep", events.append)
    table._felt.observe(lambda _: events.append("felt"), "value")
    table.buttons["Deal"].observe(lambda _: events.append("button"), "disabled")
    click(table, "Deal")
    assert events == ["felt", *pauses, "button"]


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


def test_out_of_chips_one_click_starts_over():
    table = click(stacked("10 7 10 8", chips=10), "Deal", "Stand")
    assert "out of chips" in text(table) and table.buttons["Deal"].disabled
    assert click(table, "Start over").game.chips == 10
    assert not table.buttons["Deal"].disabled


@pytest.mark.parametrize("bet", [0, -1, 500, float("nan")])
def test_a_bad_bet_is_explained(bet):
    table = Table()
    table.bet.value = bet
    assert "from 0.01 to 100," in text(click(table, "Deal")) and table.game.round is None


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


def test_a_wrong_scorer_is_obeyed_and_contradicted():
    table = click(stacked("A 2 10 7 Q", scorer=running), "Deal", "Hit")
    assert table.game.chips == 90 and "the true total is 13" in text(table)


def raises(*_):
    raise ValueError("<script>alert(1)</script>" * 100)


def returns_markup(*_):
    return "<script>"


def returns_nothing(*_):
    print("<script>")


def exits(*_):
    raise SystemExit


def loops(*_):
    while True:
        pass


BROKEN = [raises, returns_markup, returns_nothing, exits, loops]


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(student, "SECONDS_A_CALL", 0.3)


@pytest.mark.parametrize("scorer", BROKEN)
def test_a_broken_scorer_is_named_and_the_round_goes_on(scorer, impatient):
    table = click(stacked("10 10 9 8", scorer=scorer), "Deal")
    message = table._notes.value
    assert scorer.__name__ in message and "10♠" in message
    assert "<script" not in message and len(message) < 700
    assert click(table, "Stand").game.chips == 110


def test_a_scorer_that_never_reaches_17_cannot_hang_the_dealer():
    table = click(Table(seed=1, scorer=lambda cards: 3), "Deal", "Stand")
    assert table.game.round.is_over and "might never end" in text(table)


def always_splits(*_):
    return "split"


@pytest.mark.parametrize("strategy", [*BROKEN, always_splits])
@pytest.mark.parametrize("button", ["Strategy move", "Play 100 rounds"])
def test_a_broken_strategy_is_named_and_leaves_the_move_to_the_player(strategy, button, impatient):
    table = click(stacked("10 9 9 8", strategy=strategy), "Deal", button)
    message = table._notes.value
    assert strategy.__name__ in message and "10♠ 9♥" in message and "<script" not in message
    assert click(table, "Stand").game.chips == 110
    assert table._notes.value == ""


@pytest.mark.parametrize("rules", [CASINO, FRIENDLY])
def test_a_strategy_plays_a_hundred_rounds(rules):
    table = Table(rules, seed=1, chips=1000, strategy=basic_strategy(CASINO))
    assert "played 100 rounds" in text(click(table, "Play 100 rounds"))
    assert sum(map(int, re.search(r"(\d+) won · (\d+) lost · (\d+)", text(table)).groups())) == 100


def test_an_error_in_the_table_itself_is_shown(monkeypatch):
    table = Table()
    monkeypatch.setattr(Session, "deal", lambda *_: 1 / 0)
    table.buttons["Deal"].click()
    assert "ZeroDivisionError" in text(table)


@pytest.mark.parametrize(("rules", "up"), [(CASINO, "9"), (CHASE, "9"), (FRIENDLY, None)])
def test_the_coach_prices_each_move_and_scores_the_decision_not_the_luck(rules, up):
    table = click(stacked("10 9 9 8 A", rules), "Deal")
    assert table._notes.value == ""
    table.coach.value = True
    values = action_values(rules, "10 9", up)
    for action, value in values.items():
        assert f"{action.title()}{10 * value:+.2f}" in text(table)
    assert "assumes a fresh shoe" in text(table)
    cost = 10 * (values["stand"] - values["hit"])
    assert f"Hit cost {cost:.2f} chips" in text(click(table, "Hit"))
    assert click(table, "Stand").game.chips == 110
    assert "Best move in 1 of 2 decisions" in text(table)


def test_the_coach_admits_a_hand_that_the_shoe_cannot_hold():
    table = stacked("A A A 9 A A", CHASE)
    table.coach.value = True
    assert "cannot hold" in text(click(table, "Deal", "Hit", "Hit"))


def test_a_scorer_that_hangs_on_the_hole_card_gives_nothing_away(impatient):
    def hangs_on_kings(cards):
        return loops() if any(card.rank == "K" for card in cards) else len(cards)

    king, queen = (stacked(f"A 2 9 {hole} 5 4", scorer=hangs_on_kings) for hole in "KQ")
    assert state(click(king, "Deal", "Hit", "Hit")) == state(click(queen, "Deal", "Hit", "Hit"))


def test_refresh_catches_up_with_moves_made_from_code():
    table = click(stacked("10 10 9 8"), "Deal")
    table.game.play("stand")
    table.refresh()
    table.refresh()
    assert "You win 10" in text(table) and "1 won" in text(table)


def test_an_interrupt_leaves_the_table_playable():
    def interrupted(*_):
        raise KeyboardInterrupt

    table = stacked("10 10 9 8", strategy=interrupted)
    table.buttons["Play 100 rounds"].click()
    assert "KeyboardInterrupt" in text(table) and not table.buttons["Stand"].disabled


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
