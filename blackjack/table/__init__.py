"""A blackjack table for a notebook, on core ipywidgets.

`session` holds the state, and `guards` keeps a student's functions from stopping it. `felt`,
`corners` and `coach` turn it into HTML, and `widget` wires up the `buttons`. `still` and `picture`
are what is left when the kernel has gone, and the scripts in `page/` do what only a browser can.
"""

from blackjack.table.still import StillBox
from blackjack.table.widget import Table

__all__ = ["StillBox", "Table"]
