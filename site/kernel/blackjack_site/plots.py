"""Lets a lesson go on where matplotlib cannot be fetched, with a sentence in place of each plot."""

import sys
from collections.abc import Iterator
from typing import Any

import pyodide_js
from pyodide.code import find_imports

NO_PLOT = (
    "This plot cannot be drawn, as matplotlib could not be fetched from jsDelivr, "
    "but the rest of the lesson works without it."
)


class Blank:
    """Stands in for matplotlib and all that it makes. It takes any call, and draws nothing."""

    explained = False  # In this cell.
    __path__ = ()  # To `import`, it is a package.

    def __getattr__(self, name: str) -> "Blank":
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: object, **__: object) -> "Blank":
        if not self.explained:
            print(NO_PLOT)
            self.explained = True
        return self

    def __getitem__(self, _: object) -> "Blank":
        return self

    def __setitem__(self, *_: object) -> None:
        pass

    def __iter__(self) -> Iterator["Blank"]:
        return iter([self, self])  # As in `figure, axes = plt.subplots()`.

    def _ipython_display_(self) -> None:
        pass


def fetched(package: str) -> bool:
    """Whether a package came, and all that it needs. Pyodide installs whichever of them do."""
    entry = getattr(pyodide_js.lockfile.packages, package)
    return hasattr(pyodide_js.loadedPackages, entry.name) and all(map(fetched, entry.depends))


def do_without_plots(shell: Any) -> None:
    blank = Blank()

    def before(cell: Any) -> None:
        """By now the kernel has tried to fetch whatever the cell imports."""
        blank.explained = False
        if "matplotlib" not in cell.raw_cell:
            return
        for name in [name for name, module in sys.modules.items() if module is blank]:
            del sys.modules[name]
        if not fetched("matplotlib"):
            for name in find_imports(cell.raw_cell):
                if name.partition(".")[0] == "matplotlib":
                    sys.modules[name] = blank  # type: ignore[assignment]

    shell.events.register("pre_run_cell", before)
