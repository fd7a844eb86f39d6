"""Runs the recipes from the pages of the manual."""

import doctest
import re
import subprocess
from pathlib import Path
from types import SimpleNamespace

ROOT = Path(__file__).parents[3]


def sections(page: str | Path) -> dict[str, list[tuple[str, str]]]:
    """The language and the text of each block of code, under its heading."""
    parts = re.split(r"^## (.*)\n", (ROOT / page).read_text("utf-8"), flags=re.M)
    blocks = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)
    return dict(zip(parts[1::2], map(blocks.findall, parts[2::2]), strict=True))


PAGES = sorted(ROOT.glob("docs/recipes*.md"))
RECIPES = {title: blocks for page in PAGES for title, blocks in sections(page).items()}


def shell(script: str, *options: str) -> str:
    """Both output streams of a script that must succeed."""
    command = ["sh", *options, "-c", f"exec 2>&1\n{script}"]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    assert done.returncode == 0, done.stdout.decode()
    return done.stdout.decode()


def replay(transcript: str) -> None:
    before, *steps = re.split(r"^\$ ", transcript, flags=re.M)
    assert not before
    for step in steps:
        command, expected = step.split("\n", 1)
        found = shell(command)
        matches = doctest.OutputChecker().check_output(expected, found, doctest.ELLIPSIS)
        assert matches, f"{command}\n{found}"


def follow(title: str) -> SimpleNamespace:
    """Runs a recipe, and gives what its Python defined."""
    names = {}
    runners = {
        "sh": lambda script: shell(script, "-e"),
        "console": replay,
        "python": lambda code: exec(code, names),
    }
    for language, text in RECIPES[title]:
        runners[language](text)
    return SimpleNamespace(**names)
