"""One playing card as SVG shapes, 100 wide and 140 tall, centred on (0, 0).

A browser takes time over every SVG element, so shapes of one colour share a path.
"""

import re
from functools import cache

Face = tuple[str, str] | None

RANK_NAMES = {
    "2": "Two", "3": "Three", "4": "Four", "5": "Five", "6": "Six", "7": "Seven", "8": "Eight",
    "9": "Nine", "10": "Ten", "J": "Jack", "Q": "Queen", "K": "King", "A": "Ace",
}  # fmt: skip
SUIT_NAMES = {"♠": "Spades", "♥": "Hearts", "♦": "Diamonds", "♣": "Clubs"}

RED, BLACK, BLUE, GOLD, SKIN = "#c4182b", "#1b1f27", "#24488f", "#e3ac2f", "#fbdfc0"

# Suits are outlines, because some systems would draw the characters as emoji. Small letters make
# each step relative to the last, so an outline can start anywhere.
STEM = "q.5 4.5 3 6.5h-8q2.5-2 3-6.5"
OUTLINES = {
    "♠": f"m0-11c3 5 10 9 10 14s-7 6-9 1.5{STEM}c-2 4.5-9 3.5-9-1.5s7-9 10-14",
    "♥": "m0 11c-3-6-10-10-10-15s8-8 10-1c2-7 10-4 10 1s-7 9-10 15",
    "♦": "m0-11q4 6 9 11q-5 5-9 11q-4-6-9-11q5-5 9-11",
    "♣": "m-3-2c-4-3-2-9 3-9s7 6 3 9c3.9-2.3 8.6 1.5 7.3 5.8s-7.3 4.8-9.3 .7"
    f"{STEM}c-2 4.1-8 3.6-9.3-.7s3.4-8.1 7.3-5.8",
}

# Ranks are pen strokes. They look the same whatever fonts there are, and draw faster than text.
PEN = 'fill="none" stroke-width="3" stroke-linecap="round" stroke-linejoin="round"'
STROKES = {
    "2": "M-4.5-3.5C-4.5-8.2 4.5-8.2 4.5-3.2C4.5 0-3 3-4.7 7H4.7",
    "3": "M-4.3-7H4.3L-1-1.5C6.5-2 6.3 7 0 7Q-3.5 7-4.7 4.3",
    "4": "M2.5 7V-7L-5.3 3.3H5.3",
    "5": "M4-7H-3L-4-.5C-1-3 4.7-2.3 4.7 2.3C4.7 8-3 8.3-4.7 4.5",
    "6": "M3.5-6.3C-1-8.5-4.6-5-4.6 2.4a4.6 4.6 0 0 0 9.2 0 4.6 4.2 0 0 0-9.2 0",
    "7": "M-4.7-7H4.7Q-.5-1-1.5 7",
    "8": "M0-.8a3.9 3.1 0 0 1 0-6.2 3.9 3.1 0 0 1 0 6.2 4.6 3.9 0 0 0 0 7.8 4.6 3.9 0 0 0 0-7.8",
    "9": "M-3.5 6.3C1 8.5 4.6 5 4.6-2.4a4.6 4.6 0 0 0-9.2 0 4.6 4.2 0 0 0 9.2 0",
    "10": "M-8.5-5L-5.5-7V7M0-3a3.9 4 0 0 1 7.8 0V3A3.9 4 0 0 1 0 3Z",
    "J": "M3.5-7V3C3.5 8.3-4.3 8.3-4.3 3",
    "Q": "M0-7A5.7 7 0 0 0 0 7 5.7 7 0 0 0 0-7M1 3L6.3 8",
    "K": "M-4.3-7V7M4.5-7L-4.3 2.3M-1-1L5 7",
    "A": "M-5.5 7L0-7 5.5 7M-3.7 3H3.7",
}

CORNERS = [(-16, -42), (16, -42), (-16, 42), (16, 42)]
SIX = [*CORNERS, (-16, 0), (16, 0)]
EIGHT = [*CORNERS, (-16, -14), (16, -14), (-16, 14), (16, 14)]
PIPS = {
    "2": [(0, -42), (0, 42)],
    "3": [(0, -42), (0, 0), (0, 42)],
    "4": CORNERS,
    "5": [*CORNERS, (0, 0)],
    "6": SIX,
    "7": [*SIX, (0, -21)],
    "8": [*SIX, (0, -21), (0, 21)],
    "9": [*EIGHT, (0, 0)],
    "10": [*EIGHT, (0, -28), (0, 28)],
}

# A court card is one figure drawn twice, head to foot: (outline, colour) from back to front.
HEAD = ("M-8-37H8V-28Q7-19 0-18Q-7-19-8-28Z", SKIN)
FEATURES = ("M-5-31h3M2-31h3M0-30v4M-2-23q2 1 4 0", "none")
COURT = {
    "J": [
        ("M-10-38H10L12-23H-12Z", GOLD),
        HEAD,
        ("M5-42Q10-53 21-50Q17-43 5-42Z", "#fff"),
        ("M-11-36Q-16-46 0-46T11-36Z", RED),
    ],
    "Q": [
        ("M-9-39H9Q16-26 14-14H-14Q-16-26-9-39Z", "#8a4b22"),
        HEAD,
        ("M-9-37L-12-46-5-42 0-50 5-42 12-46 9-37Q0-40-9-37Z", GOLD),
    ],
    "K": [
        ("M-10-38H10L13-22H-13Z", "#eee"),
        HEAD,
        ("M-8-27Q0-23 8-27Q8-15 0-10Q-8-15-8-27Z", "#eee"),
        ("M-10-37L-13-50-6-44-4-51 0-45 4-51 6-44 13-50 10-37Z", GOLD),
    ],
}

PAPER = '<rect x="-49.5" y="-69.5" width="99" height="139" rx="8" fill="#fffefa" stroke="#9a9ea6"/>'


def card_name(face: Face) -> str:
    """The card in words.

    >>> card_name(("Q", "♥")), card_name(None)
    ('Queen of Hearts', 'a face-down card')
    """
    if face is None:
        return "a face-down card"
    rank, suit = face
    if rank not in RANK_NAMES or suit not in SUIT_NAMES:
        raise ValueError(f"{face!r} is not a card. Give a rank and a suit, like ('Q', '♥').")
    return f"{RANK_NAMES[rank]} of {SUIT_NAMES[suit]}"


def card_svg(face: Face) -> str:
    """One card as inline SVG, for a live widget.

    >>> card_svg(("Q", "♥"))
    '<svg role="img" aria-label="Queen of Hearts" ...</svg>'
    """
    label = card_name(face)
    return f'<svg role="img" aria-label="{label}" viewBox="-50 -70 100 140">{shapes(face)}</svg>'


@cache
def shapes(face: Face) -> str:
    """The SVG shapes of one card, centred on the origin: its back, if `face` is None."""
    if face is None:
        return PAPER + _back()
    rank, suit = face
    ink = RED if suit in "♥♦" else BLACK
    picture, pips = "", [(-37, -34, 0.68), (37, 34, 0.68)]
    if rank == "A":
        pips += [(0, 0, 2.3)]
    elif rank in COURT:
        picture = _court(rank, robe=RED if ink == RED else BLUE)
        pips += [(-18, -33, 0.42), (18, 33, 0.42)]
    else:
        pips += [(x, y, 0.88) for x, y in PIPS[rank]]
    letters = "".join(
        f'<path transform="{corner}" stroke="{ink}" {PEN} d="{STROKES[rank]}"/>'
        for corner in ("translate(-37 -55)", "translate(37 55)rotate(180)")
    )
    return PAPER + picture + _path("".join(_pip(suit, *pip) for pip in pips), ink) + letters


def _path(outline: str, colour: str) -> str:
    return f'<path d="{outline}" fill="{colour}"/>'


def _pip(suit: str, x: int, y: int, size: float) -> str:
    scale = -size if y > 0 else size  # Pips in the lower half hang upside down.
    return f"M{x} {y}{_scaled(OUTLINES[suit], scale)}"


def _scaled(outline: str, scale: float) -> str:
    """Multiply every number in an outline, which must have no arcs. -1 turns it upside down.

    >>> _scaled("m0-11q.5 4 3 6", 2)
    'm0-22q1 8 6 12'
    """
    numbers = re.sub(r" ?(-?[\d.]+)", lambda n: f" {round(float(n[1]) * scale, 1):zg}", outline)
    return re.sub(r"(?<=[A-Za-z]) | (?=-)", "", numbers)  # These spaces are not needed.


def _court(rank: str, robe: str) -> str:
    """The framed figure of a jack, a queen or a king. Each part is drawn again upside down."""
    parts = [
        ("M-25 0V-8Q-22-18-7-20H7Q22-18 25-8V0Z", robe),
        ("M-15-18L-4 0H4L15-18 7-20H-7Z", GOLD),
        ("M-7-20L0-5 7-20Z", "#fff"),
        *COURT[rank],
        FEATURES,
    ]
    figure = "".join(_path(outline + _scaled(outline, -1), colour) for outline, colour in parts)
    frame = f'<rect x="-25" y="-55" width="50" height="110" rx="2" fill="#fdf3d8" stroke="{robe}"/>'
    return f'{frame}<g stroke="{BLACK}" stroke-width=".7">{figure}</g>'


def _back() -> str:
    """The pattern on the back of a card."""
    lattice = "".join(
        f"M{x} {y}l9 9-9 9-9-9z" for x in range(-27, 28, 18) for y in range(-54, 37, 18)
    )
    return (
        f'<rect x="-43" y="-63" width="86" height="126" rx="4" fill="{BLUE}"/>'
        f'<path d="{lattice}" fill="#3560b3" stroke="#a9c0ee" stroke-width=".6"/>'
        f'<circle r="17" fill="{BLUE}" stroke="{GOLD}" stroke-width="2"/>'
    ) + _path(_pip("♠", 0, 0, 1), GOLD)
