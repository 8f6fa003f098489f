"""Reads a CSV file however Excel has saved it, and writes one back in the same way."""

import codecs
import csv
import io
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from blackjack.exercises.saved.files import read_file

UTF_16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
BOM = "\ufeff"


@dataclass
class Sheet:
    """A sheet's rows, from its headings down, and how it was saved."""

    rows: list[list[str]]
    delimiter: str
    encoding: str
    has_bom: bool

    def as_saved(self) -> bytes:
        """The rows, with the separator and the encoding that they came in."""
        text = io.StringIO()
        text.write(BOM if self.has_bom else "")
        csv.writer(text, delimiter=self.delimiter).writerows(self.rows)
        return text.getvalue().encode(self.encoding, "surrogateescape")


def read_sheet(path: Path, find_headings: Callable[[list[list[str]]], int | None]) -> Sheet | None:
    """The sheet in a file, if some separator gives rows in which headings can be found.

    Bytes that are not UTF-8 are kept as they are, to be written back.
    """
    content = read_file(path)
    encoding = UTF_16.get(content[:2], "utf-8")
    text = content.decode(encoding, "surrogateescape" if encoding == "utf-8" else "replace")
    for delimiter in ",;\t":
        lines = io.StringIO(text.removeprefix(BOM), newline="")
        with suppress(csv.Error):
            cells = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
            rows = [row for row in cells if "".join(row).strip()]
            if (top := find_headings(rows)) is not None:
                return Sheet(rows[top:], delimiter, encoding, text.startswith(BOM))
    return None


def as_text(value: str) -> str:
    """One line that no spreadsheet will run, even one that splits its columns at semicolons.

    >>> print(as_text("=1+1"), as_text("one;@two"), as_text("2 - 1"))
    '=1+1 one;'@two 2 - 1
    """
    line = " ".join(re.sub(r"[\x00-\x1f]", " ", value).split())
    return re.sub(r'(^|;)(?=[ "]*[-=+@])', r"\1'", line)
