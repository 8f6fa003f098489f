import os
import tomllib

import pytest
from jupyterlab.labapp import LabApp

from blackjack.cli import main
from blackjack.exercises.saved.course import LESSONS
from blackjack.launch.copies import copy_lessons
from tests.helpers import NOTEBOOKS, ROOT


def test_only_missing_lessons_are_copied(tmp_path):
    assert copy_lessons(tmp_path) == [path.name for path in NOTEBOOKS]
    (tmp_path / "03_aces.ipynb").write_bytes(b"my work")
    (tmp_path / "01_deck.ipynb").unlink()
    assert copy_lessons(tmp_path) == ["01_deck.ipynb"]
    assert (tmp_path / "03_aces.ipynb").read_bytes() == b"my work"


@pytest.fixture
def launched(tmp_path, monkeypatch):
    flags = []
    monkeypatch.setattr(LabApp, "launch_instance", flags.extend)
    for name in "PATH", "JUPYTER_PATH", "JUPYTER_CONFIG_PATH":
        monkeypatch.setenv(name, os.environ.get(name, ""))
    monkeypatch.chdir(tmp_path)
    return flags


def write(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(b"my work")


@pytest.mark.parametrize(
    ("words", "folder"),
    [
        ("--port 9000", "notebooks"),
        ("a/b --port 9000", "a/b"),
        ("--no-browser mine --port 9000", "mine"),
        ("--port 9000 mine", "mine"),
        ("--ServerApp.open_browser False mine --port 9000", "mine"),
    ],
)
def test_flags_go_to_jupyter_and_its_safe_defaults_stay(words, folder, tmp_path, launched):
    assert main(["lab", *words.split()]) == 0
    assert os.path.samefile(".", tmp_path / folder) and os.path.exists("00_start.ipynb")
    assert len(list(tmp_path.iterdir())) == 1
    assert launched[-2:] == ["--port", "9000"] and folder not in launched
    assert not [flag for flag in launched if "token" in flag or "ip=" in flag]


@pytest.mark.parametrize("name", ["03_aces.ipynb", "03_aces (1).ipynb"])
def test_inside_a_folder_of_lessons_it_opens_that_folder(name, tmp_path, launched):
    write(tmp_path, name)
    main(["lab"])
    assert os.path.samefile(".", tmp_path) and not (tmp_path / "notebooks").exists()
    assert (tmp_path / name).read_bytes() == b"my work"


@pytest.mark.parametrize(
    ("files", "words", "cause"),
    [
        (["03_aces.ipynb", "notebooks/01_deck.ipynb"], "", "Say which to open"),
        ([], "my lessons", "one folder, not my and lessons"),
        ([], "--no-browsr mine", "--no-browsr"),
        ([], "--debgu mine", "no flag called debgu"),
        ([], "03_aces.ipynb", "name the folder"),
        (["file"], "file", "cannot put the lessons in"),
    ],
)
def test_it_refuses_before_it_writes_anything(files, words, cause, tmp_path, launched, capsys):
    write(tmp_path, *files)
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(SystemExit):
        main(["lab", *words.split()])
    assert cause in capsys.readouterr().err
    assert sorted(tmp_path.rglob("*")) == before and not launched


@pytest.mark.parametrize("start", [".", "notebooks"])
def test_a_checkout_works_on_copies_and_carries_earlier_work_over_once(start, tmp_path, launched):
    work = ["03_aces.ipynb", "Untitled.ipynb", "my_game.py", "ideas/more.ipynb"]
    write(tmp_path, "blackjack/cli.py", *(f"notebooks/{name}" for name in work))
    copies = tmp_path / "my-work"
    os.chdir(start)
    main(["lab"])
    assert os.path.samefile(".", copies) and all((copies / name).exists() for name in LESSONS)
    assert {(copies / name).read_bytes() for name in work} == {b"my work"}
    (copies / "03_aces.ipynb").write_bytes(b"later work")
    os.chdir(tmp_path / start)
    main(["lab"])
    assert (copies / "03_aces.ipynb").read_bytes() == b"later work"
    assert sorted(os.listdir(tmp_path)) == ["blackjack", "my-work", "notebooks"]
    assert len(os.listdir(tmp_path / "notebooks")) == len(work)


def test_a_copy_that_was_cut_short_is_made_again(tmp_path, launched):
    write(tmp_path, "blackjack/cli.py", "notebooks/my_game.py", ".my-work-unfinished/half.py")
    main(["lab"])
    assert os.path.exists("my_game.py") and not os.path.exists("half.py")
    assert sorted(os.listdir(tmp_path)) == ["blackjack", "my-work", "notebooks"]


def test_git_ignores_the_copies():
    assert "/my-work/" in (ROOT / ".gitignore").read_text(encoding="utf-8").split()


def test_a_wheel_takes_each_lesson_by_name_and_nothing_else():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    assert project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"] == {
        f"notebooks/{name}": f"blackjack/lessons/{name}" for name in LESSONS
    }
