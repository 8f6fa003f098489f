"""What the start page tells its reader to do."""

from tests.helpers import NOTEBOOKS
from tests.notebooks.instructions.following import Lesson, shown


def test_a_changed_number_changes_the_sum_and_the_next_cell_remembers_it():
    lesson = Lesson("00_start")
    lesson.says("Then change a number, and run it again.")
    changed = lesson.replace("[10, 6, 4]", "[10, 6, 9]")
    lesson.run()
    assert (shown(changed), shown(lesson.cell("Bust!"))) == ("25", "Bust!")


def test_the_table_runs_alone_as_its_picture_says():
    lesson = Lesson("00_start")
    table = lesson.cell("Run this cell to play.")
    lesson.run(only=[table])
    assert "application/vnd.jupyter.widget-view+json" in table.outputs[0].data


def test_the_table_of_lessons_lists_every_lesson():
    lesson = Lesson("00_start")
    for number, path in enumerate(NOTEBOOKS[1:], start=1):
        title = Lesson(path.stem).cells[0].source.splitlines()[0].removeprefix("# ")
        assert title.startswith(f"{number}. ")
        lesson.says(f"| [{title}]({path.name}) |")


def test_the_wrong_answer_is_stored_with_its_steps_open_on_the_case_that_the_text_gives():
    lesson = Lesson("00_start")
    lesson.says("The dealer's 22 is higher than 19, but it is bust.")
    cell = lesson.cell("def higher_wins")
    assert "19" in shown(cell) and "22" in shown(cell)
    assert "<details open" in cell.outputs[0].data["text/html"]
