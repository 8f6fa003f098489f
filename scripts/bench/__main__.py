"""Runs the benchmarks that are named, or all of them, and prints rows of a Markdown table."""

import platform
import sys
from contextlib import nullcontext
from importlib import import_module

from scripts.bench import one_core

print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}")
for name in sys.argv[1:] or ["odds", "simulation", "checker", "lessons", "table", "marking"]:
    # The table needs a browser, a server and a kernel at once, as it does in use. Marking
    # shares its notebooks over the cores.
    with nullcontext() if name in ("table", "marking") else one_core():
        import_module(f"scripts.bench.{name}").measure()
