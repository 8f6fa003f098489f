import os
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from blackjack.copies import copy_lessons
from blackjack.exercises import bring_back, hand_in, my_progress
from blackjack.exercises.keeping import bringing_back, handing_in
from blackjack.exercises.own_game import start_file
from blackjack.exercises.saved.label import LABEL, name_on
from blackjack.files import Refused
from tests.classroom.making import contents, notebook_of, write_folder, write_zip
from tests.keeping.sitting import VERSIONS, Sitting

MINE = {"my_game.py": "TITLE = 'Mine'\n", "ideas/notes.ipynb": notebook_of("1 + 1")}


def unpacked(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def parcel(home):
    """A zip of some work, which has been taken to a folder of new lessons."""
    copy_lessons(home)
    Sitting("03_aces").answer("total")
    write_folder(home, MINE)
    made = hand_in("Zoë Li").path.resolve()
    copy_lessons(elsewhere := home.with_name("elsewhere"))
    os.chdir(elsewhere)
    return Path(shutil.copy(made, "work.zip"))


@pytest.mark.parametrize("version", VERSIONS)
def test_the_zip_holds_their_name_and_their_work_and_nothing_else(version, home):
    for path in VERSIONS[version].glob("*.ipynb"):
        shutil.copy(path, home)
    start_file("test_my_game.py")
    assert "no zip was made" in hand_in("Ann").text
    start = Sitting("00_start", version)
    start.edit(start.cells[-1], start.cells[-1]["source"], "Everyone types here.")
    Sitting("03_aces", version).answer("total")
    shuffle = Sitting("02_shuffle", version)
    shuffle.edit(shuffle.cells[0], "# 2.", "My notes\n# 2.")
    clutter = [".ipynb_checkpoints/a.ipynb", "env/pyvenv.cfg", "env/a.py", "essay.pdf"]
    write_folder(home, MINE | dict.fromkeys([*clutter, "cut.ipynb"], "{"))
    made = hand_in("  ../Zoë <i>Li ")
    files = unpacked(made.path)
    assert set(files) == {LABEL, "02_shuffle.ipynb", "03_aces.ipynb", "cut.ipynb", *MINE}
    assert name_on(files.pop(LABEL)) == "../Zoë <i>Li" and "<i>" not in made.html
    assert all(Path(name).read_bytes() == files[name] and name in made.text for name in files)
    assert [*Path().glob("*.zip")] == [made.path] == [Path("blackjack-Zoë-i-Li.zip")]
    assert "03_aces.ipynb: 1 of" in made.text and "left out: essay.pdf" in made.text
    assert "cannot confirm" in made.text and f'download="{made.path}"' in made.html


def test_a_second_zip_puts_the_first_aside_unless_it_is_the_same(home):
    write_folder(home, MINE)
    first = hand_in("Ann").path.read_bytes()
    assert hand_in("Ann").path.read_bytes() == first and not handing_in.EARLIER.exists()
    write_folder(home, {"my_game.py": "TITLE = 'New'"})
    assert unpacked(hand_in("Ann").path)["my_game.py"] == b"TITLE = 'New'"
    assert list(contents(handing_in.EARLIER).values()) == [first]


def test_a_blank_or_a_bad_name_writes_nothing(home, monkeypatch):
    write_folder(home, MINE)
    assert all("Put your own name" in hand_in(blank).text for blank in (..., "...", "Your Name"))
    for name in 7, "???", "x" * 101:
        with pytest.raises(Refused, match="Give your name"):
            hand_in(name)
    monkeypatch.setattr(handing_in, "MAX_FILES", 1)
    with pytest.raises(Refused, match="up to 1 files"):
        hand_in("Ann")
    assert not [*home.glob("*.zip")]


@pytest.mark.parametrize("from_a_mac", [False, True])
def test_work_replaces_what_is_untouched_and_twice_changes_nothing(from_a_mac, parcel, home):
    if from_a_mac:
        files = {f"work 2/{name}": content for name, content in unpacked(parcel).items()}
        write_zip(parcel, files | {"__MACOSX/work 2/._my_game.py": "", "work 2/.DS_Store": ""})
    start_file("my_game.py")
    before = set(contents(Path()))
    assert "03_aces.ipynb: 1 of 6 correct" in bring_back("work.zip").text
    assert all(Path(name).read_bytes() == (home / name).read_bytes() for name in MINE)
    assert my_progress().statuses["total"] == "correct"
    after = contents(Path())
    assert set(after) - before == {Path("ideas/notes.ipynb")}
    assert "is here already" in bring_back(parcel).text and contents(Path()) == after


def test_different_work_on_both_sides_is_kept_and_told_apart(parcel, home):
    Sitting("03_aces", "today").answer("is_soft", "is_soft = len", run=False)
    write_folder(Path(), {"my_game.py": "TITLE = 'Other'"})
    before = contents(Path())
    said = bring_back("work.zip").text
    assert "here is still 03_aces.ipynb: 0 of 6 correct, 1 not checked." in said
    assert "The zip's is 03_aces (2).ipynb: 1 of 6 correct." in said
    after = contents(Path())
    assert before.items() <= after.items()
    assert after[Path("my_game (2).py")] == (home / "my_game.py").read_bytes()
    assert "here already, as my_game (2).py" in bring_back("work.zip").text
    assert contents(Path()) == after


def damaged(parcel):
    content = bytearray(parcel.read_bytes())
    content[len(content) // 2] ^= 255
    parcel.write_bytes(content)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (damaged, "is damaged"),
        (lambda zip: zip.write_bytes(zip.read_bytes()[:-30]), "is damaged"),
        (lambda zip: write_zip(zip, {"a.py": "a", "../b.py": "b"}), "outside this folder"),
        (lambda zip: write_zip(zip, {"a.py": "a", "C:\\b.py": "b"}), "outside this folder"),
        (lambda zip: write_zip(zip, {"a.py": " " * 2_000_000}), "more than the limit"),
        (lambda zip: write_zip(zip, {}), "holds no notebook"),
        (lambda zip: zip.rename("other.zip"), 'This folder has "other.zip"'),
    ],
)
def test_a_bad_zip_is_refused_before_anything_is_written(spoil, cause, parcel, home, monkeypatch):
    monkeypatch.setattr(bringing_back, "MAX_MB", 1)
    spoil(parcel)
    before = contents(home.parent)
    with pytest.raises(Refused, match=cause):
        bring_back("work.zip")
    assert contents(home.parent) == before


def test_a_link_to_another_folder_is_not_followed(parcel, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    Path("ideas").symlink_to(outside)
    assert "would land outside" in bring_back("work.zip").text and not contents(outside)
