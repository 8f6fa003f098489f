"""Hands out the lessons, and opens JupyterLab on them."""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from blackjack.files import write_new

# By name, so that a stray notebook beside them is never taken for a lesson.
LESSONS = (
    "00_start.ipynb",
    "01_deck.ipynb",
    "02_shuffle.ipynb",
    "03_aces.ipynb",
    "04_dealer.ipynb",
    "05_strategy.ipynb",
    "06_odds.ipynb",
    "07_table.ipynb",
    "08_your_game.ipynb",
    "09_betting.ipynb",
)
START = LESSONS[0]
COPIES = "my-work"  # Where a checkout keeps a student's copies. git ignores it.
# How to have a shell skip its start-up files, which can put another Python first on PATH.
SKIP_START_UP = {
    "bash": ["--norc"],
    "zsh": ["-f"],
    "fish": ["--no-config"],
    "powershell": ["-NoProfile"],
}


def lessons() -> list[Path]:
    """The original lessons: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent
    folder = package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"
    return [folder / name for name in LESSONS if (folder / name).exists()]


def usual_folder() -> Path:
    """Where the work is, or will be, when no folder is named."""
    here, below = Path.cwd(), Path.cwd() / "notebooks"
    for folder in below, here:
        if folder.name == "notebooks" and (folder.parent / "blackjack" / "lab.py").is_file():
            return _copies_of(folder)
    if _holds_lessons(here) and _holds_lessons(below):
        raise ValueError(
            "there are lessons both here and in notebooks. "
            "Say which to open: `blackjack lab .` or `blackjack lab notebooks`."
        )
    return here if _holds_lessons(here) else below


def _holds_lessons(folder: Path) -> bool:
    return any(any(folder.glob(name.replace(".", "*."))) for name in LESSONS)


def _copies_of(originals: Path) -> Path:
    """A checkout's folder of copies. It starts with all that is in the originals', work too."""
    copies = originals.with_name(COPIES)
    if not copies.exists():
        with TemporaryDirectory(dir=originals.parent) as scratch:  # All of it arrives, or none.
            Path(shutil.copytree(originals, Path(scratch, COPIES))).rename(copies)
        print(f"Copied everything in {originals} to {copies}, where you will work.", flush=True)
    return copies


def copy_lessons(folder: Path) -> list[str]:
    """Copy the lessons that the folder lacks, and return their names."""
    folder.mkdir(parents=True, exist_ok=True)
    return [each.name for each in lessons() if write_new(folder / each.name, each.read_bytes())]


def folder_and_flags(words: list[str]) -> tuple[Path | None, list[str]]:
    """Find the folder among Jupyter's flags. Only Jupyter knows which of them take a value.

    >>> folder, flags = folder_and_flags(["--no-browser", "mine", "--port", "9000"])
    >>> folder.name, flags
    ('mine', ['--no-browser', '--port', '9000'])
    """
    # These are slow to import, and only this command needs them.
    from jupyter_server import serverapp
    from jupyterlab.labapp import LabApp
    from traitlets.config.loader import KVArgParseConfigLoader

    aliases, switches = serverapp.aliases | LabApp.aliases, serverapp.flags | LabApp.flags
    jupyter = KVArgParseConfigLoader(words, aliases=aliases, flags=switches)
    if unknown := [name for name in jupyter.load_config() if name.islower()]:
        raise ValueError(f"Jupyter has no flag called {unknown[0]}.")
    folders = [word for word in jupyter.extra_args if not word.endswith(".ipynb")]
    if len(folders) > 1:
        raise ValueError(f"name one folder, not {' and '.join(folders)}. Put spaces in quotes.")
    if not folders:
        if words and words[0].endswith(".ipynb"):
            raise ValueError(f"name the folder that {words[0]} is in, not the notebook.")
        return None, words
    flags = list(words)
    flags.remove(folders[0])
    return Path(folders[0]), flags


def _terminal_shell() -> list[str]:
    """The shell that Jupyter would choose, but leaving PATH as it is, and never a login shell."""
    shell = os.environ.get("SHELL") or ("powershell.exe" if os.name == "nt" else "sh")
    return [shell, *SKIP_START_UP.get(Path(shell).stem, [])]


def open_lab(folder: Path, flags: list[str]) -> None:
    """Run JupyterLab in the folder until it is stopped. Its token and address stay its own."""
    from jupyter_server.serverapp import ServerApp
    from jupyterlab.labapp import LabApp
    from traitlets import default

    class CourseServer(ServerApp):
        @default("terminado_settings")  # Only a default, so a user's settings and flags win.
        def _terminals(self) -> dict[str, list[str]]:
            return {"shell_command": _terminal_shell()}

    os.chdir(folder)
    # In Lab's terminals, `python` is then the one that has the course.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    theirs = {flag.partition("=")[0] for flag in flags}
    ours = [f"--LabApp.default_url=/lab/tree/{START}"]
    if not any(name.endswith(("root_dir", "notebook-dir")) for name in theirs):
        # A user's settings can name another folder in any of these ways.
        ours += [f"--{part}.root_dir={Path.cwd()}" for part in ("ServerApp", "FileContentsManager")]
        ours.append("--FileContentsManager.preferred_dir=/")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        ours.append("--allow-root")
    LabApp.serverapp_class = CourseServer
    LabApp.launch_instance([flag for flag in ours if flag.partition("=")[0] not in theirs] + flags)
