"""Putting probes round the statements of a cell's or a file's functions."""

import ast
import re
from functools import partial
from typing import Any

from blackjack.student.source import Definition
from blackjack.student.watching.expressions import Expressions, in_turn
from blackjack.student.watching.probes import INDENT, Probes, SourcePlace
from blackjack.student.watching.reading import groupings, own_nodes, stored_in, surely_read


def add_probes(node: ast.AST, lines: list[bytes], probes: Probes) -> None:
    """Rewrite every function at or below this node, and add the probes to a dictionary."""
    if isinstance(node, Definition):
        _Rewriter(node, lines, probes).rewrite()
    else:
        for child in ast.iter_child_nodes(node):
            add_probes(child, lines, probes)


class _Rewriter:
    """Puts probes into one function. A probe is a call that tells the recording what happened."""

    def __init__(self, function: Definition, lines: list[bytes], probes: Probes) -> None:
        self.function, self.lines = function, lines
        self.add_probes = partial(add_probes, lines=lines, probes=probes)
        given = function.args
        every = *given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg
        self.parameters = [parameter.arg for parameter in every if parameter]
        listed, name = ast.unparse(given), getattr(function, "name", "")
        own = {*self.parameters, *_variables(function)}
        self.parts = Expressions(name, own, probes, self.add_probes)
        heading = f"def {name}({listed}):" if name else f"lambda {listed}:"
        used = {"self", "_", *(n.id for n in ast.walk(function) if isinstance(n, ast.Name))}
        self.top = SourcePlace(function.lineno, heading, unused=tuple({*self.parameters} - used))
        self.top.function = self.top

    def rewrite(self) -> None:
        """Change the function's tree in place, to report its arguments, steps and result."""
        function, parts = self.function, self.parts
        entered = parts.naming("entered", self.top, self.parameters)
        if isinstance(function, ast.Lambda):
            place = SourcePlace(function.body.lineno, ast.unparse(function.body), INDENT, self.top)
            place.groupings = list(groupings(function.body))
            result = self._returning(function.body, place)
            # A lambda holds one expression, so this builds `(entered, began, result)[2]`.
            function.body = in_turn(2, entered, parts.probe("began", place), result)
            return
        start = 0 if ast.get_docstring(function) is None else 1
        is_generator = any(isinstance(n, (ast.Yield, ast.YieldFrom)) for n in own_nodes(function))
        body = self._block(function.body[start:], INDENT, None)
        # Report the None from running off the end, except where that is not the result.
        if function.name != "__init__" and not is_generator:
            end = SourcePlace(0, "", INDENT, self.top)
            ending = self._returning(None, end, "it ended without a return")
            body += [ast.Expr(parts.probe("began", end)), ast.Expr(ending)]
        function.body = [*function.body[:start], ast.Expr(entered), *body]

    def _block(self, block: list[Any], indent: int, loop: SourcePlace | None) -> list[ast.stmt]:
        """A block's statements with their probes. A `return` notes any line below it."""
        places = [self._place(statement, indent, loop) for statement in block]
        for statement, place, below in zip(block, places, places[1:], strict=False):
            if isinstance(statement, (ast.Return, ast.Break, ast.Continue, ast.Raise)):
                place.below = below
        pairs = zip(block, places, strict=True)
        return [new for statement, place in pairs for new in self._statement(statement, place)]

    def _place(self, node: Any, indent: int, loop: SourcePlace | None) -> SourcePlace:
        """A statement's place. Of one with a block below it, the code is only the heading."""
        last, end = node.end_lineno, node.end_col_offset
        if isinstance(node, ast.Match):
            last, end = node.subject.end_lineno, None
        elif hasattr(node, "body"):
            last, end = node.body[0].lineno, node.body[0].col_offset
        lines = self.lines[node.lineno - 1 : last]  # In bytes, which is how columns are counted.
        lines[-1] = lines[-1][:end]
        lines[0] = lines[0][node.col_offset :]
        code = " ".join(line.decode().strip() for line in lines if line.strip()[:1] not in b"#")
        place = SourcePlace(node.lineno, code, indent, self.top, loop)
        if expression := getattr(node, "test", None) or getattr(node, "value", None):
            place.groupings = list(groupings(expression))
        if isinstance(node, ast.Assign) and re.match("[^=]*=[+-] ", code):
            place.groupings.append(ast.unparse(node))  # `count =+ 1` is `count = +1`.
        return place

    def _statement(self, node: Any, place: SourcePlace) -> list[ast.stmt]:
        """The statements that stand in for one: itself, with probes in it and round it."""
        parts = self.parts
        inner = partial(self._block, indent=place.indent + INDENT, loop=place.within)
        before: list[ast.stmt] = [ast.Expr(parts.probe("began", place))]
        after: list[ast.expr] = []
        match node:
            case ast.If():
                node.test = parts.test(node.test, place)
                node.body, node.orelse = inner(node.body), self._else(node, place)
            case ast.While():
                place.is_loop = True
                turned = parts.naming("turned", place, [])
                node.test = in_turn(1, turned, parts.test(node.test, place))
                node.body, node.orelse = inner(node.body, loop=place), self._else(node, place)
            case ast.For():
                place.is_loop = True
                turned = parts.naming("turned", place, stored_in(node.target))
                node.iter = parts.probe("looped", place, parts.part(node.iter, place))
                node.orelse = self._else(node, place)
                node.body = [ast.Expr(turned), *inner(node.body, loop=place)]
            case ast.Try():
                for handler in node.handlers:
                    caught = parts.probe("caught", self._place(handler, place.indent, place.within))
                    handler.body = [ast.Expr(caught), *inner(handler.body)]
                node.body, node.orelse = inner(node.body), self._else(node, place)
                node.finalbody = inner(node.finalbody)
            case ast.With():
                node.body = inner(node.body)
            case ast.Match():
                node.subject = parts.result("gave", place, node.subject, "set", "it is", "")
                for case in node.cases:
                    case.body = inner(case.body)
            case ast.Return():
                remark = f"this ends the loop on line {place.within.line}" if place.within else ""
                node.value = self._returning(node.value, place, remark)
            case ast.Assert():
                node.test = parts.test(node.test, place)
            case ast.Expr():
                node.value = parts.result("dropped", place, node.value)
            case ast.Assign() | ast.AugAssign() | ast.AnnAssign() if node.value:
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                place.sets = [name for each in targets for name in stored_in(each)]
                before += [self._old_value(name, place) for name in place.sets]
                read = [name for each in (*targets, node.value) for name in surely_read(each)]
                is_shown_by_name = place.sets and not isinstance(node, ast.AugAssign)
                node.value = (parts.quiet if is_shown_by_name else parts.part)(node.value, place)
                for target in targets:
                    parts.quiet(target, place)
                after = [parts.naming("assigned", place, [*place.sets, *read])]
            case ast.Delete([ast.Subscript() | ast.Attribute() as target]):
                after = [parts.naming("reread", place, surely_read(target))]
                parts.quiet(target, place)
            case ast.FunctionDef():
                made = ast.Name(node.name, ast.Load())
                span = f"lines {node.lineno} to {node.end_lineno} run only when it is called"
                after = [parts.probe("gave", place, made, "set", "makes", span)]
                self.add_probes(node)
            case _:
                self.add_probes(node)
        return [ast.copy_location(each, node) for each in (*before, node, *map(ast.Expr, after))]

    def _returning(self, node: ast.expr | None, place: SourcePlace, remark: str = "") -> ast.expr:
        value = node or ast.Constant(None)
        return self.parts.result("gave", place, value, "result", "returns", remark)

    def _old_value(self, name: str, place: SourcePlace) -> ast.stmt:
        """A statement that tells of a variable that is about to be set, if it has a value yet."""
        telling = ast.Expr(self.parts.quiet(ast.Name(name, ast.Load()), place))
        unset = ast.ExceptHandler(ast.Name("NameError", ast.Load()), None, [ast.Pass()])
        return ast.Try([telling], [unset], [], [])

    def _else(self, node: Any, place: SourcePlace) -> list[ast.stmt]:
        """The `else` block. Python's tree has no line for the word itself, so it is looked for."""
        if not node.orelse or node.orelse[0].col_offset == node.col_offset:  # That is an `elif`.
            return self._block(node.orelse, place.indent, place.within)
        line = node.orelse[0].lineno
        while line > place.line and not self.lines[line - 1].lstrip().startswith(b"else"):
            line -= 1
        word = SourcePlace(line, "else:", place.indent, self.top, place.within)
        block = self._block(node.orelse, place.indent + INDENT, place.within)
        return [ast.Expr(self.parts.probe("began", word)), *block]


def _variables(function: Definition) -> set[str]:
    """The names that a function sets, and that are not declared to be from outside it."""
    own, outside = set(), set()
    for node in own_nodes(function):
        match node:
            case ast.Global(names) | ast.Nonlocal(names):
                outside.update(names)
            case ast.alias(name, alias):
                own.add(alias or name.partition(".")[0])
            case ast.Name(name, ast.Store()) | ast.MatchMapping(rest=str(name)):
                own.add(name)
            case _:  # A def, a class, and the likes of `except ... as` have a name.
                own.add(getattr(node, "name", ""))
    walruses = {node.target.id for node in ast.walk(function) if isinstance(node, ast.NamedExpr)}
    return (own | walruses) - outside
