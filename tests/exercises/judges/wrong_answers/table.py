"""Answers to lesson 7's exercises."""

from copy import copy
from html import escape

from ipywidgets import Button

from blackjack import Hand
from blackjack.exercises.judges.l07_table_widgets import our_redraw


def robot(game, rounds, careful=True, start=(), limit=17, insurance="decline"):
    history = list(start)
    for _ in range(rounds):
        if careful and game.chips < 10:
            break
        game.deal(10)
        while actions := game.actions:
            move = "hit" if game.round.hand.total < limit else "stand"
            game.play(insurance if insurance in actions else move)
        history.append(game.chips)
    return history


def deals_once_more(game, rounds):
    history = robot(game, rounds)
    robot(game, 1)
    return history


def button_that(click, description="Hit", attach=lambda button, f: button.on_click(f)):
    def hit_button(cards, shoe, label):
        button = Button(description=description)
        attach(button, lambda _: click(cards, shoe, label))
        return button

    return hit_button


def hit(cards, shoe, label, score=lambda cards: Hand(cards).total):
    cards.append(shoe.draw())
    label.value = f"<b>{score(cards)}</b>"


def draws_early(cards, shoe, label):
    card = shoe.draw()
    return button_that(lambda *_: cards.append(card))(cards, shoe, label)


def takes_no_button(cards, shoe, label):
    button = Button(description="Hit")
    button.on_click(lambda: hit(cards, shoe, label))
    return button


def assigns_to_cards(cards, shoe, label):
    def on_hit(button):
        cards += [shoe.draw()]  # noqa: F823, F841

    button = Button(description="Hit")
    button.on_click(on_hit)
    return button


def redraw_but(name, disabled):
    def redraw(game, screen, buttons):
        was = buttons[name].disabled
        our_redraw(game, screen, buttons)
        buttons[name].disabled = disabled(game, was)

    return redraw


def redraw_showing(html):
    def redraw(game, screen, buttons):
        was = screen.value
        our_redraw(game, screen, buttons)
        screen.value = html(game, was, screen.value)

    return redraw


def as_text(game, *_):
    return f"{float(game.chips):.0f} {game.round and game.round.hand + game.round.dealer}"


def press_by_round(game, action):
    if game.round and action in game.round.actions:  # Forgets that the chips may not cover it.
        game.play(action)


def press_and_catch(game, action):
    try:
        return game.play(action)
    except ValueError:
        return "too late"


WRONG = [
    ("count_clicks", 3, "what does it return"),
    ("count_clicks", 2, "or a call of it"),
    ("hit_button", lambda cards, shoe, label: label, "Return the Button"),
    ("hit_button", button_that(hit, "Draw"), "should say 'Hit'"),
    ("hit_button", button_that(hit, attach=lambda b, f: b.on_click(f(b))), "Leave off the bra"),
    ("hit_button", button_that(hit, attach=lambda b, f: None), "no callback"),
    ("hit_button", draws_early, "before any click"),
    ("hit_button", takes_no_button, "was given. A callback has one parameter"),
    ("hit_button", lambda cards, shoe, label: Button("Hit"), "description by name"),
    ("hit_button", assigns_to_cards, "Use cards.append"),
    ("hit_button", button_that(lambda cards, *rest: hit(list(cards), *rest)), "left the list"),
    ("hit_button", button_that(lambda *a: hit(*a, lambda c: sum(map(int, c)))), "total is 19"),
    ("press", lambda game, action: game.play(action), "raised ValueError"),
    ("press", lambda game, action: game.actions and game.play("hit"), "play that move"),
    ("press", lambda game, action: action, "changed nothing"),
    ("press", lambda game, move: move in game.round.actions and game.play(move), "first deal"),
    ("press", press_by_round, "no chips to spare"),
    ("redraw", redraw_showing(lambda game, was, new: str(game.round.hand) + new), "the first deal"),
    ("redraw", redraw_showing(lambda game, was, new: was + new), "afresh"),
    ("redraw", redraw_showing(lambda game, *_: f"{game.chips} chips"), "face up"),
    ("redraw", redraw_showing(lambda game, *_: repr(game.round)), "75 chips"),
    ("redraw", redraw_but("Top up", lambda game, was: game.chips >= 10), "last 10 chips"),
    ("redraw", redraw_but("Deal", lambda game, was: bool(game.actions)), "leaves 0 chips"),
    ("redraw", redraw_but("Deal", lambda g, was: bool(g.actions) or g.chips <= 10), "leaves 10"),
    ("redraw", redraw_but("Hit", lambda game, was: was or not game.actions), "Hit greyed out"),
    ("redraw", redraw_but("Deal", lambda game, was: game.actions), "True or False"),
    ("redraw", redraw_showing(lambda game, *_: game.chips), "should be text"),
    ("greeting", lambda name: f"Good luck, <b>{name}</b>!", "Escape the name"),
    ("greeting", lambda name: escape(f"Good luck, <b>{name}</b>!"), "The form is"),
    ("autoplay", lambda game, rounds: robot(game, rounds, careful=False), "too big"),
    (
        "autoplay",
        lambda game, rounds: robot(game, rounds, start=[100]),
        "lists 2 items, but the right answer is 1",
    ),
    ("autoplay", lambda game, rounds: robot(game, rounds) if game.chips > 10 else [], "lists 0"),
    ("autoplay", lambda game, rounds: robot(game, rounds, limit=16), "chips after round"),
    ("autoplay", lambda game, rounds: robot(game, rounds, insurance="insure"), "after round"),
    ("autoplay", lambda game, rounds: robot(copy(game), rounds), "in that game"),
    ("autoplay", deals_once_more, "just those rounds"),
]

RIGHT = [
    ("hit_button", button_that(hit)),
    ("press", lambda game, action: (action in game.actions and game.play(action)) or ...),
    ("press", press_and_catch),
    ("redraw", redraw_showing(as_text)),
    ("greeting", lambda name: f"Good luck, <b>{escape(name)}</b>!"),
    ("autoplay", lambda game, rounds: [float(chips) for chips in robot(game, rounds)]),
]
