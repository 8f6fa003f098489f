import json
from base64 import b64decode, b64encode

import nbformat
import pytest

from blackjack.art import STILL
from blackjack.launch.saving import UNTOUCHED, WIDGET_VIEW, note_untouched, save_stills
from tests.helpers import NOTEBOOKS


def notebook():
    ours = {"data": {WIDGET_VIEW: {"model_id": "a"}, "text/html": "♠"}, "metadata": {STILL: True}}
    theirs = {"data": {WIDGET_VIEW: {"model_id": "b"}}, "metadata": {}}
    return {"cells": [{"source": "text"}, {"outputs": [ours, theirs, {"text": "printed"}]}]}


def upload(content):
    model = {"type": "file", "format": "base64", "content": b64encode(content).decode()}
    save_stills(model, "03_aces.ipynb")
    return b64decode(model["content"])


def test_saving_or_uploading_drops_our_live_view_and_no_other():
    saved, right = notebook(), notebook()
    del right["cells"][1]["outputs"][0]["data"][WIDGET_VIEW]
    save_stills({"type": "notebook", "content": saved}, "03_aces.ipynb")
    assert saved == json.loads(upload(json.dumps(notebook()).encode())) == right


@pytest.mark.parametrize("content", [b'{"cells":   []}', b'{"cells": [{"out', b"[1]", b"\xff\x00"])
def test_any_other_upload_is_stored_byte_for_byte(content):
    assert upload(content) == content


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_each_lesson_notes_the_hash_of_its_cells(path):
    lesson = nbformat.read(path, as_version=4)
    stored = lesson.metadata.get(UNTOUCHED)
    note_untouched(lesson)
    assert stored == lesson.metadata[UNTOUCHED], "Run `make notebooks`."
