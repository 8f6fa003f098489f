"""All that an answer can reach: its helpers, and the state that it keeps outside itself."""

import dis
import gc
import random
import sys
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from numbers import Number
from operator import is_
from types import CellType, CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

from blackjack.cards import Card
from blackjack.hand import Hand
from blackjack.student.owners import is_own_file, is_own_module
from blackjack.student.watching.values import SIMPLE, WIDGET_FACTS, is_widget, plain

MOST_THINGS = 50_000
UNCHANGING = {*SIMPLE, Card, Hand}
# The libraries that work only on what they are given. Any other might write a file, say.
HARMLESS = """
    __future__ abc bisect blackjack builtins collections contextlib copy dataclasses datetime
    decimal enum fractions functools heapq html IPython ipywidgets itertools json math numbers
    operator pprint pytest random re statistics string sys textwrap time types typing
""".split()  # noqa: SIM905
HARMFUL_BUILT_INS = {"open", "exec", "eval", "__import__"}
WRAPPED = ("__wrapped__", "__func__", "__self__", "fget", "fset", "func", "args", "keywords")
NOT_THE_STUDENTS = {"__builtins__", "__loader__", "__spec__"}

Function = Callable[..., Any]


class Surroundings:
    """What can be reached from some roots: the student's `functions`, and state to `put_back`.

    `obstacles` names anything that could be changed, but not put back.

    >>> seen = [1]
    >>> before = Surroundings([seen, iter(range(3))])
    >>> seen.append(2)
    >>> before.put_back()
    >>> seen, before.obstacles
    ([1], ['a range_iterator object, which gives each of its items only once'])
    """

    def __init__(self, roots: Iterable[object]) -> None:
        self.functions: list[FunctionType] = []
        self.obstacles: list[str] = []
        self.things: dict[int, object] = {}  # By id.
        self._restorers: list[Callable[[], None]] = [partial(random.setstate, random.getstate())]
        waiting = deque(roots)
        while waiting and len(self.things) < MOST_THINGS:
            thing = waiting.popleft()
            if id(thing) not in self.things:
                self.things[id(thing)] = thing
                with suppress(Exception):  # What cannot be looked into is left as it is.
                    waiting.extend(x for x in self._meet(thing) if type(x) not in UNCHANGING)
        if waiting:
            self.obstacles.append("too much data from outside the function")

    def put_back(self) -> None:
        """Make everything as it was when these surroundings were made."""
        for restore in self._restorers:
            restore()

    def _meet(self, thing: Any) -> Iterator[object]:
        """Save any state that a thing has, and give the things that it leads to."""
        kind = type(thing)
        if kind is FunctionType and is_own_file(thing.__code__.co_filename):
            self.functions.append(thing)
            yield thing.__code__
            names, outer = set(_names(thing.__code__, "_GLOBAL")), thing.__globals__
            yield from self._save_names(
                partial(_entries, outer, names), outer.__setitem__, outer.pop
            )
            yield from (thing.__closure__, thing.__defaults__, thing.__kwdefaults__, vars(thing))
        elif kind is CodeType:
            self.obstacles += sorted(
                HARMFUL_BUILT_INS & {*_names(thing, "LOAD_GLOBAL", "LOAD_NAME")}
            )
            yield from map(sys.modules.get, _names(thing, "IMPORT_NAME"))
        elif kind is CellType:
            yield from self._save_attributes(thing, ["cell_contents"])
        elif isinstance(thing, (type, ModuleType)):
            module = thing.__module__ if isinstance(thing, type) else thing.__name__
            self._require_harmless(module)
            if is_own_module(module):
                yield from self._save_attributes(thing)
                yield from getattr(thing, "__bases__", ())
        else:
            yield from self._meet_object(thing)

    def _meet_object(self, thing: Any) -> Iterator[object]:
        """Like `_meet`, for anything but a function, its code, a class or a module."""
        kind = type(thing)
        is_the_games = kind.__module__.startswith("blackjack.")
        if isinstance(thing, (list, set, deque, dict)):
            yield from self._save_items(thing)
        elif isinstance(thing, (tuple, frozenset)):
            yield from thing
        if isinstance(thing, random.Random):
            self._restorers.append(partial(thing.setstate, thing.getstate()))
        elif is_widget(thing):
            yield from self._save_attributes(thing, [*WIDGET_FACTS, "children"])
            yield getattr(getattr(thing, "_click_handlers", None), "callbacks", None)
        elif hasattr(kind, "cache_info"):
            if thing.cache_info().maxsize is not None:
                self.obstacles.append("an lru_cache")
            # Only the garbage collector can reach the dictionary in which @cache keeps results.
            yield from (part for part in gc.get_referents(thing) if type(part) is dict)
        elif is_own_module(kind.__module__) or is_the_games or kind is SimpleNamespace:
            yield from self._save_attributes(thing, list(getattr(kind, "__slots__", ())))
            yield from (kind, getattr(thing, "__dict__", None))
        elif isinstance(thing, Iterator):
            self.obstacles.append(f"{plain(thing)}, which gives each of its items only once")
        elif not isinstance(thing, Number):
            self._require_harmless(getattr(thing, "__module__", None) or kind.__module__)
            yield from (getattr(thing, name, None) for name in WRAPPED)

    def _require_harmless(self, module: str) -> None:
        library = module.partition(".")[0]
        is_harmless = library in HARMLESS or library.removeprefix("_") in HARMLESS  # As `_random`.
        if not is_harmless and not is_own_module(module):
            self.obstacles.append(f"the library {library}")

    def _save_names(self, read: Function, put: Function, remove: Function) -> Iterable[object]:
        """Save some variables or attributes, given how to read them all and to change one."""
        old: dict[str, object] = read()

        def restore() -> None:
            now = read()
            for name in now.keys() - old.keys():
                remove(name)
            for name, value in old.items():
                if name not in now or now[name] is not value:
                    put(name, value)

        self._restorers.append(restore)
        return old.values()

    def _save_attributes(self, thing: Any, names: list[str] | None = None) -> Iterable[object]:
        read = partial(_attributes, thing, names)
        return self._save_names(read, partial(setattr, thing), partial(delattr, thing))

    def _save_items(self, thing: Any) -> Iterable[object]:
        """Save what a collection holds, and give those items."""

        def restore() -> None:
            now = _items(thing)
            if len(now) != len(old) or not all(map(is_, now, old)):
                thing.clear()
                if isinstance(thing, dict):
                    for key, value in zip(old[::2], old[1::2], strict=True):
                        thing[key] = value
                else:
                    (thing.update if isinstance(thing, set) else thing.extend)(old)

        old = _items(thing)
        self._restorers.append(restore)
        return old


def _items(thing: Any) -> list[object]:
    """What a collection holds, read without running any method of the student's."""
    if isinstance(thing, OrderedDict):  # It keeps an order of its own.
        return list(chain.from_iterable(OrderedDict.items(thing)))
    if isinstance(thing, dict):
        return list(chain.from_iterable(dict.items(thing)))
    kind: Any = next(kind for kind in (list, set, deque) if isinstance(thing, kind))
    return list(kind.__iter__(thing))


def _attributes(thing: Any, names: list[str] | None) -> dict[str, object]:
    """Those of these attributes that a thing has, or else all of a class's or a module's."""
    if names is None:
        return {name: part for name, part in vars(thing).items() if name not in NOT_THE_STUDENTS}
    found = {}
    for name in names:
        with suppress(AttributeError, ValueError):  # The second is an empty cell's.
            found[name] = getattr(thing, name)
    return found


def _names(code: CodeType, *operations: str) -> Iterator[str]:
    """The names that are used by these kinds of instruction, in some code or any inside it."""
    for step in dis.get_instructions(code):
        if step.opname.endswith(operations):
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from _names(step.argval, *operations)


def _entries(variables: dict[str, Any], names: set[str]) -> dict[str, Any]:
    return {name: variables[name] for name in sorted(names) if name in variables}
