"""Builds the site. It runs in .venv-site, which holds site/requirements.txt."""

import shutil
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from urllib.parse import quote

from scripts.site import BUILT, SETTINGS
from scripts.site.lessons import copy_lessons
from scripts.site.runtime import assemble
from scripts.venvs import ROOT

EVERY_EDITIONS_PLUGINS = ROOT / "blackjack" / "launch" / "labextensions"


def build(lessons: Path, scratch: Path) -> Path:
    """Build a site of these lessons, and return its folder."""
    source, site = scratch / "source", scratch / "site"
    shutil.copytree(SETTINGS, source)
    shutil.copytree(EVERY_EDITIONS_PLUGINS, source / "extensions", dirs_exist_ok=True)
    first = copy_lessons(lessons, source / "files")
    assemble(source / "static" / "pyodide", scratch)
    command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir", str(site)]
    done = subprocess.run(command, cwd=source, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        raise SystemExit(done.stdout.decode(errors="replace"))
    front = Template((SETTINGS / "index.html").read_text(encoding="utf-8"))
    address = f"lab/index.html?path={quote(first)}"
    (site / "index.html").write_text(front.substitute(address=address), encoding="utf-8")
    return site


def main() -> None:
    parser = ArgumentParser(prog="python -m scripts.site", description="Build the browser edition.")
    parser.add_argument("lessons", type=Path, help="the folder to publish")
    parser.add_argument("--out", type=Path, default=BUILT, help="a new folder, for a second site")
    chosen = parser.parse_args()
    if chosen.out != BUILT and chosen.out.exists():
        parser.error(f"{chosen.out} already exists.")
    with TemporaryDirectory() as scratch:
        site = build(chosen.lessons, Path(scratch))
        shutil.rmtree(chosen.out, ignore_errors=True)
        shutil.copytree(site, chosen.out)
    print(f"The site is in {chosen.out}. Anyone with its address can read these files:")
    for path in sorted((chosen.out / "files").rglob("*")):
        if path.is_file():
            print(" ", path.relative_to(chosen.out / "files"))


if __name__ == "__main__":
    main()
