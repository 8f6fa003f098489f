"""Two more ways to run a student's code under the guard: as a generator, and as a file."""

import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any

from blackjack.student import Guard, Stopped

MOST_YIELDED = 100_000


def drained(guard: Guard, function: Callable[..., Any], arguments: Iterable[Any]) -> Any:
    """A call's result. If that is lazy, like a generator or a `map`, it is run out into a list.

    >>> drained(Guard(), reversed, [[1, 2]])
    [2, 1]
    """
    result = guard.call(function, *arguments)
    # An iterator of the student's own class, such as a Shoe, is a result in its own right.
    if not isinstance(result, Iterator) or type(result).__module__ not in ("builtins", "itertools"):
        return result
    printed = guard.output.text
    try:
        items = guard.call(list, islice(result, MOST_YIELDED + 1))
    finally:
        guard.output.text = printed + guard.output.text
    if len(items) > MOST_YIELDED:
        raise Stopped(
            f"was still yielding after {MOST_YIELDED:,} items, so it was stopped",
            advice="Is there a loop that never ends?",
        )
    return items


def imported(guard: Guard, path: Path) -> ModuleType:
    """A file, run afresh under its own name, as a module that no `import` will find afterwards."""
    name, module = path.stem, ModuleType(path.stem)
    file = module.__file__ = str(path.resolve())
    source, before = path.read_bytes(), sys.modules.get(name)
    sys.modules[name] = module  # `dataclass` looks for it there.
    try:
        guard.call(lambda: exec(compile(source, file, "exec"), vars(module)))
    finally:
        sys.modules.pop(name, None)
        if before:
            sys.modules[name] = before
    return module
