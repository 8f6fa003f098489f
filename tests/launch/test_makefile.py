"""Which Python `make` sets up .venv with. Each Python here is a script that only acts the part."""

import os
import shutil
import subprocess

import pytest

from tests.helpers import ROOT, need

pytestmark = pytest.mark.skipif(os.name == "nt", reason="The stand-ins are shell scripts.")

# It answers the question of its age, and `-m venv --clear DIR` makes DIR/bin/python a copy of it.
PYTHON = """#!/bin/sh
# {version}
[ "$1" = -c ] && exit {is_too_old}
[ "$2" = venv ] && rm -rf "$4" && mkdir -p "$4/bin" && cp "$0" "$4/bin/python"
exit 0
"""


@pytest.fixture
def folder(tmp_path):
    """A project whose only Python is 3.9, as on a Mac."""
    need(shutil.which("make"), "make")
    for name in "Makefile", "requirements.txt", "pyproject.toml":
        shutil.copy(ROOT / name, tmp_path)
    install(tmp_path / "bin/python3", "3.9")
    for name in "make", "rm", "mkdir", "cp", "touch":
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    return tmp_path


def install(path, version):
    path.parent.mkdir(parents=True, exist_ok=True)
    script = PYTHON.format(version=version, is_too_old=int(version == "3.9"))
    path.write_text(script, encoding="utf-8")
    path.chmod(0o755)


def make_lab(folder, *words):
    environment = {"PATH": str(folder / "bin")}
    command = ["make", "lab", *words]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("words", [[], ["PYTHON=python3"], ["PYTHON=missing"]])
def test_without_a_new_enough_python_it_says_so_and_makes_nothing(folder, words):
    done = make_lab(folder, *words)
    assert done.returncode and "needs Python 3.11 or later" in done.stderr
    assert not (folder / ".venv").exists()


@pytest.mark.parametrize(("there", "after"), [(None, "3.13"), ("3.9", "3.13"), ("3.11", "3.11")])
def test_a_new_enough_python_is_found_and_only_too_old_an_environment_goes(folder, there, after):
    install(folder / "bin/python3.13", "3.13")
    if there:
        install(folder / ".venv/bin/python", there)
    assert make_lab(folder).returncode == 0
    assert f"# {after}\n" in (folder / ".venv/bin/python").read_text(encoding="utf-8")
