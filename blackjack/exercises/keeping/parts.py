"""`my_part`: the reader's own code for a piece of their game, ready to paste."""

import ast
import builtins
from html import escape
from pathlib import Path

from blackjack.arguments import brief, suggestion
from blackjack.art import Picture
from blackjack.exercises.core.result import CORRECT, NOT_CHECKED, NOT_STARTED, NOT_YET
from blackjack.exercises.keeping.attempts import Attempt, best_attempts
from blackjack.exercises.keeping.notices import cannot_read, notice
from blackjack.exercises.keeping.survey import survey
from blackjack.exercises.lessons.l08_your_game.pieces import spare_parts, starter
from blackjack.exercises.saved.known import todays_lessons
from blackjack.exercises.saved.statements import LATE, Statement, needed, statements_in
from blackjack.exercises.saved.stored import statements_of
from blackjack.exercises.saved.syntax import checks_in, defined_by, parse
from blackjack.files import Refused

GAME = Path("my_game.py")
FATES = {
    CORRECT: "It passed its check.",
    NOT_CHECKED: "It has not been checked as it now stands.",
    NOT_YET: "It has not passed its check yet.",
}
CODE = (
    "margin:6px 0 0;padding:8px;border:1px solid #888;border-radius:6px;max-height:26em;"
    "overflow:auto;white-space:pre;user-select:all"
)


def my_part(name: str, *more: str) -> Picture:
    """Show your own code for these pieces, with all that it needs. It changes no file."""
    copies, unreadable = survey()
    gathering = _Gathering(best_attempts(copies))
    asked = [gathering.piece_called(each) for each in (name, *more)]
    for piece in asked:
        gathering.add(piece, asked)
    code, trouble = gathering.code(), [*cannot_read(unreadable), *gathering.warnings()]
    advice = "Click the code to select it all, and copy it with Ctrl+C (on a Mac, Cmd+C)."
    body = Picture(f'{advice}<pre style="{CODE}">{escape(code)}</pre>', "") if code else None
    html = notice(", ".join(asked), gathering.notes, trouble, body).html
    comments = [f"# {' '.join(line.split())}" for line in (*gathering.notes, *trouble)]
    return Picture(html, "\n".join([*comments, code]))


class _Gathering:
    """The code for some pieces. One that needs another piece brings it along."""

    def __init__(self, attempts: dict[str, Attempt]) -> None:
        self.notes: list[str] = []
        self._attempts = attempts
        self._exercises = {  # By the name that the lesson gives the answer.
            check.variable: check.exercise
            for lesson in todays_lessons()
            for exercise in lesson.exercises
            for check in checks_in(exercise.blank)
            if check.variable
        }
        self._spares = statements_in("\n".join([starter(GAME.name), *spare_parts().values()]))
        self._in_game = {name: each.mark for each in statements_of(GAME) for name in each.gives}
        self._done: set[str] = set()
        self._imports: dict[str, str] = {}
        self._body: dict[int, Statement] = {}

    def piece_called(self, name: object) -> str:
        """A piece goes by its own name, or by its exercise's."""
        names = {exercise: piece for piece, exercise in self._exercises.items()}
        names |= {piece: piece for piece in self._exercises}
        if not isinstance(name, str) or name not in names:
            advice = suggestion(str(name), names) or ' Give a name in quotes, like "my_total".'
            raise Refused(f"No lesson has a piece called {brief(name)}.{advice}")
        return names[name]

    def add(self, piece: str, asked: list[str]) -> None:
        if piece in self._done:
            return
        self._done.add(piece)
        if piece not in asked and piece in self._in_game:  # Pasting it would undo their edits.
            self.notes.append(f"{piece} is needed too, and is in {GAME} already.")
            return
        own, others = self._find(piece)
        used = {name for each in own for name in each.reads}
        for other in sorted(others & used):
            self.add(other, asked)
        for each in own:
            if isinstance(each.node, (ast.Import, ast.ImportFrom)):
                self._imports |= _narrowed(each.node, used)
            else:
                self._body.setdefault(each.mark, each)

    def _find(self, piece: str) -> tuple[list[Statement], set[str]]:
        """The statements for a piece, and the other pieces that they may lean on."""
        attempt = self._attempts.get(self._exercises[piece])
        why = "You have no answer for it yet."
        if attempt and attempt.status != NOT_STARTED:
            code, theirs = attempt.copy.code, attempt.check.variable
            if attempt.checked:  # Of two versions of a helper, take the one that was checked.
                code = [each for each in code if each.is_import or each.mark in attempt.checked]
            calls = [each for each in statements_in(attempt.cell) if attempt.check in each.checks]
            place = code.index(calls[-1]) if calls and calls[-1] in code else len(code)
            lesson = attempt.copy.lesson
            set_here = {each.name for each in lesson.exercises} if lesson else set()
            made = {piece}.union(*(each.gives for each in code))
            others = {p for p, name in self._exercises.items() if name in set_here or p not in made}
            others -= {piece}
            own = needed([theirs], code, place, but=others)
            if own and parse(attempt.cell):
                where = f"{lesson.title} ({attempt.copy.path})" if lesson else attempt.copy.path
                self.notes.append(f"{piece} is yours, from {where}. {FATES[attempt.status]}")
                alias = statements_in(f"{piece} = {theirs}") if theirs != piece else ()
                own = [each for each in own if not each.checks]
                self.notes += [] if attempt.checked else _doubts(own, code, theirs)
                return [*self._stars(piece, own, others, code), *own, *alias], others
            why = f"Yours, in {attempt.copy.path}, cannot be copied. Run its cell to see why."
        if piece not in spare_parts():
            self.notes.append(f"{piece} is not shown. {why}")
            return [], set()
        self.notes.append(f"{piece} is ours. {why}")
        others = set(spare_parts()) - {piece}
        return needed([piece], self._spares, len(self._spares), but=others), others

    def _stars(
        self, piece: str, own: list[Statement], others: set[str], code: list[Statement]
    ) -> list[Statement]:
        """A name that no cell makes must come from an `import *`, or else its cell has gone."""
        made = others.union(dir(builtins), *(each.gives for each in own))
        lacking = sorted({name for each in own for name in each.reads} - made)
        stars = [each for each in code if lacking and each.is_import and "*" in each.gives]
        if lacking and not stars:
            self.notes.append(f"{piece} also needs {', '.join(lacking)}, which no cell makes.")
        return stars

    def code(self) -> str:
        blocks = ["\n".join(self._imports), *(each.text for each in self._body.values())]
        return "\n\n\n".join(filter(None, blocks))

    def warnings(self) -> list[str]:
        found = [
            f"Leave out `{line}`: {GAME} must not use our {name}."
            for line, name in self._imports.items()
            if line.split()[1].partition(".")[0] == "blackjack"
        ]
        made = [
            (name, each.mark)
            for each in self._body.values()
            if not isinstance(each.node, ast.For)
            for name in sorted(each.gives - each.reads)
        ]
        for name, mark in dict(made).items():
            if [other for other, _ in made].count(name) > 1:
                found.append(f"Two pieces each make their own {name}. Rename one.")
            elif name not in self._exercises and self._in_game.get(name, mark) != mark:
                found.append(f"{GAME} has another {name} already. If it needs both, rename one.")
        return found


def _doubts(own: list[Statement], code: list[Statement], answer: str) -> list[str]:
    """With no record of what was checked, a helper that has several versions may be any of them."""
    helpers = {name for each in own if isinstance(each.node, LATE) for name in each.gives}
    return [
        f"That notebook has more than one {name}. See that this is the one that you meant."
        for name in sorted(helpers - {answer})
        if len({each.mark for each in code if name in each.gives}) > 1
    ]


def _narrowed(node: ast.Import | ast.ImportFrom, used: set[str]) -> dict[str, str]:
    """A line for each name that is used, and that name. So no other import can hide a piece."""
    start = f"from {node.module} import" if isinstance(node, ast.ImportFrom) else "import"
    return {
        f"{start} {ast.unparse(alias)}": name.replace("*", "package")
        for alias in node.names
        for name in defined_by(alias) & {*used, "*"}
    }
