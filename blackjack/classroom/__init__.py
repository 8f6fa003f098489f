"""A teacher's commands: `blackjack handout` and `blackjack mark`.

Marking runs through these modules in order: archives, submissions, recognising, running, grading
and results, which `marking` joins up. Then `folder` writes the sheets and the pages.
"""


class Refused(Exception):
    """A file or a request cannot be used. The message says why, in a teacher's words."""
