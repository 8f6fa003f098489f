"""The table's widgets. Each is made once; a click changes the session and then redraws them."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from html import escape
from importlib.resources import files

import ipywidgets as widgets

from blackjack.actions import (
    DECLINE,
    DOUBLE,
    HIT,
    INSURE,
    SPLIT,
    STAND,
    SURRENDER,
    Action,
)
from blackjack.arguments import name_of
from blackjack.chips import format_chips
from blackjack.game import Game
from blackjack.legal import NO_INSURANCE, NO_PAIR, NOT_OFFERED, offered_actions
from blackjack.rules import CASINO, GAMES, Rules, game_name
from blackjack.scoring import Scorer
from blackjack.shoe import Shoe
from blackjack.strategy import Strategy
from blackjack.student import describe
from blackjack.table.felt import Felt
from blackjack.table.pause import let_the_browser_draw
from blackjack.table.session import Session
from blackjack.table.still import CAPTION, StillBox, table_picture

WhyNot = Callable[[], str | None]  # Why a button is disabled now, or None if it is not.

STYLE = files(__package__).joinpath("style.css").read_text(encoding="utf-8")
AUTOPLAY_ROUNDS = 100
QUICK_BETS = (5, 10, 25)
MEANINGS = {
    HIT: "Take another card.",
    STAND: "Take no more cards.",
    DOUBLE: "Double your stake and take exactly one more card.",
    SPLIT: "Play the pair as two hands, with a stake on each.",
    SURRENDER: "Give up, and get half your bet back.",
    INSURE: "Bet half as much again that the dealer has blackjack.",
    DECLINE: "Play on without insurance.",
}
# These buttons keep their usual reason between rounds, which saves three messages a click.
USUAL_REASONS = {SPLIT: NO_PAIR, INSURE: NO_INSURANCE, DECLINE: NO_INSURANCE}


class Table(StillBox):
    """A table to play at. Make it the last line of a cell.

    It plays by your `scorer(cards)` if you give one, and has buttons that let your
    `strategy(hand, up, actions)` play. The same `seed` and moves give the same cards.

    >>> table = Table(CASINO, shoe=Shoe.stacked("10 10 9 8"))
    >>> table.buttons["Deal"].click()
    >>> table.buttons["Stand"].click()
    >>> table.game
    <Game with 110 chips>
    """

    def __init__(
        self,
        rules: Rules = CASINO,
        seed: int | None = None,
        chips: float | Fraction = 100,
        shoe: Shoe | None = None,
        scorer: Scorer | None = None,
        strategy: Strategy | None = None,
        *,
        caption: str = CAPTION,
    ) -> None:
        super().__init__(caption=caption)
        self._session = Session(rules, chips, seed, shoe, scorer, strategy)
        self._games = GAMES | {game_name(rules): rules}
        self._painter = Felt()
        self._tooltips: dict[widgets.Button, tuple[str, WhyNot]] = {}
        self.buttons: dict[str, widgets.Button] = {}

        self._felt, self._notes, self._rules = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self.bet = widgets.FloatText(10, description="Bet", step=1)
        self.picker = widgets.Dropdown(
            options=list(self._games), value=game_name(rules), description="Game"
        )
        self.coach = widgets.Checkbox(description="Coach", indent=False)
        self.picker.observe(lambda _: self._run(self._choose_game), "value")
        self.coach.observe(lambda _: self._run(self._switch_coach), "value")

        self.children = [
            widgets.HTML(f"<style>{STYLE}</style>").add_class("bj-style"),
            self._felt.add_class("bj-frame"),
            _row("bj-moves", *self._move_buttons()),
            _row("bj-settings", self.bet, *self._bet_buttons(), self.picker, self.coach),
            _row("bj-extras", *self._extra_buttons()),
            self._notes,
            self._rules,
        ]
        self.add_class("bj-table")
        self._keep_bet_affordable()
        self.refresh()

    @property
    def game(self) -> Game:
        """The game being played. Call `refresh` if you play it from code."""
        return self._session.game

    def refresh(self) -> None:
        """Redraw the table. A widget sends only what has changed."""
        session, game = self._session, self.game
        session.catch_up()
        self._felt.value = self._painter.html(session)
        let_the_browser_draw()
        for button, (meaning, why_not) in self._tooltips.items():
            reason = why_not()
            with button.hold_sync():
                button.disabled, button.tooltip = bool(reason), reason or meaning
        rules = game.rules if game.in_play else session.chosen_rules
        offered = offered_actions(rules)
        for action in Action:
            _show(self.buttons[action.title()], action in offered)
        _show(self.buttons["Start over"], session.out_of_chips)
        self._notes.value = "".join(map(_problem, session.problems)) + session.coach.html(game)
        self._rules.value = (
            f'<p class="bj-rules"><b>{game_name(rules)} rules.</b> Get closer to 21 than the '
            f"dealer, without going over. {' '.join(rules.describe())}</p>"
        )

    def still(self) -> str:
        names = ["Deal", *(action.title() for action in offered_actions(self.game.rules))]
        return table_picture(format_chips(self.game.chips), names)

    def __repr__(self) -> str:
        return f"<Table with {format_chips(self.game.chips)} chips>"

    # The buttons.

    def _move_buttons(self) -> list[widgets.Button]:
        session = self._session
        deal = self._button(
            "Deal", "Deal a round.", lambda: session.deal(self._bet()), session.why_not_deal
        )
        return [deal.add_class("bj-deal")] + [
            self._button(
                action.title(),
                MEANINGS[action],
                partial(session.play, action),
                partial(self._why_not, action),
            )
            for action in Action
        ]

    def _bet_buttons(self) -> list[widgets.Button]:
        buttons = []
        for chips in QUICK_BETS:
            button = widgets.Button(description=str(chips), tooltip=f"Bet {chips} next round.")
            button.on_click(lambda _, chips=chips: setattr(self.bet, "value", chips))
            buttons.append(button.add_class("bj-chip").add_class(f"bj-chip-{chips}"))
        return buttons

    def _extra_buttons(self) -> list[widgets.Button]:
        session = self._session
        start_over = self._button(
            "Start over",
            "Begin again with new chips.",
            self._start_over,
            lambda: None if session.out_of_chips else "You still have chips.",
        ).add_class("bj-deal")
        if session.strategy is None:
            return [start_over]
        name = name_of(session.strategy)
        one = self._button(
            "Strategy move",
            f"Let {name} make the next move.",
            session.play_strategy,
            lambda: None if self.game.in_play else "Deal a round first.",
        )
        many = self._button(
            f"Play {AUTOPLAY_ROUNDS} rounds",
            f"Let {name} play {AUTOPLAY_ROUNDS} rounds at this bet.",
            lambda: session.autoplay(self._bet(), AUTOPLAY_ROUNDS),
            lambda: session.why_not_deal() if session.out_of_chips else None,
        )
        return [one, many, start_over]

    def _button(
        self, name: str, meaning: str, step: Callable[[], object], why_not: WhyNot
    ) -> widgets.Button:
        def clicked(button: widgets.Button) -> None:
            if not why_not():  # A fast second click still arrives after its button is disabled.
                self._run(step)
                if button.disabled:  # A disabled button drops the focus, so pass it on.
                    self._next_button().focus()

        button = self.buttons[name] = widgets.Button(description=name)
        self._tooltips[button] = meaning, why_not
        button.on_click(clicked)
        return button

    def _why_not(self, action: Action) -> str | None:
        if not self.game.in_play:
            if action not in offered_actions(self.game.rules):
                return NOT_OFFERED
            if action in USUAL_REASONS:
                return USUAL_REASONS[action]
        return self.game.why_not(action)

    def _next_button(self) -> widgets.Button:
        choices = (self.buttons[name] for name in ("Decline", "Hit", "Deal", "Start over"))
        return next((button for button in choices if not button.disabled), self.buttons["Deal"])

    # What they do.

    def _run(self, step: Callable[[], object]) -> None:
        """Take a step and redraw. An error is shown here, as the log console is out of sight."""
        session, rounds = self._session, len(self._session.history)
        session.problem = ""
        try:
            step()
            if len(session.history) > rounds:
                self._keep_bet_affordable()
            self.refresh()
        except (Exception, KeyboardInterrupt) as error:
            session.problem = f"The table was stopped by {describe(error)}"
            self._notes.value = _problem(session.problem)  # In case it was redrawing that failed.
            self.refresh()

    def _bet(self) -> float:
        return round(float(self.bet.value), 2)

    def _choose_game(self) -> None:
        self._session.choose(self._games[self.picker.value])

    def _switch_coach(self) -> None:
        self._session.coach.is_on = self.coach.value

    def _start_over(self) -> None:
        self._session.start_over()
        self.bet.value = min(10, int(self.game.chips))

    def _keep_bet_affordable(self) -> None:
        if 1 <= self.game.chips < self.bet.value:
            self.bet.value = int(self.game.chips)


def _row(style: str, *children: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(children).add_class(style)


def _show(widget: widgets.Widget, visible: bool) -> None:
    widget.layout.display = None if visible else "none"


def _problem(text: str) -> str:
    return f'<p class="bj-problem" role="alert">{escape(text)}</p>'
