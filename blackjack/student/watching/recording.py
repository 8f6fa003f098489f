"""Hearing from the probes, and keeping what they tell as a tree of calls, lines and turns."""

import sys
from dataclasses import dataclass, field
from inspect import isroutine
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from blackjack.student.watching.changes import Look, changes, first_difference, look_at
from blackjack.student.watching.probes import Place, Probe
from blackjack.student.watching.values import SIMPLE, written

WHENCE = {"outside": "from outside the function", "enclosed": "from the function round this one"}
SHORT = 20  # An old value of fewer letters is shown beside the new one.


class Note(NamedTuple):
    """Something seen on a line. `drawing.STYLES` lists the styles."""

    style: str
    label: str
    value: str = ""
    remark: str = ""


@dataclass(eq=False)
class Step:
    """A call, a line, or one turn of a loop."""

    place: Place
    parent: "Step | None" = None
    notes: list[Note] = field(default_factory=list)
    early: int = 0  # How many of the notes were made before anything ran inside it.
    inside: list["Step"] = field(default_factory=list)  # The calls and comprehensions of a line.
    turns: list["Step"] = field(default_factory=list)
    body: list["Step"] = field(default_factory=list)  # The lines of a call, or of a turn.
    held: dict[str, tuple[Any, Look | None]] = field(default_factory=dict)  # The names it read.
    over: object = None  # What a `for` is going through.
    is_cut: bool = False  # Whether the recording ended before this step did.

    def note(self, style: str, label: str, value: str = "", remark: str = "") -> None:
        if (note := Note(style, label, value, remark)) not in self.notes:
            self.notes.append(note)


@dataclass(eq=False)
class _Call:
    step: Step
    now: Step
    latest: dict[Place, Step] = field(default_factory=dict)  # For a loop, its latest turn.
    loops: dict[Place, Step] = field(default_factory=dict)
    variables: dict[str, Any] = field(default_factory=dict)
    weighed: Any = True  # The value that a test is about to take as true or false.


class Recording:
    """Each public method is an event that a probe can tell of."""

    def __init__(self) -> None:
        self.top = self.last = Step(Place(0, ""))
        self.size = 0  # In steps.
        self._calls: dict[FrameType, _Call] = {}
        self._newest: dict[Place | None, _Call] = {}
        self._call = _Call(self.top, self.top)

    def hear(self, probe: Probe, frame: FrameType, value: Any) -> Any:
        """Note an event, and give the value with which the function is to go on."""
        if probe.event == "entered":
            self._enter(probe, frame, value)
        elif call := self._call_of(probe.place, frame):
            self._call = call
            if probe.event in ("began", "caught", "turned", "ended"):
                getattr(self, probe.event)(probe.place, probe.labels, value)
            elif step := call.latest.get(probe.place):
                call.now = self.last = step
                if probe.event == "calling":
                    return self._callee(step, value, frame)
                if probe.event == "borrowed" and probe.labels[0] in frame.f_code.co_freevars:
                    self.borrowed(step, probe.labels, value, "enclosed")
                    return value
                getattr(self, probe.event)(step, probe.labels, value)
        return value

    def _call_of(self, place: Place, frame: FrameType | None) -> _Call | None:
        """A comprehension may have a frame of its own, and a generator may outlive its call."""
        while frame:
            if (call := self._calls.get(frame)) and call.step.place is place.function:
                return call
            frame = frame.f_back
        return self._newest.get(place.function)

    def _enter(self, probe: Probe, frame: FrameType, values: tuple[Any, ...]) -> None:
        caller = frame.f_back
        while caller and caller not in self._calls:
            caller = caller.f_back
        step = self._put_inside(self._calls[caller].now if caller else self.top, probe.place)
        call = self._calls[frame] = self._newest[probe.place] = _Call(step, step)
        for name, value in zip(probe.labels, values, strict=True):
            call.variables[name] = value
            step.note(
                "given", f"{name} =", written(value), "never used" * (name in probe.place.unused)
            )

    def _new(self, place: Place, parent: Step, among: list[Step]) -> Step:
        self.size += 1
        self.last = Step(place, parent)
        among.append(self.last)
        return self.last

    def _put_inside(self, line: Step, place: Place) -> Step:
        if not line.inside:
            line.early = len(line.notes)
        return self._new(place, line, line.inside)

    def _callee(self, step: Step, function: Any, frame: FrameType | None) -> Any:
        """What `@cache` remembers would show no steps, so it is used only by a recursion.

        A recursion's calls are mostly folded, so its line says what each one was given.
        """
        inner = uncached(function)
        code = getattr(inner, "__code__", None)
        while code and frame and frame.f_code is not code:
            frame = frame.f_back
        if not (code and frame):
            return inner

        def noting(*arguments: Any, **named: Any) -> Any:
            given = [*map(written, arguments), *(f"{k}={written(v)}" for k, v in named.items())]
            step.note("read", "calls", f"{code.co_name}({', '.join(given)})")
            return function(*arguments, **named)

        return noting

    # These events start a step.

    def began(self, place: Place, *_: object) -> None:
        call = self._call
        if place.within:
            step = self._put_inside(call.latest.get(place.within, call.now), place)
        else:
            parent = call.latest[place.loop] if place.loop else call.step
            step = call.now = self._new(place, parent, parent.body)
        call.latest[place] = call.loops[place] = step

    def caught(self, place: Place, *_: object) -> None:
        self.began(place)
        self.last.note("fault", "catches", written(sys.exception()))

    def turned(self, place: Place, names: tuple[str, ...], values: tuple[Any, ...]) -> None:
        call = self._call
        if loop := call.loops.get(place):
            step = call.now = call.latest[place] = self._new(place, loop, loop.turns)
            for name, value in zip(names, values, strict=True):
                call.variables[name] = value
                step.note("set", f"{name} =", written(value))

    def ended(self, place: Place, *_: object) -> None:
        self.began(Place(0, "", 4, place))
        self.last.note("result", "returns", "None", "it ended without a return")

    # These add to a step.

    def held(self, step: Step, names: tuple[str, ...], value: Any) -> None:
        (name,) = names
        if name not in step.held and not _is_code(value):
            may_change = step.place.may_change and type(value) not in SIMPLE and name.isidentifier()
            step.held[name] = value, look_at(name, value) if may_change else None

    def read(self, step: Step, labels: tuple[str, ...], value: Any) -> None:
        (label,) = labels
        if label.isidentifier():
            self.held(step, labels, value)
        if not hasattr(type(value), "__next__") and (text := written(value)) != label:
            step.note("read", f"{label} is", text)

    def borrowed(
        self, step: Step, names: tuple[str, ...], value: Any, style: str = "outside"
    ) -> None:
        if not _is_code(value):
            self.held(step, names, value)
            step.note(style, f"{names[0]} is", written(value), WHENCE[style])

    def resumed(self, *_: object) -> None:
        """A comprehension has ended, and its line goes on."""

    def looped(self, step: Step, _: object, value: Any) -> None:
        step.over = value

    def defined(self, step: Step, labels: tuple[str, ...], _: object) -> None:
        name, lines = labels
        step.note("set", "makes", name, f"{lines} are all inside it, and run when it is called")

    def weighed(self, step: Step, _: object, value: Any) -> None:
        self._call.weighed = value

    def went(self, step: Step, labels: tuple[str, ...], way: bool) -> None:
        self._note_changes(step)
        value, self._call.weighed = self._call.weighed, True
        if type(value) is not bool:
            step.note(str(way).lower(), f"{written(value)} counts as", str(way))
        else:
            step.note(str(way).lower(), f"{labels[0] or 'the test'} is", str(way))

    def stored(self, step: Step, labels: tuple[str, ...], value: Any) -> None:
        step.note("stored", f"{labels[0]} =", written(value))

    def assigned(self, step: Step, names: tuple[str, ...], values: tuple[Any, ...]) -> None:
        variables = self._call.variables
        if self._note_changes(step):  # They say where a stored value went, and more exactly.
            step.notes = [note for note in step.notes if note.style != "stored"]
        for name, value in zip(names, values, strict=True):
            old, variables[name] = variables.get(name, value), value
            if not any(note.label == f"{name} =" for note in step.notes):
                was = written(old) if type(old) in SIMPLE else ""
                text = written(value, 0 if old is value else first_difference(old, value))
                was = was if len(was) < SHORT else ""
                step.note("set", f"{name} =", text, f"was {was}" * (was not in ("", text)))

    def gave(self, step: Step, labels: tuple[str, ...], value: Any) -> None:
        self._note_changes(step)
        step.note("set", labels[0], written(value))

    def dropped(self, step: Step, _: object, value: Any) -> None:
        self._note_changes(step)
        if value is not None and value is not ...:
            step.note("lost", "gives", written(value), "which is not kept")

    def returned(self, step: Step, _: object, value: Any) -> None:
        self._note_changes(step)
        step.note("result", "returns", written(value))

    def _note_changes(self, step: Step) -> bool:
        count = len(step.notes)
        for name, (value, before) in step.held.items():
            if before is not None:
                for label, part, text in changes(name, value, before):
                    if loop := _loop_over(part, step, len(before.get(label, ("", []))[1])):
                        remark = f"the loop on line {loop} is going through it, and may skip items"
                        step.note("lost", f"{label} =", text, remark)
                    else:
                        step.note("set", f"{label} =", text, self._also(name, value))
        return len(step.notes) > count

    def _also(self, name: str, value: object) -> str:
        variables = self._call.variables.items()
        twins = [other for other, its in variables if its is value and other != name]
        return f"and so is {twins[0]}: they are one object" if twins else ""


def _loop_over(value: object, line: Step, old_length: int) -> int:
    """The line of a `for`, round this one, whose own list has just been made shorter."""
    step = line.parent if type(value) is list and len(value) < old_length else None
    while step and step.over is not value:
        step = step.parent
    return step.place.line if step else 0


def uncached(function: Any) -> Any:
    """The function below a `@cache`, or else the function itself."""
    inner = function.__wrapped__ if hasattr(type(function), "cache_info") else function
    return inner if hasattr(inner, "__code__") else function


def _is_code(value: object) -> bool:
    return type(value) not in SIMPLE and (isinstance(value, (type, ModuleType)) or isroutine(value))
