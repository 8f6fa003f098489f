"""Keeping a guarded call away from the page and the keyboard, while other threads carry on.

`sys.stdout` and `input` belong to the whole process, and a widget's callback may run beside a cell.
So while any guarded call is running, each is a switch, which sends a guarded call to its listener
and everyone else to the real thing. The last call to end takes the switches out.
"""

import builtins
import getpass
import sys
import time
from contextvars import ContextVar
from threading import RLock
from typing import Any

from blackjack.student.host import shell

listener: ContextVar[Any] = ContextVar("listener", default=None)

# An object, one of its attributes, and the listener's attribute that stands in for it.
Switched = tuple[Any, str, str]
SWITCHED: list[Switched] = [
    (sys, "stdout", "output"),
    (sys, "stderr", "output"),
    (sys, "stdin", "keyboard"),
    (sys, "breakpointhook", "debug"),
    (builtins, "input", "ask"),
    (getpass, "getpass", "ask"),
    (time, "sleep", "ignore"),
]


class _Switch:
    def __init__(self, real: Any, stand_in: str) -> None:
        vars(self).update(real=real, _stand_in=stand_in)

    def _chosen(self) -> Any:
        found = listener.get()
        return getattr(found, self._stand_in) if found else self.real

    def __getattr__(self, name: str) -> Any:
        return getattr(self._chosen(), name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._chosen(), name, value)  # IPython wraps `sys.stdout.write` round each cell.

    def __iter__(self) -> Any:
        return iter(self._chosen())

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self._chosen()(*arguments, **options)


class Switchboard:
    """Keeps the switches in place for as long as they have a user on any thread."""

    def __init__(self) -> None:
        self._lock = RLock()
        self._users: set[object] = set()
        self._fitted: list[tuple[dict[str, Any], str, _Switch, bool]] = []
        # Switches are kept, since `print` on another thread may hold one without owning it.
        self._switches: dict[str, _Switch] = {}

    def join(self, user: object) -> None:
        """Put in any switch that is not in place."""
        with self._lock:
            self._users.add(user)
            for owner, name, stand_in in SWITCHED + _switched_in_a_notebook():
                real = getattr(owner, name)
                if type(real) is not _Switch:
                    switch = self._switches.get(name)
                    if switch is None or switch.real != real:
                        switch = self._switches[name] = _Switch(real, stand_in)
                    names = owner.__dict__
                    self._fitted.append((names, name, switch, name in names))
                    names[name] = switch

    def leave(self, user: object) -> None:
        """Take the switches out, if this was their last user. It need not have joined."""
        with self._lock:
            self._users.discard(user)
            while self._fitted and not self._users:
                names, name, switch, was_its_own = self._fitted.pop()
                if names.get(name) is switch:  # Or else another thread has put its own there.
                    if was_its_own:
                        names[name] = switch.real
                    else:
                        del names[name]


def _switched_in_a_notebook() -> list[Switched]:
    """What `display` and `clear_output` go through, if IPython is running."""
    if ipython := shell():
        return [
            (ipython.display_formatter, "format", "show"),
            (ipython.display_pub, "publish", "ignore"),
            (ipython.display_pub, "clear_output", "ignore"),
        ]
    return []


switchboard = Switchboard()
