"""All that an answer can reach: its helpers, and the state that it keeps outside itself."""

import dis
import random
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from operator import is_
from types import CellType, CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

from blackjack.cards import Card
from blackjack.game import Game
from blackjack.hand import Hand
from blackjack.round import Round
from blackjack.shoe import Shoe
from blackjack.student.owners import is_own_class, is_own_file
from blackjack.student.watching.values import SIMPLE, WIDGET_FACTS, is_widget

MOST_FOLLOWED = 500  # Items of one collection that are looked into.
MOST_THINGS = 20_000
UNCHANGING = {*SIMPLE, Card, Hand}
# Something that can change, as two functions: one lists what it holds, and one puts that back.
Store = tuple[Callable[[], list[Any]], Callable[[list[Any]], object]]


class Surroundings:
    """The student's functions that can be reached from some roots, and the state that they can.

    >>> seen = [1]
    >>> put_back = Surroundings([seen]).save()
    >>> seen.append(2)
    >>> put_back()
    >>> seen
    [1]
    """

    def __init__(self, roots: Iterable[object]) -> None:
        self.functions: list[FunctionType] = []
        self.obstacle: object = None  # What cannot be put back, such as a generator or a file.
        self._stores = [_random_store(random)]
        waiting, met = deque(roots), dict[int, object]()
        while waiting and len(met) < MOST_THINGS:
            thing = waiting.popleft()
            if type(thing) not in UNCHANGING and id(thing) not in met:
                met[id(thing)] = thing
                with suppress(Exception):  # What cannot be looked into is left as it is.
                    waiting.extend(self._meet(thing))

    def save(self) -> Callable[[], None]:
        """A function that makes everything as it is now."""
        saved = [(read, write, read()) for read, write in self._stores]

        def put_back() -> None:
            for read, write, old in saved:
                now = read()
                if len(now) != len(old) or not all(map(is_, now, old)):
                    write(old)

        return put_back

    def _meet(self, thing: Any) -> Iterator[object]:
        """Note any state that a thing has, and give the things that it leads to."""
        kind: Any = type(thing)
        stores: list[Store] = []
        if kind is FunctionType and is_own_file(thing.__code__.co_filename):
            self.functions.append(thing)
            stores = [_entry_store(thing.__globals__, name) for name in {*_names(thing.__code__)}]
            yield from (thing.__closure__, thing.__defaults__, thing.__kwdefaults__, vars(thing))
        elif kind is CellType:
            stores = [_attribute_store(thing, "cell_contents")]
        elif isinstance(thing, type):
            if is_own_class(thing):
                stores = [_attribute_store(thing, name) for name in vars(thing) if name[:2] != "__"]
                yield from (*vars(thing).values(), *thing.__bases__)
        elif isinstance(thing, ModuleType):
            if is_own_file(vars(thing).get("__file__") or ""):
                yield from (value for name, value in vars(thing).items() if name[:2] != "__")
        elif isinstance(thing, (list, set, deque, dict)):
            stores = [_collection_store(thing)]
        elif isinstance(thing, tuple):
            yield from thing[:MOST_FOLLOWED]
        elif isinstance(thing, random.Random):
            stores = [] if isinstance(thing, random.SystemRandom) else [_random_store(thing)]
        elif is_widget(thing):
            stores = [_attribute_store(thing, name) for name in (*WIDGET_FACTS, "children")]
            yield getattr(getattr(thing, "_click_handlers", None), "callbacks", None)
        elif isinstance(thing, (Game, Round, Shoe, SimpleNamespace)) or is_own_class(kind):
            stores = [_attribute_store(thing, name) for name in getattr(kind, "__slots__", ())]
            yield from (kind, getattr(thing, "__dict__", None))
        elif isinstance(thing, Iterator):
            self.obstacle = thing
        elif isinstance(thing, (MethodType, property, partial)) or hasattr(thing, "__wrapped__"):
            for name in "__wrapped__", "__func__", "__self__", "fget", "fset", "func", "args":
                yield getattr(thing, name, None)
        self._stores += stores
        for read, _ in stores:
            yield from islice(read(), MOST_FOLLOWED)


def _names(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if "_GLOBAL" in step.opname)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _entry_store(names: dict[str, Any], name: str) -> Store:
    return (
        lambda: [names[name]] if name in names else [],
        lambda old: names.update({name: old[0]}) if old else names.pop(name),
    )


def _attribute_store(thing: object, name: str) -> Store:
    def read() -> list[Any]:
        try:
            return [vars(thing)[name] if isinstance(thing, type) else getattr(thing, name)]
        except (AttributeError, KeyError, ValueError):  # The last is an empty cell's.
            return []

    return read, lambda old: setattr(thing, name, old[0]) if old else delattr(thing, name)


def _collection_store(thing: Any) -> Store:
    def write(old: list[Any]) -> None:
        thing.clear()
        if isinstance(thing, dict):
            for key, value in zip(old[::2], old[1::2], strict=True):
                thing[key] = value
        else:
            (thing.update if isinstance(thing, set) else thing.extend)(old)

    if isinstance(thing, dict):
        return lambda: list(chain.from_iterable(dict.items(thing))), write
    kind: Any = next(kind for kind in (list, set, deque) if isinstance(thing, kind))
    return lambda: list(kind.__iter__(thing)), write


def _random_store(generator: Any) -> Store:
    return lambda: [generator.getstate()], lambda old: generator.setstate(old[0])
