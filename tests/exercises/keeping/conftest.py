import pytest

from tests.exercises.keeping.sitting import restart


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    (folder := tmp_path / "home").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setattr("blackjack.exercises.keeping.survey.SECONDS_TO_SAVE", 0)
    restart()
    yield folder
    restart()
