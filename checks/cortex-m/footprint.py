"""Flash, RAM and instructions of one-curve programs, against their budgets and their peers."""

import json
import struct
from pathlib import Path
from typing import NamedTuple

from board import HERE, TARGET_DIR, Build, Failed, Program, output_of

FLASH_BUDGET = 48 << 10
RAM_BUDGET = 8 << 10
DRIFT = 0.05
WITHIN_BUDGET = ("secp256r1", "brainpoolp256r1", "sect163k1")
OPERATIONS = ("key generation", "signing", "verifying", "ECDH")

C_FLAGS = {
    "M4": ["-mcpu=cortex-m4", "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16"],
    "M0": ["-mcpu=cortex-m0"],
}


class Footprint(NamedTuple):
    flash: int
    # Variables, the deepest stack and the highest heap.
    ram: int
    allocations: int
    instructions: list[int]

    def figures(self) -> list[float]:
        """In the manual's units."""
        return [self.flash / 1024, self.ram / 1024, *(count / 1e6 for count in self.instructions)]


def measure(program: Program) -> Footprint:
    flash, variables = program.sizes()
    stack, heap, allocations = struct.unpack("<3I", program.run())
    counts = [part.total() for part in program.instructions()]
    return Footprint(flash, variables + stack + heap, allocations, counts)


def micro_ecc(build: Build) -> Program:
    """With only P-256, and its default settings for speed and assembly."""
    packages = json.loads(output_of("cargo", "metadata", "--locked", "--format-version=1"))
    [manifest] = (p["manifest_path"] for p in packages["packages"] if p["name"] == "micro-ecc-sys")
    [source] = Path(manifest).parent.rglob("uECC.c")
    folder = TARGET_DIR / "micro-ecc" / build.core
    folder.mkdir(parents=True, exist_ok=True)
    others = ("secp160r1", "secp192r1", "secp224r1", "secp256k1")
    flags = ["-Os", "-mthumb", "-ffunction-sections", *C_FLAGS[build.core]]
    flags += [f"-DuECC_SUPPORTS_{curve}=0" for curve in others]
    output_of("arm-none-eabi-gcc", *flags, "-c", source, "-o", folder / "uecc.o")
    output_of("arm-none-eabi-ar", "rcs", folder / "libuecc.a", folder / "uecc.o")
    options = [*build.options, "--bin=micro-ecc", "--features=micro-ecc"]
    output_of("cargo", "rustc", "--quiet", *options, "--", f"-Lnative={folder}")
    return Program(build.core, build.folder / "micro-ecc")


def faults(found: dict[str, Footprint]) -> list[str]:
    result = []
    for name in WITHIN_BUDGET:
        flash, ram, allocations, _ = found[name]
        result += [f"{name} takes {flash} bytes of flash"] * (flash > FLASH_BUDGET)
        result += [f"{name} takes {ram} bytes of RAM"] * (ram > RAM_BUDGET)
        result += [f"{name} allocates {allocations} times"] * (allocations > 0)
    counts = zip(
        OPERATIONS, found["secp256r1"].instructions, found["p256"].instructions, strict=True
    )
    for operation, ours, theirs in counts:
        result += [f"{operation} takes over half of p256's instructions"] * (2 * ours > theirs)
    return result


def recorded(core: str) -> list[list[float]]:
    """The figures of the manual's table, which the lab shows too."""
    lines = (HERE / "../../docs/embedded.md").read_text().splitlines()
    rows = (line.split("|")[3:-1] for line in lines if line.startswith(f"| {core} |"))
    return [[float(cell) for cell in row] for row in rows]


def check(build: Build) -> None:
    """Prints the rows of the manual's table. The budgets are for a Cortex-M4."""
    programs = [*build.programs(*WITHIN_BUDGET, "secp256r1-table", "p256"), micro_ecc(build)]
    found = {program.path.name: measure(program) for program in programs}
    problems = faults(found) if build.core == "M4" else []
    for (name, footprint), row in zip(found.items(), recorded(build.core), strict=True):
        figures = footprint.figures()
        cells = (f"{figure:.{1 if i < 2 else 2}f}" for i, figure in enumerate(figures))
        print(f"| {build.core} | {name} | {' | '.join(cells)} |")
        if any(abs(old / new - 1) > DRIFT for old, new in zip(row, figures, strict=True)):
            problems.append(f"the row of {name} in docs/embedded.md is out of date")
    if problems:
        raise Failed("\n".join(problems))
