"""What the start page tells its reader to do."""

from tests.instructions.following import Lesson, shown


def test_a_changed_number_changes_the_sum_and_the_next_cell_remembers_it():
    lesson = Lesson("00_start")
    lesson.says("Then change a number, and run it again.")
    changed = lesson.replace("[10, 6, 4]", "[10, 6, 9]")
    lesson.run()
    assert (shown(changed), shown(lesson.cell("Bust!"))) == ("25", "Bust!")
