"""What lesson 2 tells its reader to do, and the numbers that its text gives."""

import pytest

from tests.notebooks.instructions.following import Lesson, shown

EIGHT_RIFFLES = """riffled = deck()
for _ in range(8):
    riffled = riffle(riffled)
riffled == deck()"""


@pytest.fixture(scope="module")
def solved():
    lesson = Lesson("02_shuffle")
    for name in "cut", "four_card_orders", "shuffled", "shoe_class":
        lesson.solve(name)
    lesson.add(EIGHT_RIFFLES, after=lesson.solve("riffle"))
    lesson.add('plot_orders(four, "Four cards")', after=lesson.cell("four.values()"))
    dealing = lesson.cell("cards left")
    lesson.add(f"# Again.\n{dealing.source}", after=dealing)
    lesson.replace("Random(1).shuffle", "Random(2).shuffle")
    lesson.run()
    return lesson


def test_the_lesson_runs_on_the_readers_own_pieces(solved):
    assert solved.page().count("Using your answer") == 3
    assert shown(solved.cell("def all_cards")).count("True") == 8
    assert shown(solved.cell("scorecard(")).startswith("4 of 4 correct, and 1 stretch.")


def test_another_seed_gives_another_order(solved):
    solved.says("Try another seed.")
    assert shown(solved.cell("cards[:5]")) != shown(Lesson("02_shuffle").cell("cards[:5]"))


def test_four_cards_are_worse_and_can_be_plotted(solved):
    solved.says("one order has 15 paths, and another only 8")
    solved.says('add a cell and run `plot_orders(four, "Four cards")`')
    assert shown(solved.cell("four.values()")).endswith("(8, 15)")
    assert "image/png" in solved.cell('"Four cards"').outputs[0].data


def test_the_shoe_carries_on_when_its_cell_is_run_again(solved):
    solved.says("Run the next cell several times")
    assert shown(solved.cell("# Again.")).startswith("306 cards left")


def test_eight_riffles_put_the_deck_back(solved):
    solved.says("riffle `deck()` eight times in a loop")
    assert shown(solved.cell("riffled = deck()")) == "True"
