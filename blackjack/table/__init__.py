"""A blackjack table for a notebook, on core ipywidgets.

`session` holds the state, `felt` and `coach` turn it into HTML, and `widget` wires up the buttons.
"""

from blackjack.table.still import StillBox
from blackjack.table.widget import Table

__all__ = ["StillBox", "Table"]
