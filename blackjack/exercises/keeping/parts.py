"""`my_part`: the reader's own code for a piece of their game, ready to paste."""

import builtins
import re
from html import escape
from pathlib import Path

from blackjack.arguments import brief, suggestion
from blackjack.art import Picture
from blackjack.exercises.judges.l08_your_game.pieces import spare_parts, starter
from blackjack.exercises.keeping.attempts import Account, Attempt
from blackjack.exercises.keeping.notices import notice
from blackjack.exercises.keeping.survey import Survey
from blackjack.exercises.saved.files import Refused, shown
from blackjack.exercises.saved.known import todays_lessons
from blackjack.exercises.saved.notebook import code_of
from blackjack.exercises.saved.statements import LATE, Statement, makers, needed, statements_in
from blackjack.exercises.saved.stored import statements_of
from blackjack.exercises.saved.syntax import as_python, parse

GAME = Path("my_game.py")
CODE = (
    "margin:6px 0 0;padding:8px;border:1px solid #888;border-radius:6px;max-height:26em;"
    "overflow:auto;white-space:pre;user-select:all"
)


def my_part(name: str, *more: str) -> Picture:
    """Show your own code for these pieces, with all that it needs. It changes no file."""
    survey = Survey()
    block = _Block(Account(survey.copies))
    asked = [block.piece_called(each) for each in (name, *more)]
    for piece in asked:
        block.add(piece)
    code, trouble = "\n\n\n".join(block.texts), [*survey.trouble, *block.clashes()]
    advice = "Click the code to select it all, and copy it with Ctrl+C (on a Mac, Cmd+C)."
    body = Picture(f'{advice}<pre style="{CODE}">{escape(code)}</pre>', "") if code else None
    html = notice(", ".join(asked), block.notes, trouble, body).html
    comments = [f"# {' '.join(line.split())}" for line in (*block.notes, *trouble)]
    return Picture(html, "\n".join([*comments, code]))


class _Block:
    """The code for some pieces, as `texts` in an order that runs, and `notes` on each piece."""

    def __init__(self, account: Account) -> None:
        self.texts: list[str] = []
        self.notes: list[str] = []
        self._attempts = account.attempts
        # A piece goes by the name that its lesson gives the answer.
        checks = [exercise.check for lesson in todays_lessons() for exercise in lesson.exercises]
        self._exercises = {check.variable: check.exercise for check in checks if check.variable}
        self._in_game = list(statements_of(GAME))
        self._added: set[str] = set()

    def piece_called(self, name: object) -> str:
        """The piece that has this name, or whose exercise has."""
        names = {exercise: piece for piece, exercise in self._exercises.items()}
        names |= {piece: piece for piece in self._exercises}
        if not isinstance(name, str) or name not in names:
            advice = suggestion(str(name), names) or ' Give a name in quotes, like "my_total".'
            raise Refused(f"No lesson has a piece called {brief(name)}.{advice}")
        return names[name]

    def add(self, piece: str) -> None:
        """Add the reader's piece, or else ours, after any other piece that it uses."""
        if piece in self._added:
            return
        self._added.add(piece)
        attempt = self._attempts.get(self._exercises[piece])
        if any(piece in each.gives for each in self._in_game):  # A paste would undo their edits.
            self.notes.append(f"{piece} is in {GAME} already, so it is left out.")
        elif not attempt:
            self._add_ours(piece, "You have no answer for it yet.")
        elif attempt.cell["cell_type"] == "code" and parse(attempt.cell["source"]):
            self._add_theirs(piece, attempt)
        else:
            where = shown(attempt.copy.path)
            self._add_ours(piece, f"Yours, in {where}, cannot be copied. Run its cell to see why.")

    def _add_ours(self, piece: str, why: str) -> None:
        """Add our code for a piece, if we have any, with a note that says `why`."""
        if piece not in spare_parts():
            self.notes.append(f"{piece} is not shown. {why}")
            return
        self.notes.append(f"{piece} is ours. {why}")
        code = statements_in("\n".join([starter(GAME.name), *spare_parts().values()]))
        others = set(spare_parts()) - {piece}
        statements = needed([piece], code, len(code), but=others)
        self._extend([each.text for each in statements], _reads(statements) & others)

    def _add_theirs(self, piece: str, attempt: Attempt) -> None:
        """Add the answer's cell, after the statements that it needs from other cells."""
        copy, source, theirs = attempt.copy, attempt.cell["source"], attempt.check.variable
        cell = _pasted([source])
        cells = code_of(copy.notebook)
        code, end = _pasted(cells), len(_pasted(cells[: cells.index(source) + 1]))
        # Another piece is added by itself, unless this notebook only happens to use its name.
        set_here = {each.name for lesson in copy.lessons for each in lesson.exercises}
        made = _gives(code)
        others = {p for p, name in self._exercises.items() if name in set_here or p not in made}
        others -= {piece, *_gives(cell)}
        answer = needed([theirs], code, end, but=others)
        if not answer:
            self._add_ours(piece, f"No cell in {shown(copy.path)} gives it a name.")
            return
        used = list(answer)
        for each in cell:  # A line that only tries the answer out is kept if it can run.
            needs = needed(sorted(each.reads - others), code, code.index(each), but=others)
            extra = [statement for statement in [*needs, each] if statement not in used]
            if not _lacking([*needs, each], others) and not _reads(extra) & others:
                used += extra
        self.notes.append(f"{piece} is yours, from {shown(copy.path)}: {attempt.in_words()}.")
        if lacking := _lacking(answer, others):
            self.notes.append(f"{piece} uses {', '.join(lacking)}, which your game will not have.")
        texts = [each.text for each in used if each not in cell] + [_only(used, source)]
        if theirs != piece:
            texts.append(f"{piece} = {theirs}")
        self._extend(texts, _reads(used) & others)

    def _extend(self, texts: list[str], other_pieces: set[str]) -> None:
        for other in sorted(other_pieces):
            self.add(other)
        self.texts += [text for text in texts if text and text not in self.texts]

    def clashes(self) -> list[str]:
        """A line for each name that a function uses, and that two pieces would both set."""
        pieces = [statements_in(text) for text in self.texts] + [tuple(self._in_game)]
        used = _reads([each for piece in pieces for each in piece if isinstance(each.node, LATE)])
        found = []
        for name in sorted(used & _gives([each for piece in pieces[:-1] for each in piece])):
            last = [[each for each in piece if name in each.gives][-1:] for piece in pieces]
            if len({each.fingerprint for own in last for each in own if not each.is_import}) > 1:
                found.append(f"Two pieces of your game each make their own {name}. Rename one.")
        return found


def _pasted(cells: list[str]) -> list[Statement]:
    """The statements that could go in a game: no check, no stand-in, and no import of ours."""
    return [
        each
        for cell in cells
        for each in statements_in(cell)
        if not each.checks
        and "yours_or_ours" not in each.calls
        and not re.match(r"(from|import) +blackjack\b", each.text)
    ]


def _gives(statements: list[Statement]) -> set[str]:
    return {name for each in statements for name in each.gives}


def _reads(statements: list[Statement]) -> set[str]:
    return {name for each in statements for name in each.reads}


def _lacking(statements: list[Statement], pieces: set[str]) -> list[str]:
    """The names that these statements read, and that neither they nor these pieces make."""
    wanted = _reads(statements) - pieces - set(dir(builtins))
    return [name for name in sorted(wanted) if not makers(name, statements, len(statements))]


def _only(kept: list[Statement], cell: str) -> str:
    """A cell as it was written, comments and all, without the statements that are not kept."""
    text = as_python(cell)[0]
    for statement in reversed(statements_in(cell)):
        if statement not in kept:
            start = len("\n".join(text.split("\n")[: statement.node.end_lineno]))
            before, _, after = text[:start].rpartition(statement.text)
            text = before + (after + text[start:]).removeprefix(";").lstrip(" ").removeprefix("\n")
    return text.strip()
