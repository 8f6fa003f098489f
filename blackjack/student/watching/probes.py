"""What a rewritten function calls as it runs, and the places in its source that it speaks of."""

import sys
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from types import FrameType
from typing import Any


@dataclass(eq=False)
class Place:
    """A `def`, a statement, or one `for` of a comprehension."""

    line: int
    code: str
    indent: int = 0
    function: "Place | None" = None
    loop: "Place | None" = None  # The loop in whose turns it runs.
    within: "Place | None" = None  # For a comprehension's `for`, the line that it is part of.
    may_change: bool = False  # Whether it could change a value in place.
    unused: tuple[str, ...] = ()  # For a `def`, the parameters that it never reads.
    below: "Place | None" = None  # For a `return`, a line that it keeps from ever running.


@dataclass(frozen=True, eq=False)
class Probe:
    """Tells the recording, if there is one, of a value, and hands that value back.

    `event` names a method of `Recording`. `labels` are the source of the value, or its names.
    """

    event: str
    place: Place
    labels: tuple[str, ...]

    def tell(self, value: Any = None) -> Any:
        hear = hearer.get()
        return hear(self, sys._getframe(1), value) if hear else value


hearer: ContextVar[Callable[[Probe, FrameType, Any], Any] | None] = ContextVar(
    "hearer", default=None
)
