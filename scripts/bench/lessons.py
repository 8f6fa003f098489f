"""Run All for each lesson, with the kernel's start and its peak memory, and then `my_progress`."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from blackjack.exercises.saved.course import lesson_files
from scripts.bench import report, seconds
from scripts.refresh import execute
from scripts.solutions import solved

# Linux only, like Binder. getrusage would also count the process that started the kernel.
PEAK = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
PROGRESS = """import time
start = time.perf_counter()
from blackjack.exercises import my_progress
my_progress()
print(time.perf_counter() - start)"""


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
    with TemporaryDirectory() as folder:
        for path in lesson_files():
            nbformat.write(solved(path), Path(folder, path.name))
        took = float(subprocess.check_output([sys.executable, "-c", PROGRESS], cwd=folder))
    report("`my_progress()` on every lesson, import included", f"{took:.2f} s", "1 s", took <= 1)
