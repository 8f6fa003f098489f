"""Reading a student's source, to tell a blank from an attempt."""

import ast
import dis
import inspect
import linecache
from functools import lru_cache
from types import CodeType
from typing import Any

Definition = ast.FunctionDef | ast.Lambda


def definition(code: CodeType) -> Definition | None:
    """The `def` or `lambda` that this code came from, if its cell or file is to be had."""
    source = "".join(linecache.getlines(code.co_filename))
    found = _definitions(source).get((code.co_name, code.co_firstlineno), [])
    return found[0] if len(found) == 1 else None


@lru_cache(maxsize=16)
def _definitions(source: str) -> dict[tuple[str, int], list[Definition]]:
    try:
        tree = ast.parse(source)
    except SyntaxError:  # The file has been edited since it was run.
        return {}
    found: dict[tuple[str, int], list[Definition]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            first = (node.decorator_list[0] if node.decorator_list else node).lineno
            found.setdefault((node.name, first), []).append(node)
        elif isinstance(node, ast.Lambda):
            found.setdefault(("<lambda>", node.lineno), []).append(node)
    return found


def is_dots(node: object) -> bool:
    """Whether this is `...`."""
    return isinstance(node, ast.Constant) and node.value is ...


def is_blank(answer: Any) -> bool:
    """Whether an answer is `...`, or a function or class with nothing written in it.

    >>> is_blank(lambda cards: ...), is_blank(lambda cards: 21)
    (True, False)
    """
    if isinstance(answer, type):
        parts = [getattr(part, "fget", part) for part in vars(answer).values()]
        methods = [part for part in parts if inspect.isfunction(part)]
        named = [name for name in vars(answer) if not name.startswith("__")]
        if not methods:
            return not named and answer.__bases__ == (object,)
        return all(map(is_blank, methods)) and len(named) <= len(methods)
    function = inspect.unwrap(answer) if callable(answer) else None
    return answer is ... or (inspect.isfunction(function) and is_blank_code(function.__code__))


def hidden_by_blank(answer: object) -> str:
    """Advice, if a blank `def` has replaced one that was written above it in its cell."""
    if not (inspect.isfunction(answer) and (blank := definition(answer.__code__))):
        return ""
    source = "".join(linecache.getlines(answer.__code__.co_filename))
    for (name, line), (node, *_) in _definitions(source).items():
        is_above = name == answer.__name__ and line < blank.lineno and not node.col_offset
        if is_above and isinstance(node, ast.FunctionDef) and not _is_blank_def(node):
            return (
                f"There are two functions called {name}, so the blank one on line {blank.lineno} "
                f"replaces yours on line {line}. Delete the blank one."
            )
    return ""


def is_blank_code(code: CodeType) -> bool:
    """Whether a function holds nothing but a docstring, `pass` and dots."""
    node = definition(code)
    if isinstance(node, ast.FunctionDef):
        return _is_blank_def(node)
    # Python drops the steps of code below a `return`, but keeps its names. Each version has its
    # own names for the steps, so ask this one.
    empty = _steps(lambda: None) | _steps(lambda: ...) | {"NOP"}
    returned = {step.argval for step in dis.get_instructions(code) if "CONST" in step.opname}
    return not code.co_names and _steps(code) <= empty and returned <= {None, ...}


def _steps(code: Any) -> set[str]:
    return {step.opname for step in dis.get_instructions(code)}


def _is_blank_def(function: ast.FunctionDef) -> bool:
    inner = [node.name for node in function.body if isinstance(node, ast.FunctionDef)]
    for statement in function.body:
        match statement:
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None | ast.Constant(None)):
                pass
            case ast.FunctionDef() if _is_blank_def(statement):
                pass
            case ast.Return(ast.Name(name)) if name in inner:
                pass
            case (
                ast.Return(value)
                | ast.Assign(value=value)
                | ast.Assert(value)
                | ast.Expr(ast.Yield(value))
            ) if is_dots(value):
                pass
            case _:
                return False
    return True
