"""The code that an exercise is there to replace, and which an answer therefore may not run."""

import inspect
from collections.abc import Iterable, Iterator
from functools import cache, partial
from types import CodeType

from blackjack.exercises.saved.known import every_version
from blackjack.exercises.saved.statements import statements_in


class ReplacedCode:
    """Some functions, classes and properties. Text names a function in a lesson's own cells.

    >>> from random import Random
    >>> Random.shuffle.__code__ in ReplacedCode([Random.shuffle, "fisher_yates"])
    True
    """

    def __init__(self, parts: Iterable[object] = ()) -> None:
        parts = list(parts)
        self._in_lessons = {part for part in parts if isinstance(part, str)}
        self._code = [code for part in parts for code in code_of(part)]
        self.names = self._in_lessons | {code.co_name for code in self._code}

    def __contains__(self, code: CodeType) -> bool:
        """Whether this is some of it. A student's own function of the same name is not."""
        if any(code is each for each in self._code):
            return True
        if code.co_name not in self._in_lessons:
            return False
        return (code.co_code, code.co_names) in _as_the_lessons_define(code.co_name)


def code_of(part: object) -> Iterator[CodeType]:
    """The code that runs when a function, a property or a class's own method is used."""
    if isinstance(part, type):
        for member in vars(part).values():
            if inspect.isfunction(member):
                yield member.__code__
    elif isinstance(part, property):
        yield from code_of(part.fget)
    elif isinstance(part, partial):
        yield from code_of(part.func)
    elif callable(part) and hasattr(inspect.unwrap(part), "__code__"):
        yield inspect.unwrap(part).__code__


@cache
def _as_the_lessons_define(name: str) -> set[tuple[bytes, tuple[str, ...]]]:
    """The instructions of each function of this name, in any version of the lessons."""
    cells = {cell for lesson in every_version() for cell in lesson.code if f"def {name}(" in cell}
    return {
        (code.co_code, code.co_names)
        for cell in cells
        for statement in statements_in(cell)
        for code in compile(statement.text, "a lesson", "exec").co_consts
        if isinstance(code, CodeType) and code.co_name == name
    }
