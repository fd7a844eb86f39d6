"""Each recipe of the manual runs as printed, and so does the README's use of the command."""

import shutil

import pytest

from recipes import RECIPES, ROOT, follow, sections, shell

pytestmark = pytest.mark.usefixtures("empty_folder")


def test_no_recipe_is_lost() -> None:
    assert len(RECIPES) == 11
    assert all(RECIPES.values())


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe(title: str) -> None:
    follow(title)


def test_the_readme_signs_and_verifies() -> None:
    shutil.copy(ROOT / "README.md", ".")
    [script] = (text for language, text in sections("README.md")["Use"] if language == "sh")
    assert shell(script, "-e") == "valid\n"
