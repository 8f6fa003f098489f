"""The felt as HTML: the cards, their totals and a line of commentary."""

from collections.abc import Sequence
from html import escape

from blackjack import art
from blackjack.actions import Outcome
from blackjack.chips import format_chips
from blackjack.commentary import total_in_words
from blackjack.hand import Hand
from blackjack.round import Round, Spot
from blackjack.table.corners import bank_html, shoe_html
from blackjack.table.session import Session

DEALER = -1  # The dealer's row. The player's are numbered from 0.
NO_CARDS = '<div class="bj-cards bj-empty"><span></span><span></span></div>'


class Felt:
    """Draws a session, remembering what it last showed so that only new cards slide in."""

    def __init__(self, show_count: bool) -> None:
        self._show_count = show_count
        self._round: Round | None = None
        self._hands, self._active = 1, 0
        self._shown: set[tuple[int, int, art.Face]] = set()
        self._arrivals = 0

    def html(self, session: Session) -> str:
        """The felt as it is now. Cards that are new since the last drawing are animated."""
        play = session.game.round
        if play is not self._round:
            self._round, self._shown = play, set()
        elif play and len(play.spots) > self._hands:
            # The card that was split off may be replaced by the same card from another deck.
            self._shown = {card for card in self._shown if card[:2] != (self._active, 1)}
        self._hands, self._active = (len(play.spots), play.active) if play else (1, 0)
        self._arrivals = 0

        if play:
            player = "".join(self._spot(play, number) for number in range(len(play.spots)))
            dealer = self._dealer(play)
        else:
            player = f'<div class="bj-spot">{NO_CARDS}{_label("You")}</div>'
            dealer = _label("Dealer") + NO_CARDS
        line = f"{session.line} {session.why_not_deal()}" if session.out_of_chips else session.line
        advice = session.coach.advice(session.game)
        # The whole node is replaced on each move. An alert, unlike a status, is read out anyway.
        return (
            f'<div class="bj-felt">{bank_html(session)}{shoe_html(session, self._show_count)}'
            f'<div class="bj-dealer" role="group" aria-label="Dealer">{dealer}</div>'
            f'<div class="bj-player {_crowding(self._hands)}">{player}</div>'
            f'<div class="bj-line" role="alert">{escape(line)}</div>{advice}</div>'
        )

    def _dealer(self, play: Round) -> str:
        """The dealer's label and cards."""
        cards = self._cards(DEALER, play.dealer_faces)
        if not play.dealer:
            return _label("Dealer") + cards
        if not play.is_over and play.dealer[0].rank == "A":
            return _label("Dealer", _total("shows an ace")) + cards
        total = play.score(play.dealer)
        words = total_in_words(play.dealer, total)
        if not play.is_over:
            words = f"shows {total}"
        elif play.dealer_has_blackjack:
            words = "blackjack"
        elif total > 21:
            words += ", bust"
        return _label("Dealer", _total(words), _true_total(play.dealer, total)) + cards

    def _spot(self, play: Round, number: int) -> str:
        """One of the player's hands, with its total and its stake or result."""
        spot, split = play.spots[number], len(play.spots) > 1
        name = f"Hand {number + 1}" if split else "You"
        active = split and number == play.active and not play.is_over
        cards = self._cards(number, [card.face for card in spot.hand])
        label = _label(
            f"▶ {name}" if active else name,
            _total(_players_total(play, spot)),
            _result(play, spot) if spot.result else _stake(spot),
            _true_total(spot.hand, spot.total),
        )
        style = "bj-spot bj-active" if active else "bj-spot"
        spoken = f"{name}, being played" if active else name
        return f'<div class="{style}" role="group" aria-label="{spoken}">{cards}{label}</div>'

    def _cards(self, row: int, faces: Sequence[art.Face]) -> str:
        """A row of cards. One that has not been shown before is dealt in, or turned over."""
        html = ""
        for place, face in enumerate(faces):
            motion = ""
            moved_by_a_split = row > 0 and place == 0
            if (row, place, face) not in self._shown and not moved_by_a_split:
                kind = "bj-turned" if (row, place, None) in self._shown else "bj-dealt"
                motion = f' class="{kind}" style="--order:{min(self._arrivals, 6)}"'
                self._shown.add((row, place, face))
                self._arrivals += 1
            html += f"<span{motion}>{art.card_svg(face)}</span>"
        return f'<div class="bj-cards">{html}</div>'


def _label(name: str, *rest: str) -> str:
    return f'<div class="bj-label"><span>{name}</span> {" ".join(rest)}</div>'


def _total(words: str) -> str:
    return f'<b class="bj-total">{words}</b>'


def _true_total(hand: Hand, total: int) -> str:
    if total == hand.total:
        return ""
    return f'<span class="bj-differs">But the true total is {hand.total}</span>'


def _players_total(play: Round, spot: Spot) -> str:
    """The words for a hand's total, such as "soft 19" or "blackjack"."""
    if spot.result is Outcome.BLACKJACK:
        return "21"  # The result beside it has the word.
    is_natural = len(play.spots) == 1 and len(spot.hand) == 2 and spot.total == 21
    if is_natural and play.rules.blackjack_pays:
        return "blackjack"
    return total_in_words(spot.hand, spot.total)


def _stake(spot: Spot) -> str:
    return f'<span class="bj-stake">stake <b>{format_chips(spot.stake)}</b></span>'


def _result(play: Round, spot: Spot) -> str:
    """What became of a hand's stake."""
    won = play.winnings(spot)
    if won > 0:
        style, amount = "bj-won", f" +{format_chips(won)}"
    elif won < 0:
        style, amount = "bj-lost", f" −{format_chips(-won)}"
    else:
        style, amount = "bj-even", ""
    return f'<span class="bj-result {style}">{str(spot.result).title()}{amount}</span>'


def _crowding(hands: int) -> str:
    """The style that makes room for this many hands."""
    if hands > 4:
        return "bj-crowded"
    return "bj-busy" if hands > 2 else ""
