"""What a saved notebook keeps of a table: its still picture, and not its live view."""

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
STILL = "blackjack_still"  # Marks an output that carries a still picture of its widget.
