"""The table's widgets. Each is made once; a click changes the session and then redraws them."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from html import escape
from importlib.resources import files

import ipywidgets as widgets

from blackjack import arguments
from blackjack.actions import Action
from blackjack.chips import format_chips
from blackjack.game import Game
from blackjack.legal import NOT_OFFERED, offered_actions
from blackjack.rules import CASINO, GAMES, Rules, game_name
from blackjack.scoring import Scorer
from blackjack.shoe import Shoe
from blackjack.strategy import Strategy
from blackjack.student import describe
from blackjack.table.buttons import MEANINGS, TableButton, WhyNot
from blackjack.table.felt import Felt
from blackjack.table.picture import pictured_game, table_picture
from blackjack.table.session import Session
from blackjack.table.still import CAPTION, StillBox, close_all

STYLE = files(__package__).joinpath("style.css").read_text(encoding="utf-8")
AUTOPLAY_ROUNDS = 100
PLAY_ONE, PLAY_MANY = "Strategy move", f"Play {AUTOPLAY_ROUNDS} rounds"
QUICK_BETS = (5, 10, 25)


class Table(StillBox):
    """A table to play at. Make it the last line of a cell.

    It plays by your `scorer(cards)` if you give one, and has buttons that let your
    `strategy(hand, up, actions)` play. The same `seed` and moves give the same cards.
    `show_count` puts the Hi-Lo count beside the shoe, and `caption` is as for a `StillBox`.
    Its still picture shows the first deal, after the move `picture_after` if you give one.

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
        show_count: bool = False,
        caption: str = CAPTION,
        picture_after: str | None = None,
    ) -> None:
        arguments.instance("show_count", show_count, bool, "True or False")
        session = Session(rules, chips, seed, shoe, scorer, strategy)
        super().__init__(caption=caption)
        self._session = session
        self._games = GAMES | {game_name(rules): rules}
        self._painter = Felt(show_count)
        self._show_count, self._is_repeatable = show_count, seed is not None or shoe is not None
        self._picture_after = None if picture_after is None else Action(picture_after)
        self.buttons: dict[str, TableButton] = {}

        self._felt, self._notes, self._rules = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self.bet = widgets.FloatText(session.bet, description="Bet", step=1)
        self.picker = widgets.Dropdown(
            options=list(self._games), value=game_name(rules), description="Game"
        )
        self.coach = widgets.Checkbox(description="Coach", indent=False)
        self.bet.observe(lambda _: self._take_bet(), "value")
        self.picker.observe(lambda _: self._run(self._choose_game), "value")
        self.coach.observe(lambda _: self._run(self._switch_coach), "value")

        self.children = [
            widgets.HTML(f"<style>{STYLE}</style>").add_class("bj-style"),
            self._felt.add_class("bj-frame"),
            _row("bj-moves", *self._move_buttons()),
            _row("bj-settings", self.bet, *self._bet_buttons(), self.picker, self.coach),
            _row("bj-extras", *self._extra_buttons()),
            self._notes.add_class("bj-notes"),
            self._rules,
        ]
        self.add_class("bj-table")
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
        for button in self.buttons.values():
            button.refresh()
        self.bet.value = session.bet
        self._take_bet()
        rules = game.rules if game.in_play else session.chosen_rules
        offered = offered_actions(rules)
        for action in Action:
            self.buttons[action.title()].show(action in offered)
        self.buttons["Start over"].show(session.out_of_chips)
        self._notes.value = "".join(map(_problem, session.problems)) + session.coach.html(game)
        # A shoe that was passed in may name its own number of decks.
        as_dealt = replace(rules, decks=game.shoe.decks) if rules == game.rules else rules
        self._rules.value = _rules_card(game_name(rules), as_dealt)

    def still(self) -> str:
        """The picture that a stored notebook keeps, as HTML."""
        game = pictured_game(self.game, self._is_repeatable, self._picture_after)
        extras = [name for name in (PLAY_ONE, PLAY_MANY) if name in self.buttons]
        return table_picture(game, self.caption, self._show_count, extras)

    def close(self) -> None:
        """Take the table off the page, and free all its widgets."""
        if self.comm is not None:
            super().close()
            close_all(self)

    def __repr__(self) -> str:
        return f"<Table with {format_chips(self.game.chips)} chips>"

    # The buttons.

    def _move_buttons(self) -> list[widgets.Button]:
        """Deal, and a button for each move."""
        session = self._session
        deal = self._button("Deal", "Deal a round.", session.deal, session.why_not_deal)
        return [deal.add_class("bj-deal")] + [
            self._button(
                action.title(),
                MEANINGS[action],
                partial(session.play, action),
                partial(self._why_not, action),
            ).add_class(f"bj-{action}")
            for action in Action
        ]

    def _bet_buttons(self) -> list[widgets.Button]:
        """A chip for each of the QUICK_BETS."""
        buttons = []
        for chips in QUICK_BETS:
            button = widgets.Button(description=str(chips), tooltip=f"Bet {chips} next round.")
            button.on_click(lambda _, chips=chips: setattr(self.bet, "value", chips))
            buttons.append(button.add_class("bj-chip").add_class(f"bj-chip-{chips}"))
        return buttons

    def _extra_buttons(self) -> list[widgets.Button]:
        """Start over, after the two buttons that play a strategy if there is one."""
        session = self._session
        start_over = self._button(
            "Start over",
            "Begin again with new chips.",
            session.start_over,
            lambda: None if session.out_of_chips else "You still have chips.",
        ).add_class("bj-deal")
        if session.strategy is None:
            return [start_over]
        name = arguments.name_of(session.strategy)
        one = self._button(
            PLAY_ONE,
            f"Let {name} make the next move.",
            session.play_strategy,
            lambda: None if self.game.in_play else "Deal a round first.",
        )
        many = self._button(
            PLAY_MANY,
            f"Let {name} play {AUTOPLAY_ROUNDS} rounds at this bet.",
            partial(session.autoplay, AUTOPLAY_ROUNDS),
            lambda: session.why_not_deal() if session.out_of_chips else None,
        )
        return [one, many, start_over]

    def _button(
        self, name: str, meaning: str, step: Callable[[], object], why_not: WhyNot
    ) -> widgets.Button:
        """Make a button that runs `step`, unless `why_not` gives a reason."""

        def clicked(button: widgets.Button) -> None:
            if not why_not():  # A fast second click still arrives after its button is disabled.
                self._run(step)
                if button.disabled:  # A disabled button drops the focus, so pass it on.
                    self._next_button().focus()

        button = self.buttons[name] = TableButton(name, meaning, why_not)
        button.on_click(clicked)
        return button

    def _why_not(self, action: Action) -> str | None:
        if action not in offered_actions(self.game.rules):
            return NOT_OFFERED
        return self.game.why_not(action)

    def _next_button(self) -> widgets.Button:
        choices = (self.buttons[name] for name in ("Decline", "Hit", "Deal", "Start over"))
        return next((button for button in choices if not button.disabled), self.buttons["Deal"])

    # What they do.

    def _run(self, step: Callable[[], object]) -> None:
        """Take a step and redraw. An error is shown here, as the log console is out of sight."""
        session = self._session
        session.problem = ""
        try:
            step()
            self.refresh()
        except (Exception, KeyboardInterrupt) as error:
            session.problem = f"The table was stopped by {describe(error)}"
            self._notes.value = _problem(session.problem)  # In case it was redrawing that failed.
            self.refresh()

    def _take_bet(self) -> None:
        """Note the bet in the box. One that is changed during a round is for the next."""
        play, bet = self.game.in_play, self.bet.value
        self._session.bet = bet
        self.bet.description = "Next bet" if play and float(play.bet) != bet else "Bet"

    def _choose_game(self) -> None:
        self._session.choose(self._games[self.picker.value])

    def _switch_coach(self) -> None:
        self._session.coach.is_on = self.coach.value


def _row(style: str, *children: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(children).add_class(style)


def _rules_card(name: str, rules: Rules) -> str:
    """A game's rules as a list."""
    items = "".join(f"<li>{sentence}</li>" for sentence in rules.describe())
    return (
        f'<div class="bj-rules"><p><b>{name} rules.</b> Get closer to 21 than the dealer, '
        f"without going over.</p> <ul>{items}</ul></div>"
    )


def _problem(text: str) -> str:
    return f'<p class="bj-problem" role="alert">{escape(text)}</p>'
