"""Set-up for every test run: the unit tests, the doctests and the notebooks."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib.font_manager  # noqa: F401
import pytest
from hypothesis import settings
from nbval import plugin

# The import above builds matplotlib's font cache. On a new machine, the first lesson to plot
# would otherwise print a notice that its stored output does not have.

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

collect_ignore_glob = ["notebooks/*.py"]  # What lesson 8 writes, if it was run in place.

INSTRUCTIONS = Path(__file__).parent / "tests" / "notebooks" / "instructions"

if worker := os.environ.get("PYTEST_XDIST_WORKER"):
    # Jupyter picks a free port some time before it listens there, so two that start together clash.
    os.environ["JUPYTER_PORT"] = str(9000 + 100 * int(worker.removeprefix("gw")))


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Following a lesson's instructions takes a kernel, so that whole folder is slow."""
    for item in items:
        if item.path.is_relative_to(INSTRUCTIONS):
            item.add_marker(pytest.mark.slow)


class ScratchKernel(plugin.RunningKernel):
    """nbval would run a lesson in notebooks/, and leave there whatever files it writes."""

    def __init__(self, name: str, cwd: str, startup_timeout: int) -> None:
        self._scratch = TemporaryDirectory()
        super().__init__(name, self._scratch.name, startup_timeout)

    def stop(self) -> None:
        super().stop()
        self._scratch.cleanup()


plugin.RunningKernel = ScratchKernel
