"""From a platform's download back to its gradebook and its feedback, with no kernel."""

import ast
import codecs
import csv
import io
import zipfile

import nbformat
import pytest

from blackjack.classroom.intake.downloads import list_files
from blackjack.classroom.intake.originals import chosen, our_lessons
from blackjack.classroom.intake.owners import Student
from blackjack.classroom.intake.roster import read_roster
from blackjack.classroom.intake.sorting import Pile, Sorter
from blackjack.classroom.marks.gathering import gather
from blackjack.classroom.output.folder import write_results
from blackjack.classroom.output.gradebook import Gradebook
from blackjack.exercises.saved.known import released_lessons
from blackjack.exercises.saved.label import LABEL, label_for
from tests.classroom.making import (
    contents,
    mark,
    notebook_of,
    sheet,
    sorted_out,
    write_folder,
    zipped,
)
from tests.classroom.unrun import RIGHT, WRONG, checked, graded, lesson_of

LESSON = lesson_of("a b c", stretches="x")
ACES, DECK = notebook_of("check('total', 1)"), notebook_of("check('face_cards', 1)")
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Aces (8),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,10.00,(read only)
"Lee, Ann",1042,,alee,One,4.50,,90.00
"Ray, Bø",1043,,bray,One,3.00,1.00,60.00
"Orr, Cy",1044,,corr,One,,7.50,75.00
"Fox, Di",1045,,dfox,One,,EX,
"Poe, Ed",1046,,epoe,One,,,
"Poe, Ed",1047,,epoe2,One,,,
"""
SPLIT = """\
LastName,FirstName,ID,Section,Quiz (7),Aces (8),Current Score (2026)
    Points Possible,,,,5.00,10.00,(read only)
Lee,Ann,1042,One,4.50,,90.00
Ray,Bø,1043,One,3.00,1.00,60.00
"""
MOODLE = """\
Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (grade)
Participant 51,Ann Lee,Submitted,,10.00,Yes,-
Participant 52,Bø Ray,Submitted,1.00,10.00,Yes,-
Participant 53,Cy Orr,No submission,7.50,10.00,Yes,-
"""
FROM_CANVAS = ["leeann_LATE_1042_501_03_aces.ipynb", "raybø_1043_502_a.ipynb"]
FROM_MOODLE = [f"{who}_assignsubmission_file/a.ipynb" for who in ("Ann Lee_51", "Bø Ray_52")]


def results_of(place, files, students=None):
    """Everyone with a notebook has 2 of 3, and the stretch."""
    files = files if isinstance(files, dict) else dict.fromkeys(files, ACES)
    piles = sorted_out(place, files, students=students)
    statuses = {"a": RIGHT, "b": RIGHT, "x": RIGHT}
    wrong = checked("c", WRONG, "Count the aces.")
    works = {
        student: [graded(LESSON, wrong, file=job.name, **statuses) for job in pile.jobs]
        for student, pile in piles.items()
    }
    return gather(piles, works)


def filled(place, files, export, column=None, students=None):
    book = Gradebook(read_roster(write_folder(place, {"a.csv": export}) / "a.csv", column))
    said = write_results(results_of(place, files, students), place / "out", book)
    return (place / "out" / "gradebook.csv").read_bytes(), "\n".join(said)


def handed_in(name):
    return zipped({LABEL: label_for(name), "a.ipynb": ACES})


def resaved(text, delimiter=",", point="."):
    saved = io.StringIO()
    rows = ([cell.replace(".", point) for cell in row] for row in csv.reader(io.StringIO(text)))
    csv.writer(saved, delimiter=delimiter).writerows(
        [cell.lstrip() for cell in row] for row in rows
    )
    return saved.getvalue()


def expected(export):
    marked = export.replace("4.50,,", "4.50,6.67,").replace("Submitted,,", "Submitted,6.67,")
    return marked.replace(",1.00,", ",6.67,")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("style", [",.", ";,", ";.", ",,", "\t."])
@pytest.mark.parametrize(
    ("files", "export", "column"),
    [(FROM_CANVAS, CANVAS, "aces"), (FROM_CANVAS, SPLIT, "aces"), (FROM_MOODLE, MOODLE, None)],
    ids=["Canvas", "Canvas with split names", "Moodle"],
)
def test_one_column_is_filled_and_the_sheet_stays_as_it_was_saved(
    files, export, column, style, encoding, tmp_path
):
    written, said = filled(tmp_path, files, resaved(export, *style).encode(encoding), column)
    assert written == resaved(expected(export), *style).encode(encoding)
    assert "2 of its" in said and "Not in" not in said and "group" not in said


def test_what_excel_adds_is_dropped(tmp_path):
    written, _ = filled(tmp_path, FROM_MOODLE, f"sep=,\n{MOODLE}\n,,,\n")
    assert written == resaved(expected(MOODLE)).encode()


@pytest.mark.parametrize(("old", "is_kept"), [("7.50", True), ("B+", True), ("6.67", False)])
def test_a_grade_is_never_lowered(old, is_kept, tmp_path):
    export = CANVAS.replace("7.50", old)
    written, said = filled(tmp_path, ["orrcy_1044_9_a.ipynb"], export, "Aces")
    assert written == resaved(export).encode()
    assert (f"keeps the grade {old}, where this work gives 6.67. To replace" in said) == is_kept


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text.encode("cp1252"),
        lambda text: text.encode("ascii", "replace"),
        lambda text: text.encode().decode("cp1252"),
    ],
)
def test_a_name_that_a_code_page_has_spoilt_is_given_as_the_cause(spoil, tmp_path):
    _, said = filled(tmp_path, ["Bø Ray.ipynb"], spoil(CANVAS), "Aces")
    assert "code page has spoilt" in said and "students.csv" in said and "0 of its" in said


def test_a_worksheet_in_another_language_is_filled_too(tmp_path):
    german = MOODLE.replace("Participant ", "Teilnehmer/in").replace("Grade,", "Bewertung,")
    assert filled(tmp_path, FROM_MOODLE, german)[0] == resaved(expected(german)).encode()


def test_a_blind_worksheet_in_another_language_is_filled_though_all_have_one_grade(tmp_path):
    export = "ID,Status,Bewertung,Bestwertung\r\nTeilnehmer/in51,Abgegeben,{},3.00\r\n"
    files = ["Teilnehmerin_51_assignsubmission_file/a.ipynb"]
    assert filled(tmp_path, files, export.format("1.00"))[0] == export.format(2).encode()


def test_the_sheet_of_students_has_a_row_for_each_upload_and_unchanged_it_changes_nothing(tmp_path):
    files = dict.fromkeys([*FROM_CANVAS, "03_aces.ipynb", "=Al.ipynb"], ACES)
    files |= {"1.zip": handed_in("Ed Poe"), "2.zip": handed_in("Ed Poe"), "tool.py": ""}
    write_results(results_of(tmp_path, files), tmp_path / "first")
    assert {tuple(row.values()) for row in sheet(tmp_path / "first" / "students.csv")} == {
        (FROM_CANVAS[0], "leeann", "1042"),
        (FROM_CANVAS[1], "raybø", "1043"),
        ("'=Al.ipynb", "'=Al", ""),
        *((name, "", "") for name in ("03_aces.ipynb", "1.zip", "2.zip", "tool.py")),
    }
    students = (tmp_path / "first" / "students.csv").read_bytes()
    write_results(results_of(tmp_path, files, students), tmp_path / "second")
    for name in "students.csv", "marks.csv":
        assert sheet(tmp_path / "first" / name) == sheet(tmp_path / "second" / name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_the_sheet_of_students_settles_namesakes_nicknames_pairs_and_late_work(
    encoding, delimiter, tmp_path
):
    files = {FROM_CANVAS[0]: ACES, FROM_CANVAS[1]: ACES, "late.zip": handed_in("Ann Lee")}
    files |= {"1.zip": handed_in("Ed Poe"), "2.zip": handed_in("Ed Poe"), "Dee/a.ipynb": ACES}
    students = f"""Who is who
File,Student,ID
late.zip,Ann Lee,1042
1.zip,Ed Poe,1046
2.zip,Ed\xa0Poe,1047.0
Dee,Di Fox,
{FROM_CANVAS[1]},Bø Ray,1043
{FROM_CANVAS[1]},Cy Orr,1044
gone.zip,Al,
"""
    export = CANVAS.replace("EX", "").replace("7.50", "")
    written, said = filled(
        tmp_path, files, export, "Aces", resaved(students, delimiter).encode(encoding)
    )
    assert written.count(b",6.67,") == 6 and "Not in" not in said
    marks = sheet(tmp_path / "out" / "marks.csv")
    assert len(marks) == 6 and "check the name" not in marks[0]
    assert "gone.zip" in (tmp_path / "out" / "report.html").read_text("utf-8")
    assert "cannot reach these students: Cy Orr" in said


def test_a_sender_whose_work_is_given_to_someone_else_is_named(tmp_path):
    students = f"file,student,id\n{FROM_CANVAS[1]},Di Fox,1045"
    (note,) = results_of(tmp_path, FROM_CANVAS, students).notes
    assert note.doubt and "raybø, id 1043, who now has no work" in note.text


def test_a_sheet_from_one_download_still_fits_when_late_work_is_added(tmp_path):
    write_folder(tmp_path, {"first/03_aces.ipynb": ACES, "late/03_aces.ipynb": ACES})
    files = list_files([tmp_path / "first", tmp_path / "late"], tmp_path)
    piles = Sorter(released_lessons()).sort(files, {"03_aces.ipynb": [Student("Al")]})
    assert {student.name: pile.jobs[0].name for student, pile in piles.items()} == {
        "Al": "first/03_aces.ipynb",
        "late/03_aces.ipynb": "late/03_aces.ipynb",
    }


@pytest.mark.parametrize(
    ("students", "cause"),
    [
        ("name,mark\nAnn,1", "has no headings file, student and id"),
        ("file,student,id\na,Zoë,".encode("cp1252"), "save it as CSV UTF-8"),
        ("file,student,id\na,Ann,7\na,Bo,7", "two students with the id 7"),
    ],
)
def test_an_unclear_sheet_of_students_is_refused(students, cause, tmp_path, capsys):
    write_folder(tmp_path, {"in/Al.ipynb": ACES, "s.csv": students})
    assert mark(tmp_path / "in", tmp_path / "out", "--students", tmp_path / "s.csv") == 2
    assert cause in capsys.readouterr().err


def test_work_that_came_by_email_too_leaves_the_platforms_grade_in(tmp_path):
    files = {**dict.fromkeys(FROM_CANVAS, ACES), "late.zip": handed_in("Ann Lee")}
    written, said = filled(tmp_path, files, CANVAS, "Aces")
    assert written == resaved(expected(CANVAS)).encode()
    assert "Not in gradebook.csv: Ann Lee" in said and "students.csv" in said


def test_work_that_fits_no_row_is_listed_and_the_rest_keep_what_they_had(tmp_path):
    files = dict.fromkeys(["new_9_503_a.ipynb", "foxdi_1045_504_a.ipynb"], ACES)
    written, said = filled(tmp_path, files | {"orrcy_1044_link.html": ""}, CANVAS, "Aces (8)")
    assert written == resaved(CANVAS).encode()
    assert "new, with 2 of 3, as no row" in said and "orrcy, with nothing to mark" in said
    assert "Fox, Di keeps the grade EX" in said


def test_a_moodle_groups_number_is_not_taken_for_a_participants(tmp_path):
    written, said = filled(tmp_path, ["Reds_51_assignsubmission_file/a.ipynb"], MOODLE)
    assert written == resaved(MOODLE).encode()
    assert "Not in gradebook.csv: Reds" in said


def test_with_no_platform_a_name_must_be_exact_and_unique(tmp_path):
    names = ["ANN LÉE", "Bø Ray", "Cy", "Ed Poe", "Di Fox", "Fox Di"]
    files = {
        f"{n}.zip": zipped({LABEL: label_for(name), "a.ipynb": ACES})
        for n, name in enumerate(names)
    }
    export = CANVAS.replace("EX", "")
    written, said = filled(tmp_path, files, export, "Aces")
    assert written == resaved(expected(export)).encode()
    assert said.count("Not in gradebook.csv") == 4


@pytest.mark.parametrize(
    ("export", "flags", "cause"),
    [
        (CANVAS, [], '--column "Quiz (7)"\n  --column "Aces (8)"\n'),
        (SPLIT, [], '--column "Quiz (7)"\n  --column "Aces (8)"\n'),
        (SPLIT, ["--column", "Current Score"], "No single column is called"),
        (CANVAS.replace("10.00", "0.00"), ["--column", "Aces"], "a plain number above 0"),
        (MOODLE.replace("10.00", '"1,000"'), [], "out of '1,000'"),
        ("name,mark\nAnn,1", [], "neither a Canvas export"),
        (codecs.BOM_UTF8, [], "neither a Canvas export"),
        (MOODLE, [], "01_deck, 03_aces. For the gradebook, say which lessons"),
        (MOODLE, ["--only", "1,33"], "--only has 33, which is no lesson"),
    ],
    ids=range(9),
)
def test_what_is_unclear_is_refused_before_any_marking(export, flags, cause, tmp_path, capsys):
    files = {f"in/{name}/a.ipynb": ACES for name in ("Al", "Bo")}
    files |= {f"in/{name}/b.ipynb": DECK for name in ("Al", "Bo")}
    write_folder(tmp_path, files | {"a.csv": export})
    assert mark(tmp_path / "in", tmp_path / "out", "--gradebook", tmp_path / "a.csv", *flags) == 2
    said = capsys.readouterr().err
    assert cause in said and "Marking" not in said and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("files", "names"),
    [
        (FROM_CANVAS, ["leeann_LATE_1042_501_feedback.ipynb", "raybø_1043_502_feedback.ipynb"]),
        (FROM_MOODLE, [name.replace("a.ipynb", "feedback.html") for name in FROM_MOODLE]),
        (["LATE_anon_aB3xZ_7_a.ipynb"], ["LATE_anon_aB3xZ_7_feedback.ipynb"]),
    ],
)
def test_feedback_is_named_for_the_platforms_bulk_upload(files, names, tmp_path):
    write_results(results_of(tmp_path, files), tmp_path / "out")
    with zipfile.ZipFile(tmp_path / "out" / "feedback.zip") as archive:
        assert archive.namelist() == names
        page = archive.read(names[0]).decode()
    assert "Count the aces." in page and "bø" not in page.lower()


def test_canvas_gets_back_the_kind_of_file_that_was_uploaded_with_the_real_name(tmp_path):
    files = {"leeann_1042_1_a.pdf": "", "leeann_1042_2_b.zip": handed_in("Ann Lee")}
    files |= {"raybø_1043_3_a.ipynb": ACES, "orrcy_1044_4_my_game.py": "mine = 1"}
    filled(tmp_path, files, CANVAS, "Aces")
    with zipfile.ZipFile(tmp_path / "out" / "feedback.zip") as archive:
        ann, cy, bo = map(archive.read, archive.namelist())
        assert archive.namelist()[0] == "leeann_1042_2_feedback.zip"
    assert b"<h1>Feedback for Ann Lee<" in zipfile.ZipFile(io.BytesIO(ann)).read("feedback.html")
    nbformat.validate(notebook := nbformat.reads(bo.decode(), 4))
    assert "<h1>Feedback for Bø Ray<" in notebook.cells[0].outputs[0].data["text/html"]
    assert b"Count the aces." in cy and not ast.parse(cy).body


def test_a_name_inside_reaches_the_teacher_and_not_the_student(tmp_path):
    work = zipped({LABEL: label_for("Bo Ray"), "a.ipynb": ACES})
    write_results(results_of(tmp_path, {"leeann_1_2_a.zip": work}), out := tmp_path / "out")
    assert "Bo Ray" in (out / "report.html").read_text("utf-8")
    assert "Bo Ray" in sheet(out / "marks.csv")[0]["check the name"]
    assert "Bo Ray" not in (out / "feedback" / "leeann_1.html").read_text("utf-8")


def test_the_report_shows_totals_lateness_and_messages_as_text(tmp_path):
    write_results(results_of(tmp_path, FROM_CANVAS), tmp_path / "out")
    report = (tmp_path / "out" / "report.html").read_text("utf-8")
    assert report.count(">2 of 3 <small>late<") == report.count(">2 of 3</th>") == 1
    assert report.count("<li><code>c</code>: Count the aces.</li>") == 2
    assert [(r["aces"], r["late"]) for r in sheet(tmp_path / "out" / "marks.csv")] == [
        ("2", "late"),
        ("2", ""),
    ]


def test_only_takes_numbers_and_names_and_a_lesson_that_was_set_counts_with_nothing_in():
    assert chosen(["1, 02", "03_aces.ipynb"], [], our_lessons()) == {
        "01_deck",
        "02_shuffle",
        "03_aces",
    }
    results = gather({Student("Al"): Pile()}, {}, [LESSON])
    assert results.students[0].total == (0, 3, 0, 1)


def test_overwriting_keeps_the_earlier_results_and_a_teachers_own_files(tmp_path):
    out = tmp_path / "out"
    write_results(results_of(tmp_path / "1", FROM_CANVAS), out)
    earlier = contents(out)
    write_folder(out, {"feedback/note.html": "mine", "feedback/Al.html": "mine too"})
    said = write_results(results_of(tmp_path / "2", ["Al.ipynb"]), out)
    assert f"now in {out / 'earlier-1'}" in said[0]
    for path, content in earlier.items():
        assert (out / "earlier-1" / path.relative_to(out)).read_bytes() == content
    assert (out / "earlier-1" / "feedback" / "Al.html").read_bytes() == b"mine too"
    assert sorted(path.name for path in (out / "feedback").iterdir()) == ["Al.html", "note.html"]
    assert not (out / "feedback.zip").exists()


def test_earlier_results_stay_unless_asked_and_when_nothing_could_be_marked(tmp_path, capsys):
    write_results(results_of(tmp_path, ["Al.ipynb"]), out := tmp_path / "out")
    submissions, before = write_folder(tmp_path / "in", {"ann.ipynb": "bad"}), contents(out)
    assert mark(submissions, out) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert mark(submissions, out, "--overwrite") == 2
    said = capsys.readouterr()
    assert "Nothing could be marked" in said.err and "ann.ipynb: It is not a notebook" in said.out
    assert contents(out) == before
