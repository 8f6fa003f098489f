"""The slips that beginners make in any exercise, where Python raises no error.

Each remark says only what is certainly true of a function that ran, and never that it is the cause.
"""

import ast
import dis
from collections.abc import Iterable, Iterator
from itertools import pairwise
from types import CodeType, FrameType

from blackjack.arguments import brief
from blackjack.cards import Card
from blackjack.exercises.core.blanks import definition, is_blank_code, is_dots
from blackjack.student.owners import Owner, owner_of


class CardComparisons:
    """Spies on a Card's methods, to note the first time that one meets text or a number."""

    remark = ""

    def on_eq(self, frame: FrameType) -> None:
        """As in `card == "A"`, or `"A" in hand`."""
        if caller := self._caller(frame):
            self._note(caller, frame.f_locals.get("other"))

    def on_hash(self, frame: FrameType) -> None:
        """As in `up in {2, 3}`, where no `==` is reached."""
        caller = self._caller(frame)
        if caller and frozenset in map(type, caller.f_code.co_consts):
            for before, step in pairwise(dis.get_instructions(caller.f_code)):
                is_here = step.offset == caller.f_lasti and step.opname.startswith("CONTAINS_OP")
                if is_here and isinstance(before.argval, frozenset):
                    self._note(caller, min(before.argval, key=repr))

    def _caller(self, frame: FrameType) -> FrameType | None:
        caller = frame.f_back
        if self.remark or not caller or owner_of(caller) is not Owner.STUDENT:
            return None
        return caller if isinstance(frame.f_locals.get("self"), Card) else None

    def _note(self, caller: FrameType, other: object) -> None:
        if type(other) in (str, int, float):
            instead = "its .rank, which is text" if type(other) is str else "its value, int(card)"
            self.remark = (
                f"Line {caller.f_lineno} compares a Card with {brief(other)}, and those are never "
                f"equal. Compare {instead}."
            )


def remarks(ran: Iterable[CodeType]) -> Iterator[str]:
    """What is amiss in the source of these functions."""
    for code in ran:
        if function := definition(code):
            if is_unwritten(code):
                yield f"{code.co_name} is still blank."
            for node in ast.walk(function):
                for slip in SLIPS:
                    if remark := slip(node):
                        yield remark


def is_unwritten(code: CodeType) -> bool:
    """Whether this is a `def` that still has only its dots."""
    function = definition(code)
    if not isinstance(function, ast.FunctionDef):
        return False
    return is_blank_code(code) and any(map(is_dots, ast.walk(function)))


def _below_dots(node: ast.AST) -> str:
    if isinstance(node, ast.FunctionDef):
        for statement in node.body[:-1]:
            if isinstance(statement, ast.Return) and is_dots(statement.value):
                return (
                    f"The `return ...` on line {statement.lineno} ends the function, so your code "
                    "below it never runs. Delete that line."
                )
    return ""


def _bare_choice(node: ast.AST) -> str:
    match node:
        case (
            ast.BoolOp(ast.Or(), [ast.Compare(ops=[ast.Eq() | ast.NotEq()]), *choices])
            | ast.BoolOp(ast.And(), [ast.Compare(ops=[ast.NotEq()]), *choices])
            | ast.BoolOp(ast.Or(), [*choices, ast.Compare() | ast.Constant()])
        ):
            for choice in map(_first_part, choices):
                if isinstance(choice, ast.Constant) and choice.value and choice.value is not True:
                    return (
                        f"In `{ast.unparse(node)[:80]}` on line {node.lineno}, {choice.value!r} "
                        "stands alone, and so always counts as true. To test for one of several "
                        'values, use in, like rank in ["J", "Q"].'
                    )
    return ""


def _first_part(choice: ast.expr) -> ast.expr:
    """In `total == 10 or 11 and ...`, the `and` takes the 11 for itself."""
    return choice.values[0] if isinstance(choice, ast.BoolOp) else choice


def _return_in_loop(node: ast.AST) -> str:
    if not isinstance(node, (ast.For, ast.While)):
        return ""
    if any(isinstance(part, (ast.Continue, ast.Break)) for part in ast.walk(node)):
        return ""
    if isinstance(node, ast.While) and isinstance(node.body[0], ast.Return):
        return ""  # It does the work of an `if`.
    if line := _certain_return(node.body):
        return (
            f"The return on line {line} is inside the loop, so the loop never gets past its first "
            "turn. If it should go on, move that return out, level with the loop's first line."
        )
    return ""


def _certain_return(statements: list[ast.stmt]) -> int | None:
    """The line of the last return, if every way through these statements comes to one."""
    for statement in statements:
        if isinstance(statement, ast.Return):
            return statement.lineno
        if isinstance(statement, ast.If) and _certain_return(statement.body):
            return _certain_return(
                statement.orelse or statements[statements.index(statement) + 1 :]
            )
    return None


def _rank_as_number(node: ast.AST) -> str:
    match node:
        case ast.Compare(ast.Attribute(attr="rank"), [ast.Eq() | ast.NotEq() | ast.In()], [other]):
            for value in getattr(other, "elts", [other]):
                if isinstance(value, ast.Constant) and type(value.value) is int:
                    return (
                        f"Line {node.lineno} compares a rank with the number {value.value}. "
                        f'A rank is text, and "{value.value}" never equals {value.value}.'
                    )
    return ""


def _sign_after_equals(function: ast.AST) -> str:
    """As in `count =+ 1` or `total =- 10`. A name's first value changes nothing, so is no slip."""
    if not isinstance(function, ast.FunctionDef):
        return ""
    for node in ast.walk(function):
        if isinstance(node, ast.Assign) and (remark := _as_a_change(node)):
            target = node.targets[0]
            before = function.body[: function.body.index(node)] if node in function.body else None
            is_local = isinstance(target, ast.Name) or function.name == "__init__"
            is_new = before is not None and not any(
                ast.unparse(target) in ast.unparse(each) for each in [function.args, *before]
            )
            if not (is_local and is_new):
                return remark
    return ""


def _as_a_change(node: ast.Assign) -> str:
    """In `result = -1`, the sign touches its number and not the equals."""
    first = node.value
    while isinstance(first, ast.BinOp):
        first = first.left
    match first:
        case ast.UnaryOp(ast.UAdd() | ast.USub() as op, number):
            name, sign = ast.unparse(node.targets[0]), "+" if isinstance(op, ast.UAdd) else "-"
            touches_equals = first.col_offset - (node.targets[0].end_col_offset or 0) <= 2
            if touches_equals and number.col_offset > first.col_offset + 1:
                return (
                    f"Line {node.lineno} has ={sign}, so it means `{ast.unparse(node)[:80]}`, and "
                    f"replaces {name}. To change it by that much, write {sign}=."
                )
    return ""


SLIPS = _below_dots, _bare_choice, _return_in_loop, _rank_as_number, _sign_after_equals
