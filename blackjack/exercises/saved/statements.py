"""Cuts code into statements, and finds those that another one needs in order to run."""

import ast
import builtins
import symtable
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache

from blackjack.exercises.saved.notebook import fingerprint
from blackjack.exercises.saved.syntax import BROKEN, Check, as_check, as_python, defined_by

CHANGERS = {"add", "append", "extend", "insert", "pop", "remove", "setdefault", "sort", "update"}
LATE = ast.FunctionDef, ast.ClassDef  # These look names up when they are called.


@dataclass(frozen=True, eq=False)
class Statement:
    """One statement at the left edge of a cell or a file, as it was typed."""

    node: ast.stmt
    text: str

    @cached_property
    def fingerprint(self) -> int:
        """A number that indentation changes, and blank lines and lines of comment do not."""
        lines = [line.rstrip() for line in self.text.splitlines()]
        code = [line for line in lines if line and not line.lstrip().startswith("#")]
        return fingerprint("\n".join(code))

    @cached_property
    def checks(self) -> list[Check]:
        """Its calls of `check`."""
        return [check for node in ast.walk(self.node) if (check := as_check(node))]

    @cached_property
    def changes(self) -> set[str]:
        """The names that it alters, as `values["A"] = 11` and `pile += more` do."""
        return set() if isinstance(self.node, LATE) else set(_changed(self.node))

    @cached_property
    def gives(self) -> set[str]:
        """The names that it makes afresh. What `yours_or_ours` hands back was made elsewhere."""
        match self.node:
            case ast.Assign(value=ast.Call(ast.Name("yours_or_ours"))):
                return set()
        return defined_by(self.node) - {
            node.target.id
            for node in ast.walk(self.node)
            if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name)
            if not isinstance(self.node, LATE)
        }

    @cached_property
    def reads(self) -> set[str]:
        """The names that it takes from outside itself."""
        with warnings.catch_warnings(action="ignore"), suppress(*BROKEN):
            names = set(_globals(symtable.symtable(self.text, "a cell", "exec")))
            if isinstance(self.node, (ast.Assign, ast.AugAssign)):  # As in `pile = pile + more`.
                names |= defined_by(self.node) & {
                    node.id for node in ast.walk(self.node.value) if isinstance(node, ast.Name)
                }
            return names | self.changes
        return set()

    @cached_property
    def calls(self) -> set[str]:
        """The functions that it calls by name, as soon as it is run."""
        nodes = [] if isinstance(self.node, LATE) else ast.walk(self.node)
        called = [node.func for node in nodes if isinstance(node, ast.Call)]
        return {function.id for function in called if isinstance(function, ast.Name)}

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, (ast.Import, ast.ImportFrom))


@lru_cache(maxsize=2000)
def statements_in(code: str) -> tuple[Statement, ...]:
    """A cell's statements. A broken cell has none."""
    code, tree = as_python(code)
    lines = code.split("\n")
    found = []
    for node in tree.body if tree else []:
        first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
        text = "\n".join(lines[first - 1 : node.end_lineno])
        if ";" in text and not isinstance(node, LATE):  # It may share its line.
            text = ast.get_source_segment(code, node) or text
        found.append(Statement(node, text))
    return tuple(found)


def makers(name: str, code: Sequence[Statement], place: int) -> list[int]:
    """The places of the statements that make and then alter a name, as it stands at `place`.

    A name that is made only further down counts too: a reader can run cells in any order. One
    that nothing makes may come from any `import *`.
    """
    made = [at for at, each in enumerate(code) if name in each.gives and at != place]
    if not made:
        stars = [at for at, each in enumerate(code) if "*" in each.gives]
        return [] if hasattr(builtins, name) else stars
    start = max((at for at in made if at < place), default=made[0])
    end = place if start < place else min([*made[1:], len(code)])
    return [start, *(at for at in range(start + 1, end) if _alters(code[at], name, code))]


def _alters(statement: Statement, name: str, code: Sequence[Statement]) -> bool:
    """Whether a statement alters a name, itself or by a bare call of a function in this code."""
    if isinstance(statement.node, ast.Assign) or not statement.calls or name in statement.calls:
        return name in statement.changes
    for helper in code:
        if isinstance(helper.node, ast.FunctionDef) and helper.node.name in statement.calls:
            changed = set(_changed(helper.node))
            parameters = {parameter.arg for parameter in helper.node.args.args}
            if name in changed & helper.reads or (changed & parameters and name in statement.reads):
                return True
    return name in statement.changes


def needed(
    names: Iterable[str], code: Sequence[Statement], place: int, but: Iterable[str] = ()
) -> list[Statement]:
    """All that it takes to make these names as they stand at `place`, in an order that runs.

    The names in `but` are taken as given.

    >>> code = statements_in("a = 1\\nb = 2\\ndef f():\\n    return a\\na += 1")
    >>> [statement.text for statement in needed(["f"], code, 4)]
    ['a = 1', 'a += 1', 'def f():\\n    return a']
    """
    found: list[Statement] = []
    seen: set[int] = set()
    given = set(but)

    def add(name: str, used_at: int) -> None:
        for at in makers(name, code, used_at):
            if at not in seen:
                seen.add(at)
                for other in sorted(code[at].reads - given):
                    add(other, place if isinstance(code[at].node, LATE) else at)
                found.append(code[at])

    for name in names:
        add(name, place)
    return found


def _changed(statement: ast.stmt) -> Iterator[str]:
    """The names whose values some code alters."""
    for node in ast.walk(statement):
        match node:
            case (
                ast.AugAssign(ast.Name(name))
                | ast.Subscript(ast.Name(name), ctx=ast.Store() | ast.Del())
                | ast.Attribute(ast.Name(name), ctx=ast.Store())
            ):
                yield name
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), method))) if method in CHANGERS:
                yield name


def _globals(scope: symtable.SymbolTable) -> Iterator[str]:
    """The global names that are read in a scope, or in any scope inside it."""
    for symbol in scope.get_symbols():
        if symbol.is_referenced() and symbol.is_global() and not symbol.is_local():
            yield symbol.get_name()
    for inner in scope.get_children():
        yield from _globals(inner)
