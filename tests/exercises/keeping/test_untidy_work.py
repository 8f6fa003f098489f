"""Work that is right, but is not written or kept as the lessons show."""

import textwrap
from pathlib import Path

import pytest

from blackjack.exercises import bring_back, check, hand_in, my_part, my_progress
from blackjack.exercises.own_game import start_file
from blackjack.exercises.saved.files import Refused, source_text
from blackjack.exercises.saved.known import stamp
from tests.classroom.making import write_zip
from tests.exercises.keeping.sitting import Sitting
from tests.exercises.keeping.test_my_part import pasted
from tests.exercises.keeping.test_my_progress import status

LOW = "def low(card):\n    return 1 if card.rank == 'A' else int(card)"
TOTAL = """def my_total(cards):
    hard = sum(map(low, cards))
    return hard + 10 * (hard < 12 and 1 in map(low, cards))"""
CHECK = 'check("total", my_total)'
WHOLE = f"{LOW}\n{TOTAL}\n{CHECK}"


def runs_when_pasted():
    return check("total", pasted(my_part("my_total"))["my_total"]).passed


@pytest.mark.parametrize(
    "typed",
    [
        textwrap.indent(WHOLE, "  "),
        "\n".join(("... " if line[0] == " " else ">>> ") + line for line in WHOLE.splitlines()),
        f"files = !ls\n?len\n{WHOLE}",
        WHOLE.replace("    hard =", "    !echo adding\n    hard ="),
        WHOLE.replace(CHECK, f"%time {CHECK}"),
        WHOLE.replace(", my_total)", ", answer=my_total)"),
    ],
    ids=["margin", "prompts", "shell", "shell inside", "timed", "keyword"],
)
def test_whatever_ipython_runs_is_read(typed):
    aces = Sitting("03_aces")
    cell = aces.cell("total")
    cell["source"] = WHOLE
    aces.run(cell, words_only=True)
    aces.edit(cell, WHOLE, typed)
    assert status("total") == "correct"
    assert "my_total is yours" in my_part("my_total").text and runs_when_pasted()


def test_a_piece_brings_the_nearest_version_of_its_helper():
    aces = Sitting("03_aces")
    aces.add(LOW, at=aces.cells[1])
    aces.add("def low(card):\n    return 0", at=aces.cells[1], run=False)
    aces.answer("total", TOTAL)
    assert status("total") == "correct" and runs_when_pasted()


def test_a_piece_brings_an_import_of_everything_only_if_it_needs_one():
    aces = Sitting("03_aces")
    aces.add("from math import *\nfrom string import *")
    cell = aces.answer("total", f"{LOW}\n{TOTAL}")
    assert "import" not in my_part("my_total").text
    aces.edit(cell, "int(card)", "floor(int(card))")
    assert runs_when_pasted()


def test_a_helper_that_has_gone_is_named():
    Sitting("03_aces").answer("total", TOTAL, run=False)
    assert "my_total uses low, which your game will not have." in my_part("my_total").text


def test_an_answer_that_a_key_turned_into_text_was_started():
    aces = Sitting("03_aces")
    for cell in aces.answer("total", run=False), aces.cell("is_soft"):
        cell["cell_type"] = "markdown"
    aces.save()
    assert (status("total"), status("is_soft")) == ("not checked", "not started")


def test_lessons_that_were_tidied_into_a_folder_count():
    Sitting("03_aces").answer("total")
    start_file("my_game.py")
    with Path("my_game.py").open("a", encoding="utf-8") as file:
        file.write("\ndef read_move(text): pass\n")
    Sitting("08_your_game")
    Path("done").mkdir()
    for name in "03_aces.ipynb", "08_your_game.ipynb", "my_game.py":
        Path(name).rename(f"done/{name}")
    Sitting("03_aces")  # The next launch copies what is missing.
    assert (status("total"), status("read_move")) == ("correct", "not checked")
    assert 'href="./done/03_aces.ipynb"' in my_progress().html


def test_the_way_on_is_in_the_lesson_and_not_where_one_cell_was_pasted():
    Sitting("03_aces")
    scratch = Sitting("03_aces", name="Untitled.ipynb")
    scratch.cells[:] = [scratch.answer("total")]
    scratch.save()
    assert status("total") == "correct" and "Untitled" not in my_progress().text


@pytest.mark.parametrize(
    "outputs",
    [
        5,
        [{"text": [1]}],
        [
            {
                "metadata": {
                    "blackjack_verdict": {"exercise": "total", "status": "correct", "code": 5}
                }
            }
        ],
    ],
)
def test_a_spoilt_output_costs_only_its_verdict(outputs):
    aces = Sitting("03_aces")
    aces.answer("break_running")
    aces.answer("total")["outputs"] = outputs
    aces.save()
    assert (status("total"), status("break_running")) == ("not checked", "correct")


@pytest.mark.parametrize(
    ("name", "zip"), [("प्रिया शर्मा", "प्रिया-शर्मा"), ("Jose\u0301 Nun\u0303ez", "José-Nuñez")]
)
def test_a_zip_is_called_by_the_whole_of_a_name(name, zip):
    Path("mine.py").write_text("x = 1", encoding="utf-8")
    assert hand_in(name).path.name == f"blackjack-{zip}.zip"


def test_a_teachers_own_lesson_has_its_own_tally():
    homework = Sitting("03_aces", name="homework.ipynb")
    homework.cells.clear()
    for name in "total", "cut", "who_won":
        homework.add(f'def answer(): ...\ncheck("{name}", answer)', run=False)
    stamp(homework.notebook, "homework", [])
    homework.cells[0]["source"] = WHOLE
    homework.run(homework.cells[0])
    homework.edit(homework.cells[1], "...", 'print("Cutting...")')
    assert "Ann\nhomework: 1 of 3 correct (1 not checked)\nThe zip" in hand_in("Ann").text
    assert "my_total is yours, from homework.ipynb" in my_part("my_total").text


def test_odd_file_names_do_not_cost_the_whole_zip():
    write_zip(zip := Path("work.zip"), {"Zo?/a.py": "a", "Zo?/x": "", "Zo?/Q: b.py": "b"})
    zip.write_bytes(zip.read_bytes().replace(b"Zo?", "Zoë".encode("cp437")))  # As Windows packs it.
    bring_back(zip)
    assert [path.read_text("utf-8") for path in sorted(Path().glob("*.py"))] == ["b", "a"]
    write_zip(zip, {"Q: c.py": "c"})
    bring_back(zip)
    assert Path("Q_ c.py").exists()


def test_a_lesson_may_have_its_check_in_a_cell_of_its_own():
    homework = Sitting("03_aces", name="homework.ipynb")
    homework.cells.clear()
    answer = homework.add("def my_total(cards): ...", run=False)
    homework.add(CHECK, run=False)
    stamp(homework.notebook, "homework", [])
    answer["source"] = f"{LOW}\n{TOTAL}"
    for cell in homework.cells:
        homework.run(cell)
    assert "homework: 1 of 1 correct" in hand_in("Ann").text


def test_a_lessons_helper_does_not_bring_the_cells_that_use_it():
    shuffle = Sitting("02_shuffle")
    shuffle.answer(
        "shuffled", "def shuffled(cards, rng):\n    return swap_by(cards, [])", run=False
    )
    assert set(pasted(my_part("shuffled"))) == {"__builtins__", "swap_by", "shuffled"}


@pytest.mark.parametrize("coding", ["hex", "utf-9", "ascii"])
def test_a_wrong_coding_line_is_named(coding):
    with pytest.raises(Refused, match="coding line"):
        source_text(f"# coding: {coding}\nsuit = '♠'".encode())
