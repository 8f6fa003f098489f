"""From a recording to a few dozen rows of plain data, with long loops and deep calls folded."""

from collections.abc import Iterator
from itertools import takewhile
from typing import TypedDict

from blackjack.student.watching.probes import Place
from blackjack.student.watching.recording import Note, Recording, Step
from blackjack.student.watching.values import GAP, written

MOST_ROWS, MOST_READS, LONGEST_CODE, LONGEST_VALUE = 40, 4, 160, 260
ENDS = (7, 3, 2, 1)  # How many turns may be kept at each end of a loop.
DEEPEST = 4  # In calls, but for the last of a recursion.
MOST_TRIES = 30  # At opening one more call.
MANY_TURNS = 10


class Row(TypedDict):
    """`kind` is "call", "turn", "line", "back" (to a line), "unrun", "fold" or "end"."""

    kind: str
    depth: int
    line: int
    code: str
    notes: list[list[str]]


def rows_of(recording: Recording, failure: str = "", is_whole: bool = True) -> list[Row]:
    """The rows. `failure` says how the call ended, if it did not return."""
    if not recording.top.inside:
        return []
    last = recording.last
    last.is_cut = bool(failure) or not is_whole
    if failure and is_whole:
        for name, (value, _) in last.held.items():
            if not any(note.label == f"{name} is" for note in last.notes):
                last.note("read", f"{name} is", written(value))
    focus = last if failure else _deepest(recording.top)
    rows = _fitted(recording.top, focus)
    if len(rows) > MOST_ROWS:
        half = MOST_ROWS // 2
        rows[half:-half] = [_words("fold", 0, "more steps")]
    if not is_whole:
        rows.append(_words("fold", 0, "and so on"))
    if failure:
        rows.append(_words("end", 0, failure, list(_never_changed(last))))
    return rows


def _fitted(top: Step, focus: Step) -> list[Row]:
    """Every call if they fit. Otherwise the outermost, and as many others as there is room for."""
    for ends in ENDS[:2]:
        if len(rows := _View(top, focus, ends, is_open=True).rows()) <= MOST_ROWS:
            return rows
    views = [_View(top, focus, ends) for ends in ENDS]
    view = next((view for view in views if len(view.rows()) <= MOST_ROWS * 3 // 4), views[-1])
    rows, tried = view.rows(), set[Step]()
    while len(tried) < MOST_TRIES and (closed := [s for s in view.closed if s not in tried]):
        # Each helper is shown once before any is shown twice, and the short ones go first.
        shown = {step.place for step in view.opened}
        call = min(closed, key=lambda step: (step.place in shown, _size(step)))
        tried.add(call)
        view.opened.add(call)
        if len(view.rows()) > MOST_ROWS:
            view.opened.remove(call)
        rows = view.rows()
    return rows


class _View:
    """One way to fold a recording. The calls that lead to the `focus` are always open."""

    def __init__(self, top: Step, focus: Step, ends: int, is_open: bool = False) -> None:
        self.top, self.ends, self.is_open = top, ends, is_open
        self.chain = [step for step in _outwards(focus) if _is_call(step)]
        self._to_focus = {*_outwards(focus)}
        self.opened = {*self.chain, *top.inside}
        self.closed: list[Step] = []  # The calls that could be opened next, but for recursions.
        self._kept: dict[int, list[Step | str]] = {}

    def rows(self) -> list[Row]:
        self.closed = []
        return list(self._inside(self.top, 0, 0))

    def _inside(self, line: Step, depth: int, calls: int) -> Iterator[Row]:
        """The calls that a line made, and the turns of its comprehensions."""
        steps = self._some(line.inside, "call")
        is_shown = [isinstance(step, Step) and self._shows(step, calls) for step in steps]
        for step, shows in zip(steps, is_shown, strict=True):
            if isinstance(step, str):
                yield from [_words("fold", depth, step)] * any(is_shown)
            elif not _is_call(step):
                yield from self._line(step, depth - 1, calls)
            elif shows:
                if calls >= DEEPEST and (skipped := self.chain.index(step)):
                    yield _words("fold", depth, f"{_more(skipped, 'call')}, one inside another")
                    step = self.chain[0]
                yield _row("call", depth, step, step.notes)
                for inner in step.body:
                    yield from self._line(inner, depth, calls + 1)
            elif calls < DEEPEST and all(step.place is not s.place for s in _outwards(line)):
                self.closed.append(step)

    def _shows(self, step: Step, calls: int) -> bool:
        if not _is_call(step) or step in self.chain:
            return True
        return calls < DEEPEST and (self.is_open or step in self.opened)

    def _line(self, step: Step, depth: int, calls: int, kind: str = "line") -> Iterator[Row]:
        inner = list(self._inside(step, depth + 1, calls))
        notes = step.notes
        if inner:
            yield _row(kind, depth, step, notes[: step.early])
            yield from inner
            kind, notes = "back", notes[step.early :]
        if step.turns:
            yield from self._turns(step, notes, depth, calls)
        elif kind == "line" and step.place.code.startswith("for ") and not step.is_cut:
            yield _row(kind, depth, step, [*notes, Note("lost", "no turns")])
        elif notes or not inner:
            yield _row(kind, depth, step, notes)
        if below := step.place.below:
            why = Note("lost", "never runs", "", f"it is below the {step.place.code.split()[0]}")
            yield _row("unrun", depth, Step(below), [why])

    def _turns(self, loop: Step, notes: list[Note], depth: int, calls: int) -> Iterator[Row]:
        for turn in self._some(loop.turns, "turn"):
            if isinstance(turn, str):
                yield _words("fold", depth, turn)
                continue
            rows = list(self._line(turn, depth, calls, "turn"))
            if turn is loop.turns[0]:
                rows[0]["notes"][:0] = _row("turn", depth, loop, notes)["notes"]
            yield from rows
            for step in turn.body:
                yield from self._line(step, depth, calls)

    def _some(self, steps: list[Step], word: str) -> list[Step | str]:
        if id(steps) not in self._kept:
            self._kept[id(steps)] = list(self._choose(steps, word))
        return self._kept[id(steps)]

    def _choose(self, steps: list[Step], word: str) -> Iterator[Step | str]:
        """The first and the last, the first two to go a new way, and words for those between."""
        ends = (
            self.ends
            if len(steps) <= 2 * self.ends
            else min(self.ends, 3 if len(steps) < 50 else 2)
        )
        kept = {*range(ends), *range(len(steps) - ends, len(steps))}
        ways = {_way(step): place for place, step in reversed(list(enumerate(steps)))}
        seen = {_way(step) for place, step in enumerate(steps) if place in kept}
        kept.update(sorted(ways[way] for way in ways.keys() - seen)[:2])
        kept.update(place for place, step in enumerate(steps) if step in self._to_focus)
        hidden = 0
        for place, step in enumerate(steps):
            if place in kept or (not hidden and place + 1 in kept and not step.inside + step.body):
                if hidden:
                    yield _more(hidden, word)
                hidden = 0
                yield step
            else:
                hidden += 1


def _way(step: Step) -> object:
    """Which lines a turn ran, and how its own tests went."""
    tests = [note.style for note in step.notes if note.style in ("true", "false")]
    return step.place, *tests, *(line.place.line for line in step.body)


def _size(call: Step) -> int:
    return sum(1 + len(line.turns) * 2 for line in call.body)


def _is_call(step: Step) -> bool:
    return step.place.function is step.place


def _outwards(step: Step | None) -> Iterator[Step]:
    while step:
        yield step
        step = step.parent


def _deepest(top: Step) -> Step:
    """The base of a recursion that goes straight down. One that branches has no single base."""
    level, every = [top], list[Place]()
    while below := [new for step in level for new in step.inside + step.turns + step.body]:
        level = below
        every += [step.place for step in level if _is_call(step)]
    chain = [step.place for step in _outwards(level[-1]) if _is_call(step)]
    is_straight = any(1 < chain.count(place) == every.count(place) for place in {*chain})
    return level[-1] if is_straight else top


def _never_changed(last: Step) -> Iterator[Note]:
    """What the tests of a runaway loop read, where it was the same on every turn."""
    loop = max(_outwards(last), key=lambda step: len(step.turns))
    if len(loop.turns) < MANY_TURNS:
        return
    turns = [
        {
            (note.label, note.value)
            for step in (turn, *turn.body)
            if step.notes and step.notes[-1].style in ("true", "false")
            for note in takewhile(
                lambda note: note.style in ("read", "enclosed", "outside"), step.notes
            )
        }
        for turn in loop.turns[:-1]  # The last may be unfinished.
    ]
    for label, value in sorted(set.intersection(*turns)):
        if GAP not in value:
            yield Note(
                "outside", label, value, f"it never changed in the loop on line {loop.place.line}"
            )


def _more(count: int, word: str) -> str:
    return f"{count:,} more {word}{'s' * (count > 1)}"


def _row(kind: str, depth: int, step: Step, notes: list[Note]) -> Row:
    spare = [note for note in notes if note.style == "read"][MOST_READS:]
    code = " " * step.place.indent + step.place.code
    row = _words(kind, depth, code, [note for note in notes if note not in spare])
    row["line"] = step.place.line
    return row


def _words(kind: str, depth: int, words: str, notes: list[Note] | None = None) -> Row:
    cut = [[_cut(part, LONGEST_VALUE) for part in note] for note in (notes or [])[:8]]
    code = _cut(words, LONGEST_VALUE if kind == "end" else LONGEST_CODE)
    return Row(kind=kind, depth=depth, line=0, code=code, notes=cut)


def _cut(text: str, most: int) -> str:
    return text[:most] + GAP * (len(text) > most)
