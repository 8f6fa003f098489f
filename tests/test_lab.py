import os

import pytest
from jupyterlab.labapp import LabApp

from blackjack.cli import main
from blackjack.lab import copy_lessons
from tests.helpers import NOTEBOOKS


def test_only_missing_lessons_are_copied(tmp_path):
    assert copy_lessons(tmp_path) == [path.name for path in NOTEBOOKS]
    (tmp_path / "03_aces.ipynb").write_bytes(b"my work")
    (tmp_path / "01_deck.ipynb").unlink()
    assert copy_lessons(tmp_path) == ["01_deck.ipynb"]
    assert (tmp_path / "03_aces.ipynb").read_bytes() == b"my work"


@pytest.mark.parametrize(
    ("words", "folder"), [(["--port", "9000"], "notebooks"), (["a/b", "--port", "9000"], "a/b")]
)
def test_flags_go_to_jupyter_and_its_safe_defaults_stay(words, folder, tmp_path, monkeypatch):
    launched = []
    monkeypatch.setattr(LabApp, "launch_instance", launched.extend)
    monkeypatch.chdir(tmp_path)
    assert main(["lab", *words]) == 0
    assert os.path.samefile(".", tmp_path / folder) and os.path.exists("00_start.ipynb")
    assert launched[-2:] == ["--port", "9000"]
    assert not [flag for flag in launched if "token" in flag or "ip=" in flag]


def test_a_folder_that_cannot_be_made_is_named(tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit):
        main(["lab", str(tmp_path / "file")])
    assert "cannot put the lessons in" in capsys.readouterr().err
