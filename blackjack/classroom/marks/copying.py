"""Whether an answer is the worked solution, word for word."""

from collections.abc import Iterable


def is_word_for_word(solution: str, texts: Iterable[str]) -> bool:
    r"""Whether a text holds the solution, spacing and comments aside.

    A solution of one line never counts: everyone who is right gives the same prediction.

    >>> is_word_for_word("def f(x):\n    return x + 1", ["def f(x):  # Mine.\n\n  return x+1"])
    True
    >>> is_word_for_word("prediction = 104", ["prediction = 104"])
    False
    """
    wanted = _lines(solution)
    return wanted.count("\n") > 2 and any(wanted in _lines(text) for text in texts)


def _lines(code: str) -> str:
    lines = ("".join(line.partition("#")[0].split()) for line in code.splitlines())
    return "\n".join(["", *filter(None, lines), ""])
