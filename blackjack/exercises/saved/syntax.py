"""What a cell's code checks and defines, found without running it."""

import ast
import re
import textwrap
import warnings
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

PROMPT = re.compile(r"(?m)^( *)(?:>>>|%time) |^\.\.\. ")  # What follows these is Python.
MAGIC = re.compile(r"(?m)^([ \t]*)(?:(?:\w+ *= *)?[%!?].*|[\w.]+\?\??)$")  # IPython's own lines.

BROKEN = SyntaxError, ValueError, RecursionError, MemoryError


class Check(NamedTuple):
    """A call of `check`. Its answer may be a `variable`, or the name of a `file`."""

    exercise: str
    variable: str = ""
    file: str = ""


def parse(code: str) -> ast.Module | None:
    """A cell's syntax. A broken cell has none."""
    return as_python(code)[1]


@lru_cache(maxsize=2000)  # The trees are shared, so nothing may change one.
def as_python(code: str) -> tuple[str, ast.Module | None]:
    """A cell as plain Python, line for line, and its syntax.

    IPython forgives a margin and prompts, as in pasted code. Its own lines are taken as `pass`.
    """
    for text in code, MAGIC.sub(r"\1pass", PROMPT.sub(r"\1", textwrap.dedent(code))):
        with warnings.catch_warnings(action="ignore"), suppress(*BROKEN):
            return text, ast.parse(text)
    return code, None


def salvaged(code: str) -> ast.Module:
    """A cell's syntax. In a broken cell, each line is read by itself."""
    lines = (parse(line.strip()) for line in code.splitlines())
    return parse(code) or ast.Module([each for line in lines if line for each in line.body], [])


def checks_in(code: str) -> list[Check]:
    """The checks that a cell calls, even if it is broken.

    >>> checks_in('def mine(:\\n# check("cut", mine)\\ncheck("total", mine)')
    [Check(exercise='total', variable='mine', file='')]
    """
    nodes = ast.walk(salvaged(code)) if "check" in code else ()
    return [check for node in nodes if (check := as_check(node))]


def as_check(node: ast.AST) -> Check | None:
    """The check that this piece of syntax is a call of, if any."""
    match node:
        case ast.Call(
            ast.Name("check") | ast.Attribute(attr="check"),
            [ast.Constant(str(name)), *answer],
            keywords,
        ):
            match answer or [keyword.value for keyword in keywords]:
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
