"""Caps what a cell shows. A loop makes output faster than the page can draw it, and freezes it."""

import time
from collections.abc import Callable
from typing import Any

import pyodide_kernel
from pyodide_kernel.comm import Comm

# For one cell, or one press of a button.
LIMITS = {"lines": 2_000, "characters": 100_000, "displays": 200, "displayed characters": 5_000_000}
QUICK_UPDATES = 2_000
NOTICE = (
    "This cell has too much output, so the rest is not shown. "
    "If it will not end, choose Kernel ▸ Restart Kernel. Your code stays."
)


class Allowance:
    """What the kernel's present request may still show."""

    def __init__(self, shell: Any) -> None:
        self.kernel = shell.kernel
        self.show = shell.display_pub.publish
        self.request = None
        self.renew()

    def renew(self) -> None:
        self.left = dict(LIMITS)
        self.updates = 0
        self.spent = False

    def follow_the_request(self) -> None:
        request = self.kernel.get_parent()
        if request is not self.request:
            self.request = request
            self.renew()

    def spend(self, costs: dict[str, int]) -> None:
        for kind, cost in costs.items():
            self.left[kind] -= cost
        if min(self.left.values()) < 0:
            self.spent = True
            self.show({"text/plain": NOTICE}, {"blackjack_warning": NOTICE})  # See kernels.js.

    def capped_write(self, write: Callable[[str], None]) -> Callable[[str], int]:
        def capped(text: str) -> int:
            self.follow_the_request()
            if text and not self.spent:
                lines = text[: self.left["characters"]].splitlines(keepends=True)
                write("".join(lines[: self.left["lines"] + 1]))
                self.spend({"lines": text.count("\n"), "characters": len(text)})
            return len(text)

        return capped

    def capped_display(self, show: Callable[..., None]) -> Callable[..., None]:
        def capped(*what: Any, **how: Any) -> None:
            self.follow_the_request()
            if not self.spent:
                show(*what, **how)
                self.spend({"displays": 1, "displayed characters": len(str((what, how)))})

        return capped

    def paced(self, update: Callable[..., None]) -> Callable[..., None]:
        """A widget that missed an update would be wrong, so a flood of them is only slowed."""

        def slowed(*what: Any, **how: Any) -> None:
            self.follow_the_request()
            self.updates += 1
            if self.updates > QUICK_UPDATES:
                time.sleep(0.02)
            update(*what, **how)

        return slowed


def cap_output(shell: Any) -> Allowance:
    allowance = Allowance(shell)
    for stream in pyodide_kernel.stdout_stream, pyodide_kernel.stderr_stream:
        stream.write = allowance.capped_write(stream.write)
    displays = shell.display_pub
    displays.publish = allowance.capped_display(displays.publish)
    displays.clear_output = allowance.capped_display(displays.clear_output)
    Comm.publish_msg = allowance.paced(Comm.publish_msg)
    return allowance
