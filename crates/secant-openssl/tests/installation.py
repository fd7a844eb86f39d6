"""One OpenSSL with the provider installed for it, to be run with and without."""

import os
import shlex
import subprocess
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

TESTS = Path(__file__).resolve().parent
# `.ci/run` sets it to the prefixes of conda-forge's builds.
PREFIXES = [Path("/usr"), *map(Path, os.environ.get("OTHER_OPENSSLS", "").split())]

VALGRIND = ["valgrind", "--quiet", "--error-exitcode=99", "--leak-check=full"]
# The tables stay for the life of the process, and pointers into them look like possible leaks.
VALGRIND += ["--show-leak-kinds=definite,indirect", "--errors-for-leak-kinds=definite,indirect"]

Environment = dict[str, str]


def install(prefix: Path, base: Path) -> Path:
    """Installs the built provider, and gives its configuration."""
    make = ["make", "--silent", "-C", TESTS.parent, "install-built"]
    subprocess.run([*make, f"PREFIX={prefix}", f"BASE_CONFIG={base}"], check=True)
    return prefix / "share/secant/openssl.cnf"


class Installation:
    def __init__(self, prefix: Path, folder: Path) -> None:
        self.prefix = prefix
        self.folder = folder
        self.trace = folder / "trace"
        self.trace.touch()
        installed = install(folder, TESTS / "base.cnf")
        traced = folder / "traced.cnf"
        traced.write_text(f".include {installed}\n[secant_sect]\ntrace = {self.trace}\n")
        # The path makes Debian's nginx and Python use any OpenSSL 3.
        common = {**os.environ, "LD_LIBRARY_PATH": str(prefix / "lib")}
        self.without = {**common, "OPENSSL_CONF": str(TESTS / "base.cnf")}
        self.untraced = {**common, "OPENSSL_CONF": str(installed)}
        self.traced = {**common, "OPENSSL_CONF": str(traced)}
        self.name = self.plain("version").split()[1].decode()
        self.version = tuple(map(int, self.name.split(".")[:2]))

    def run(
        self, command: str, env: Environment, stdin: bytes = b""
    ) -> subprocess.CompletedProcess[bytes]:
        arguments = [self.prefix / "bin/openssl", *shlex.split(command)]
        return subprocess.run(arguments, env=env, input=stdin, capture_output=True, timeout=60)

    def output(self, command: str, env: Environment, stdin: bytes = b"") -> bytes:
        result = self.run(command, env, stdin)
        assert result.returncode == 0, f"openssl {command}: {result.stderr.decode()}"
        return result.stdout

    def plain(self, command: str) -> bytes:
        return self.output(command, self.without)

    def secant(self, command: str, *operations: str) -> bytes:
        """Runs a command with the provider, which must do each of the operations."""
        with self.doing(*operations):
            return self.output(command, self.traced)

    @contextmanager
    def doing(self, *operations: str) -> Iterator[Counter[str]]:
        """Requires these lines in the provider's trace. Afterwards the counter has them all."""
        start, lines = self.trace.stat().st_size, Counter[str]()
        yield lines
        with self.trace.open() as trace:
            trace.seek(start)
            lines.update(trace.read().splitlines())
        assert lines >= Counter(operations), f"the provider did only {lines}"

    def compile(self, name: str, *libraries: str) -> Path:
        program = self.folder / "".join([name, *libraries])
        if not program.exists():
            flags = ["-g", "-Wall", "-Wextra", "-Werror", "-pthread", "-o", program]
            paths = [f"-I{self.prefix}/include", f"-L{self.prefix}/lib"]
            command = ["cc", *flags, *paths, TESTS / f"{name}.c", *libraries]
            subprocess.run(command, check=True)
        return program

    def certify(self, name: str, curve: str) -> None:
        """Writes NAME.key and a self-signed NAME.crt for localhost."""
        self.plain(
            f"req -x509 -newkey ec -pkeyopt group:{curve} -noenc -subj /CN=localhost"
            f" -addext subjectAltName=DNS:localhost -keyout {name}.key -out {name}.crt"
        )
