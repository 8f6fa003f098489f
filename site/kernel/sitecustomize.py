"""Keeps the student's folder off the import path until IPython puts it back, in its usual place.

Pyodide puts it first. There, a student's random.py would stop every kernel from starting, and each
import on the way would be a request to the page. The build adds this file to the standard library.
"""

import sys


class Watcher:
    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name == "piplite" and "" in sys.path:  # The kernel's first import.
            sys.path.remove("")


sys.meta_path.insert(0, Watcher)  # type: ignore[arg-type]
