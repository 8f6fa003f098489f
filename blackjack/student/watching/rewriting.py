"""Putting probes round the statements of a cell's or a file's functions."""

import ast
from collections.abc import Iterator
from typing import Any

from blackjack.student.watching.expressions import COMPREHENSIONS, Expressions, stored_in, then
from blackjack.student.watching.probes import Place, Probe

Function = ast.FunctionDef | ast.Lambda
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)


def add_probes(node: ast.AST, lines: list[str], probes: list[Probe]) -> None:
    """Rewrite every function at or below this node, and add the probes that they use to a list."""
    if isinstance(node, (ast.FunctionDef, ast.Lambda)):
        _Rewriter(node, lines, probes).rewrite()
    else:
        for child in ast.iter_child_nodes(node):
            add_probes(child, lines, probes)


class _Rewriter:
    def __init__(self, function: Function, lines: list[str], probes: list[Probe]) -> None:
        self.function, self.lines, self.probes = function, lines, probes
        given = function.args
        every = *given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg
        self.parameters = [parameter.arg for parameter in every if parameter]
        own = {*self.parameters, *_variables(function)}
        self.parts = Expressions(probes, own, lambda node: add_probes(node, lines, probes))
        used = {*_read_in(function)}
        listed, name = ", ".join(self.parameters), getattr(function, "name", "")
        self.top = Place(function.lineno, f"def {name}({listed}):" if name else f"lambda {listed}:")
        self.top.unused = tuple({*self.parameters} - used - {"self", "_"})
        self.top.function = self.top

    def rewrite(self) -> None:
        function, probe = self.function, self.parts.probe
        entered = self.parts.naming("entered", self.top, self.parameters)
        if isinstance(function, ast.Lambda):
            place = Place(function.body.lineno, ast.unparse(function.body), 4, self.top)
            place.may_change = _may_change(function.body)
            result = self.parts.rewrite(function.body, place, whole=True)
            function.body = then(entered, probe("began", place), probe("returned", place, result))
            return
        docstring = function.body[: ast.get_docstring(function) is not None]
        is_generator = any(isinstance(n, (ast.Yield, ast.YieldFrom)) for n in _own_nodes(function))
        body = self._block(function.body[len(docstring) :], None)
        if function.name != "__init__" and not is_generator:
            body.append(ast.Expr(probe("ended", self.top)))
        function.body = [*docstring, ast.Expr(entered), *body]

    def _block(self, block: list[ast.stmt], loop: Place | None) -> list[ast.stmt]:
        places = [self._place(statement, loop) for statement in block]
        for statement, place, below in zip(block, places, places[1:], strict=False):
            if isinstance(statement, (ast.Return, ast.Break, ast.Continue, ast.Raise)):
                place.below = below
        pairs = zip(block, places, strict=True)
        return [new for statement, place in pairs for new in self._statement(statement, place)]

    def _place(self, node: Any, loop: Place | None) -> Place:
        """A statement's place. Of one with a block below it, the code is only the heading."""
        last = node.end_lineno
        if inside := getattr(node, "body", None):
            last = inside[0].lineno - 1
        elif isinstance(node, ast.Match):
            last = node.subject.end_lineno
        lines = [line.strip() for line in self.lines[node.lineno - 1 : max(last, node.lineno)]]
        code = " ".join(line for line in lines if line and not line.startswith("#"))
        indent = _indent(self.lines[node.lineno - 1]) - _indent(self.lines[self.top.line - 1])
        heading = getattr(node, "test", None) or getattr(node, "iter", node)
        return Place(node.lineno, code, indent, self.top, loop, may_change=_may_change(heading))

    def _statement(self, node: Any, place: Place) -> list[ast.stmt]:
        parts, loop = self.parts, place.loop
        began, after = [ast.Expr(parts.probe("began", place))], list[ast.stmt]()
        match node:
            case ast.If():
                node.test = parts.test(node.test, place)
                node.body, node.orelse = self._block(node.body, loop), self._else(node, place)
            case ast.While():
                node.test = then(parts.naming("turned", place, []), parts.test(node.test, place))
                node.body, node.orelse = self._block(node.body, place), self._else(node, place)
            case ast.For():
                node.iter = parts.probe("looped", place, parts.rewrite(node.iter, place))
                turned = ast.Expr(parts.naming("turned", place, stored_in(node.target)))
                node.orelse = self._else(node, place)
                node.body = [turned, *self._block(node.body, place)]
            case ast.Try():
                began = []
                for handler in node.handlers:
                    caught = ast.Expr(parts.probe("caught", self._place(handler, loop)))
                    handler.body = [caught, *self._block(handler.body, loop)]
                for name in "body", "orelse", "finalbody":
                    setattr(node, name, self._block(getattr(node, name), loop))
            case ast.With():
                node.body = self._block(node.body, loop)
            case ast.Match():
                node.subject = parts.rewrite(node.subject, place, tested=True)
                for case in node.cases:
                    case.body = self._block(case.body, loop)
            case ast.Return():
                result = parts.rewrite(node.value or ast.Constant(None), place, whole=True)
                node.value = parts.probe("returned", place, result)
            case ast.Assert():
                node.test = parts.test(node.test, place)
            case ast.Raise(error) if error:
                node.exc = parts.rewrite(error, place, whole=True)
            case ast.Expr(value):
                node.value = parts.probe("dropped", place, parts.rewrite(value, place, whole=True))
            case ast.Assign() | ast.AugAssign() | ast.AnnAssign() if node.value:
                after = [ast.Expr(self._assignment(node, place))]
            case ast.Delete():
                node.targets = [parts.rewrite(target, place) for target in node.targets]
                after = [ast.Expr(parts.naming("assigned", place, []))]
            case ast.FunctionDef():
                add_probes(node, self.lines, self.probes)
                span = f"lines {node.lineno} to {node.end_lineno}"
                after = [ast.Expr(parts.probe("defined", place, None, node.name, span))]
            case _:
                add_probes(node, self.lines, self.probes)
        return [*began, node, *after]

    def _assignment(self, node: Any, place: Place) -> ast.expr:
        """Rewrites an assignment, and gives the probe that is to follow it."""
        parts, adds = self.parts, isinstance(node, ast.AugAssign)
        targets = getattr(node, "targets", None) or [node.target]
        names, label = stored_in(*targets), ast.unparse(targets[0])
        node.value = parts.rewrite(node.value, place, whole=not adds)
        if adds and names:  # `cards += more` reads cards too, and may change it in place.
            node.value = then(parts.rewrite(ast.Name(label, ast.Load()), place), node.value)
        elif not names and not adds:
            node.value = parts.probe("stored", place, node.value, label)
        for target in targets:
            parts.rewrite(target, place)
        return parts.naming("assigned", place, names)

    def _else(self, node: Any, place: Place) -> list[ast.stmt]:
        """The `else` block. Python's tree has no line for the word itself, so it is looked for."""
        first = node.orelse[0].lineno if node.orelse else 0
        block = self._block(node.orelse, place.loop)
        for line in range(first, place.line, -1):
            text = self.lines[line - 1].strip()
            if text.startswith("else"):
                word = Place(line, "else:", place.indent, self.top, place.loop)
                return [ast.Expr(self.parts.probe("began", word)), *block]
            if text.startswith("elif"):
                break
        return block


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, (*SCOPES, *COMPREHENSIONS)):
            yield from _own_nodes(child)


def _variables(function: Function) -> set[str]:
    """The names that a function sets, and that are not declared to be from outside it."""
    own, outside = set(), set()
    for node in _own_nodes(function):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                own.add(name)
            case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)):
                own.add(name)
            case ast.Global(names) | ast.Nonlocal(names):
                outside.update(names)
    walruses = [node.target for node in ast.walk(function) if isinstance(node, ast.NamedExpr)]
    return (own | {*stored_in(*walruses)}) - outside


def _read_in(function: Function) -> Iterator[str]:
    for node in ast.walk(function):
        match node:
            case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
                yield name


def _may_change(node: ast.AST) -> bool:
    return any(
        isinstance(part, (ast.Call, ast.AugAssign, ast.Delete))
        or (isinstance(part, (ast.Attribute, ast.Subscript)) and isinstance(part.ctx, ast.Store))
        for part in ast.walk(node)
    )


def _indent(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
