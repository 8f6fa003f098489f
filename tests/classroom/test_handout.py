"""`blackjack handout`, and a teacher's own lessons and exercises, as docs/marking.md has them."""

import json
import re
import shlex
from fractions import Fraction
from html import escape
from pathlib import Path
from textwrap import indent

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from blackjack import Card, Hand
from blackjack.classroom.handouts.copying import without_solutions
from blackjack.classroom.handouts.leaks import cells_to_try
from blackjack.classroom.intake.homework import Homework
from blackjack.cli import main
from blackjack.exercises import bring_back, check, exercise, hand_in
from blackjack.exercises.core.registry import JUDGES
from blackjack.exercises.saved.course import lesson_files
from blackjack.exercises.saved.lesson import as_lesson
from blackjack.exercises.saved.notebook import code_of
from blackjack.exercises.saved.stored import stored_in
from tests.classroom.making import (
    TOTAL,
    contents,
    notebook_of,
    sheet,
    version_2,
    write_folder,
    write_zip,
)
from tests.helpers import ROOT

PAGE = (ROOT / "docs" / "marking.md").read_text(encoding="utf-8").partition("## Your own")[2]
HOMEWORK, SET_UP, BLANK = re.findall(r"(?s)```python\n(.*?)```", PAGE)
HAND_OUT, MARK = (shlex.split(line) for line in re.findall(r"(?m)^blackjack (.*)", PAGE))


@pytest.fixture(autouse=True)
def teacher(tmp_path, monkeypatch):
    """Work in a folder that holds the page's example, and forget its exercises afterwards."""
    files = {"mine/homework.py": HOMEWORK, "mine/faces.ipynb": notebook_of(SET_UP, BLANK)}
    monkeypatch.chdir(write_folder(tmp_path, files))
    ours = set(JUDGES)
    yield
    for name in set(JUDGES) - ours:
        del JUDGES[name]


def test_a_handout_has_the_code_and_the_hints_but_no_output_and_no_word_of_a_solution(tmp_path):
    assert main(["handout", "week1"]) == 0
    assert sorted(path.name for path in (tmp_path / "week1").iterdir()) == [
        path.name for path in lesson_files()
    ]
    for path in lesson_files():
        original, copy = nbformat.read(path, 4), nbformat.read(tmp_path / "week1" / path.name, 4)
        nbformat.validate(copy)
        text = json.dumps(copy.cells)
        assert code_of(copy) == code_of(original)
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in copy.cells)
        assert not re.search(r"(?i)\bsolutions?\b", text)
        assert text.count("<summary>Hint") == nbformat.writes(original).count("<summary>Hint")
        folds = text.count("<summary>Hint") + text.count("<summary>After you have run it")
        assert text.count("<details") == folds == text.count("</details>")


def test_a_handout_overwrites_nothing_and_names_what_it_left(tmp_path, capsys):
    write_folder(tmp_path, {"week1/03_aces.ipynb": "my work"})
    assert main(["handout", "week1"]) == 0
    assert "with any solutions: 03_aces.ipynb\n" in capsys.readouterr().out
    assert (tmp_path / "week1" / "03_aces.ipynb").read_bytes() == b"my work"


def test_a_teachers_solutions_go_however_they_are_written():
    hint = "<details><summary>Hint</summary>Add.</details>"
    lesson = new_notebook(
        cells=[
            new_markdown_cell("## Stretch\nPut your solution below. The solution is under it. Go!"),
            new_code_cell("check('total', ...)"),
            new_code_cell("secret = 1", metadata={"tags": ["solution"]}),
            new_markdown_cell(f"{hint}\nIt is secret.", metadata={"tags": ["solution"]}),
            new_markdown_cell(f"{hint}<details>\n<summary>Solution</summary>secret</details>"),
            new_markdown_cell("Hints and a solution are folded underneath."),
        ]
    )
    copy = without_solutions(lesson)
    assert [cell.source for cell in copy.cells] == [
        "## Stretch\nPut your solution below. The solution is under it. Go!",
        "check('total', ...)",
        hint,
        hint,
        "Hints are folded underneath.",
    ]
    (found,) = as_lesson("mine", lesson).exercises
    assert (found.stretch, found.solution) == (True, "secret = 1")


def test_a_handout_takes_along_only_the_files_that_a_lesson_uses(tmp_path):
    lesson = notebook_of("import tools\nopen('hands.csv')")
    extras = dict.fromkeys(["own/tools.py", "own/hands.csv", "own/marks.csv"], "")
    write_folder(tmp_path, {"own/a.ipynb": lesson, **extras})
    assert main(["handout", "out", "--lessons", "own"]) == 0
    assert {path.name for path in contents(tmp_path / "out")} == {
        "a.ipynb",
        "tools.py",
        "hands.csv",
        "00_start.ipynb",
    }


@pytest.mark.slow
def test_the_pages_example_is_handed_out_and_marked(tmp_path):
    assert main(HAND_OUT) == 0
    theirs = (tmp_path / "week3" / "homework.py").read_text(encoding="utf-8")
    assert "def " not in theirs
    del JUDGES["count_faces"]
    exec(theirs, {})
    assert check("count_faces", lambda cards: sum(card.rank in "JQK" for card in cards))
    assert "it has no face" in check("count_faces", len).message

    def answered(expression, *first):
        return notebook_of(*first, BLANK.replace("...", expression))

    generous = "from blackjack.exercises import exercise\nexercise('count_faces', len, [[]])"
    submissions = {
        "ann/faces.ipynb": answered("sum(card.rank in 'JQK' for card in cards)"),
        "ann/aces.ipynb": notebook_of(TOTAL),
        "bo/faces.ipynb": answered("len(cards)", SET_UP),
        "bo/homework.py": generous,
    }
    write_zip(tmp_path / "week3.zip", submissions)
    assert main(MARK) == 0
    rows = sheet(tmp_path / "results3" / "answers.csv")
    found = {(row["student"], row["exercise"]): row for row in rows}
    assert found["ann", "count_faces"]["status"] == found["ann", "total"]["status"] == "correct"
    assert found["bo", "count_faces"]["status"] == "not yet"
    assert "it has no face" in found["bo", "count_faces"]["message"]


def test_the_students_copy_keeps_every_kind_of_value(tmp_path):
    values = [Hand.parse("A♦ 10♣"), Hand([]), Card("Q", "♥"), {"a": (1,)}, {2}, set(), [], None]
    values += [Fraction(3, 2), 0.1, float("inf"), True, range(3), "it's ♠", [Card("2", "♣")]]
    mine = exercise("same", cases=values, answers=values, hint='"Quoted"', praise="Yes.")
    exec(Homework(tmp_path, [mine]).students_copy(), {})
    assert JUDGES["same"] is not mine
    assert JUDGES["same"] == mine
    assert list(map(type, JUDGES["same"].answers)) == list(map(type, values))


@pytest.mark.parametrize(
    "files, cause",
    [
        ({"mine/homework.py": "1 / 0"}, "raised ZeroDivisionError"),
        ({"mine/homework.py": ""}, "defines no exercise"),
        (
            {"mine/homework.py": HOMEWORK + "exercise('count_faces', callable, [len])"},
            "cannot hold",
        ),
        ({"mine/faces.ipynb": notebook_of("check('typo', 1)")}, "checks 'typo', but there is no"),
        ({"mine/faces.ipynb": notebook_of("from homework import count_faces")}, "holds only"),
        ({"mine/faces.ipynb": "{"}, "faces.ipynb: It is not a notebook"),
    ],
)
def test_a_fault_in_a_teachers_files_is_named_and_nothing_is_written(
    files, cause, tmp_path, capsys
):
    write_folder(tmp_path, files)
    assert main(HAND_OUT) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "week3").exists()


def handed_out(cell):
    return [each.source for each in without_solutions(new_notebook(cells=[cell])).cells]


@pytest.mark.parametrize(
    ("code", "tags", "left"),
    [
        ("secret", ["Solution"], []),
        ("secret", ["solutions"], []),
        (
            "def f():\n  ### BEGIN SOLUTION\n  secret\n  ### END SOLUTION\nf",
            [],
            ["def f():\n  ...\nf"],
        ),
        ("a\n# begin solution\nsecret\n# end solution\nb", ["solution"], ["a\n...\nb"]),
        ("a\n### BEGIN SOLUTION\nsecret", [], ["a\n..."]),
        ("x = secret  # SOLUTION", [], ["x = ..."]),
        ("x = secret\ncheck('total', x)", ["solution"], ['check("total", x)']),
        ("secret", ["solution-1"], []),
        (
            "def f():\n    return sum(  # SOLUTION\n        secret\n    )",
            [],
            ["def f():\n    return ..."],
        ),
        ("x = [secret,\n    2]  # SOLUTION\ny = 1", [], ["x = ...\ny = 1"]),
        ("if a == b:  # SOLUTION\n    c = secret  # SOLUTION\nd = 1", [], ["...\nd = 1"]),
        ("if a:\n    # secret  # SOLUTION\n    b = 1", [], ["if a:\n    ...\n    b = 1"]),
        ("x = secret  # SOLUTION NO PROMPT", [], ["x = ..."]),
        ("a\n# SOLUTION START\nsecret\n# SOLUTION END\nb", [], ["a\n...\nb"]),
        ("x = ...", ["student-solution"], ["x = ..."]),
        ("# Your solution\nx = ...", ["exercise"], ["# Your solution\nx = ..."]),
    ],
)
def test_code_that_is_marked_as_a_solution_goes(code, tags, left):
    assert handed_out(new_code_cell(code, metadata={"tags": tags})) == left


@pytest.mark.parametrize("tags", [[], ["solution"]])
@pytest.mark.parametrize(
    "summary",
    [
        "<b>Solution</b>",
        "Click for the answer",
        "💡 **Solution 2**",
        "Answer (try first!)",
        "Show the answer to part 2",
        "Hint and solution",
        "What is the answer?",
    ],
)
def test_a_folded_solution_goes_and_no_prose_does(summary, tags):
    inner = "<details><summary>Hint</summary>secret</details>"
    fold = f"<details open>\n<summary>{summary}</summary>{inner}secret</details>"
    rest = (
        "Compare the solutions you and your partner found.\n"
        "<details><summary>Hint: check your solution</summary>Add.</details>"
    )
    assert handed_out(new_markdown_cell(fold + rest, metadata={"tags": tags})) == [rest]


@pytest.mark.parametrize(
    "text",
    [
        "## Start solution design early\nPlan it.",
        "<details><summary>How to hand in solutions</summary>Zip them.</details>",
        "<details><summary>What makes a good answer?</summary>Names.</details>",
        "<details><summary>Answer format</summary>Return an int.</details>",
    ],
)
def test_prose_about_solutions_stays(text):
    assert handed_out(new_markdown_cell(text)) == [text]


def test_a_mark_scheme_and_a_solutions_picture_go():
    scheme = "\n=== BEGIN MARK SCHEME ===\nsecret\n=== END MARK SCHEME ==="
    fold = "<details><summary>Solution</summary>![](attachment:b.png)</details>"
    cell = new_markdown_cell(f"![](attachment:a%201.png){fold}{scheme}")
    cell.attachments = {name: {"image/png": ""} for name in ("a 1.png", "b.png")}
    (left,) = without_solutions(new_notebook(cells=[cell])).cells
    assert (left.source, [*left.attachments]) == ("![](attachment:a%201.png)\n", ["a 1.png"])


@pytest.mark.parametrize(
    ("cells", "used", "others"),
    [
        (["read_csv('a.csv'), open('./b/c[1].txt')"], ["a.csv", "b/c[1].txt"], ["b/key.txt"]),
        (["key = f'{rank}_{suit}'"], [], ["answer_key.pdf", "class_marks.csv"]),
        (["open(f'{week}key.txt'), glob('*.txt'), '%s.txt' % n"], [], ["key.txt"]),
        (["scores = {'results': []}", "os.listdir('data')"], [], ["data/a", "results/marks.csv"]),
        (["open('.env'), open('solved.ipynb')\n%run -i b.py"], ["b.py"], ["solved.ipynb"]),
    ],
)
def test_only_what_is_named_goes_and_the_rest_is_listed(cells, used, others, tmp_path, capsys):
    lesson = notebook_of(*cells, "open('../far.txt')")
    files = dict.fromkeys([*used, *others, ".env", "../far.txt"], "")
    write_folder(tmp_path / "own", {"a.ipynb": lesson, **files})
    assert main(["handout", "out", "--lessons", "own"]) == 0
    taken = ["a.ipynb", "00_start.ipynb", *used]
    assert set(contents(tmp_path / "out")) == {tmp_path / "out" / at for at in taken}
    said = capsys.readouterr().out
    assert "Left out: ../far.txt" in said and "--include" in said
    listed = re.search("not handed out: (.*)", said)[1].split(", ")
    assert all(name in listed or name.partition("/")[0] in listed for name in others)


def test_include_adds_files_and_folders_without_their_hidden_files(tmp_path, capsys):
    names = ["own/data/a.txt", "own/data/b/c.txt", "own/data/.git/config", "term/rules.pdf"]
    names += ["own/data/solved.ipynb", "own/data/my_game.py"]
    write_folder(tmp_path, {"own/a.ipynb": notebook_of("1"), **dict.fromkeys(names, "")})
    words = ["handout", "out", "--lessons", "own", "--include", "own/data", "--include"]
    assert main([*words, "typo.pdf"]) == 2 and "no such file" in capsys.readouterr().err
    assert main([*words, "mine"]) == 2 and "holds right answers" in capsys.readouterr().err
    assert main([*words, "term/rules.pdf"]) == 0
    taken = ["a.ipynb", "00_start.ipynb", "data/a.txt", "data/b/c.txt", "rules.pdf"]
    assert set(contents(tmp_path / "out")) == {tmp_path / "out" / at for at in taken}


@pytest.mark.slow
def test_what_was_included_is_there_when_the_work_is_marked(tmp_path):
    write_folder(tmp_path, {"mine/data/faces.txt": "JQK"})
    assert main([*HAND_OUT, "--include", "mine/data"]) == 0
    faces = "open('data/' + __import__('os').listdir('data')[0]).read()"
    work = (tmp_path / "week3" / "faces.ipynb").read_text("utf-8")
    work = work.replace("return ...", f"return sum(card.rank in {faces} for card in cards)")
    write_zip(tmp_path / "week3.zip", {"Ann.ipynb": work})
    assert main(MARK) == 0
    assert sheet(tmp_path / "results3" / "marks.csv")[0]["faces"] == "1"


@pytest.mark.slow
def test_the_solved_copy_has_each_solution_in_place_and_run(tmp_path, capsys):
    mine = BLANK.replace("...", "sum(card.rank in 'JQK' for card in cards)  # SOLUTION")
    write_folder(tmp_path, {"mine/faces.ipynb": notebook_of(SET_UP, mine, "check('cut', ...)")})
    assert main([*HAND_OUT, "--solved", "--only", "faces,2,8"]) == 0
    assert "no solution that passes for cut." in capsys.readouterr().out
    for name, count in ("faces", 1), ("02_shuffle", 5), ("08_your_game", 5):
        notebook = nbformat.read(tmp_path / "week3" / f"{name}.ipynb", 4)
        nbformat.validate(notebook)
        verdicts = [each.status for cell in notebook.cells for each in stored_in(cell)]
        assert verdicts.count("correct") == count
        assert "return ..." not in "".join(code_of(notebook))
        assert "widget-view" not in nbformat.writes(notebook)


def test_an_untouched_handout_is_no_work_and_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr("blackjack.classroom.handouts.leaks.require_no_answers", lambda *_: None)
    answered = "def cut(cards, n):\n    return cards[n:] + cards[:n]  # SOLUTION\ncheck('cut', cut)"
    write_folder(tmp_path, {"mine/faces.ipynb": notebook_of(answered)})
    for folder in "school", "home":
        assert main(["handout", folder, "--lessons", "mine", "--only", "faces,3"]) == 0
    monkeypatch.chdir(tmp_path / "school")
    assert "no work" in repr(hand_in("Ann Lee")) and not [*tmp_path.rglob("*.zip")]
    for path in Path().glob("*.ipynb"):
        path.write_bytes(path.read_bytes().replace(b"return ...", b"return 0"))
    parcel = hand_in("Ann Lee").path.resolve()
    monkeypatch.chdir(tmp_path / "home")
    bring_back(parcel)
    school, home = (
        {path.name: path.read_bytes() for path in (tmp_path / folder).glob("*.ipynb")}
        for folder in ("school", "home")
    )
    assert home == school and len(home) == 3


def test_a_handout_has_all_that_the_code_uses_and_no_answer(tmp_path, capsys):
    lesson = notebook_of(
        "import helpers, extra, my_game\nfrom kit.deep import tool  # Not solutions.py",
        "open('data/hands.txt'), open('my hands.csv'), print('See solutions.py')",
    )
    lesson.cells.append(new_markdown_cell("I keep [this](solutions.py). ![](a%20b.png)"))
    used = ["extra.py", "kit/__init__.py", "kit/deep.py", "data/hands.txt", "my hands.csv"]
    used += ["a b.png", "far.py", "kit/deeper.py"]
    files = dict.fromkeys([*used, "solutions.py", "my_game.py", "more/key.txt", "data/key.txt"], "")
    files |= {"a.ipynb": lesson, "helpers.py": "import far\nx = 21  # SOLUTION"}
    files["kit/deep.py"] = "from . import deeper"
    write_folder(tmp_path / "own", files)
    assert main(["handout", "out", "--lessons", "own"]) == 0
    out = {
        path.relative_to(tmp_path / "out").as_posix(): x
        for path, x in contents(tmp_path / "out").items()
    }
    assert set(out) == {*used, "a.ipynb", "helpers.py", "00_start.ipynb"}
    assert "data/key.txt, more, my_game.py, solutions.py" in capsys.readouterr().out
    assert out["helpers.py"] == b"import far\nx = ..."


def test_flags_add_up_and_no_other_homeworks_answers_go_out(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("blackjack.classroom.handouts.leaks.require_no_answers", lambda *_: None)
    later = HOMEWORK.replace("count_faces", "later") + "exercise('unset', len, [[]])"
    write_folder(tmp_path, {"next/later.py": later, "next/b.ipynb": notebook_of("import later")})
    assert main([*HAND_OUT, "--lessons", "next"]) == 2
    assert "later.py, which holds right answers" in capsys.readouterr().err
    write_folder(tmp_path, {"next/b.ipynb": notebook_of("import later\ncheck('later', ...)")})
    both = ["--lessons", "next", "--exercises", "next/later.py"]
    assert main([*HAND_OUT, *both, "--only", "faces", "--only", "3"]) == 0
    assert {path.name for path in contents(tmp_path / "week3")} == {
        "faces.ipynb",
        "homework.py",
        "03_aces.ipynb",
        "00_start.ipynb",
    }
    assert main([*HAND_OUT, *both]) == 0
    theirs = (tmp_path / "week3" / "later.py").read_text("utf-8")
    assert "'later'" in theirs and "unset" not in theirs and "def " not in theirs


def test_a_teachers_untagged_exercise_in_one_of_our_lessons_is_set():
    lesson = version_2("02")
    at = max(n for n, cell in enumerate(lesson.cells) if "stretch" in cell.metadata.get("tags", []))
    lesson.cells[at + 2 : at + 2] = [new_code_cell(BLANK), new_code_cell("check('total', sum)")]
    *ours, added = as_lesson("mine", lesson).exercises
    assert (len(ours), added.name, added.stretch) == (5, "count_faces", False)


@pytest.mark.slow
def test_nothing_is_written_if_an_exercise_passes_untouched(tmp_path, capsys):
    answered = BLANK.replace("...", "sum(card.rank in 'JQK' for card in cards)")
    below = "def cut(cards, n):\n    return cards[n:] + cards[:n]"
    lesson = notebook_of(SET_UP, answered, "def cut(cards, n): ...\ncheck('cut', cut)", below)
    shown = f"### Lösung\n```python\n{as_lesson('a', version_2('01')).exercises[0].solution}```"
    lesson.cells += [new_code_cell("check('face_cards', face_cards)"), new_markdown_cell(shown)]
    write_folder(tmp_path, {"mine/faces.ipynb": lesson})
    assert main(HAND_OUT) == 2
    said = capsys.readouterr().err
    assert (
        "count_faces: cell 2," in said and "cut: cell 4," in said and "face_cards: cell 6," in said
    )
    assert not (tmp_path / "week3").exists()


@pytest.mark.slow
def test_an_answer_that_is_commented_out_is_given_away_too(tmp_path, capsys):
    mine = "# Mine:\n    # return sum(card.rank in 'JQK' for card in cards)\n    ..."
    inside = BLANK.replace("return ...", mine)
    above = "# def cut(cards, n):\n#     return cards[n:] + cards[:n]\n"
    above += "def cut(cards, n): ...\ncheck('cut', cut)"
    hint = "def shuffled(cards):\n    # pile = list(cards)\n    ...\ncheck('shuffled', shuffled)"
    write_folder(tmp_path, {"mine/faces.ipynb": notebook_of(SET_UP, inside, above, hint)})
    assert main(HAND_OUT) == 2
    said = capsys.readouterr().err
    assert "count_faces: cell 2," in said and "cut: cell 3," in said and "shuffled" not in said


BODY = "return sum(card.rank in 'JQK' for card in cards if 0 < 1)"
RIGHT = f"def count_faces(cards):\n    {BODY}"


def to_try(*cells, modules=()):
    notebook = notebook_of(BLANK)
    notebook.cells += cells
    return list(cells_to_try(notebook, as_lesson("faces", notebook), modules))


@pytest.mark.parametrize(
    "text",
    [
        f"<details><summary>Spoiler</summary>\n<pre><code>{escape(RIGHT)}</code></pre></details>",
        f"Die Lösung ist:\n\n{indent(RIGHT, '    ')}\n\nUnd so weiter.",
        RIGHT,
        f"Click to reveal\n```python\n{BODY}\n```",
        f"Type this line:\n\n`{BODY}`",
        f"## Model answer\n```python\n{RIGHT.replace('count_faces', 'model')}\n```",
    ],
)
def test_an_answer_in_the_text_is_tried_however_it_is_set_out(text):
    verdicts = []
    for cell in to_try(new_markdown_cell(text)):
        exec(cell, {"check": lambda name, answer: verdicts.append(answer(Hand.parse("K 5 J")))})
    assert verdicts == [2]


def test_a_comment_that_only_does_something_is_not_run():
    cell = new_code_cell("# os.remove('marks.csv')\n# count_faces = len\n# Fill it in, please.")
    assert to_try(cell) == ["count_faces = len\n\ncheck('count_faces', count_faces)"]


@pytest.mark.slow
def test_an_answer_in_a_file_that_goes_along_is_given_away_too(tmp_path, capsys):
    lesson = notebook_of(SET_UP, "from reference import show", BLANK)
    write_folder(tmp_path, {"mine/faces.ipynb": lesson, "mine/reference.py": f"{RIGHT}\nshow = 1"})
    assert main(HAND_OUT) == 2
    assert f"count_faces: reference.py, which has `{BODY}`" in capsys.readouterr().err


def test_a_picture_that_is_given_by_reference_goes_along(tmp_path):
    lesson = new_notebook(cells=[new_markdown_cell("![A hand][one]\n\n[one]: img/a.png")])
    write_folder(tmp_path / "own", {"a.ipynb": lesson, "img/a.png": ""})
    assert main(["handout", "out", "--lessons", "own"]) == 0
    assert (tmp_path / "out/img/a.png").exists()


@pytest.mark.parametrize(
    ("call", "left"),
    [
        ('check("total", answer=f)', 'check("total", f)'),
        ('exercises.check(\n    "total",\n    f,\n)', 'check("total", f)'),
        ('check("same_game", "my_game.py")', 'check("same_game", "my_game.py")'),
        ('check("break_running", "A 5 K")', 'check("break_running", ...)'),
        ('check("ways_to_make", 64)', 'check("ways_to_make", ...)'),
    ],
)
def test_a_cell_that_is_all_solution_leaves_its_check_and_no_answer(call, left):
    cell = new_code_cell(f"f = sum\n{call}", metadata={"tags": ["solution"]})
    assert handed_out(cell) == [left]
