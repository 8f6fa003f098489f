"""Runs inside a student's kernel, and tells an answer of theirs from code that they were given."""

import ast
import inspect
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from types import FunctionType

import blackjack
from blackjack.exercises.core.blanks import Definition, definition
from blackjack.exercises.saved.syntax import checks_in, defined_by, parse

NOT_YOURS = "That code came with the lesson, so it earns no mark. Write an answer of your own."


class Given:
    """The package, what a lesson's `cells` define apart from its answers, and a teacher's files."""

    def __init__(self, cells: list[str], files: Iterable[str]) -> None:
        self._places = [Path(blackjack.__file__).parent.resolve()]
        self._places += [Path(file).resolve() for file in files]
        answers = {check.variable for cell in cells for check in checks_in(cell)}
        self._definitions = {
            ast.dump(node)
            for tree in filter(None, map(parse, cells))
            for statement in tree.body
            if not defined_by(statement) & answers
            for node in ast.walk(statement)
            if isinstance(node, Definition)
        }

    def includes(self, answer: object, depth: int = 5) -> bool:
        """Whether an answer is given code, under any name. Using it as a helper is no fault."""
        if isinstance(answer, partial):
            return self.includes(answer.func, depth)
        if not callable(answer):
            return False
        function = inspect.unwrap(getattr(answer, "__func__", answer))
        if isinstance(function, FunctionType):
            return self._has_function(function, depth)
        kinds = (answer if isinstance(answer, type) else type(answer)).__mro__
        methods = [
            part
            for kind in kinds
            for part in vars(kind).values()
            if isinstance(part, FunctionType) and part.__code__.co_filename != "<string>"
            if part.__module__ == kind.__module__ and not hasattr(part, "__wrapped__")
        ]
        return bool(methods) and all(self._has_function(method, 0) for method in methods)

    def _has_function(self, function: FunctionType, depth: int) -> bool:
        path = Path(function.__code__.co_filename)
        if any(map(path.resolve().is_relative_to, self._places)):
            return True
        if not (node := definition(function.__code__)):
            return False
        first, *attributes = _only_calls(node).split(".")
        other = function.__globals__.get(first)
        for attribute in attributes:
            other = getattr(other, attribute, None) if inspect.ismodule(other) else None
        is_another_name = (
            depth > 0 and not isinstance(other, type) and self.includes(other, depth - 1)
        )
        return is_another_name or ast.dump(node) in self._definitions


def _only_calls(node: Definition) -> str:
    """The function that this one does nothing but pass its arguments to, if there is one."""
    body = [ast.Return(node.body)] if isinstance(node, ast.Lambda) else node.body
    if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
        body = body[1:]
    body = [line for line in body if not ast.unparse(line).startswith("print(")]
    match body:
        case [ast.Assign([ast.Name(kept)], call), ast.Return(ast.Name(given)), *_] if kept == given:
            body = [ast.Return(call)]
    match body:
        case [ast.Return(ast.Call(function, arguments, keywords)), *_]:
            passed = map(ast.unparse, [*arguments, *(keyword.value for keyword in keywords)])
            if [*passed] == [each.arg for each in node.args.args]:
                return ast.unparse(function)
    return ""
