"""Cards first, buttons a moment later.

Every button that changes is a message of its own. A browser that gets them together with the felt
works through most of them before it draws anything, so the felt is given a head start.
"""

from time import sleep

import IPython

HEAD_START = 0.03  # Seconds: two frames, and a small part of the time a card takes to slide in.


def let_the_browser_draw() -> None:
    """Wait if a widget's message is being answered. Clicks made by a cell go at full speed."""
    kernel = getattr(IPython.get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel and hasattr(kernel, "get_parent") else {}
    if request.get("msg_type") == "comm_msg":
        sleep(HEAD_START)
