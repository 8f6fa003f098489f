"""Hearing from the probes, and keeping a log of what they tell, in the order that it happened.

The log holds only text and ids. An object that it kept alive, such as an open file, could change
what the call does.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from inspect import isroutine
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from blackjack.student.watching.changes import Snapshot, look_at, parts_of
from blackjack.student.watching.probes import Probe, SourcePlace
from blackjack.student.watching.values import SIMPLE, written

SHORT = 20  # An old value of fewer letters is shown beside the new one.
Labels = tuple[str, ...]


class StepNote(NamedTuple):
    """Something seen on a line. `drawing.TINTS` has the styles that stand out."""

    style: str
    label: str
    value: str = ""
    remark: str = ""


@dataclass(eq=False)
class Step:
    """A "call", a "line", or one "turn" of a loop."""

    kind: str
    place: SourcePlace
    parent: "Step | None"
    turns: list["Step"] = field(default_factory=list)  # For a turn, all those of its loop.
    children: list["Step"] = field(default_factory=list)
    notes: list[StepNote] = field(default_factory=list)
    held: dict[str, str] = field(default_factory=dict)  # What it read, to be shown if it fails.
    looks: dict[str, Snapshot] = field(
        default_factory=dict
    )  # At the parts of the variables it read.
    pending: list[str] = field(default_factory=list)  # Values that are about to be passed.
    weighed: str = ""  # What a test is about to take as true or false, if that is not a bool.
    depth: int = -1  # In calls, of which the outermost is 0.
    over: int = 0  # The id of what a `for` is going through.

    def outwards(self) -> Iterator["Step"]:
        """This step, the one that it ran inside, and so on."""
        step: Step | None = self
        while step:
            yield step
            step = step.parent


@dataclass(eq=False)
class _Call:
    step: Step
    now: Step
    enclosed: Labels  # The variables that it shares with the function round it.
    latest: dict[SourcePlace | None, Step] = field(default_factory=dict)


class Recording:
    """Each public method but `hear` and `note` is an event that a probe can tell of."""

    def __init__(self) -> None:
        self.last = top = Step("line", SourcePlace(0, ""), None)
        self.log: list[tuple[Step, StepNote | None]] = []  # None is for the start of a step.
        self.size = 0  # In steps.
        self._calls: dict[object, _Call] = {}  # By frame, and the newest by its function's place.
        self._call = self._top = _Call(top, top, ())

    def hear(self, probe: Probe, frame: FrameType, value: Any) -> None:
        """Note an event."""
        place = probe.place
        if probe.event == "entered":
            caller = next(self._calls_round(frame.f_back), self._top)
            step = self._start("call", place, caller.now)
            call = _Call(step, step, frame.f_code.co_freevars, {None: step, place: step})
            self._calls[id(frame), id(frame.f_code)] = self._calls[place] = call
        # A comprehension may have a frame of its own, and a generator may outlive its call.
        calls = (call for call in self._calls_round(frame) if call.step.place is place.function)
        call = self._call = next(calls, None) or self._calls[place.function]
        if probe.event in ("began", "caught"):
            kind = "turn" if place.is_loop else "line"
            call.latest[place] = self._start(kind, place, call.latest[place.within])
        call.now = self.last = call.latest[place]
        getattr(self, probe.event)(probe.labels, value)

    def note(self, style: str, label: str, value: str = "", remark: str = "") -> None:
        """Add a note to the step that is running."""
        self.last.notes.append(StepNote(style, label, value, remark))
        self.log.append((self.last, self.last.notes[-1]))

    def _calls_round(self, frame: FrameType | None) -> Iterator[_Call]:
        while frame:
            if call := self._calls.get((id(frame), id(frame.f_code))):
                yield call
            frame = frame.f_back

    def _start(self, kind: str, place: SourcePlace, parent: Step) -> Step:
        """Begin a new step inside `parent`."""
        step = Step(kind, place, parent, depth=parent.depth + 1 if kind == "call" else parent.depth)
        parent.children.append(step)
        self.log.append((step, None))
        self.size += 1
        return step

    def entered(self, names: Labels, values: tuple[Any, ...]) -> None:
        for name, value in zip(names, values, strict=True):
            remark = "never used" if name in self.last.place.unused else ""
            self.note("given", f"{name} =", written(value), remark)

    def began(self, *_: object) -> None:
        """A statement has started, which `hear` has noted."""

    def caught(self, *_: object) -> None:
        self.note("fault", "catches", written(sys.exception()))

    def looped(self, _: Labels, value: Any) -> None:
        self.last.over = id(value)

    def turned(self, names: Labels, values: tuple[Any, ...]) -> None:
        """Note that a loop has begun a turn, and the values of its variables."""
        step = before = self.last
        if before.turns and before.parent:  # The first turn began with the loop itself.
            step = self._start("turn", before.place, before.parent)
            step.turns, step.over = before.turns, before.over
        step.turns.append(step)
        self.last = self._call.now = self._call.latest[step.place] = step
        for name, value in zip(names, values, strict=True):
            self.note("set", f"{name} =", written(value))

    def held(self, labels: Labels, value: Any) -> None:
        """Keep a value's text, to show if its line fails or changes it."""
        (label,) = labels
        if label not in self.last.held and not _is_code(value):
            self.last.held[label] = written(value)
            if label.isidentifier():
                self.last.looks |= {name: look_at(part) for name, part in parts_of(label, value)}

    def borrowed(self, names: Labels, value: Any) -> None:
        """Note the value of a name that comes from outside the function, once in each step."""
        (name,) = names
        if name not in self.last.held and not _is_code(value):
            self.held(names, value)
            if name in self._call.enclosed:
                self.note("read", f"{name} is", written(value), "from the function round this one")
            else:
                self.note("outside", f"{name} is", written(value), "from outside the function")

    def read(self, labels: Labels, value: Any) -> None:
        is_lazy = hasattr(type(value), "__next__")
        if not is_lazy and not isroutine(value) and written(value) != labels[0]:
            self.note("read", f"{labels[0]} is", written(value))

    def uncalled(self, labels: Labels, value: Any) -> None:
        if isroutine(value):
            self.note("lost", f"{labels[0]} is", "a function", "with no brackets, it is not called")

    def passed(self, _: Labels, value: Any) -> None:
        self.last.pending.append(written(value))

    def recursed(self, labels: Labels, value: Any) -> None:
        name, count = labels
        arguments = reversed([self.last.pending.pop() for _ in range(int(count))])
        self.note("read", f"{name}({', '.join(arguments)}) is", written(value))

    def weighed(self, _: Labels, value: Any) -> None:
        self.last.weighed = "" if type(value) is bool else written(value)

    def went(self, labels: Labels, way: bool) -> None:
        label = f"{self.last.weighed} counts as" if self.last.weighed else f"{labels[0]} is"
        self.last.weighed = ""
        self.note("true" if way else "false", label, str(way))

    def gave(self, labels: Labels, value: Any) -> None:
        style, label, remark = labels
        self.note(style, label, written(value), remark)

    def dropped(self, _: Labels, value: Any) -> None:
        if value is not None and value is not ...:
            self.note("lost", "gives", written(value), "which is not kept")

    def assigned(self, names: Labels, values: tuple[Any, ...]) -> None:
        self.reread(names, values, self.last.place.sets)

    def reread(self, names: Labels, values: tuple[Any, ...], sets: Sequence[str] = ()) -> None:
        """Note the variables that a line `sets`, and any part of the others that it changed."""
        variables = dict(zip(names, values, strict=True))
        for name, value in variables.items():
            if name in sets:
                self._note_value(name, value, variables)
            elif name in self.last.held:
                for label, part in parts_of(name, value):
                    if self.last.looks.get(label) != look_at(part):
                        self._note_value(label, part, variables)

    def _note_value(self, label: str, value: Any, variables: dict[str, Any]) -> None:
        """Note a new value, with a remark if a loop is reading it, or another name shares it."""
        new = look_at(value)
        old, self.last.looks[label] = self.last.looks.get(label, new), new
        text = written(value, 0 if old is new else old.first_difference(new))
        loops = [step for step in self.last.outwards() if step.over == id(value)]
        others = [name for name, other in variables.items() if other is value and name != label]
        if type(value) is list and loops and len(new.contents) < len(old.contents):
            loop = loops[0].place.line
            remark = f"the loop on line {loop} is going through it, and may skip items"
            self.note("lost", f"{label} =", text, remark)
        elif type(value) in (list, dict, set) and others:
            remark = f"the same {type(value).__name__} as {others[0]}, not a copy"
            self.note("set", f"{label} =", text, remark)
        elif type(value) in SIMPLE and old.text != new.text and len(old.text) < SHORT:
            self.note("set", f"{label} =", text, f"was {old.text}")
        else:
            self.note("set", f"{label} =", text)


def _is_code(value: object) -> bool:
    return callable(value) or isinstance(value, ModuleType)
