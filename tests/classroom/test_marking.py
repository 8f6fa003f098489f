"""`blackjack mark`, on one made-up class that is marked once."""

import codecs
import io
import re
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace
from unittest.mock import AsyncMock

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_output

from blackjack.classroom.intake.originals import our_lessons
from blackjack.cli import main
from blackjack.exercises.saved.lesson import as_lesson
from scripts.solutions import solved
from tests.classroom.making import (
    TOTAL,
    contents,
    mark,
    notebook_of,
    sheet,
    statuses,
    write_folder,
    write_zip,
)
from tests.classroom.unrun import RIGHT, checked
from tests.helpers import RELEASED, ROOT

ACES = ROOT / "notebooks" / "03_aces.ipynb"
OLD_NAMES = ["break_running", "break_aces_last", "total", "is_soft", "sum_any_order"]
MARKUP = "<script>alert(1)</script>"
FORMULA = "=SUM(1,2)"


def wrong_total(name):
    return f"def {name}(cards):\n    return sum(map(int, cards))\ncheck('total', {name})"


def strategy(limit):
    return (
        f"def plan(hand, up, actions):\n    return 'hit' if hand.total < {limit} else 'stand'\n"
        "check('beat_the_target', plan)"
    )


def renamed():
    """The released lesson 3, solved under other names, with no set-up cell and an extra check."""
    notebook = solved(RELEASED[3])
    del notebook.cells[1]
    for cell in notebook.cells:
        cell.source = re.sub(
            r"\b(my_total|tricky_hand|rare_hand|TallyCard)\b", r"\1_2", cell.source
        )
    notebook.cells.append(new_code_cell(wrong_total("an_experiment")))
    return notebook


def troubled():
    notebook = notebook_of(
        'check("break_running", ...)',
        'hand = (\ncheck("break_aces_last", hand)',
        wrong_total("points"),
        'def soft(cards):\n    while True: pass\ncheck("is_soft", soft)',
        f"raise ValueError({MARKUP!r})",
    )
    notebook.cells[0].outputs = [new_output("stream", text="Correct. Well played.")]
    return notebook


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    files = {
        "zoë_1_10_anything.ipynb": renamed(),
        "bo_LATE_2_20_03_aces.ipynb": troubled(),
        "bo_LATE_2_21_05.ipynb": notebook_of(strategy(17)),
        "cy_3_30_03_aces.ipynb": notebook_of(wrong_total("mine")),
        "cy_3_31_03_aces (1).ipynb": solved(ACES),
        "di_4_40_03_aces.ipynb": nbformat.writes(solved(ACES))[:500],
        "ed_5_50_essay.pdf": "text",
        "fay_6_60_03.ipynb": notebook_of("from helper import score", "check('total', score)"),
        "fay_6_61_helper-1.py": TOTAL.rpartition("\n")[0],
        "fay_6_62_05.ipynb": notebook_of(strategy(12)),
        f"{FORMULA}_7_70_03.ipynb": notebook_of(wrong_total("add_up"), "import helper"),
    }
    submissions = write_folder(folder / "in", files)
    before, running = contents(submissions), psutil.Process().children(recursive=True)
    with redirect_stdout(io.StringIO()) as said, redirect_stderr(io.StringIO()) as progress:
        assert mark(submissions, folder / "out") == 0
    return SimpleNamespace(
        out=folder / "out",
        said=said.getvalue(),
        progress=progress.getvalue(),
        unchanged=contents(submissions) == before,
        left_running=set(psutil.Process().children(recursive=True)) - set(running),
        page=lambda name: (folder / "out" / name).read_text(encoding="utf-8"),
    )


def section(marked, name):
    return re.search(f'(?s)<section id="{name}">.*?</section>', marked.page("report.html"))[0]


@pytest.mark.slow
def test_it_shows_progress_changes_no_submission_and_leaves_no_kernel(marked):
    assert "8/8" in marked.progress
    assert marked.unchanged
    assert not marked.left_running


@pytest.mark.slow
def test_renaming_extra_cells_and_no_set_up_cell_do_no_harm(marked):
    found = statuses(marked.out, "zoë")
    assert [found[name] for name in OLD_NAMES] == ["correct"] * 5


@pytest.mark.slow
def test_each_kind_of_trouble_has_its_status_and_stored_outputs_count_for_nothing(marked):
    found = statuses(marked.out, "bo")
    expected = ["not started", "error", "not yet", "stopped", "missing"]
    assert [found[name] for name in OLD_NAMES] == expected


@pytest.mark.slow
def test_a_student_has_their_own_modules_and_nobody_elses(marked):
    assert statuses(marked.out, "fay")["total"] == "correct"
    assert "def score(cards)" in marked.page("feedback/fay_6.html")
    assert "No module named" in marked.page("feedback/SUM_1_2_7.html")


@pytest.mark.slow
def test_marks_are_out_of_the_students_own_version_with_stretches_apart(marked):
    rows = {row["student"]: list(row.values())[1:6] for row in sheet(marked.out / "marks.csv")}
    exercises = as_lesson("", solved(ACES)).exercises
    stretches = sum(exercise.stretch for exercise in exercises)
    core = len(exercises) - stretches
    assert list(rows) == [f"'{FORMULA}", "bo", "cy", "di", "ed", "fay", "zoë"]
    assert rows["zoë"] == ["1", "4", "4", "1", "1"]
    assert rows["cy"] == list(map(str, [3, core, core, stretches, stretches]))
    assert rows["di"][1] == ""


@pytest.mark.slow
def test_the_sheets_suit_excel(marked):
    header = codecs.BOM_UTF8 + b"student,id,lesson,exercise,status,message\r\n"
    assert (marked.out / "answers.csv").read_bytes().startswith(header)
    assert (marked.out / "marks.csv").read_bytes().startswith(codecs.BOM_UTF8 + b"student,id,03_")
    rows = sheet(marked.out / "answers.csv") + sheet(marked.out / "marks.csv")
    assert not [text for row in rows for text in row.values() if text.startswith(tuple("=+-@"))]


@pytest.mark.slow
def test_it_says_which_copies_counted_and_why_a_file_did_not(marked):
    assert "cy_3_30_03_aces.ipynb; cy_3_31_03_aces (1).ipynb" in section(marked, "files")
    assert "Students: 7. Lessons: 03_aces, 05_strategy." in marked.said
    for text in marked.said, section(marked, "files"):
        assert re.search(r"(?s)di_4_40_03_aces.ipynb.{,70}or it was cut short", text)
        assert re.search(r"(?s)ed_5_50_essay.pdf.{,70}It is not a notebook", text)
    assert set(statuses(marked.out, "di").values()) == {"missing"}


@pytest.mark.slow
def test_feedback_has_the_code_and_the_verdict_and_keeps_text_as_text(marked):
    assert len(list((marked.out / "feedback").iterdir())) == 7
    page = marked.page("feedback/bo_2.html")
    assert "def points(cards)" in page
    assert "Right answer" in page and ">22</span>" in page
    assert not re.search("cell again|Ctrl", page)
    assert "&lt;script&gt;" in page
    assert "<script" not in page


@pytest.mark.slow
def test_the_report_groups_one_mistake_under_any_name_and_needs_no_other_file(marked):
    hardest = section(marked, "hardest")
    assert re.search(r"2 students</th><td>For [^<]*, the answer returned 22", hardest)
    links = re.findall(r'(?:src|href)="([^#"][^"]*)"', marked.page("report.html"))
    assert links[0] == "contest.html" and all(link.startswith("feedback/") for link in links[1:])
    assert len(links) == 8


@pytest.mark.slow
def test_the_report_names_those_who_gave_the_worked_solution(marked):
    rows = re.findall(r'(?s)"row">(\S+) .*?<code>(.*?)</code>', section(marked, "copied"))
    assert [name for name, exercises in rows if "total" in exercises.split(", ")] == ["cy"]
    assert "fay" not in dict(rows)


@pytest.mark.slow
def test_the_contest_ranks_by_exact_return(marked):
    rows = re.findall(r"<td[^>]*>(.*?)</td>", marked.page("contest.html"))
    assert rows[1:3] == ["Best play", "−0.403"]
    assert rows[5:8] == ["1", "bo", "−5.676"]  # Copying the dealer, as in test_odds.py.
    assert rows[10:12] == ["2", "fay"]
    assert "but best is to" in rows[8]


@pytest.mark.slow
def test_lesson_8_is_marked_on_the_files_that_came_with_it(tmp_path):
    lesson = next(original for original in our_lessons() if original.path.stem == "08_your_game")
    (code,) = [e.solution for e in lesson.lesson.exercises if e.name == "read_move"]
    files = {"ann_1_2_game.ipynb": lesson.notebook, "ann_1_3_my_game-2.py": code}
    assert mark(write_zip(tmp_path / "a.zip", files), tmp_path / "out") == 0
    rows = {row["exercise"]: row for row in sheet(tmp_path / "out" / "answers.csv")}
    assert rows["read_move"]["status"] == "correct"
    assert "test_my_game.py did not come" in rows["catch_bugs"]["message"]
    assert "<code>read_move</code>" in (tmp_path / "out" / "report.html").read_text("utf-8")


@pytest.mark.parametrize(
    "words, cause",
    [
        (["nowhere", "out"], "no folder or zip called nowhere"),
        (["empty", "out"], "no notebooks in empty"),
        (["empty/notes.txt", "out"], "not a zip"),
        (["in", "in/out"], "among the submissions"),
        (["in", "empty/notes.txt"], "cannot be written"),
        (["in", "out", "--memory", "10"], "at least 500"),
        (["in", "out", "--lessons", "empty"], "no notebooks in empty"),
        (["in", "out", "--exercises", "homework.py"], "no file called homework.py"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(words, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write_folder(tmp_path, {"in/a.ipynb": "bad", "empty/notes.txt": "text"}))
    before = set(tmp_path.rglob("*"))
    assert mark(*words) == 2
    assert cause in capsys.readouterr().err
    assert set(tmp_path.rglob("*")) == before


def test_the_help_warns_of_what_running_the_code_means(capsys):
    with pytest.raises(SystemExit):
        main(["mark", "--help"])
    words = " ".join(capsys.readouterr().out.split())
    assert all(
        part in words for part in ["your rights", "no sandbox", "no defence against forgery"]
    )


def test_the_other_commands_do_not_load_the_marker():
    code = "import sys, blackjack.cli; print({'nbclient', 'jinja2', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit.")
def test_many_jobs_keep_within_a_macs_limit_on_open_files(tmp_path):
    write_folder(tmp_path, {f"in/student {n}/a.ipynb": notebook_of(TOTAL) for n in range(12)})
    limit = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))"
    code = f"{limit}; import sys, blackjack.cli; sys.exit(blackjack.cli.main())"
    words = ["mark", "in", "--out", "out", "--jobs", "12"]
    subprocess.run([sys.executable, "-c", code, *words], cwd=tmp_path, check=True)
    assert [row["03_aces"] for row in sheet(tmp_path / "out" / "marks.csv")] == ["1"] * 12


@pytest.mark.parametrize(("failures", "status"), [(1, 0), (2, 2)])
def test_a_failure_of_ours_is_tried_again_and_is_never_a_blank_mark(
    failures, status, tmp_path, monkeypatch, capsys
):
    outcomes = [OSError(24, "Too many open files")] * failures + [[checked("total", RIGHT)]]
    monkeypatch.setattr("blackjack.classroom.marking.run_cells", AsyncMock(side_effect=outcomes))
    write_folder(tmp_path, {"in/Ann/a.ipynb": notebook_of(TOTAL)})
    assert mark(tmp_path / "in", tmp_path / "out") == status
    if status:
        assert "Too many open files" in capsys.readouterr().err and not (tmp_path / "out").exists()
    else:
        assert statuses(tmp_path / "out", "Ann")["total"] == "correct"


@pytest.mark.slow
def test_answers_with_no_check_lines_are_marked_when_one_lesson_was_set(tmp_path):
    answer = TOTAL.rpartition("\n")[0].replace("score", "my_total")
    write_folder(tmp_path, {"in/Ann.ipynb": notebook_of(answer, 'tricky_hand = "A 2 Q"')})
    assert mark(tmp_path / "in", tmp_path / "out", "--only", "3") == 0
    assert sheet(tmp_path / "out" / "marks.csv")[0]["03_aces"] == "2"
