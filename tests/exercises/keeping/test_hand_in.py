import os
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path
from unittest.mock import MagicMock
from zipfile import ZipFile

import pytest

from blackjack.exercises import bring_back, hand_in, my_progress
from blackjack.exercises.judges.l08_your_game.pieces import starter
from blackjack.exercises.keeping import bringing_back, handing_in
from blackjack.exercises.own_game import start_file
from blackjack.exercises.saved.files import Refused
from blackjack.exercises.saved.label import LABEL, name_on
from blackjack.launch.copies import copy_lessons
from tests.classroom.making import (
    TOTAL,
    contents,
    mark,
    notebook_of,
    sheet,
    write_folder,
    write_zip,
)
from tests.exercises.keeping.sitting import VERSIONS, Sitting

RELEASED_ZIP = VERSIONS["3"] / "blackjack-Ann-Lee.zip"
needs_links = pytest.mark.skipif(os.name == "nt", reason="A link needs a special right there.")
MINE = {"my_game.py": "TITLE = 'Mine'\n", "ideas/notes.ipynb": notebook_of("check('cut', ...)")}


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
    for cell in start.cells:
        cell["source"] = cell["source"].replace("hand_in(...)", 'hand_in("Ann")')
        cell["source"] = cell["source"].replace("bring_back(...)", 'bring_back("a (1).zip")')
    start.save()
    Sitting("03_aces", version).answer("total")
    shuffle = Sitting("02_shuffle", version)
    shuffle.edit(shuffle.cells[0], "# 2.", "My notes\n# 2.")
    clutter = [".ipynb_checkpoints/a.ipynb", "job/settings.py", "ideas/far/a.py", "essay.pdf"]
    write_folder(home, MINE | dict.fromkeys([*clutter, "cut.ipynb"], "{"))
    made = hand_in("  ../Zoë <i>Li ")
    files = unpacked(made.path)
    assert set(files) == {LABEL, "02_shuffle.ipynb", "03_aces.ipynb", "cut.ipynb", *MINE}
    assert name_on(files.pop(LABEL)) == "../Zoë <i>Li" and "<i>" not in made.html
    assert all(Path(name).read_bytes() == files[name] and name in made.text for name in files)
    assert [*Path().glob("*.zip")] == [made.path] == [Path("blackjack-Zoë-i-Li.zip")]
    assert "3. Aces: 1 of" in made.text and "Left out: essay.pdf, job, ideas/far." in made.text
    assert "cannot confirm" in made.text and f'download="{made.path}"' in made.html


def test_it_takes_the_files_that_the_work_names_and_those_that_are_asked_for(home):
    code = "import kit.tools\nopen('rules.txt'), open(f'{name}.csv'), 'data', 'old.zip', '.env'"
    aces = Sitting("03_aces")
    aces.add(code, run=False)
    aces.edit(aces.cells[0], "# 3.", "![](my%20hand.png)\n# 3.")
    taken = ["kit/tools.py", "rules.txt", "my hand.png", "data/deep.txt", "notes.md", "more/a.txt"]
    taken.append("rules (2).txt")
    left = ["kit/other.py", "marks.csv", "data/other.txt", "old.zip", ".env", "more/.hidden"]
    write_folder(home, dict.fromkeys(taken + left, "") | {"mine.py": "open('data/deep.txt')"})
    made = hand_in("Ann", "notes.md", "more")
    assert set(unpacked(made.path)) == {LABEL, "03_aces.ipynb", "mine.py", *taken}
    assert "Left out: data/other.txt, kit/other.py, marks.csv. " in made.text
    for name, cause in ("typo.md", "no file called typo.md"), ("..", "outside"), (7, "no file"):
        with pytest.raises(Refused, match=cause):
            hand_in("Ann", name)


def test_code_typed_into_the_start_notebook_is_work():
    start = Sitting("00_start", "3")
    start.edit(start.cells[5], "sum(cards)", "mine = 1")
    assert "00_start.ipynb" in unpacked(hand_in("Ann").path)


@needs_links
def test_no_link_is_followed_out_of_the_folder(home, tmp_path):
    secrets = write_folder(tmp_path / "private", {"a.py": "", "a.ipynb": notebook_of(TOTAL)})
    for name, target in (
        ("a.py", secrets / "a.py"),
        ("a.ipynb", secrets / "a.ipynb"),
        ("b", secrets),
    ):
        Path(name).symlink_to(target)
    write_folder(home, {"mine.py": "import a\nopen('b/a.py')"})
    made = hand_in("Ann")
    assert (
        set(unpacked(made.path)) == {LABEL, "mine.py"} and "Left out: a.ipynb, a.py, b" in made.text
    )


def test_an_odd_name_or_tag_or_a_closed_folder_costs_only_itself(home, monkeypatch):
    aces = Sitting("03_aces")
    aces.answer("total")["metadata"]["tags"] = None
    aces.save()
    write_folder(home, {"closed/a.py": "", "Q: a.py": ""})
    with suppress(OSError, UnicodeError):  # Only some systems allow a name that is not text.
        Path(os.fsdecode(b"caf\xe9.py")).touch()
    iterdir = Path.iterdir

    def refusing(folder):
        if folder.name == "closed":
            raise PermissionError(13, "Permission denied")
        return iterdir(folder)

    monkeypatch.setattr(Path, "iterdir", refusing)
    made = hand_in("Ann")
    assert len(unpacked(made.path)) == len([*home.glob("*.py")]) + 2
    assert "closed could not be read" in made.text and "1 of 5" in made.text
    assert made.html.encode()


def fill_the_disk(monkeypatch):
    def full(file, content):
        raise OSError(28, "No space left on device")

    real = Path.open

    def opening(path, mode="r", *rest, **named):
        file = real(path, mode, *rest, **named)
        return file if "r" in mode else MagicMock(wraps=file, write=partial(full, file))

    monkeypatch.setattr(Path, "open", opening)


def test_a_full_disk_spoils_neither_the_last_zip_nor_a_lesson(parcel, home, monkeypatch):
    before = contents(home.parent)
    fill_the_disk(monkeypatch)
    assert "03_aces.ipynb could not be brought back" in bring_back(parcel).text
    os.chdir(home)
    with pytest.raises(Refused, match="No space left"):
        hand_in("Zoë Li")
    assert contents(home.parent) == before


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
    assert "3. Aces: 1 of 5 correct" in bring_back("work.zip").text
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
    assert "the zip's is now 03_aces (2).ipynb" in said
    assert "3. Aces: 1 of 5 correct (1 not checked)" in said
    after = contents(Path())
    assert before.items() <= after.items()
    assert after[Path("my_game (2).py")] == (home / "my_game.py").read_bytes()
    assert "here already, as my_game (2).py" in bring_back("work.zip").text
    assert contents(Path()) == after


@pytest.mark.parametrize(("kind", "old"), [("code", "    return"), ("markdown", "# 3.")])
def test_a_lesson_with_any_change_to_a_cells_text_is_never_replaced(kind, old, parcel):
    aces = Sitting("03_aces", "today")
    cell = next(c for c in aces.cells if c["cell_type"] == kind and old in c["source"])
    aces.edit(cell, old, f"  {old}")
    before = aces.path.read_bytes()
    bring_back(parcel)
    assert aces.path.read_bytes() == before and Path("03_aces (2).ipynb").exists()


def test_a_copy_that_differs_only_in_its_text_cells_is_kept(parcel, home):
    shutil.copy(home / "03_aces.ipynb", "03_aces.ipynb")
    Path("03_aces.ipynb").write_bytes(
        Path("03_aces.ipynb").read_bytes().replace(b"# 3.", b"# Mine")
    )
    bring_back(parcel)
    assert Path("03_aces (2).ipynb").read_bytes() == (home / "03_aces.ipynb").read_bytes()


def test_a_starter_whose_indentation_alone_has_changed_is_never_replaced(parcel):
    mine = starter("my_game.py").replace("\n    return", "\n        return")
    write_folder(Path(), {"my_game.py": mine})
    bring_back(parcel)
    assert Path("my_game.py").read_text("utf-8") == mine


def test_the_released_zip_comes_back_whole_with_its_verdicts(home):
    copy_lessons(home)
    said = bring_back(RELEASED_ZIP).text
    assert "1. The deck: 3 of 5 correct\n8. Your own game: 5 of 5 correct" in said
    files = unpacked(RELEASED_ZIP)
    assert all(Path(name).read_bytes() == files[name] for name in files.keys() - {LABEL})
    for name, old, new in (
        ("01_deck.ipynb", b"if rank in", b"if suit in"),
        ("my_game.py", b"My b", b"B"),
    ):
        Path(name).write_bytes(files[name].replace(old, new))
    assert my_progress().text.startswith("7 of 43")


@pytest.mark.slow
def test_the_released_zip_is_marked(tmp_path):
    assert mark(RELEASED_ZIP, tmp_path / "out") == 0
    (row,) = sheet(tmp_path / "out" / "marks.csv")
    assert (row["student"], row["01_deck"], row["08_your_game"]) == ("Ann Lee", "3", "5")


def test_names_in_a_code_page_stay_apart():
    write_zip(zip := Path("work.zip"), {"s#ren.py": "one", "s$ren.py": "other"})
    zip.write_bytes(zip.read_bytes().replace(b"s#ren", b"s\x9bren").replace(b"s$ren", b"s\x86ren"))
    bring_back(zip)
    assert {path.read_bytes() for path in Path().glob("*.py")} == {b"one", b"other"}


def test_a_name_that_leads_out_of_the_folder_lands_inside_it(home):
    bring_back(write_zip(Path("a.zip"), {"a.py": "", "../b.py": "", "C:\\c.py": "", "/d.py": ""}))
    assert set(contents(home.parent)) == {
        home / n for n in ["a.zip", "a.py", "b.py", "C_/c.py", "d.py"]
    }


def damaged(parcel):
    content = bytearray(parcel.read_bytes())
    content[len(content) // 2] ^= 255
    parcel.write_bytes(content)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (damaged, "cannot be unpacked"),
        (lambda zip: zip.write_bytes(zip.read_bytes()[:-30]), "cut short"),
        (lambda zip: write_zip(zip, {f"{n}.py": "" for n in range(501)}), "in 500 files"),
        (lambda zip: write_zip(zip, {"a.py": " " * 2_000_000}), "room for 1 MB"),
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


@needs_links
def test_a_link_to_another_folder_is_not_followed(parcel, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    Path("ideas").symlink_to(outside)
    assert "would land outside" in bring_back("work.zip").text and not contents(outside)
