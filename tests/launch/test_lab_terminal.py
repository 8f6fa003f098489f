"""The shell in JupyterLab's terminals, which lesson 8 runs pytest in."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

# Sets the server up as `blackjack lab` does, and prints its shell in place of serving.
LAUNCH = """
import json, os, sys
from jupyter_server.serverapp import ServerApp
from blackjack.cli import main

def start(server):
    shell = server.web_app.settings["terminal_manager"].shell_command
    print(json.dumps([shell, os.environ["PATH"]]))

ServerApp.start = start
ServerApp.init_httpserver = lambda server: None
main(["lab", *sys.argv[1:]])
"""


@pytest.fixture
def terminal(tmp_path):
    home = {name: str(tmp_path) for name in ("HOME", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")}

    def launch(shell="sh"):
        env = os.environ | home | {"SHELL": shell}
        command = [sys.executable, "-c", LAUNCH, str(tmp_path / "work")]
        shell, path = json.loads(subprocess.check_output(command, env=env).splitlines()[-1])
        return shell, env | {"PATH": path}

    return launch


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="needs bash")
def test_python_is_the_courses_whatever_the_start_up_files_say(terminal, tmp_path):
    for name in ".bashrc", ".profile":
        (tmp_path / name).write_text("PATH=/nowhere\n", encoding="utf-8")
    shell, env = terminal(shell="bash")
    found = subprocess.check_output([*shell, "-i", "-c", "command -v python"], env=env, text=True)
    assert Path(found.strip()).parent == Path(sys.executable).parent


def test_a_users_own_settings_win(terminal, tmp_path):
    settings = json.dumps({"ServerApp": {"terminado_settings": {"shell_command": ["their-shell"]}}})
    (tmp_path / "jupyter_server_config.json").write_text(settings, encoding="utf-8")
    assert terminal()[0] == ["their-shell"]
