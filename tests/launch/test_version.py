import re

import pytest

from blackjack.cli import main
from tests.helpers import ROOT


def test_the_command_gives_the_version_that_heads_the_changelog(capsys):
    newest = re.search(r"(?m)^## (\S+)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"))[1]
    with pytest.raises(SystemExit) as leaving:
        main(["--version"])
    assert leaving.value.code == 0
    assert capsys.readouterr().out == f"blackjack {newest}\n"
    assert tuple(map(int, newest.split("."))) > (1, 0, 0)
