"""Adds bytecode to the browser's wheels and standard library. It runs in Pyodide, under Node.js.

A browser keeps no __pycache__, so every kernel would compile hundreds of modules as it starts.
Only those modules get bytecode, as it adds to the download.
"""

import sys
from contextlib import redirect_stderr
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source
from marshal import dumps
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

AT_THE_START = [
    "piplite",
    "pyodide_kernel",
    "blackjack_site",
    "blackjack.table",
    "blackjack.exercises",
]
# The header of a .pyc file that is used without a look at its source's date or hash: see PEP 552.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def add_bytecode(archive: Path, root: str, loaded: set[str]) -> None:
    """Compile each file of the archive that was loaded from under `root`."""
    with ZipFile(archive, "a") as files:
        for name in files.namelist():
            if f"{root}/{name}" in loaded:
                code = compile(files.read(name), f"{root}/{name}", "exec")
                # A wheel is unpacked. The standard library is imported from its zip file.
                place = cache_from_source(name) if archive.suffix == ".whl" else f"{name}c"
                files.writestr(ZipInfo(place), HEADER + dumps(code), ZIP_DEFLATED)


def main(wheels: Path, library: Path) -> None:
    roots = {wheel: f"/unpacked/{wheel.name}" for wheel in wheels.glob("*-any.whl")}
    for wheel, root in roots.items():
        with ZipFile(wheel) as files:
            files.extractall(root)
        sys.path.append(root)
    roots[library] = next(entry for entry in sys.path if entry.endswith(".zip"))
    with redirect_stderr(sys.stderr):  # The kernel takes it over, which would hide any error.
        for name in AT_THE_START:
            import_module(name)
    loaded = {getattr(module, "__file__", "") for module in list(sys.modules.values())}
    for archive, root in roots.items():
        add_bytecode(archive, root, loaded)


if __name__ == "__main__":
    main(Path("/scratch/wheels"), Path("/scratch/node_modules/pyodide/python_stdlib.zip"))
