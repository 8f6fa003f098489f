"""The file in a zip from `hand_in` that says whose work it is."""

import json

from blackjack.exercises.saved.files import Refused

LABEL = "hand_in.json"


def label_for(name: str) -> bytes:
    """The label's content."""
    return json.dumps({"name": name}, ensure_ascii=False).encode()


def name_on(content: bytes) -> str:
    """The name that a label gives.

    >>> name_on(label_for("Zoë Li"))
    'Zoë Li'
    """
    try:
        name: str = " ".join(json.loads(content)["name"].split())
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        name = ""
    if not name:
        raise Refused("It should say whose work this is, but it has been changed.")
    return name
