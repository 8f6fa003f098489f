"""Each exercise's check, on its worked solution, in its own lesson's kernel."""

from datetime import datetime

from blackjack.lab import lessons
from scripts.bench import report
from scripts.solutions import exercises, run_solved


def measure() -> None:
    times = {}
    for path in lessons():
        for cell, _ in exercises(run_solved(path)):
            start, end = (
                datetime.fromisoformat(cell.metadata.execution[f"iopub.status.{status}"])
                for status in ("busy", "idle")
            )
            times[cell.source.rpartition('check("')[2].split('"')[0]] = (
                end - start
            ).total_seconds()
    slowest = sorted(times, key=times.__getitem__, reverse=True)
    found = ", ".join(f"`{name}` {times[name]:.2f} s" for name in slowest[:3])
    report(f"The slowest of {len(times)} checks", found, "1 s", times[slowest[0]] < 1)
