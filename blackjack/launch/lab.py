"""Opens JupyterLab on a folder of lessons."""

import os
import sys
from pathlib import Path

from blackjack.exercises.saved.course import START

LAUNCH = Path(__file__).parent  # It holds the course's own settings and plugin for JupyterLab.
# How to have a shell skip its start-up files, which can put another Python first on PATH.
SKIP_START_UP = {
    "bash": ["--norc"],
    "zsh": ["-f"],
    "fish": ["--no-config"],
    "powershell": ["-NoProfile"],
}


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
    for name in "JUPYTER_PATH", "JUPYTER_CONFIG_PATH":  # As binder/start does.
        os.environ[name] = os.pathsep.join(filter(None, [str(LAUNCH), os.environ.get(name)]))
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
