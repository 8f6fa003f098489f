from importlib.util import find_spec

import pytest

from scripts.binder_check import dockerfile, image_versions, pip_arguments
from tests.helpers import need


@pytest.fixture(autouse=True)
def repo2docker():
    need(find_spec("repo2docker"), "repo2docker, from requirements-dev.txt")


def test_repo2docker_installs_our_requirements_on_python_3_11():
    recipe = dockerfile()
    assert pip_arguments(recipe)[-2:] == ["-r", "binder/requirements.txt"]
    assert "py-2d3-2e11" in recipe  # How it spells the name of its lock file for 3.11.
    assert recipe.index("src/ ${REPO_DIR}/") < recipe.index("/bin/pip install")


def test_the_images_own_versions_are_found():
    names = {pin.split("==")[0] for pin in image_versions()}
    assert names >= {"jupyterlab", "notebook", "ipywidgets", "ipykernel"}
