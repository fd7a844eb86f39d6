"""The manual's code and the examples run."""

import doctest
import importlib.metadata
import re
import subprocess
import sys
from pathlib import Path

import pytest

import secant

CRATE = Path(__file__).parents[1]
ROOT = CRATE.parents[1]


def run_example(name: str, *arguments: str) -> str:
    command = [sys.executable, CRATE / "examples" / name, *arguments]
    return subprocess.check_output(command, text=True, timeout=300)


def code(page: str, language: str) -> list[str]:
    text = (ROOT / page).read_text("utf-8")
    blocks = re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)
    assert blocks
    return blocks


@pytest.mark.parametrize("page", ["docs/python.md", "docs/pyca.md", "crates/secant-py/README.md"])
def test_the_manual(page: str) -> None:
    exec("".join(code(page, "python")), {})


def test_the_readme_s_rust_is_that_which_the_crate_tests() -> None:
    assert code("README.md", "rust") == code("crates/secant/README.md", "rust")


def test_no_description_has_a_relative_link() -> None:
    """A registry shows it alone, so the link would be dead."""
    manifests = ROOT.glob("crates/*/Cargo.toml")
    published = [path for path in manifests if "publish = false" not in path.read_text("utf-8")]
    assert published
    texts = [path.with_name("README.md").read_text("utf-8") for path in published]
    for text in [*texts, importlib.metadata.metadata("secant")["Description"]]:
        assert "no outside audit" in text
        assert not re.findall(r"\]\((?!https://).*", text)


def test_the_package_docstring() -> None:
    assert doctest.testmod(secant) == (0, 4)


def test_dask_finds_the_altered_readings() -> None:
    output = run_example("verify_on_dask.py", "--count=20000")
    assert output == "19997 valid; refused: [0, 9999, 19998]\n"


def test_the_benchmark_prints_both_tables() -> None:
    assert run_example("benchmark.py", "--turns=1", "P-192").count("| P-192 |") == 2


def test_the_benchmark_times_the_adapter() -> None:
    row = run_example("benchmark.py", "--pyca", "--turns=1", "P-192").splitlines()[-1]
    assert re.fullmatch(r"\| P-192 \|( [\d.]+ / [\d.]+( \(slower\))? \|){5}", row)
