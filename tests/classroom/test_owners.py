"""Whose each upload is, and that every file is used or listed."""

from collections import defaultdict

import pytest

from blackjack.classroom.intake.downloads import list_files
from blackjack.classroom.intake.sorting import Sorter
from blackjack.exercises.saved.known import released_lessons, stamp
from blackjack.exercises.saved.label import LABEL, label_for
from tests.classroom.making import (
    notebook_of,
    sorted_out,
    version_2,
    write_folder,
    write_zip,
    zipped,
)
from tests.helpers import rows as reference_rows

ACES, DECK = notebook_of("check('total', 1)"), notebook_of("check('face_cards', 1)")
GAME = notebook_of('check("read_move", "my_game.py")')
REFERENCE = reference_rows("layouts.csv")
BLACKBOARD = "Week_3_{}_attempt_2026-10-01-09-15-02{}"
# Each row's files. A name that ends in ? is flagged, and a number stands for any name.
LAYOUTS = {
    "ids in folders": {"Ann": ["Ann/cs_101_7_aces.ipynb"], "Bo": ["Bo/cs_101_8_aces.ipynb"]},
    "one id with two names": {"1": ["ann_12_25_aces.ipynb"], "2": ["bo_12_26_01.ipynb"]},
    "one id with two names, among others": {
        name: [f"{name}.ipynb"] for name in ("ann_12_25_x", "bo_12_26_x", "cy_11_30_x")
    },
    "one file id with two users": {name: [f"{name}.ipynb"] for name in ("al_1_9_x", "bo_2_9_x")},
    "one from Canvas": {"al": ["al_7_10_03_aces.ipynb", "al_7_11_01.ipynb"]},
    "one late from Canvas": {
        "al": ["week/al_7_10_a.ipynb"],
        "bo": ["week/bo_8_11_a.ipynb"],
        "cy": ["late/submissions/cy_LATE_9_12_a.ipynb"],
    },
    "one name fits Canvas": {"Ann": ["Ann.ipynb"], "bo_3_4_x": ["bo_3_4_x.ipynb"]},
    "a numbered zip": {"Ann": ["cs_1_2_hw.zip/Ann.ipynb"], "Bo": ["cs_1_2_hw.zip/Bo.ipynb"]},
    "no word is dropped": {
        name: [f"{name} 0{1 + 2 * (at % 2)}_{['deck', 'aces'][at % 2]}.ipynb"]
        for at, name in enumerate(["Friday Okafor", "Monday Okafor", "Sam V", "Sam", "Jo final"])
    },
    "periods": {
        "Ann (Period 1/Ann.ipynb)?": ["Period 1/Ann.ipynb"],
        "Bo": ["Period 1/Bo.ipynb"],
        "Ann (Period 2/Ann.ipynb)?": ["Period 2/Ann.ipynb"],
    },
    "classes by any name": {
        "Ann": ["Red/Ann/03_aces.ipynb"],
        "Bo": ["Red/Bo/03_aces.ipynb"],
        "Cy": ["Blue/Cy/03_aces.ipynb"],
    },
    "a lone folder with a lesson twice": {"Oak?": ["Oak/03_aces.ipynb", "Oak/03_aces (1).ipynb"]},
    "two names among students' folders": {
        "Ann": ["Ann/03_aces.ipynb", "Ann/03_aces (2).ipynb", "Ann/03_aces final.ipynb"],
        "Di?": ["Di/school/03_aces.ipynb", "Di/home/03_aces.ipynb"],
        "emailed?": ["emailed/Bo.ipynb", "emailed/Cy.ipynb"],
    },
    "the course's own folders": {
        "Ann": ["03_aces/Ann/my-work/03_aces.ipynb", "01_deck/Ann/notebooks/01_deck.ipynb"],
        "Bo": ["03_aces/Bo/notebooks/03_aces.ipynb"],
    },
    "Moodle classes": {
        str(n): [f"{at}.zip/{name}_{n}_assignsubmission_file/a.ipynb"]
        for at, name, n in [("9A", "Al", 1), ("9A", "Sam", 2), ("9B", "Bo", 3), ("9B", "Sam", 4)]
    },
    "Moodle namesakes": {
        "1": ["Sam_1_assignsubmission_file/01_deck.ipynb"],
        "2": ["Sam_2_assignsubmission_file/03_aces.ipynb"],
    },
    "Canvas namesakes": {"1": ["sam_1_10_01.ipynb"], "2": ["sam_2_11_03.ipynb"]},
    "two Sams": {f"Sam ({name})?": [name] for name in ("Sam.ipynb", "Sam (1).ipynb")},
    "names beside the lesson's": {
        "Ann Lee": ["03_aces - Ann Lee.ipynb", "ann_lee_01_deck.ipynb", "my_game - Ann Lee.py"],
        "Bo Ray": ["Bo Ray_03_aces.ipynb"],
        "Cy Orr": ["Cy Orr.pdf"],
    },
    "untidy folders": {
        "Ann": ["Ann/03_aces (1).ipynb", "Ann/03_aces.ipynb", "Ann/old/ann_aces.ipynb"],
        "Bo": ["Bo/03_aces.ipynb", "Bo/mine.ipynb"],
        "Cy": ["Cy/essay.pdf"],
    },
    "numbered students": {f"student {n}": [f"student {n}/03_aces.ipynb"] for n in (1, 2)},
    "zips": {"Ann": ["Ann.zip/03_aces.ipynb"], "Bo": ["Bo (1).zip/work/03_aces.ipynb"]},
    "one's own folder": {"08_your_game.ipynb?": ["08_your_game.ipynb", "my_game.py", "helpers.py"]},
    "Moodle weeks": {
        "Ann": [
            "cs_1_2_a/Ann_51_assignsubmission_file/01_deck.ipynb",
            "week2.zip/Ann_140_assignsubmission_file/03_aces.ipynb",
        ],
        "Bo": ["cs_1_2_a/Bo_52_assignsubmission_onlinetext/onlinetext.html"],
    },
    "Moodle blind": {str(n): [f"Participant_{n}_assignsubmission_file_a.ipynb"] for n in (1, 2)},
    "Teams": {
        "Ann": ["Work/Submitted files/Ann/Week 3/Version 1/03_aces.ipynb"],
        "Bo": [f"Work/{kind} files/Bo/Week 3/03_aces.ipynb" for kind in ("Submitted", "Working")],
    },
    "Blackboard": {
        who: [BLACKBOARD.format(who, end) for end in ("_08_your_game.ipynb", "_my_game.py", ".txt")]
        for who in ("a_lee", "b_lee")
    },
    "Canvas groups": {f"team_{n}": [f"team_{n}_104{n}_7730{n}_3_aces.ipynb"] for n in (1, 2)},
    "Canvas anonymous": {
        "aB3xZ": ["anon_aB3xZ_77301_08_your_game.ipynb", "anon_aB3xZ_77302_my_game.py"],
        "ab3xz": ["LATE_anon_ab3xz_77303_08_your_game.ipynb"],
    },
    "Canvas, untidy": {
        "ann": ["ann_1_10_work.zip/one.ipynb", "ann_1_10_work.zip/other.ipynb"],
        "bo": ["bo_2_link.html"],
        "cy": ["cy_LATE_3_text.html"],
        "Di": ["Di.ipynb"],
    },
}


def content(name):
    if ".ipynb" not in name:
        return "text"
    if "04_dealer" in name:
        return notebook_of("check('who_won', 1)")
    if "01" in name.rpartition("/")[2][-13:]:
        return DECK
    return GAME if "08_" in name else ACES


def download(names):
    files, zips = {}, {}
    for name in names:
        outer, is_zipped, inner = name.partition(".zip/")
        (zips.setdefault(f"{outer}.zip", {}) if is_zipped else files)[inner or name] = content(name)
    return files | {name: zipped(inside) for name, inside in zips.items()}


def rows(piles):
    """Each row's name, by its files. One that is flagged ends in ?."""
    found = {}
    for student, pile in piles.items():
        files = frozenset(str(file) for upload in pile.uploads for file in upload.files)
        found[files] = f"{student.name}?" if any(n.doubt for n in pile.notes) else student.name
    return found


def notes(piles):
    return {note.file: (note.text, note.failed) for pile in piles.values() for note in pile.notes}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_row_has_one_students_files_and_each_file_is_used_or_listed(layout, tmp_path):
    names = [name for own in LAYOUTS[layout].values() for name in own]
    piles = sorted_out(tmp_path, download(names))
    found = rows(piles)
    assert set(found) == {frozenset(own) for own in LAYOUTS[layout].values()}
    for student, own in LAYOUTS[layout].items():
        assert student.isdecimal() or found[frozenset(own)] == student
    jobs = [job for pile in piles.values() for job in pile.jobs]
    used = {str(file) for job in jobs for file in [job.notebook, *job.named.values()]}
    assert used | set(notes(piles)) >= set(names)


@pytest.mark.parametrize("layout", sorted({row["layout"] for row in REFERENCE}))
def test_the_reference_layouts_hold(layout, tmp_path):
    paths = {r["path"]: r["student"] for r in REFERENCE if r["layout"] == layout}
    right = defaultdict(set)
    for path, student in paths.items():
        right[path if student == "?" else student].add(path)
    found = rows(sorted_out(tmp_path, download(paths)))
    assert set(found) == set(map(frozenset, right.values()))
    for files, name in found.items():
        student = paths[min(files)]
        assert student == "the only one" or (student in name and ("?" in name) == (student == "?"))


@pytest.mark.parametrize(
    ("page", "names"),
    [("cp850", ["Søren", "Såren"]), ("gbk", ["王伟", "李娜"]), ("shift-jis", ["ア", "ヂ", "能"])],
)
def test_names_in_a_code_page_stay_apart_and_the_cure_is_named(page, names, tmp_path):
    stand_ins = {
        sign * len(name.encode(page)): name for sign, name in zip("#$&", names, strict=False)
    }
    path = write_zip(tmp_path / "a.zip", {f"{each}/03_aces.ipynb": "" for each in stand_ins})
    for each, name in stand_ins.items():
        path.write_bytes(path.read_bytes().replace(f"{each}/".encode(), f"{name}/".encode(page)))
    found = Sorter([]).sort(list_files([path], tmp_path), {})
    assert len(found) == len(names)
    assert all(
        "%" in student.name and "students.csv" in own.notes[0].text
        for student, own in found.items()
    )


def test_each_kind_of_file_that_is_not_run_has_its_cause(tmp_path):
    files = {
        "ann_1_10_03_aces.ipynb": ACES,
        "ann_1_11_03_aces.pdf": "%PDF",
        "ann_1_12_01_deck.ipynb.txt": DECK,
        "ann_1_13_spare.py": "",
        "bo_2_link.html": "<a>",
        "cy_3_14_mine.ipynb": notebook_of("1 + 1"),
        "di_4_15_work.zip": zipped({}),
    }
    piles = sorted_out(tmp_path, files)
    assert [len(pile.jobs) for pile in piles.values()] == [2, 0, 0, 0]
    assert [(text[:24], failed) for text, failed in notes(piles).values()] == [
        ("It is not a notebook (.i", True),
        ("No notebook that was mar", False),
        ("It is a link or typed te", True),
        ("It is not a copy of any ", True),
        ("The folder or zip is emp", True),
    ]


def test_an_empty_folder_is_a_student_too(tmp_path):
    (tmp_path / "download" / "Bo").mkdir(parents=True)
    assert [student.name for student in sorted_out(tmp_path, {"Ann/a.ipynb": ACES})] == [
        "Ann",
        "Bo",
    ]


def test_two_lessons_in_one_notebook_are_both_marked_unless_one_was_not_set(tmp_path):
    both = version_2("01")
    both.cells += version_2("02").cells
    for only, names in ((), {"01_deck", "02_shuffle"}), (["02_shuffle"], {"02_shuffle"}):
        (pile,) = sorted_out(tmp_path, {"Ann.ipynb": both}, only).values()
        assert {lesson.name for lesson in pile.jobs[0].lessons} == names
    assert [(note.text, note.failed) for note in pile.notes] == [("01_deck was not set.", False)]


@pytest.mark.parametrize(
    "name", ["My_Game.py", "my_game (2)-1.py", "my_game.py.txt", "Ann - my game.py"]
)
def test_lesson_8s_file_is_marked_alone_under_any_name_and_a_starter_cannot_displace_it(
    name, tmp_path
):
    files = {f"Ann/{name}": "mine = 1", "Ann/my_game (3).py": version_2("my_game")}
    (pile,) = sorted_out(tmp_path, files).values()
    (job,) = pile.jobs
    assert {str(at): str(file) for at, file in job.named.items()} == {"my_game.py": f"Ann/{name}"}
    assert job.lessons[0].name == "08_your_game"
    assert any("as the lesson starts it" in note.text for note in pile.notes)


def test_each_copy_of_a_module_is_tried_and_only_what_is_used_is_taken(tmp_path):
    files = {"ann/a/8.ipynb": notebook_of("import game, kit.tools", "check('total', 1)")}
    names = ["a/game.py", "a/game-1.py", "b/more.py", "b/spare.py", "a/kit/tools.py"]
    files |= {f"ann/{name}": f"import more  # {name}" for name in names}
    files |= {"bo/8.ipynb": ACES, "bo/game (2).py": ""}
    ann, _ = sorted_out(tmp_path, files).values()
    ways = [{str(at): file.name.name for at, file in job.named.items()} for job in ann.jobs]
    assert sorted(way["game.py"] for way in ways) == ["game-1.py", "game.py"]
    assert all(way["kit/tools.py"] == "tools.py" and "more.py" in way for way in ways)
    assert [note.file for note in ann.notes] == ["ann/b/spare.py"]


def handed_in(name, folder=""):
    files = {LABEL: label_for(name), "03_aces.ipynb": ACES, "00_start.ipynb": version_2("00")}
    files |= {"ideas/one.ipynb": notebook_of("1"), "two.ipynb": notebook_of("2"), "tool.py": ""}
    return zipped({folder + name: content for name, content in files.items()})


def test_a_pile_from_hand_in_goes_by_its_labels_with_no_alarm(tmp_path):
    files = {"Oak/work.zip": handed_in("Ann Lee"), "Oak/work (1).zip": handed_in("Bo Ray", "Cy/")}
    piles = sorted_out(tmp_path, files)
    assert {student.name: len(pile.jobs) for student, pile in piles.items()} == {
        "Ann Lee": 1,
        "Bo Ray": 1,
    }
    assert len(notes(piles)) == 8
    assert not any(note.failed or note.doubt for pile in piles.values() for note in pile.notes)


def test_a_handout_that_the_marker_does_not_know_is_an_alarm(tmp_path):
    stamp(lesson := notebook_of("check('mine', 1)"), "mine", [])
    piles = sorted_out(tmp_path, {"a.zip": zipped({LABEL: label_for("Al"), "mine.ipynb": lesson})})
    text, failed = notes(piles)["a.zip/mine.ipynb"]
    assert failed and "--lessons" in text


def test_two_zips_with_one_name_and_one_lesson_are_two_flagged_rows(tmp_path):
    files = {f"{n}.zip": handed_in(name) for n, name in enumerate(["Ann Lee", "ann lee"])}
    piles = sorted_out(tmp_path, files | {"Sam Orr/a.zip": handed_in("Sam", "work/")})
    assert set(rows(piles).values()) == {"Ann Lee (0.zip)?", "ann lee (1.zip)?", "Sam Orr"}
    assert "students.csv" in notes(piles)["0.zip"][0]


def test_a_students_folder_outranks_a_label_and_another_name_inside_is_flagged(tmp_path):
    files = {f"{at}/a.zip": handed_in("Ann Lee") for at in ("Ann Lee", "Bo Ray")}
    files |= {f"corr/{n}.zip": handed_in("Cy Orr") for n in (1, 2)}
    assert list(rows(sorted_out(tmp_path, files)).values()) == ["Ann Lee", "Bo Ray?", "corr"]


def test_a_classmates_zip_in_a_students_folder_is_flagged(tmp_path):
    files = {f"Ann Lee/{n}.zip": handed_in(name) for n, name in enumerate(["Ann Lee", "Bo Ray"])}
    piles = sorted_out(tmp_path, files | {"Cy Orr/03_aces.ipynb": ACES})
    assert list(rows(piles).values()) == ["Ann Lee?", "Cy Orr"]
    assert "the name inside is Bo Ray" in notes(piles)["Ann Lee/1.zip"][0]


def test_labels_show_that_folders_are_classes(tmp_path):
    names = {"9A/1": "Al Fox", "9A/2": "Sam Lee", "9B/1": "Sam Lee"}
    piles = sorted_out(tmp_path, {f"{at}.zip": handed_in(name) for at, name in names.items()})
    assert list(rows(piles).values()) == ["Al Fox", "Sam Lee (9A/2.zip)?", "Sam Lee (9B/1.zip)?"]


def test_each_download_is_sorted_by_itself_and_then_names_are_joined(tmp_path):
    write_folder(tmp_path, {"one/Ann/01.ipynb": DECK, "one/Bo/01.ipynb": DECK})
    write_folder(tmp_path, {"a.zip": handed_in("Cy Orr"), "Ann.ipynb": ACES, "late/Bo.ipynb": ACES})
    given = [tmp_path / name for name in ("one", "late", "a.zip", "Ann.ipynb", "one")]
    piles = Sorter(released_lessons()).sort(list_files(given, tmp_path), {})
    assert {who.name: [job.name for job in pile.jobs] for who, pile in piles.items()} == {
        "Ann": ["one/Ann/01.ipynb", "Ann.ipynb"],
        "Bo": ["one/Bo/01.ipynb", "late/Bo.ipynb"],
        "Cy Orr": ["a.zip/03_aces.ipynb"],
    }


@pytest.mark.parametrize(
    "names",
    [
        ("leeann_1_10_a.zip", "orrcy_2_11_a.zip"),
        [f"{n}_assignsubmission_file/a.zip" for n in ("Ann Lee_1", "Cy Orr_2")],
    ],
)
def test_the_platform_wins_and_another_name_inside_is_flagged(names, tmp_path):
    piles = sorted_out(
        tmp_path, dict(zip(names, map(handed_in, ["ann LÉE", "Bo Ray"]), strict=True))
    )
    ann, cy = ([note.text for note in pile.notes if note.doubt] for pile in piles.values())
    assert [student.id for student in piles] == ["1", "2"]
    assert not ann and "but the name inside is Bo Ray." in cy[0]
