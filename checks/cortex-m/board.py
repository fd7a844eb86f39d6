"""Builds a program, and runs it on an emulated board."""

import os
import re
import shlex
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import tomllib

HERE = Path(__file__).parent
TARGET_DIR = Path(os.environ.get("CARGO_TARGET_DIR", HERE / "target"))
TARGETS = {"M4": "thumbv7em-none-eabihf", "M0": "thumbv6m-none-eabi"}
PROFILES = {"s": "release", "3": "fast"}

# The end of FLASH in memory.x.
INPUT_ADDRESS = 2560 << 10


class Failed(Exception):
    """A check that did not pass."""


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, cwd=HERE, check=True, stdout=subprocess.PIPE, text=True).stdout


@dataclass(frozen=True)
class Build:
    core: str
    level: str

    def __str__(self) -> str:
        return f"Cortex-{self.core} at level {self.level}"

    @property
    def folder(self) -> Path:
        return TARGET_DIR / TARGETS[self.core] / PROFILES[self.level]

    @property
    def options(self) -> list[str]:
        return ["--locked", f"--target={TARGETS[self.core]}", f"--profile={PROFILES[self.level]}"]

    def programs(self, *names: str) -> list["Program"]:
        output_of("cargo", "build", "--quiet", *self.options, *(f"--bin={name}" for name in names))
        return [Program(self.core, self.folder / name) for name in names]


@dataclass(frozen=True)
class Program:
    core: str
    path: Path

    def sizes(self) -> tuple[int, int]:
        """The bytes of flash, and of RAM in variables, without the room for the heap."""
        lines = output_of("arm-none-eabi-size", "-A", self.path).splitlines()
        size = {row[0]: int(row[1]) for row in map(str.split, lines[2:]) if len(row) == 3}
        flash = sum(size[name] for name in (".vector_table", ".text", ".rodata", ".data"))
        return flash, size[".data"] + size[".bss"]

    def functions(self) -> dict[int, str]:
        """Names by address, in order."""
        lines = output_of("arm-none-eabi-nm", "--demangle", "--numeric-sort", self.path)
        rows = (line.split(maxsplit=2) for line in lines.splitlines())
        return {int(row[0], 16) & ~1: row[2] for row in rows if row[1] in "tTW"}

    def address(self, pattern: str) -> int:
        [address] = (at for at, name in self.functions().items() if re.search(pattern, name))
        return address

    @contextmanager
    def started(self, text: str, output: IO[bytes], log: str = "") -> Iterator[IO[bytes]]:
        """Runs the program on this input, and gives QEMU's log of those items."""
        config = tomllib.loads((HERE / ".cargo/config.toml").read_text())
        runner = shlex.split(config["target"][TARGETS[self.core]]["runner"])
        with tempfile.TemporaryDirectory() as folder:
            # With symbols, each line of the log would carry a long name.
            stripped, loaded = Path(folder, "program"), Path(folder, "input")
            output_of("arm-none-eabi-strip", "-o", stripped, self.path)
            loaded.write_text(text + "\0")
            loader = f"loader,file={loaded},addr={INPUT_ADDRESS},force-raw=on"
            command = ["timeout", "900", *runner, str(stripped), "-device", loader]
            command += ["-d", log] if log else []
            with subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.PIPE
            ) as qemu:
                assert qemu.stderr is not None
                yield qemu.stderr
                rest = qemu.stderr.read()
        output.seek(0)
        if qemu.returncode != 0:
            words = (output.read()[-200:] + rest[-200:]).decode(errors="replace")
            raise Failed(f"{self.path} ended with the code {qemu.returncode}: {words!r}")

    def run(self, text: str = "") -> bytes:
        with tempfile.TemporaryFile() as output:
            with self.started(text, output):
                pass
            return output.read()

    def traces(self, text: str, output: IO[bytes], log: str) -> Iterator[tuple[bool, bytes]]:
        """The log in parts of whole lines, each with whether it lies between two marks.

        It has a line for each run of a block: instructions up to the next branch.
        """
        mark = block_pattern(self.address("^trace_mark$"))
        with self.started(text, output, log) as stream:
            for number, part in enumerate(split_stream(stream, mark)):
                yield number % 2 == 1, part[part.find(b"\n") + 1 : part.rfind(b"\n") + 1]

    def instructions(self) -> list[Counter[int]]:
        """For each marked part, how many instructions ran in the block at each address."""
        lengths: dict[bytes, int] = {}
        parts = []
        with tempfile.TemporaryFile() as output:
            for is_marked, part in self.traces("", output, "in_asm,exec,nochain"):
                # QEMU lists a block's instructions just before it first runs it.
                for listing, line in re.findall(rb"\nIN: \n((?:0x.*\n)+)\n(Trace .*)", part):
                    lengths[line] = listing.count(b"\n")
                if is_marked:
                    counts: Counter[int] = Counter()
                    for line, runs in Counter(part.splitlines()).items():
                        if line.startswith(b"Trace"):
                            counts[block_address(line)] += runs * lengths[line]
                    parts.append(counts)
        return parts


def block_pattern(address: int) -> bytes:
    """What the log's line for that block holds. The only other number so framed is below 0x400."""
    return b"/%08x/" % address


def block_address(line: bytes) -> int:
    return int(line.split(b"/")[1], 16)


def split_stream(stream: IO[bytes], separator: bytes) -> Iterator[bytes]:
    """What lies between the separators. The whole log would take gigabytes."""
    pieces: list[bytes] = []
    while chunk := stream.read(1 << 20) + stream.readline():
        first, *others = chunk.split(separator)
        pieces.append(first)
        for piece in others:
            yield b"".join(pieces)
            pieces = [piece]
    yield b"".join(pieces)
