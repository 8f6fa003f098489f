import pytest


@pytest.fixture
def any_code_allowed(monkeypatch):
    """For tests of the judges, which build their answers from ours and the package's."""
    monkeypatch.setattr("blackjack.exercises.core.checking.REPLACED", {})
