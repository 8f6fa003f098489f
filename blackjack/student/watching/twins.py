"""A function's twin: the same code, compiled afresh from its source with probes in it.

A trace function hears only of whole lines. Probes hear of each test and each turn of a
comprehension, and they do so alike on every version of Python.
"""

import ast
import linecache
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType

from blackjack.student.watching.expressions import MARK
from blackjack.student.watching.probes import Probe
from blackjack.student.watching.rewriting import add_probes


def twin_of(code: CodeType) -> CodeType | None:
    """The twin, unless the source is not to be had, or has been edited since it was run."""
    source = "".join(linecache.getlines(code.co_filename))
    pairs = _twins(source, code.co_filename)
    alike = [pair for pair in pairs if _outline(pair[0]) == _outline(code)]
    # Two lambdas on one line may differ only in where they stand.
    alike.sort(key=lambda pair: [*pair[0].co_positions()] != [*code.co_positions()])
    return alike[0][1] if alike else None


@lru_cache(maxsize=32)
def _twins(source: str, file: str) -> list[tuple[CodeType, CodeType]]:
    probes: list[Probe] = []
    try:
        with warnings.catch_warnings(action="ignore"):  # The reader has had them once.
            tree = ast.parse(source)
            plain = _compiled(tree, file)
            add_probes(tree, source.split("\n"), probes)
            probed = _with_probes(_compiled(ast.fix_missing_locations(tree), file), probes)
    except SyntaxError:
        return []
    return list(zip(_functions(plain), _functions(probed), strict=False))


def _compiled(tree: ast.Module, file: str) -> CodeType:
    code: CodeType = compile(tree, file, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    return code


def _with_probes(code: CodeType, probes: list[Probe]) -> CodeType:
    """Probes go in as constants, so that no name is added to the student's own."""

    def swapped(constant: object) -> object:
        if isinstance(constant, str) and constant.startswith(MARK):
            return probes[int(constant.removeprefix(MARK))]
        return _with_probes(constant, probes) if isinstance(constant, CodeType) else constant

    return code.replace(co_consts=tuple(map(swapped, code.co_consts)))


def _functions(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _functions(constant)


def _outline(code: CodeType) -> object:
    constants = [constant for constant in code.co_consts if not isinstance(constant, CodeType)]
    names = code.co_name, code.co_names, code.co_varnames, code.co_freevars
    return code.co_firstlineno, names, constants
