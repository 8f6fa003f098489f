"""What a cell's code checks and defines, found without running it."""

import ast
import re
import warnings
from contextlib import suppress
from typing import NamedTuple

MAGIC = re.compile(r"^([ \t]*)(?:[%!].*|[\w.]+\?\??)$", re.MULTILINE)  # IPython's own lines.

BROKEN = SyntaxError, ValueError, RecursionError, MemoryError


class Check(NamedTuple):
    """A call of `check`. Its answer may be a `variable`, or the name of a `file`."""

    exercise: str
    variable: str = ""
    file: str = ""


def parse(code: str) -> ast.Module | None:
    """A cell's syntax, with IPython's own lines taken as `pass`. A broken cell has none."""
    for text in code, MAGIC.sub(r"\1pass", code):
        with warnings.catch_warnings(action="ignore"), suppress(*BROKEN):
            return ast.parse(text)
    return None


def checks_in(code: str) -> list[Check]:
    """The checks that a cell calls. In a broken cell, each line is read by itself.

    >>> checks_in('def mine(:\\n# check("cut", mine)\\ncheck("total", mine)')
    [Check(exercise='total', variable='mine', file='')]
    """
    if "check" not in code:
        return []
    whole = parse(code)
    trees = [whole] if whole else filter(None, (parse(line.strip()) for line in code.splitlines()))
    return [check for tree in trees for node in ast.walk(tree) if (check := as_check(node))]


def as_check(node: ast.AST) -> Check | None:
    """The check that this piece of syntax is a call of, if any."""
    match node:
        case ast.Call(
            ast.Name("check") | ast.Attribute(attr="check"), [ast.Constant(str(name)), *answer]
        ):
            match answer:
                case [ast.Name(variable)]:
                    return Check(name, variable=variable)
                case [ast.Constant(str(text))] if text.endswith(".py"):
                    return Check(name, file=text)
            return Check(name)
    return None


def defined_by(node: ast.AST) -> set[str]:
    """The names that some code gives a value to, outside its functions and comprehensions.

    >>> sorted(defined_by(parse("import os.path\\nfor n in []:\\n    def f(x): y = 1")))
    ['f', 'n', 'os']
    """
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return {node.name}
        case ast.alias(name, asname):
            return {asname or name.partition(".")[0]}
        case ast.Name(name, ast.Store()):
            return {name}
        case ast.Lambda() | ast.comprehension():
            return set()
    return set().union(*map(defined_by, ast.iter_child_nodes(node)))


def defines(code: str, name: str) -> bool:
    """Whether a cell gives this name a value."""
    tree = parse(code)
    return tree is not None and name in defined_by(tree)
