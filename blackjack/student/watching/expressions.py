"""Putting probes into the expressions of one function."""

import ast
from collections.abc import Callable, Iterable
from typing import Any

from blackjack.student.watching.probes import INDENT, Probe, Probes, SourcePlace
from blackjack.student.watching.reading import COMPREHENSIONS, replace_parts, stored_in, surely_read

LOOK_UPS = (ast.Call, ast.Attribute, ast.Subscript)


class Expressions:
    """Rewrites the expressions of the function of this name, which has these `own` variables."""

    def __init__(
        self, name: str, own: set[str], probes: Probes, on_lambda: Callable[..., None]
    ) -> None:
        self.name, self.own, self.probes, self._on_lambda = name, own, probes, on_lambda

    def probe(self, event: str, place: SourcePlace, value: Any = None, *labels: str) -> ast.expr:
        """An expression that tells of a value, and is worth that value."""
        placeholder = f"\0probe {len(self.probes)}"
        self.probes[placeholder] = Probe(event, place, labels)
        tell = ast.Attribute(ast.Constant(placeholder), "tell", ast.Load())
        return ast.Call(tell, [value] if value else [], [])

    def naming(self, event: str, place: SourcePlace, names: Iterable[str]) -> ast.expr:
        """An expression that tells of the values of these variables."""
        names = list(dict.fromkeys(names))
        values = ast.Tuple([ast.Name(name, ast.Load()) for name in names], ast.Load())
        return self.probe(event, place, values, *names)

    def result(self, event: str, place: SourcePlace, node: ast.expr, *labels: str) -> ast.expr:
        """An expression that tells of its parts, then of what it changed, and then of its value."""
        reread = self.naming("reread", place, surely_read(node))
        return self.probe(event, place, in_turn(0, self.quiet(node, place), reread), *labels)

    def test(self, node: ast.expr, place: SourcePlace, label: str = "the test") -> ast.expr:
        """Rewrite a condition to report whether it and each part was true. Each runs only once."""
        reread = self.naming("reread", place, surely_read(node))
        if isinstance(node, ast.BoolOp):
            node.values = [self.test(part, place, ast.unparse(part)) for part in node.values]
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            node.operand = self.test(node.operand, place, ast.unparse(node.operand))
        else:
            node = self.probe("weighed", place, self.quiet(node, place, tested=True))
        way = ast.IfExp(node, ast.Constant(True), ast.Constant(False))
        return self.probe("went", place, in_turn(0, way, reread), label)

    def part(self, node: Any, place: SourcePlace, event: str = "read") -> Any:
        """Part of a larger expression. The event is told of what it looks up or calls."""
        label, rewritten = ast.unparse(node), self.quiet(node, place)
        if isinstance(node, LOOK_UPS) and rewritten is node and _is_read(node):
            return self.probe(event, place, node, label)
        return rewritten

    def quiet(self, node: Any, place: SourcePlace, tested: bool = False) -> Any:
        """An expression that tells of its parts, but does not show its own value."""
        match node:
            case ast.Name(name) if _is_read(node):
                return self.probe("held" if name in self.own else "borrowed", place, node, name)
            case ast.Lambda():
                self._on_lambda(node)
            case ast.IfExp():
                node.test = self.test(node.test, place, ast.unparse(node.test))
                node.body = self.quiet(node.body, place)
                node.orelse = self.quiet(node.orelse, place)
            case ast.BinOp() | ast.BoolOp() | ast.Compare() | ast.UnaryOp():
                replace_parts(node, lambda part: self._operand(node, part, place, tested))
            case ast.Call():
                return self._call(node, place)
            case ast.Attribute(owner):
                node.value = self.part(owner, place, "held")
            case ast.Yield(value) if value:
                node.value = self.result("gave", place, value, "set", "yields", "")
            case _ if isinstance(node, COMPREHENSIONS):
                self._comprehension(node, place)
            case _:
                replace_parts(node, lambda part: self.part(part, place))
        return node

    def _operand(self, whole: ast.expr, node: ast.expr, place: SourcePlace, tested: bool) -> Any:
        """One side of an operator. Its value is shown, but a variable's only if it is `tested`."""
        label = ast.unparse(node)
        is_shown = isinstance(node, (ast.BinOp, ast.Compare))
        if isinstance(node, ast.BoolOp):  # Inside an `or`, a probe would have it tested twice.
            is_shown = isinstance(whole, (ast.BinOp, ast.Compare))
        if is_shown or (tested and isinstance(node, ast.Name)):
            rewritten = self.probe("read", place, self.quiet(node, place, tested), label)
        else:
            rewritten = self.part(node, place)
        if isinstance(node, (ast.Name, ast.Attribute)):
            return self.probe("uncalled", place, rewritten, label)
        return rewritten

    def _call(self, node: ast.Call, place: SourcePlace) -> ast.expr:
        """A call with probes on its arguments. A recursive one also has a probe on its result."""
        name = ast.unparse(node.func)
        is_simple = not node.keywords and ast.Starred not in map(type, node.args)
        node.func = self.quiet(node.func, place)
        node.keywords = [self.quiet(keyword, place) for keyword in node.keywords]
        if name == self.name and is_simple:  # A recursion is mostly folded, so this says f(8) is 5.
            node.args = [self.probe("passed", place, self.quiet(a, place)) for a in node.args]
            return self.probe("recursed", place, node, name, str(len(node.args)))
        # What a class is given will be seen in the object that it makes.
        event = "held" if name[0].isupper() and name.isidentifier() else "read"
        node.args = [self.part(argument, place, event) for argument in node.args]
        return node

    def _comprehension(self, node: Any, place: SourcePlace) -> None:
        """Add probes to a comprehension, so that each `for` in it is shown as a loop with turns."""
        outer = self.own
        for clause in node.generators:
            code = f"for {ast.unparse(clause.target).strip('()')} in {ast.unparse(clause.iter)}"
            line, indent = clause.target.lineno, place.indent + INDENT
            loop = SourcePlace(line, code, indent, place.function, within=place, is_loop=True)
            clause.iter = self.probe("began", loop, self.part(clause.iter, place))
            names, place = stored_in(clause.target), loop
            self.own = self.own | set(names)
            tests = [self.test(test, loop, ast.unparse(test)) for test in clause.ifs]
            clause.ifs = [
                in_turn(1, self.naming("turned", loop, names), ast.Constant(True)),
                *tests,
            ]
        if isinstance(node, ast.DictComp):
            node.key = self.result("gave", place, node.key, "set", "the key", "")
            node.value = self.result("gave", place, node.value, "set", "gets", "")
        else:
            node.elt = self.result("gave", place, node.elt, "set", "gives", "")
        self.own = outer


def in_turn(index: int, *parts: ast.expr) -> ast.expr:
    """An expression that works out each of these parts in turn, and is worth the one at `index`."""
    return ast.Subscript(ast.Tuple(list(parts), ast.Load()), ast.Constant(index), ast.Load())


def _is_read(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
