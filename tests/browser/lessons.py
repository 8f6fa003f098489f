"""Where the lessons' tables are. Tests are named from this, so it must load without Playwright."""

START = "00_start.ipynb"
# How a line of each table's cell begins.
TABLES = {
    START: ["Table("],
    "03_aces.ipynb": ["Table("],
    "07_table.ipynb": ["table = make_table(", "Table("],
    "08_your_game.ipynb": ["table = my_table.make_table"],
}
