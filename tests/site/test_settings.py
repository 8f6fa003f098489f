"""What can be checked of the browser edition without building it."""

import json

import pytest

from blackjack.art import STILL
from blackjack.launch.saving import WIDGET_VIEW
from scripts.site import SETTINGS
from scripts.site.lessons import copy_lessons
from tests.helpers import ROOT
from tests.site.teacher import write_lessons


def test_a_folder_is_copied_without_its_hidden_files_and_opens_at_its_first_notebook(tmp_path):
    assert copy_lessons(write_lessons(tmp_path / "ours"), tmp_path / "copy") == "00_start.ipynb"
    names = sorted(path.name for path in (tmp_path / "copy").iterdir())
    assert names == ["00_start.ipynb", "our_exercises.py", "week 1.ipynb"]


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ([], "no folder called"),
        (["notes.txt", "._1.ipynb"], "no notebooks in"),
        (["1.ipynb", "blackjack.py"], "would hide the course's package"),
        (["1.ipynb"], "1.ipynb is not a notebook"),
    ],
)
def test_a_folder_that_would_make_a_broken_site_is_refused(tmp_path, files, complaint):
    for name in files:
        (tmp_path / "ours").mkdir(exist_ok=True)
        (tmp_path / "ours" / name).touch()
    with pytest.raises(SystemExit, match=complaint):
        copy_lessons(tmp_path / "ours", tmp_path / "copy")
    assert not (tmp_path / "copy").exists()


def test_the_extension_knows_a_table_by_the_names_that_the_package_gives_it():
    script = (SETTINGS / "extensions/blackjack-site/files.js").read_text(encoding="utf-8")
    assert f'STILL = "{STILL}"' in script and f'WIDGET_VIEW = "{WIDGET_VIEW}"' in script


@pytest.mark.parametrize("part", ["tracker", "panel"])
def test_the_site_has_the_notebook_settings_that_the_package_gives_jupyterlab(part):
    plugin = f"@jupyterlab/notebook-extension:{part}"
    site = json.loads((SETTINGS / "overrides.json").read_bytes())
    lab = ROOT / "blackjack/launch/labconfig/default_setting_overrides.json"
    assert json.loads(lab.read_bytes())[plugin].items() <= site[plugin].items()
