"""Whether an answer is the worked solution, word for word."""

from collections.abc import Iterable

# Below either of these, anyone who is right may well write the same.
MIN_LINES, MIN_SIGNS = 5, 110


def is_word_for_word(solution: str, texts: Iterable[str]) -> bool:
    """Whether a text holds the solution, spacing and comments aside. A short one never counts."""
    wanted = _lines(solution)
    lines = wanted.split()
    is_long = len(lines) >= MIN_LINES and sum(map(len, lines)) >= MIN_SIGNS
    return is_long and any(wanted in _lines(text) for text in texts)


def _lines(code: str) -> str:
    lines = ("".join(line.partition("#")[0].split()) for line in code.splitlines())
    return "\n".join(["", *filter(None, lines), ""])
