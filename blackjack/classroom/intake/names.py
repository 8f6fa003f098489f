"""What a file's or a folder's name says of a person, and whether two names are the same."""

import re
import unicodedata
from collections.abc import Collection
from itertools import permutations

from blackjack.classroom.intake.archives import ESCAPED

# What a browser, a Mac, Windows or Jupyter adds to the name of a second copy.
COPY = re.compile(r"(?i)(?: ?\(\d+\)(?:-\d+)?|[-_ ]+copy ?\d*)+$")
ENDING = re.compile(r"(?i)(?:\.(?:ipynb|py|zip|txt|json|pdf|docx?|html?|odt|rtf|png|jpe?g))+$")
# Two people can have one name in different classes, but one person has many weeks.
CLASSES = (
    r"period|section|class|block(?=.?\d)|room|year|grade|form|(?:mon|tues|wednes|thurs|fri)day"
    "|default group|assignsubmission file"
)
WORK = (
    "week(?!s)|wk|lesson|unit|chapter|homework|hw|assignment|lab|exercise|project|task|part|version|v"
    "|notebook|blackjack|python|submission|submitted|download|upload|file|archive|hand in|handin"
    "|my work|my game|test my game|my notebook|work|final|draft|attempt|copy of|copy|old|new|late"
    "|done|solved|solution|answer|completed?|finished|fixed|updated|revised|backup|untitled"
    "|first|second|third|try|mine|latest|earlier|later|again|redo|working|broken|right|wrong"
    "|corrected|correction|mistake|resubmitted|resubmission|readme|index|note|nothing"
    "|kopie(?: von| van)?|c[oó]pi[ae](?: de| di)?|копия|副本|の?コピー"  # As Drive has it.
)
GAP = r"[\W_]*"


def _any_of(phrases: str) -> re.Pattern[str]:
    """Matches each phrase as whole words, with any number that follows it."""
    phrases = phrases.replace(" ", GAP)
    return re.compile(rf"(?i)(?<![^\W_])(?:{phrases})s?(?:[ _-]?\d+)?(?![^\W_])")


CLASS = _any_of(CLASSES)


class Namer:
    """Takes out of a name all that is about the work. `lessons` are the lessons' own names."""

    def __init__(self, lessons: Collection[str]) -> None:
        titles = set()
        for lesson in lessons:
            number, title = re.findall(r"(?s)(\d*)(.*)", lesson)[0]
            words = " ".join(re.findall(r"[^\W_]+", title))
            titles.add(rf"(?:0*{int(number)} )?{words}" if number and words else words or number)
        longest_first = sorted(filter(None, titles), key=len, reverse=True)
        self._about_work = _any_of("|".join([*longest_first, CLASSES, WORK]))

    def name_in(self, part: str) -> str:
        """What is left, which may be a person's name.

        >>> namer = Namer(["03_aces"])
        >>> [namer.name_in(part) for part in ["03_aces - Ann Lee (1).ipynb", "Week 3", "hw_3_bo"]]
        ['Ann Lee', '', 'bo']
        """
        stem = COPY.sub("", ENDING.sub("", part))
        if ESCAPED.search(stem):
            return stem  # Any of its signs may be half of a letter.
        left = self._about_work.sub(" ", stem)
        if left != stem or len(stem) < 3:
            left = re.sub(r"^[\W_]*\d{1,2}[\W_]*$", "", left)  # As in 03_aces-1, or 3.ipynb.
        return " ".join(re.sub(r"^[\W_]+|[ _(),-]+$", "", left).split())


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


def is_someone_else(name: str, folder: str) -> bool:
    """Whether this looks like a full name, and a folder's is no form of it, nor a student's number.

    >>> [is_someone_else("Ann Lee", folder) for folder in ["Bo Ray", "emailed", "alee", "s1042"]]
    [True, True, False, False]
    """
    words = re.split(r"[\s_,.-]+", name)
    is_full = sum(word.isalpha() and word.istitle() for word in words) > 1
    is_number = re.fullmatch(r"\S*\d\S*", folder)
    fits = any(word in "".join(words_of(folder)) for word in words_of(name) if len(word) > 1)
    return is_full and not is_number and not fits


def is_same_person(written: str, name: str) -> bool:
    """Whether a platform's way to write a name fits it. Canvas runs the words together.

    >>> is_same_person("leeann", "Ann Lee"), is_same_person("Bo Ray", "Ann Lee")
    (True, False)
    """
    words, squashed = words_of(name), "".join(words_of(written))
    orders = permutations(words) if len(words) < 7 else [words]
    return words == words_of(written) or any("".join(order) == squashed for order in orders)
