"""The script behaves as the native command."""

import os
import signal
import subprocess
import sysconfig
from pathlib import Path

import pytest

import secant

SECANT = Path(sysconfig.get_path("scripts")) / "secant"


@pytest.fixture(autouse=True)
def files(key: secant.SecretKey, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("key").write_bytes(key.encode())
    Path("signature").write_bytes(key.sign(b"message"))


def shell(line: str, stdout: int = subprocess.PIPE) -> subprocess.CompletedProcess[bytes]:
    """In the line, $0 is the command."""
    command = ["sh", "-c", line, SECANT]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, timeout=60)


def test_the_command_and_the_package_have_one_version() -> None:
    assert shell('"$0" --version').stdout.split() == [b"secant", secant.__version__.encode()]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ('printf message | "$0" verify --key key --signature signature', 0),
        ('printf other | "$0" verify --key key --signature signature', 1),
        ('printf message | "$0" verify --key absent --signature signature', 2),
        ('"$0" frobnicate', 2),
        ('"$0" sign --key key -o out <&- >&- 2>&-', 0),
        ('ulimit -f 0; exec "$0" pubkey key -o out', -signal.SIGXFSZ),
    ],
)
def test_exit_codes(line: str, code: int) -> None:
    result = shell(line)
    assert result.returncode == code
    assert result.stderr.count(b"\n") == (code > 0)


def test_writing_to_a_closed_standard_output_fails() -> None:
    result = shell('exec "$0" pubkey key >&-')
    assert (result.returncode, result.stderr.count(b"\n")) == (2, 1)
    assert b"Bad file descriptor" in result.stderr


def test_a_file_name_need_not_be_unicode(key: secant.SecretKey) -> None:
    os.rename("key", b"k\xff")
    assert shell('"$0" pubkey k*').stdout == key.public_key().encode()


def test_a_closed_pipe_is_one_line_of_error() -> None:
    reader, writer = os.pipe()
    os.close(reader)
    result = shell('exec "$0" pubkey key', stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr.count(b"\n")) == (2, 1)
    assert b"Broken pipe" in result.stderr


@pytest.mark.parametrize(("inherited", "code"), [(signal.SIG_DFL, -2), (signal.SIG_IGN, 0)])
def test_ctrl_c(inherited: signal.Handlers, code: int) -> None:
    with subprocess.Popen(
        [SECANT, "sign", "--key", "key", "-o", "out"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, inherited),
    ) as process:
        # More than a pipe holds, so the command is reading by the time this returns.
        process.stdin.write(bytes(4 << 20))
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", code)
    assert Path("out").exists() == (code == 0)
