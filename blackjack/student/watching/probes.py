"""What a rewritten function calls as it runs, and the places in its source that it speaks of."""

import sys
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

hearer: ContextVar[Callable[..., None] | None] = ContextVar("hearer", default=None)

INDENT = 4  # How far a block is shown to the right of its heading.


@dataclass(eq=False)
class SourcePlace:
    """A `def`, a statement, or one `for` of a comprehension."""

    line: int
    code: str
    indent: int = 0
    function: "SourcePlace | None" = None
    within: "SourcePlace | None" = None  # The loop, or the comprehension's line, that it runs in.
    is_loop: bool = False
    unused: tuple[str, ...] = ()  # For a `def`, the parameters that it never reads.
    below: "SourcePlace | None" = None  # For a `return`, a line that it keeps from ever running.
    sets: list[str] = field(default_factory=list)  # For an assignment, its variables.
    groupings: list[str] = field(default_factory=list)  # Such as "a + (b / 2)".


@dataclass(frozen=True, eq=False)
class Probe:
    """`event` names a method of `Recording`. `labels` are the source of a value, or its names."""

    event: str
    place: SourcePlace
    labels: tuple[str, ...]

    def tell(self, value: Any = None) -> Any:
        """Tell the recording, if there is one, of a value, and hand that value back."""
        if hear := hearer.get():
            hear(self, sys._getframe(1), value)
        return value


Probes = dict[object, Probe]  # By the text that holds the place of each until it is compiled.
