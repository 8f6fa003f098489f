"""Reading a student's source, to tell a blank from an attempt."""

import ast
import dis
import inspect
from types import CodeType
from typing import Any

from blackjack.student.source import definition, parsed, text_of


def is_dots(node: object) -> bool:
    """Whether this is `...`."""
    return isinstance(node, ast.Constant) and node.value is ...


def is_blank(answer: Any) -> bool:
    """Whether an answer is `...`, or a function or class with nothing written in it.

    >>> is_blank(lambda cards: ...), is_blank(lambda cards: 21)
    (True, False)
    """
    if isinstance(answer, type):
        return _is_blank_class(answer)
    function = inspect.unwrap(answer) if callable(answer) else None
    return answer is ... or (inspect.isfunction(function) and _is_blank_code(function.__code__))


def hidden_by_blank(answer: object) -> str:
    """Advice, if a blank `def` has replaced one that was written above it in its cell."""
    if not (inspect.isfunction(answer) and (blank := definition(answer.__code__))):
        return ""
    name = answer.__name__
    for node in parsed(text_of(answer.__code__.co_filename)):
        is_namesake = isinstance(node, ast.FunctionDef) and node.name == name
        if is_namesake and node.lineno < blank.lineno and not _is_blank_def(node):
            return (
                f"There are two functions called `{name}`, so the blank one on line {blank.lineno} "
                f"replaces yours on line {node.lineno}. Delete the blank one."
            )
    return ""


def _is_blank_class(kind: type) -> bool:
    """Whether a class holds only blank methods. One that holds nothing must inherit nothing."""
    parts = []
    for name, part in vars(kind).items():
        if isinstance(part, property):
            parts.append(part.fget)
        elif inspect.isfunction(part) or not name.startswith("__"):  # Python adds `__doc__` itself.
            parts.append(part)
    if not parts:
        return kind.__bases__ == (object,)
    return all(map(is_blank, parts))


def _is_blank_code(code: CodeType) -> bool:
    """Whether a function holds nothing but a docstring, `pass` and dots."""
    node = definition(code)
    if isinstance(node, ast.FunctionDef):
        return _is_blank_def(node)
    # Python drops the steps of code below a `return`, but keeps its names. Each version has its
    # own names for the steps, so ask this one.
    empty = _steps(lambda: None) | _steps(lambda: ...) | {"NOP"}
    returned = {step.argval for step in dis.get_instructions(code) if "CONST" in step.opname}
    return not code.co_names and _steps(code) <= empty and returned <= {None, ...}


def is_unwritten(code: CodeType) -> bool:
    """Whether this is a `def` that still has only its dots."""
    function = definition(code)
    if not isinstance(function, ast.FunctionDef):
        return False
    return _is_blank_def(function) and any(map(is_dots, ast.walk(function)))


def _steps(code: Any) -> set[str]:
    return {step.opname for step in dis.get_instructions(code)}


def _is_blank_def(function: Any) -> bool:
    """Whether a `def` holds only dots, `pass`, docstrings and other blank functions."""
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
