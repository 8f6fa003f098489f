"""What a file's or a folder's name says of a person, and whether two names are the same."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import permutations

from blackjack.exercises.saved.files import COPY

ENDING = re.compile(r"(?i)(?:\.(?:ipynb|py|zip|txt|json|pdf|docx?|html?|odt|rtf|png|jpe?g))+$")
ESCAPED = re.compile(r"%[89A-F][0-9A-F]")  # In a name, a byte whose letter is not known.
OUR_FOLDERS = ["notebooks", "my-work"]  # Where `blackjack lab` puts a student's copies.


class Namer:
    """Takes the course's own names out of a file's: those of its lessons, files and folders."""

    def __init__(self, ours: Iterable[str]) -> None:
        phrases = []
        for name in sorted([*ours, *OUR_FOLDERS], key=len, reverse=True):
            words = re.findall(r"[^\W_]+", ENDING.sub("", name).lstrip("0"))
            phrases.append("0*" + r"[\W_]*".join(words))
        self._ours = re.compile(rf"(?i)(?<![^\W_])(?:{'|'.join(phrases)})(?![^\W_])")

    def name_in(self, part: str) -> str:
        """What is left, without an ending or a copy's number. It may be a person's name.

        >>> namer = Namer(["03_aces"])
        >>> [namer.name_in(part) for part in ["03_aces - Sam V (1).ipynb", "3 Aces.ipynb"]]
        ['Sam V', '']
        """
        stem = re.sub(f"{COPY}+$", "", ENDING.sub("", part))
        if ESCAPED.search(stem):
            return stem  # Any of its signs may be half of a letter.
        return " ".join(self._ours.sub(" ", stem).split()).strip(" _,-")


def spelling(name: str) -> str:
    """A name apart from its case and punctuation. Accents can tell two people apart."""
    return name if ESCAPED.search(name) else " ".join(re.split(r"[\s_,.-]+", name.casefold()))


def words_of(name: str) -> list[str]:
    """A name apart from its case, accents and order.

    >>> words_of("O'Neil, Zoë")
    ['oneil', 'zoe']
    """
    letters = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name.casefold()))
    return sorted(filter(None, re.split(r"[\s_,.-]+", letters)))


def shares_a_word(name: str, written: str) -> bool:
    """Whether any word of a name is in this way to write one, which may be a username.

    >>> shares_a_word("Ann Lee", "alee"), shares_a_word("Bo Ray", "leeann")
    (True, False)
    """
    return any(word in "".join(words_of(written)) for word in words_of(name) if len(word) > 1)


def is_same_person(written: str, name: str) -> bool:
    """Whether a platform's way to write a name fits it. Canvas runs the words together.

    >>> is_same_person("leeann", "Ann Lee"), is_same_person("Bo Ray", "Ann Lee")
    (True, False)
    """
    words, squashed = words_of(name), "".join(words_of(written))
    orders = permutations(words) if len(words) < 7 else [words]  # More have too many orders.
    return words == words_of(written) or any("".join(order) == squashed for order in orders)
