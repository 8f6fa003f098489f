"""Finding the source of code that is loaded, for as long as the two still match.

A file can be edited after it is imported. So its text counts only if it compiles to the very code
that is running.
"""

import ast
import dis
import linecache
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType

Definition = ast.FunctionDef | ast.Lambda
# A function's name, its first and last lines, and its first and last columns.
Address = tuple[str | int | None, ...]


def text_of(file: str) -> str:
    """The text of a cell, or of a file as it is now. It is empty if there is none to be had."""
    linecache.checkcache(file)
    return "".join(linecache.getlines(file))


def address_of(code: CodeType) -> Address | None:
    """Where this code stands in its cell or file, or None if the text there is not its source."""
    return _addresses(text_of(code.co_filename), code.co_filename).get(code)


def definition(code: CodeType) -> Definition | None:
    """The `def` or `lambda` that this code was compiled from, if that is to be had."""
    address = address_of(code)
    return _definitions(text_of(code.co_filename)).get(address) if address else None


def compiled(statements: list[ast.stmt], file: str) -> CodeType:
    """Compile some statements, without the warnings that the reader has already had."""
    tree, flags = ast.Module(statements, []), ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    with warnings.catch_warnings(action="ignore"):
        code: CodeType = compile(tree, file, "exec", flags, dont_inherit=True)
    return code


def parsed(text: str) -> list[ast.stmt]:
    """The statements in some text, without the warnings that the reader has already had."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text).body


def functions_in(code: CodeType) -> Iterator[tuple[Address, CodeType]]:
    """The address and the code of each function inside this code, however deep."""
    for step in dis.get_instructions(code):
        if isinstance(step.argval, CodeType) and step.positions:
            yield (step.argval.co_name, *step.positions), step.argval
            yield from functions_in(step.argval)


@lru_cache(maxsize=32)
def _addresses(text: str, file: str) -> dict[CodeType, Address]:
    """All the code that some text compiles to. Code is equal if its steps and positions are."""
    found: dict[CodeType, Address] = {}
    with suppress(SyntaxError):
        whole = parsed(text)
        # IPython compiles a cell one statement at a time, which can give slightly different code.
        for statements in whole, *([each] for each in whole):
            module = compiled(statements, file)
            found[module] = (module.co_name,)
            found.update({code: address for address, code in functions_in(module)})
    return found


@lru_cache(maxsize=32)
def _definitions(text: str) -> dict[Address, Definition]:
    """Each function in some code, by its name and its position."""
    found: dict[Address, Definition] = {}
    for node in ast.walk(ast.Module(parsed(text), [])):
        if isinstance(node, Definition):
            name = getattr(node, "name", "<lambda>")
            found[name, node.lineno, node.end_lineno, node.col_offset, node.end_col_offset] = node
    return found
