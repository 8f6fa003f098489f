"""Marking 90 copies of lesson 3, against just running them. COPIES=10 makes a quick trial."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from zipfile import ZipFile

import nbformat
import psutil
from nbclient import NotebookClient

from blackjack.classroom.commands import cores
from blackjack.exercises.saved.course import lesson_files
from scripts.bench import report, seconds
from scripts.solutions import solved


def measure() -> None:
    copies = int(os.environ.get("COPIES", 90))
    few = max(copies // 10, cores())
    with tempfile.TemporaryDirectory() as scratch:
        small, large = _class_of(few, Path(scratch, "few")), _class_of(copies, Path(scratch, "all"))
        with ProcessPoolExecutor(cores()) as pool:
            bare = seconds(lambda: list(pool.map(_just_run, sorted(large.iterdir()))))
        _, small_own, small_all = _mark(small)
        took, own, everything = _mark(large)
    report(
        f"Mark {copies} copies of lesson 3, on {cores()} cores",
        f"{took:.0f} s, against {bare:.0f} s to run them bare: {took / bare:.2f} times",
        "1.3 times",
        took <= 1.3 * bare,
    )
    allowance = 0.05 * (copies - few)  # A student's results, and their row of the report.
    report(
        f"The marker's peak memory, for {few} copies and for {copies}",
        f"{small_own:.1f} and {own:.1f} MB; with its kernels, {small_all:.0f} and {everything:.0f}",
        "no more but for the results, at 50 kB a student",
        own - small_own <= allowance,
    )


def _class_of(size: int, folder: Path) -> Path:
    folder.mkdir()
    text = nbformat.writes(solved(next(path for path in lesson_files() if path.stem == "03_aces")))
    for number in range(size):
        name = (
            f"student{number}_{1000 + number}_{77000 + number}_03_aces.ipynb"  # As Canvas has it.
        )
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def _just_run(path: Path) -> None:
    # Killing the kernel, as the marker does, spares the bare run a wait for it to leave.
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, store_widget_state=False, shutdown_kernel="immediate").execute()


def _mark(folder: Path) -> tuple[float, float, float]:
    """The seconds taken, and the peak megabytes of the marker alone and with its kernels."""
    out = folder.with_suffix(".out")
    own = everything = 0.0
    start = time.perf_counter()
    command = [sys.executable, "-m", "blackjack", "mark", folder, "--out", out]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as marker:
        for look in count():
            if marker.poll() is not None:
                break
            with suppress(psutil.Error):
                own = max(own, marker.memory_info().rss / 1e6)
                if look % 20 == 0:  # Finding the kernels is slow enough to spoil the timing.
                    sizes = [p.memory_info().rss / 1e6 for p in (marker, *marker.children())]
                    everything = max(everything, sum(sizes))
            time.sleep(0.05)
    took = time.perf_counter() - start
    rows = (out / "answers.csv").read_text(encoding="utf-8-sig").splitlines()[1:]
    with ZipFile(out / "feedback.zip") as feedback:
        has_everyone = len(feedback.namelist()) == len(list(folder.iterdir()))
    if not has_everyone or not all(",correct," in row for row in rows):
        raise SystemExit("The worked solutions were not all marked correct, each in its own row.")
    return took, own, everything
