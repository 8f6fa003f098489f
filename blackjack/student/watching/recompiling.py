"""Compiling a function afresh from its source, with probes in it.

A trace function hears only of whole lines. Probes hear of each test and each turn of a
comprehension, and they do so alike on every version of Python.
"""

import ast
from functools import lru_cache
from types import CodeType

from blackjack.student.source import Address, address_of, compiled, functions_in, parsed, text_of
from blackjack.student.watching.probes import Probes
from blackjack.student.watching.rewriting import add_probes


def probed_copy(code: CodeType) -> CodeType | None:
    """The same code with probes, or None if its source is not to be had or has been edited."""
    address = address_of(code)
    return _copies(text_of(code.co_filename), code.co_filename).get(address) if address else None


@lru_cache(maxsize=32)
def _copies(text: str, file: str) -> dict[Address, CodeType]:
    """Compile some code with probes in it, and give each function's code by its address."""
    probes: Probes = {}
    tree = ast.Module(parsed(text), [])
    add_probes(tree, text.encode().splitlines(), probes)
    try:
        module = compiled(ast.fix_missing_locations(tree).body, file)
    except SyntaxError:  # The probes took it past one of Python's limits, such as on nested blocks.
        return {}
    return dict(functions_in(_with_probes(module, probes)))


def _with_probes(code: CodeType, probes: Probes) -> CodeType:
    """Swap each placeholder for its probe. As constants, they add no name to the student's own."""
    constants = [
        _with_probes(each, probes) if isinstance(each, CodeType) else probes.get(each, each)
        for each in code.co_consts
    ]
    return code.replace(co_consts=tuple(constants))
