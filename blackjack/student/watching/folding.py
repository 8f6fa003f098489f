"""From a recording to a few dozen rows of plain data, with long loops and many calls folded."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypedDict

from blackjack.student.watching.probes import SourcePlace
from blackjack.student.watching.recording import Recording, Step, StepNote
from blackjack.student.watching.values import GAP, shortened

MOST_ROWS, MOST_READS, MOST_NOTES, LONGEST = 40, 6, 12, 260
MANY_TURNS = 10
WAYS = ("true", "false")  # The styles of the notes that say how a test went.
# The ways to fold, of which the first that fits is used. Each says how many calls of any one
# function are opened, and how many turns are kept at each end of a loop.
FOLDS = [(MOST_ROWS, 7), (1, 7), (1, 3), (1, 2), (0, 7), (0, 3), (0, 1)]


class StepRow(TypedDict):
    """`kind` is "call", "turn", "line", "back" (to a line), "unrun", "fold", "title" or "end"."""

    kind: str
    depth: int
    line: int
    code: str
    notes: list[list[str]]


def words_row(kind: str, words: str, notes: Sequence[StepNote] = (), depth: int = 0) -> StepRow:
    """A row that is no line of the student's."""
    cut = [[shortened(part, LONGEST) for part in note] for note in notes[-MOST_NOTES:]]
    return StepRow(kind=kind, depth=depth, line=0, code=shortened(words, LONGEST), notes=cut)


def rows_of(recording: Recording, failure: str, is_whole: bool) -> list[StepRow]:
    """The rows. `failure` says how the call ended, if it did not return."""
    if not recording.log:
        return []
    last = recording.last
    if failure and is_whole:
        for label, text in last.held.items():
            if not any(note.label == f"{label} is" for note in last.notes):
                recording.note("read", f"{label} is", text)
    unfinished = set(last.outwards()) if failure or not is_whole else set()
    for calls, ends in FOLDS:
        rows = _rows(recording, _hidden(recording, unfinished, calls, ends), unfinished)
        if len(rows) <= MOST_ROWS:
            break
    else:
        rows[MOST_ROWS // 3 : -MOST_ROWS // 3] = [words_row("fold", "more steps")]
    if not is_whole:
        rows.append(words_row("fold", "and so on"))
    if failure:
        rows.append(words_row("end", failure, list(_never_changed(last))))
    return rows


def _hidden(recording: Recording, unfinished: set[Step], calls: int, ends: int) -> set[Step]:
    """The steps that one way of folding leaves out. Those that are unfinished are always shown."""
    hidden: set[Step] = set()
    opened: Counter[SourcePlace] = Counter()
    for step in (step for step, note in recording.log if not note):
        if step.parent in hidden:
            hidden.add(step)
        elif step.kind == "call":
            opened[step.place] += 1
            most = calls if step.depth else max(calls, 1)
            if opened[step.place] > most and step not in unfinished:
                hidden.add(step)
        elif step.turns and step is step.turns[0]:
            hidden |= set(step.turns) - _turns_to_show(step.turns, ends) - unfinished
    return hidden


def _turns_to_show(turns: list[Step], ends: int) -> set[Step]:
    """The first and last few turns of a loop, and the first two that go another way."""
    if len(turns) <= 2 * ends + 1:
        return set(turns)
    ends = min(ends, 3)
    kept = {*turns[:ends], *turns[-ends:]}
    ways = {_way(turn) for turn in kept}
    for turn in turns:
        if _way(turn) not in ways and len(kept) < 2 * ends + 2:
            kept.add(turn)
            ways.add(_way(turn))
    return kept


def _way(turn: Step) -> object:
    """Which lines a turn ran, and how its own tests went."""
    tests = [note.style for note in turn.notes if note.style in WAYS]
    return *tests, frozenset(step.place for step in turn.children)


def _rows(recording: Recording, hidden: set[Step], unfinished: set[Step]) -> list[StepRow]:
    """The log without its hidden steps. A line that goes on after others have run is repeated."""
    shown: list[tuple[Step, str, list[StepNote]]] = []
    for step, note in recording.log:
        if step not in hidden:
            if not note:
                shown.append((step, step.kind, []))
            elif shown[-1][0] is step:
                shown[-1][2].append(note)
            else:
                shown.append((step, "back", [note]))
    rows, explained = [], set[SourcePlace]()
    last_notes = {step: notes for step, _, notes in shown}
    for step, kind, notes in shown:
        place, depth = step.place, min(step.depth, 6)
        if kind == "turn" and not step.turns and step not in unfinished:
            notes.append(StepNote("lost", "no turns"))
        elif kind == "turn" and (skipped := _hidden_before(step, hidden)):
            words = "1 more turn" if skipped == 1 else f"{skipped:,} more turns"
            rows.append(words_row("fold", words, depth=depth))
        if place not in explained:
            explained.add(place)
            new = [text for text in place.groupings if text not in place.code]
            notes[:0] = [StepNote("grouping", "Python reads it as", text) for text in new]
        rows.append(_line_row(kind, depth, place, notes))
        if place.below and notes is last_notes[step]:
            why = StepNote("lost", "never runs", "", f"it is below the {place.code.split()[0]}")
            rows.append(_line_row("unrun", depth, place.below, [why]))
    return rows


def _hidden_before(turn: Step, hidden: set[Step]) -> int:
    """How many turns are hidden between this one and the last that was shown."""
    earlier = turn.turns[: turn.turns.index(turn)] if turn.turns else []
    return next((n for n, each in enumerate(reversed(earlier)) if each not in hidden), 0)


def _line_row(kind: str, depth: int, place: SourcePlace, notes: list[StepNote]) -> StepRow:
    """A line's row. It has each value once, only the last of a variable's, and a few reads."""
    unique: dict[object, StepNote] = {}
    for note in notes:
        if note.label.endswith("="):
            unique[note.label] = note
        else:
            unique.setdefault((note.label, note.value), note)
    spare = [note for note in unique.values() if note.style == "read"][MOST_READS:]
    kept = [note for note in unique.values() if note not in spare]
    row = words_row(kind, " " * place.indent + place.code, kept, depth)
    row["line"] = place.line
    return row


def _never_changed(last: Step) -> Iterator[StepNote]:
    """What the tests of a runaway loop read, where it was the same on every turn."""
    loop = max(last.outwards(), key=lambda step: len(step.turns))
    turns = loop.turns[:-1]  # The last may be unfinished.
    if len(turns) < MANY_TURNS:
        return
    remark = f"it never changed in {len(turns):,} turns of the loop on line {loop.place.line}"
    for label, value in sorted(set.intersection(*map(_tested, turns))):
        if GAP not in value:
            yield StepNote("outside", label, value, remark)


def _tested(turn: Step) -> set[tuple[str, str]]:
    """The label and the value of each thing that a turn's tests read."""
    steps = [step for step in (turn, *turn.children) if step.notes]
    notes = [note for step in steps if step.notes[-1].style in WAYS for note in step.notes]
    return {(note.label, note.value) for note in notes if note.style in ("read", "outside")}
