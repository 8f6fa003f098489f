"""What can be told from the syntax of a function: its names, and how its operators are grouped."""

import ast
from collections.abc import Callable, Iterator
from copy import copy
from typing import Any

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef, *COMPREHENSIONS)
OPERATORS = (ast.BinOp, ast.BoolOp, ast.Compare, ast.UnaryOp, ast.IfExp)


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Every node below this one, but for those inside another function or a comprehension."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, SCOPES):
            yield from own_nodes(child)


def stored_in(target: ast.AST) -> list[str]:
    """The variables that an assignment to this target sets."""
    names = [node for node in (target, *own_nodes(target)) if isinstance(node, ast.Name)]
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


def surely_read(node: ast.AST) -> Iterator[str]:
    """The variables that an expression reads whichever way it goes, and which so have a value."""
    match node:
        case ast.Name(name, ast.Load()):
            yield name
        case ast.BoolOp(_, [first, *_]) | ast.IfExp(first) | ast.Compare(first, [_, _, *_]):
            yield from surely_read(first)
        case _ if not isinstance(node, SCOPES):
            for child in ast.iter_child_nodes(node):
                yield from surely_read(child)


def replace_parts(node: ast.AST, replacement: Callable[[Any], Any]) -> None:
    """Put `replacement(part)` in place of each expression that a node is made of."""
    for name, part in ast.iter_fields(node):
        if isinstance(part, ast.expr):
            setattr(node, name, replacement(part))
        elif isinstance(part, list) and name != "ops":
            setattr(node, name, [each and replacement(each) for each in part])


def groupings(node: ast.AST) -> Iterator[str]:
    """Each expression that mixes operators, with brackets that show how Python groups it.

    >>> list(groupings(ast.parse("f(a + b / 2, x / y / 52, a and b == c, a + b + c < 21)")))
    ['a + (b / 2)', '(x / y) / 52', 'a and (b == c)']
    """
    if isinstance(node, OPERATORS) and (text := ast.unparse(_bracketed(node))) != ast.unparse(node):
        yield text
    elif not isinstance(node, ast.Lambda):
        for child in ast.iter_child_nodes(node):
            yield from groupings(child)


def _bracketed(node: ast.expr) -> ast.expr:
    """A copy of an expression, with brackets round each group that is not obvious."""

    def operand(part: ast.expr) -> ast.expr:
        if not isinstance(part, OPERATORS):
            return part
        inner = _bracketed(part)
        return inner if _is_obvious(node, part) else ast.Name(f"({ast.unparse(inner)})")

    new = copy(node)
    replace_parts(new, operand)
    return new


def _is_obvious(whole: ast.expr, part: ast.expr) -> bool:
    """Whether no brackets are needed, as in `-1`, `a + b < c`, `a + b + c` and `a * b * c`."""
    match whole, part:
        case (_, ast.UnaryOp(ast.USub() | ast.UAdd())) | (ast.Compare(), ast.BinOp()):
            return True
        case ast.BinOp(op=outer), ast.BinOp(op=ast.Add() | ast.Mult() as inner):
            return type(outer) is type(inner)
    return isinstance(whole, ast.IfExp) and part is whole.test
