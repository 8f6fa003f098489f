"""The coach: what each move is worth, and a score for decisions that luck cannot touch."""

from dataclasses import dataclass
from html import escape

from blackjack.actions import Action
from blackjack.game import Game

ASSUMES = "The coach assumes a fresh shoe, less this hand and any up card. It sees no hidden card."


@dataclass
class Coach:
    is_on: bool = False
    decisions: int = 0
    best_decisions: int = 0
    given_up: float = 0
    remark: str = ""

    def judge(self, game: Game, action: Action) -> None:
        """Score a move that is about to be made."""
        self.remark = ""
        worth = _choices(game) if self.is_on else {}
        if not worth:
            return
        best = max(worth, key=worth.__getitem__)
        cost = worth[best] - worth[action]
        self.decisions += 1
        if cost < 1e-9:
            self.best_decisions += 1
            self.remark = f"{action.title()} was the best move."
        else:
            self.given_up += cost
            amount = f"{cost:,.2f}" if cost >= 0.005 else "under 0.01"
            self.remark = (
                f"{action.title()} cost {amount} chips on average. {best.title()} was best."
            )

    def advice(self, game: Game) -> str:
        """A line for the felt, where it is always in view: on the last move, and on the next."""
        if not self.is_on:
            return ""
        sentences = [self.remark] if self.remark else []
        if worth := _choices(game):
            sentences.append(f"{max(worth, key=worth.__getitem__).title()} is best now.")
        words = " ".join(sentences) or "No advice just now."
        return f'<div class="bj-advice"><b>Coach:</b> {words}</div>'

    def html(self, game: Game) -> str:
        """The panel under the controls: what each move is worth, and the score so far."""
        if not self.is_on:
            return ""
        try:
            bars = _bars(_worth(game))
        except ValueError as reason:
            bars = f"<p>The coach has no odds for this hand. {escape(str(reason))}</p>"
        score = f"Best move in {self.best_decisions} of {self.decisions} decisions."
        if self.given_up:
            score += f" Luck aside, the others cost {self.given_up:,.2f} chips."
        return (
            f'<div class="bj-coach"><div>{bars}</div><div>'
            f'<p>{score if self.decisions else ""}</p><p class="bj-small">{ASSUMES}</p></div></div>'
        )


def _worth(game: Game) -> dict[Action, float]:
    """The chips that each affordable move wins on average."""
    if not (play := game.in_play):
        return {}
    from blackjack.odds import round_values  # It loads NumPy, which only the coach needs.

    values = round_values(play)
    return {action: values[action] * float(play.bet) for action in game.actions}


def _choices(game: Game) -> dict[Action, float]:
    """What each move is worth, or nothing if there is no decision that the coach can price."""
    try:
        worth = _worth(game)
    except ValueError:  # A stacked shoe or a wrong scorer can make a hand that has no odds.
        return {}
    return worth if len(worth) > 1 else {}


def _bars(worth: dict[Action, float]) -> str:
    """A bar for what each move is worth, with the best one labelled."""
    if not worth:
        return "<p>Deal, and the coach shows what each move wins on average.</p>"
    longest, best = max(map(abs, worth.values())) or 1, max(worth.values())
    rows = ""
    for action, chips in worth.items():
        side = "bj-gain" if chips >= 0 else "bj-loss"
        rows += (
            f'<div class="bj-option"><span>{action.title()}</span><span class="bj-axis">'
            f'<i class="{side}" style="width:{50 * abs(chips) / longest:.0f}%"></i></span>'
            f"<span>{chips:+,.2f}</span><b>{'best' if chips == best else ''}</b></div>"
        )
    return f'<p class="bj-small">Chips won on average</p>{rows}'
