"""Run All for each lesson: the time, the kernel's start included, and its peak memory."""

from functools import partial

import nbformat

from blackjack.exercises.saved.course import lesson_files
from scripts.bench import report, seconds
from scripts.refresh import execute

# Linux only, like Binder. getrusage would also count the process that started the kernel.
PEAK = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def measure() -> None:
    for path in lesson_files():
        notebook = nbformat.read(path, as_version=4)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
        took = seconds(partial(execute, notebook))
        peak = int(notebook.cells[-1].outputs[0].text) * 1024 / 1e6
        found = f"{took:.1f} s, {peak:.0f} MB"
        goal = 5 if path.stem == "09_betting" else 15
        met = took <= goal and peak <= 300
        report(f"Run All, `{path.stem}`", found, f"{goal} s and 300 MB", met)
