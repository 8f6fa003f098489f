"""A strategy written as a grid: your hand down the side, the dealer's up card along the top."""

import re
from collections.abc import Mapping, Sequence

from blackjack.actions import DECLINE, DOUBLE, HIT, SPLIT, STAND, SURRENDER, Action
from blackjack.arguments import brief, instance, one_of
from blackjack.art import grids
from blackjack.cards import Card
from blackjack.hand import Hand, as_card, as_hand

UP_CARDS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "A")
HIDDEN = "?"  # The only column of a chart for a game with no up card.
BLANK = "-"  # How a cell is shown that a hand-built chart has yet to fill.
TOTAL_ROWS = [f"hard {n}" for n in range(4, 22)] + [f"soft {n}" for n in range(12, 22)]
PAIR_ROWS = [f"pair {rank}" for rank in UP_CARDS]

# A code lists moves in order of preference, and the first legal one is played.
LETTERS = {"h": HIT, "s": STAND, "d": DOUBLE, "p": SPLIT, "r": SURRENDER}
CODES = ("H", "S", "Dh", "Ds", "P", "Rh", "Rs", "Rp")  # The usual ones.
SPELLINGS = {code.lower(): code for code in CODES}
SPELLINGS |= {"hit": "H", "stand": "S", "double": "Dh", "split": "P", "surrender": "Rh"}
SPELLINGS |= {"d": "Dh", "r": "Rh"}
ROWS = {row.lower(): row for row in TOTAL_ROWS + PAIR_ROWS}
ROWS |= {f"pair {rank}": "pair 10" for rank in "tjqk"}

Cell = tuple[str, str | int | Card | None]


class Chart:
    """A strategy that looks its move up. `odds.basic_strategy` makes one; copy it to change it.

    >>> from blackjack import CASINO
    >>> from blackjack.odds import basic_strategy
    >>> mine = basic_strategy(CASINO).copy()
    >>> mine["hard 16", "10"]
    'H'
    >>> mine["hard 16", "10"] = "stand"
    >>> mine(Hand.parse("10 6"), Card.parse("K"), ["hit", "stand"])
    'stand'
    """

    def __init__(self, cells: Mapping[tuple[str, str], str]) -> None:
        instance("cells", cells, Mapping, "a dictionary, like {('hard 16', '10'): 'hit'}")
        if not cells:
            raise ValueError("A chart needs cells, like {('hard 16', '10'): 'hit'}.")
        self._cells: dict[tuple[str, str], str] = {}
        for cell, move in cells.items():
            row, up = _read_cell(cell)
            self._cells[row, value_name(up) if up else HIDDEN] = _read_move(move)
        self._find_headings()

    def _find_headings(self) -> None:
        self.rows = list(dict.fromkeys(row for row, _ in self._cells))
        self.columns = list(dict.fromkeys(column for _, column in self._cells))

    def copy(self) -> "Chart":
        """A chart with the same cells, whose changes leave this one alone."""
        other = object.__new__(Chart)  # Its cells have been read once, and need not be again.
        other._cells, other.rows, other.columns = dict(self._cells), [*self.rows], [*self.columns]
        return other

    __copy__ = copy

    def __call__(self, hand: Hand, up: Card | None, actions: Sequence[Action]) -> Action:
        if DECLINE in actions:
            return DECLINE
        row = self.row_for(as_hand(hand), actions)
        return self.move(row, None if up is None else as_card(up), actions)

    def row_for(self, hand: Hand, actions: Sequence[Action]) -> str:
        """A pair's own row if it may be split and the chart has one, or else its total's."""
        if SPLIT in actions and hand.is_pair and pair_row(hand[0]) in self.rows:
            return pair_row(hand[0])
        return total_row(hand.total, hand.is_soft)

    def move(self, row: str, up: Card | None, actions: Sequence[Action]) -> Action:
        """The cell's first legal move or, if it has none, the first of `actions`."""
        if not actions:
            raise ValueError("There is no move to choose: actions is empty.")
        wanted = [LETTERS[letter] for letter in self._code(row, up).lower()]
        offered = [Action(action) for action in actions]
        return next(action for action in wanted + offered if action in actions)

    def __getitem__(self, cell: Cell) -> str:
        return self._code(*_read_cell(cell))

    def __setitem__(self, cell: Cell, move: str) -> None:
        row, up = _read_cell(cell)
        column, code = self._column(up), _read_move(move)
        if row not in self.rows:
            one_of("A chart's row", row, ROWS)  # No hand would ever reach a row like hard 61.
        if "p" in code.lower() and row not in PAIR_ROWS:
            raise ValueError(f"Only a pair can be split, and {row} is not a pair's row.")
        self._cells[row, column] = code
        self._find_headings()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chart) and self._cells == other._cells

    def _code(self, row: str, up: Card | None) -> str:
        """The code in one cell, such as "Dh". An empty cell is an error."""
        column = self._column(up)
        if (row, column) not in self._cells:
            raise ValueError(
                f"This chart has no move for {row} against {column}. "
                f"Give it one, like chart['{row}', '{column}'] = 'stand'."
            )
        return self._cells[row, column]

    def _column(self, up: Card | None) -> str:
        if self.columns == [HIDDEN]:
            return HIDDEN
        return value_name(up) if up else "10"  # The likeliest value for a card that is hidden.

    def _blocks(self) -> dict[str, dict[str, list[str]]]:
        """The codes by kind of hand and then by row, as in `blocks["hard"]["16"]`."""
        blocks: dict[str, dict[str, list[str]]] = {}
        for row in self.rows:
            kind, name = row.split()
            blocks.setdefault(kind, {})[name] = [
                self._cells.get((row, up), BLANK) for up in self.columns
            ]
        return blocks

    def _legend(self) -> dict[str, str]:
        used = self._cells.values()
        codes = [code for code in dict.fromkeys([*CODES, *used]) if code in used]
        return {code: _in_words(code) for code in codes}

    def __repr__(self) -> str:
        lines = []
        for kind, rows in self._blocks().items():
            for name, codes in {kind: self.columns, **rows}.items():
                lines.append(f"{name:>4} " + "".join(f"{code:>3}" for code in codes))
        return "\n".join(lines + [f"{code}: {words}" for code, words in self._legend().items()])

    def _repr_html_(self) -> str:
        top = "the dealer shows no card" if self.columns == [HIDDEN] else "the up card is on top"
        hard, *others = [
            grids.coloured_grid(kind, self.columns, rows) for kind, rows in self._blocks().items()
        ]
        return (
            f"<p>Your hand is down the side; {top}.</p>"
            f"<div>{grids.side_by_side(hard, ''.join(others))}</div>"
            f"<div>{grids.legend(self._legend())}</div>"
        )


def _read_cell(cell: Cell) -> tuple[str, Card | None]:
    """The row and the up card that a key such as `("hard 16", "10")` names."""
    if not (isinstance(cell, tuple) and len(cell) == 2):
        raise TypeError(f"Name a cell like chart['hard 16', '10'], not {brief(cell)}.")
    row, up = cell
    if not (isinstance(row, str) and re.fullmatch(r"(hard|soft) \d+", row)):
        row = ROWS[one_of("A chart's row", row, ROWS)]
    return row, None if up in (None, HIDDEN) else as_card(up)


def _read_move(move: str) -> str:
    """A cell's code, from a word such as "stand", or from letters such as "Ph"."""
    letters = move.strip().lower() if isinstance(move, str) else ""
    if len(letters) > 1 and set(letters) <= set(LETTERS):
        return letters.capitalize()
    return SPELLINGS[one_of("A chart's move", move, SPELLINGS)]


def _in_words(code: str) -> str:
    return ", or else ".join(LETTERS[letter] for letter in code.lower())


def value_name(card: Card) -> str:
    """A card's rank, with "10" for every card worth ten."""
    return "10" if int(card) == 10 else card.rank


def total_row(total: int, soft: bool) -> str:
    """The row for a hand that is not being split."""
    return f"soft {max(total, 12)}" if soft else f"hard {min(max(total, 4), 21)}"


def pair_row(card: Card) -> str:
    """The row for a pair of this card."""
    return f"pair {value_name(card)}"
