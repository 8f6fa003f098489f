"""The still picture of the package's table, for a stored notebook."""

from collections.abc import Sequence
from copy import copy
from html import escape

from blackjack.actions import Action
from blackjack.art import Face, image
from blackjack.art.faces import shapes
from blackjack.chips import chips_in_words
from blackjack.commentary import total_in_words
from blackjack.counting import running_count
from blackjack.game import Game
from blackjack.legal import offered_actions
from blackjack.round import Round
from blackjack.shoe import Shoe
from blackjack.table.session import USUAL_BET

FELT = (
    '<radialGradient id="felt" r=".75"><stop stop-color="#17784a"/>'
    '<stop offset="1" stop-color="#0a452b"/></radialGradient>'
    '<rect x="10" y="10" width="620" height="260" rx="12" fill="url(#felt)" stroke="#b98f3e"/>'
)
ROW = 52  # The height of a row of buttons.


def pictured_game(game: Game, is_repeatable: bool, move: Action | None) -> Game:
    """The game that a picture shows. Before the first deal, that is a copy which has been dealt.

    The copy also makes `move`, if it is legal. Unless the game's cards are the same every time,
    the copy has a shoe of its own, so that the picture does not change from run to run.
    """
    if game.round or game.chips < 1:
        return game
    sample = copy(game)
    if not is_repeatable:
        sample.shoe = Shoe(game.rules.decks, seed=0)
    sample.deal(min(USUAL_BET, int(game.chips)))
    if move is not None and move in sample.actions:
        sample.play(move)
    return sample


def table_picture(game: Game, caption: str, show_count: bool, extras: Sequence[str]) -> str:
    """Draw a game, with the caption's first sentence on the felt, and any `extras` as buttons."""
    moves = {"Deal": not game.in_play}
    for action in offered_actions(game.rules):
        moves[action.title()] = action in game.actions
    height = 280 + ROW * (2 if extras else 1)
    sentence = caption.partition(". ")[0]

    drawing = f'<rect width="640" height="{height}" rx="18" fill="#23190f"/>{FELT}'
    drawing += _text(26, 42, chips_in_words(game.chips), 20, "start")
    drawing += _text(320, 146, sentence, min(17, 1100 // max(len(sentence), 1)))
    drawing += _buttons(278, moves) + _buttons(278 + ROW, dict.fromkeys(extras, True))
    if show_count:
        drawing += _text(614, 42, f"Running count {running_count(game.seen):+}", 16, "end")
    words = "A blackjack table."
    if game.round:
        drawing += _hands(game.round)
        words += f" {game.round!r}"
    return image(drawing, 640, height, " ".join(words.split()), scale=0.85)


def _hands(play: Round) -> str:
    """The dealer's cards, and the hand that is being played, each with its label."""
    spot = play.spots[play.active]
    label = f"You: {total_in_words(spot.hand, spot.total)}"
    if spot.result:
        label += f", {spot.result}"
    drawing = _cards(68, "Dealer", play.dealer_faces)
    drawing += _cards(212, label, [card.face for card in spot.hand])
    if spot.total != spot.hand.total:
        drawing += _text(250, 240, f"But the true total is {spot.hand.total}", 15, "end")
    return drawing


def _cards(y: int, label: str, faces: Sequence[Face]) -> str:
    """A labelled row of cards at this height, as SVG."""
    step = min(50, 290 // len(faces))
    drawing = _text(250, y + 6, label, 17, "end")
    for place, face in enumerate(faces):
        drawing += f'<g transform="translate({295 + place * step} {y})scale(.64)">'
        drawing += f"{shapes(face)}</g>"
    return drawing


def _buttons(y: int, can_press: dict[str, bool]) -> str:
    """A row of buttons at this height, as SVG. Those that cannot be pressed are faded."""
    drawing = ""
    for place, name in enumerate(can_press):
        width = 626 // len(can_press)
        drawing += (
            f'<g opacity="{1 if can_press[name] else 0.45}">'
            f'<rect x="{10 + place * width}" y="{y}" width="{width - 6}" height="44" rx="9" '
            f'fill="#4a3d2e"/>{_text(7 + place * width + width // 2, y + 27, name, 14)}</g>'
        )
    return drawing


def _text(x: int, y: int, words: str, size: int, anchor: str = "middle") -> str:
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" font-family="Arial,Helvetica,sans-serif" '
        f'font-weight="700" text-anchor="{anchor}" fill="#fff6dc">{escape(words)}</text>'
    )
