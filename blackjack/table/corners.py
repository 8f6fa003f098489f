"""The felt's two top corners as HTML: the player's chips, and the shoe with its count."""

from collections.abc import Sequence
from fractions import Fraction

from blackjack.chips import chips_in_words, format_chips
from blackjack.counting import running_count, true_count
from blackjack.table.session import Session

CHART_POINTS = 48  # Always this many, so that a long game sends no more than a short one.


def bank_html(session: Session) -> str:
    """The chips, their chart and the record of rounds."""
    record = " · ".join(f"{session.record[end]} {end}" for end in ("won", "lost", "pushed"))
    amount, chips = chips_in_words(session.game.chips).split()
    return (
        f'<div class="bj-bank"><div><b>{amount}</b> {chips}</div>'
        f'{_chart(session.history)}<div class="bj-small">{record}</div></div>'
    )


def _chart(history: Sequence[Fraction]) -> str:
    """Chips after each round, as a line, over a dotted one at the starting level."""
    values = []
    for point in range(CHART_POINTS):
        index, part = divmod(point * (len(history) - 1), CHART_POINTS - 1)
        here = float(history[index])
        then = float(history[index + 1]) if part else here
        values.append(here + (then - here) * part / (CHART_POINTS - 1))
    low, high = min(values), max(values)
    heights = [15.0] * CHART_POINTS
    if high > low:
        heights = [28 - 26 * (value - low) / (high - low) for value in values]
    points = " ".join(f"{2 * i + 1},{height:04.1f}" for i, height in enumerate(heights))
    label = (
        f"Chips over time: {format_chips(history[0])} at the start, "
        f"{format_chips(history[-1])} after round {len(history) - 1}"
    )
    return (
        f'<svg class="bj-chart" role="img" aria-label="{label}" viewBox="0 0 96 30" '
        f'preserveAspectRatio="none"><path d="M0 {heights[0]:04.1f}h96"/>'
        f'<polyline points="{points}"/></svg>'
    )


def shoe_html(session: Session, show_count: bool) -> str:
    """The cards left, the cut card and, if it is wanted, the count."""
    shoe, penetration = session.game.shoe, session.game.rules.penetration
    note = f"Reshuffle at {int(shoe.size * (1 - penetration))}"
    cut = f'<u style="left:{1 - penetration:.0%}"></u>'
    if not penetration:
        note, cut = "Shuffled every round", ""
    elif session.shuffles_next:
        note = "Next deal shuffles"
    elif session.just_shuffled:
        note = "Just shuffled"
    left = min(1, len(shoe) / shoe.size)
    return (
        f'<div class="bj-shoe"><div><b>{len(shoe)}</b> cards left</div>'
        f'<div class="bj-meter"><i style="width:{left:.0%}"></i>{cut}</div>'
        f'<div class="bj-small">{note}</div>{_count(session) if show_count else ""}</div>'
    )


def _count(session: Session) -> str:
    """The Hi-Lo count of the face-up cards. A face-down card counts as one that is still left."""
    seen, shoe = session.seen, session.game.shoe
    unseen = max(0, shoe.size - len(seen))
    try:
        true = _signed(true_count(seen, shoe.decks), 1)
    except ValueError:  # No card is left, or more were stacked than the decks could hold.
        true = "none"
    return (
        f'<div class="bj-count"><div>Running count <b>{_signed(running_count(seen), 0)}</b></div> '
        f"<div>True count <b>{true}</b></div> "
        f'<div class="bj-small">{unseen / 52:.2f} decks unseen</div></div>'
    )


def _signed(number: float, places: int) -> str:
    return f"{number:+.{places}f}".replace("-", "−") if round(number, places) else f"{0:.{places}f}"
