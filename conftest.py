"""Set-up for every test run: the unit tests, the doctests and the notebooks."""

import matplotlib.font_manager  # noqa: F401
from hypothesis import settings

# The import above builds matplotlib's font cache. On a new machine, the first lesson to plot
# would otherwise print a notice that its stored output does not have.

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
