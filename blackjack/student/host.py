"""Where a student's code is running."""

import os
import sys
from typing import Any


def shell() -> Any:
    """IPython, if this is a notebook's kernel."""
    return getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()


def is_on_binder() -> bool:
    """Whether this is one of Binder's servers."""
    return any(name.startswith("BINDER_") for name in os.environ)
