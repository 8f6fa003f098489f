"""Measures speed and memory against the targets in docs/figures.md."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def report(what: str, found: str, target: str = "", met: bool = True) -> None:
    verdict = f"{target}: {'met' if met else 'MISSED'}" if target else ""
    print(f"| {what} | {found} | {verdict} |", flush=True)


@contextmanager
def one_core() -> Iterator[None]:
    """Keep this process and its children to one core, where the system allows that."""
    if not hasattr(os, "sched_setaffinity"):
        print("This system cannot pin a process, so these figures may use several cores.")
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
