"""Assembles the Python that runs in the browser: Pyodide, the wheels, and the list of them."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
from importlib.metadata import distributions
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from jupyterlite_pyodide_kernel import constants  # type: ignore[import-not-found]

from scripts.site import SETTINGS
from scripts.venvs import ROOT

PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
KERNEL = Path(sys.prefix, "share/jupyter/labextensions", constants.PYODIDE_KERNEL_NPM_NAME)
LEFT_OUT = {
    "blackjack_notebooks": r"\.ipynb$",  # A teacher may have cut the solutions.
    # Each kernel unpacks every file as it starts, and these are most of them.
    "numpy": r"/tests/|/f2py/|/include/|\.(a|pyi)$",
    "jedi": r"/django-stubs/|/typeshed/(third_party|stdlib/2)/",
}
# Runs the Python that comes on stdin, which finds the working folder at /scratch.
IN_PYODIDE = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
const python = await loadPyodide();
python.mountNodeFS("/scratch", ".");
try {
  python.runPython(readFileSync(0, "utf-8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
"""

Entry = dict[str, Any]


def assemble(folder: Path, scratch: Path) -> None:
    """Fill the folder with all that the kernel loads."""
    pyodide = fetch_pyodide(scratch)
    lock = json.loads((pyodide / constants.PYODIDE_LOCK).read_text(encoding="utf-8"))
    wheels = fetch_wheels(scratch / "wheels", lock["info"])
    compiler = Path(__file__).with_name("bytecode.py").read_bytes()
    node = ["node", "--input-type=module", "--eval", IN_PYODIDE]
    subprocess.run(node, input=compiler, cwd=scratch, check=True)
    folder.mkdir(parents=True)
    for name in PYODIDE_FILES:
        shutil.copy(pyodide / name, folder)
    with ZipFile(folder / "python_stdlib.zip", "a") as library:
        library.write(SETTINGS / "kernel" / "sitecustomize.py", "sitecustomize.py")
    for entry in lock["packages"].values():
        entry["file_name"] = f"{constants.PYODIDE_CDN_URL}/{entry['file_name']}"
    lock["packages"] |= carry(wheels, folder)
    (folder / constants.PYODIDE_LOCK).write_text(json.dumps(lock), encoding="utf-8")


def fetch_pyodide(scratch: Path) -> Path:
    """Install Pyodide from npm, at the version that the kernel was made for."""
    npm = shutil.which("npm")
    if npm is None:
        raise SystemExit("The site's Python comes from npm. Install Node.js, and try again.")
    package = f"pyodide@{constants.PYODIDE_VERSION}"
    flags = ["--loglevel=error", "--no-audit", "--no-fund", "--ignore-scripts"]
    subprocess.run([npm, "install", *flags, "--prefix", scratch, package], check=True)
    return scratch / "node_modules" / "pyodide"


def fetch_wheels(folder: Path, info: dict[str, str]) -> list[Path]:
    """Gather the wheels in wheels.txt, the kernel's own, and the course's two."""
    browser = ["--python-version", info["python"], "--only-binary=:all:"]
    browser += ["--platform", f"pyemscripten_{info['abi_version']}_wasm32"]
    download = ["pip", "download", "--quiet", "--no-deps", "-r", str(SETTINGS / "wheels.txt")]
    build = ["hatchling", "build", "--target", "wheel"]
    for command, place in (
        ([*download, *browser], ROOT),
        (build, ROOT),
        (build, SETTINGS / "kernel"),
    ):
        subprocess.run([sys.executable, "-m", *command, "-d", folder], cwd=place, check=True)
    for name in "ipykernel", "piplite", "pyodide_kernel":
        shutil.copy(next(KERNEL.rglob(f"{name}-*.whl")), folder)
    for package, unwanted in LEFT_OUT.items():
        leave_out(next(folder.glob(f"{package}-*")), unwanted)
    return sorted(folder.glob("*.whl"))


def leave_out(wheel: Path, unwanted: str) -> None:
    """Take out of a wheel each file that has this pattern in its path, and any solutions."""
    with ZipFile(BytesIO(wheel.read_bytes())) as whole, ZipFile(wheel, "w") as kept:
        for file in whole.infolist():
            if file.filename.endswith("/versions.json"):
                kept.writestr(file, without_solutions(whole.read(file)))
            elif not re.search(unwanted, file.filename):
                kept.writestr(file, whole.read(file))


def without_solutions(record: bytes) -> str:
    """The record of the lessons, less what only the marker reads."""
    versions = json.loads(record)
    for lesson in versions["today"] + versions["released"]:
        for exercise in lesson["exercises"]:
            exercise["solution"] = ""
    return json.dumps(versions)


def carry(wheels: list[Path], folder: Path) -> dict[str, Entry]:
    """Put the wheels in the folder, and return their entries for Pyodide's lock file."""
    entries = {}
    for wheel in wheels:
        entry = describe(wheel)
        target = folder / entry["file_name"]
        target.parent.mkdir()
        shutil.copy(wheel, target)
        entries[entry["name"]] = entry
    for entry in entries.values():
        # This drops JupyterLab and the like, and leaves matplotlib to the cells that import it.
        entry["depends"] = [name for name in entry["depends"] if name in entries]
    return entries


def describe(wheel: Path) -> Entry:
    (found,) = distributions(path=[str(wheel)])
    digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
    tops = {file.parts[0].removesuffix(".py") for file in found.files or []}
    return {
        "name": package_name(found.name),
        "version": found.version,
        # A changed wheel has a new address, so that no browser keeps the old one in its cache.
        "file_name": f"{digest[:12]}/{wheel.name}",
        "sha256": digest,
        "package_type": "package",
        "install_dir": "site",
        "imports": sorted(filter(str.isidentifier, tops)),
        "depends": [package_name(need) for need in found.requires or [] if "extra ==" not in need],
    }


def package_name(requirement: str) -> str:
    return re.split(r"[^\w-]", requirement)[0].lower().replace("_", "-")
