"""Putting probes into the expressions of one function."""

import ast
from collections.abc import Callable, Iterable
from typing import Any

from blackjack.student.watching.probes import Place, Probe

MARK = "\0probe "  # A constant that starts like this is swapped for its probe, once compiled.
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
LOOK_UPS = (ast.Call, ast.Attribute, ast.Subscript)


class Expressions:
    """Rewrites the expressions of a function that has these variables of its own."""

    def __init__(
        self, probes: list[Probe], own: set[str], on_lambda: Callable[[ast.Lambda], object]
    ) -> None:
        self.probes, self.own, self._on_lambda = probes, own, on_lambda

    def probe(self, event: str, place: Place, value: Any = None, *labels: str) -> ast.expr:
        """An expression that tells of a value, and is worth that value."""
        self.probes.append(Probe(event, place, labels))
        mark = ast.Constant(f"{MARK}{len(self.probes) - 1}")
        return ast.Call(ast.Attribute(mark, "tell", ast.Load()), [value] if value else [], [])

    def naming(self, event: str, place: Place, names: Iterable[str]) -> ast.expr:
        """An expression that tells of the values of these variables."""
        names = list(names)
        values = ast.Tuple([ast.Name(name, ast.Load()) for name in names], ast.Load())
        return self.probe(event, place, values, *names)

    def test(self, node: ast.expr, place: Place, label: str = "") -> ast.expr:
        """A test, which tells which way it went."""
        is_plain = isinstance(node, (ast.Compare, ast.UnaryOp, ast.Constant))
        value = self.rewrite(node, place, whole=True, tested=True)
        if not is_plain:
            value = self.probe("weighed", place, value)
        way = ast.IfExp(value, ast.Constant(True), ast.Constant(False))
        return self.probe("went", place, way, label)

    def rewrite(self, node: Any, place: Place, whole: bool = False, tested: bool = False) -> Any:
        """An expression that tells of its parts. The value of a `whole` is told by its statement.

        What is looked up or called is always shown. A variable is shown only where it is `tested`.
        """
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        is_shown = isinstance(node, LOOK_UPS) or (tested and isinstance(node, ast.BinOp))
        label = ast.unparse(node) if is_shown and is_read and not whole else ""
        match node:
            case ast.Name(name) if is_read:
                event = "read" if tested and not whole else "held"
                return self.probe(event if name in self.own else "borrowed", place, node, name)
            case ast.Lambda():
                self._on_lambda(node)
            case ast.IfExp():
                node.test = self.test(node.test, place, ast.unparse(node.test))
                node.body = self.rewrite(node.body, place, whole)
                node.orelse = self.rewrite(node.orelse, place, whole)
            case ast.Call(ast.Name(name) as function):
                if name[0].isupper():  # The new object will show what went into it.
                    node.args = [self._quiet(argument, place) for argument in node.args]
                    node.keywords = [self.rewrite(keyword, place) for keyword in node.keywords]
                else:
                    self._parts(node, place, but="func")
                if name != "super":
                    node.func = self.probe("calling", place, function)
            case ast.Call(ast.Attribute() as method):
                method.value = self._quiet(method.value, place)
                self._parts(node, place, but="func")
            case ast.Attribute(owner):
                node.value = self._quiet(owner, place)
            case ast.Yield(value) if value:
                node.value = self.probe("gave", place, self.rewrite(value, place, True), "yields")
            case ast.NamedExpr(ast.Name(name), value):
                node.value = self.probe("stored", place, self.rewrite(value, place, True), name)
            case _ if isinstance(node, COMPREHENSIONS):
                return self.probe("resumed", place, self._comprehension(node, place))
            case _:
                inner = tested and isinstance(node, (ast.Compare, ast.BoolOp, ast.UnaryOp))
                self._parts(node, place, tested=inner)
        return self.probe("read", place, node, label) if label else node

    def _quiet(self, node: ast.expr, place: Place) -> Any:
        """An expression, such as what stands before a dot, that is shown only if its line fails."""
        label, rewritten = ast.unparse(node), self.rewrite(node, place, whole=True)
        is_look_up = isinstance(node, LOOK_UPS)
        return self.probe("held", place, rewritten, label) if is_look_up else rewritten

    def _parts(self, node: ast.AST, place: Place, but: str = "", tested: bool = False) -> None:
        def rewritten(part: object) -> object:
            is_code = isinstance(part, (ast.expr, ast.keyword))
            return self.rewrite(part, place, tested=tested) if is_code else part

        for name, part in ast.iter_fields(node):
            if name != but:
                many = isinstance(part, list)
                setattr(node, name, [*map(rewritten, part)] if many else rewritten(part))

    def _comprehension(self, node: Any, place: Place) -> Any:
        outer = self.own
        for clause in node.generators:
            code = f"for {ast.unparse(clause.target).strip('()')} in {ast.unparse(clause.iter)}"
            loop = Place(clause.target.lineno, code, place.indent + 4, place.function, within=place)
            loop.may_change = place.may_change
            clause.iter = self.probe("began", loop, self.rewrite(clause.iter, place))
            names, place = stored_in(clause.target), loop
            self.own = self.own | set(names)
            tests = [self.test(test, loop, ast.unparse(test)) for test in clause.ifs]
            clause.ifs = [then(self.naming("turned", loop, names), ast.Constant(True)), *tests]
        if isinstance(node, ast.DictComp):
            node.key = self.probe("gave", place, self.rewrite(node.key, place, True), "the key")
            node.value = self.probe("gave", place, self.rewrite(node.value, place, True), "gets")
        else:
            node.elt = self.probe("gave", place, self.rewrite(node.elt, place, True), "gives")
        self.own = outer
        return node


def then(*parts: ast.expr) -> ast.expr:
    """An expression that works out each of these, and is worth the last."""
    return ast.Subscript(ast.Tuple(list(parts), ast.Load()), ast.Constant(-1), ast.Load())


def stored_in(*targets: ast.AST) -> list[str]:
    """The variables that an assignment to these targets sets."""
    names = [node for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)]
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]
