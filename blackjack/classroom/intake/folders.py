"""Whose an upload is, when there are only its own name and its folders' to go by."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from blackjack.classroom.intake.names import Namer, spelling, words_of
from blackjack.classroom.intake.uploads import Upload

DOCUMENTS = ".ipynb", ".zip", ".pdf", ".doc", ".docx", ".odt", ".html"  # These get a row each.
MAY_BE_A_CLASS = (
    "Its folder is taken for one student's, but has a lesson more than once. If the folder is a "
    "class, give it to the command as a download of its own."
)


class Claim(NamedTuple):
    """Uploads that are surely one student's, found at `place`. With no `name`, whose is unknown."""

    name: str
    place: PurePosixPath
    uploads: list[Upload]
    id: str = ""


def have_a_lesson_twice(groups: Iterable[Iterable[Upload]]) -> bool:
    """Whether two of these groups of uploads hold the same lesson."""
    each = [set().union(*(upload.lessons for upload in group)) for group in groups]
    return sum(map(len, each)) > len(set().union(*each))


def claims_in(top: PurePosixPath, uploads: list[Upload], namer: Namer) -> Iterator[Claim]:
    """Group the uploads under `top` by student: a claim for each folder, then the loose files.

    `top` is a download, a class or a week. A folder in it is searched in the same way if it is a
    class, or only wraps other folders.
    """
    folders, loose = _split(top, uploads, namer)
    with_work = {at: own for at, own in folders.items() if any(each.lessons for each in own)}
    is_alone = len(with_work) == 1 and not any(each.lessons for each in loose)
    crowded = [at for at, own in with_work.items() if _is_crowded(at, own, namer)]
    plain = [at for at, own in with_work.items() if _is_plainly_one_students(at, own, namer)]
    # They are classes if one seems to hold several students, and none is plainly just one's.
    are_classes = bool(crowded) and all(folder in crowded for folder in plain)
    for folder, own in folders.items():
        _, loose_inside = _split(folder, own, namer)
        is_wrapper = is_alone and not any(each.lessons for each in loose_inside)
        if folder in with_work and (are_classes or is_wrapper):
            yield from claims_in(folder, own, namer)
            continue
        if folder in crowded or (is_alone and have_a_lesson_twice([each] for each in own)):
            own[0].doubt = MAY_BE_A_CLASS
        yield Claim(namer.name_in(folder.name), folder, own)
    yield from _loose_claims(loose, namer)


def _split(
    top: PurePosixPath, uploads: list[Upload], namer: Namer
) -> tuple[dict[PurePosixPath, list[Upload]], list[Upload]]:
    """The uploads in each folder or zip under `top`, and those that lie loose in it.

    A folder with only the course's words for a name is passed through, as is a zip round a label.
    """
    folders, loose = defaultdict(list), []
    for upload in uploads:
        above = [at for at in reversed(upload.name.parents) if top in at.parents]
        if upload.labels and above[-1:] and above[-1].suffix.lower() == ".zip":
            above.pop()
        if named := [folder for folder in above if namer.name_in(folder.name)]:
            folders[named[0]].append(upload)
        else:
            loose.append(upload)
    return folders, loose


def _own_name(upload: Upload, namer: Namer) -> str:
    """The name inside an upload, or else what is left of its file's name."""
    return upload.labels[0] if upload.labels else namer.name_in(upload.name.name)


def _is_crowded(folder: PurePosixPath, uploads: list[Upload], namer: Namer) -> bool:
    """Whether a folder has two names inside zips, or has one lesson under two names."""
    folders, loose = _split(folder, uploads, namer)
    named: dict[str, list[Upload]] = defaultdict(list)
    for inner, own in folders.items():
        named[spelling(inner.name)] += own
    for upload in loose:
        if name := _own_name(upload, namer):
            named[spelling(name)].append(upload)
    labels = {spelling(label) for upload in loose for label in upload.labels}
    return len(labels) > 1 or have_a_lesson_twice(named.values())


def _is_plainly_one_students(folder: PurePosixPath, uploads: list[Upload], namer: Namer) -> bool:
    """Whether work lies loose in a folder with no name on it but the folder's."""
    loose = [upload for upload in _split(folder, uploads, namer)[1] if upload.lessons]
    return any({*words_of(_own_name(each, namer))} <= {*words_of(folder.name)} for each in loose)


def _loose_claims(uploads: list[Upload], namer: Namer) -> Iterator[Claim]:
    """A claim for each upload with work or a document in it. Any other file goes by its name."""
    names = {upload: _own_name(upload, namer) for upload in uploads}
    work = [upload for upload in uploads if upload.lessons]
    if work and not any(map(names.get, work)) and not have_a_lesson_twice([at] for at in work):
        yield Claim("", work[0].name, uploads)  # It is one student's own folder.
        return
    known = {spelling(names[upload]) for upload in work}
    for upload, name in names.items():
        is_document = upload.name.suffix.lower() in DOCUMENTS or upload.labels
        if upload.lessons or (name and (is_document or spelling(name) in known)):
            yield Claim(name, upload.name, [upload])
