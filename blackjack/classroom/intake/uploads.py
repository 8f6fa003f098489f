"""Groups files into uploads: the things that a student sent, each of which has one owner."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from blackjack.classroom.intake.downloads import File
from blackjack.classroom.intake.platforms import Ticket, tickets
from blackjack.exercises.saved.files import Refused, read_file
from blackjack.exercises.saved.label import LABEL, name_on


@dataclass(eq=False)
class Upload:
    """What a platform named, or else what `hand_in` packed, or else one file.

    `labels` are the names that `hand_in` wrote inside it. A `doubt` about whose it is goes only to
    the teacher. If it is not `is_clear`, nothing at all shows whose it is.
    """

    name: PurePosixPath
    ticket: Ticket
    files: list[File] = field(default_factory=list)
    lessons: set[str] = field(default_factory=set)
    labels: list[str] = field(default_factory=list)
    doubt: str = ""
    is_clear: bool = True

    @property
    def download(self) -> PurePosixPath:
        """The download that it came in."""
        return self.files[0].download

    def place_of(self, file: File) -> PurePosixPath:
        """One of its files' names, without what a platform added."""
        if not self.ticket.platform:
            return file.name
        return self.name.parent / self.ticket.original / file.name.relative_to(self.name)


def uploads_in(held: Mapping[File, Collection[str]]) -> list[Upload]:
    """The uploads that these files make up. `held` gives each file's lessons."""
    issued, labels = tickets(held), {}
    for file in held:
        if file.name.name == LABEL and not file.fault:
            with suppress(Refused):  # It is listed later, like any file that was of no use.
                labels[file.name.parent] = name_on(read_file(file.path))
    uploads: dict[PurePosixPath, Upload] = {}
    for file, lessons in held.items():
        named = [at for at in (*reversed(file.name.parents), file.name) if at in issued]
        packed = [folder for folder in file.name.parents if folder in labels]
        name = [*named, *packed, file.name][0]
        upload = uploads.setdefault(name, Upload(name, issued.get(name, Ticket())))
        upload.files.append(file)
        upload.lessons.update(lessons)
        if packed and labels[packed[0]] not in upload.labels:
            upload.labels.append(labels[packed[0]])
    return list(uploads.values())
