"""The site and the project name no package mirror, and nothing of the machine that built them."""

import ast
import json
import re
import subprocess
import sys
from zipfile import ZipFile

import pytest

from scripts.site import BUILT
from tests.helpers import ROOT


def output(*command):
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


@pytest.fixture(scope="module")
def addresses():
    """Wherever this machine's pip and npm get their packages."""
    pip = output(sys.executable, "-m", "pip", "config", "list")
    settings = re.findall(r"(?:index-url|find-links|proxy)=(.*)", pip)
    found = [word for setting in settings for word in ast.literal_eval(setting).split()]
    found.append(output("npm", "config", "get", "registry").strip())
    return {address.rstrip("/").encode() for address in found}


def test_no_built_file_names_a_mirror_or_this_folder(addresses):
    files = {path: path.read_bytes() for path in BUILT.rglob("*") if path.is_file()}
    with ZipFile(next(BUILT.rglob("blackjack_notebooks*.whl"))) as wheel:
        files |= {name: wheel.read(name) for name in wheel.namelist()}
    for address in addresses | {bytes(BUILT.parent), bytes(ROOT / ".venv")}:
        assert not [name for name, data in files.items() if address in data], address


def test_no_committed_file_names_a_mirror(addresses):
    files = [ROOT / name for name in output("git", "ls-files").splitlines()]
    for address in addresses:
        assert not [path for path in files if address in path.read_bytes()], address


def test_each_package_is_in_the_site_or_in_pyodides_distribution():
    folder = BUILT / "static" / "pyodide"
    packages = json.loads((folder / "pyodide-lock.json").read_bytes())["packages"]
    away = {name for name, entry in packages.items() if not (folder / entry["file_name"]).exists()}
    assert "matplotlib" in away
    for name in away:
        assert re.fullmatch(
            r"https://[^/]+/pyodide/v[\d.]+/full/[^/]+", packages[name]["file_name"]
        )
    for name in "matplotlib", "blackjack-notebooks":
        assert set(packages[name]["depends"]) <= set(packages)
