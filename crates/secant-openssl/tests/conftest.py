from pathlib import Path

import pytest
from installation import PREFIXES, Installation


@pytest.fixture(scope="session")
def installations(tmp_path_factory: pytest.TempPathFactory) -> dict[Path, Installation]:
    return {prefix: Installation(prefix, tmp_path_factory.mktemp("prefix")) for prefix in PREFIXES}


@pytest.fixture(params=PREFIXES, ids=lambda prefix: prefix.name)
def openssl(
    request: pytest.FixtureRequest, installations: dict[Path, Installation]
) -> Installation:
    """Each OpenSSL in turn."""
    return installations[request.param]


@pytest.fixture
def system(installations: dict[Path, Installation]) -> Installation:
    return installations[PREFIXES[0]]


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("message").write_bytes(b"a message of exactly 32 bytes..\n")
