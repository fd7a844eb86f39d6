import os
import sysconfig
from pathlib import Path

import pytest

import secant


@pytest.fixture
def key() -> secant.SecretKey:
    return secant.SecretKey.generate("sect283k1")


@pytest.fixture
def unnamed() -> secant.Curve:
    curve = secant.Curve.named("brainpoolP256r1")
    return curve.with_generator(7 * curve.generator).publish_generator()


@pytest.fixture
def empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
