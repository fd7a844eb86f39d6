"""Two secrets run the same instructions, and leave the same stack behind."""

import hashlib
import re
import tempfile
from collections.abc import Iterator
from typing import NamedTuple

from board import HERE, Failed, Program, block_pattern

# The same as in src/board.rs.
WATCHED_BYTES = 40 << 10

# With the bytes of their orders. They have a = -3, a model with that, a = 0 with a hard square
# root, an odd degree, and an even one with a large cofactor.
TRACED = {
    "secp256r1": 32,
    "brainpoolP256r1": 32,
    "secp224k1": 29,
    "sect163k1": 21,
    "c2pnb176w1": 21,
}

# The widest of each depth of wiping, and the deepest square root.
WIPED = {
    "secp256r1": 32,
    "secp224r1": 28,
    "K-233-normal": 29,
    "secp384r1": 48,
    "c2pnb368w1": 45,
    "secp521r1": 66,
    "sect571k1": 72,
    "prime-1024-general": 128,
    "binary-577-sparse": 72,
}

# A compiler's helper for a long product. That of libgcc branches on its operands.
LONG_PRODUCT = "__aeabi_lmul|__muldi3|__multi3"


def draws(length: int) -> list[str]:
    """Bytes for a scalar of one bit, and for a long one that ends otherwise."""
    dense = bytearray(hashlib.shake_128(b"draw").digest(length))
    dense[0], dense[-2], dense[-1] = 0x5A, 0xFF, 0
    return [(1 << 8).to_bytes(length).hex(), dense.hex()]


class Trace(NamedTuple):
    """Hashes of the blocks that ran. How many draws were rejected is public."""

    draws: int
    whole: bytes
    without_draws: bytes
    calls_helper: bool

    def matches(self, other: "Trace") -> bool:
        if self.draws == other.draws:
            return self.whole == other.whole
        return self.without_draws == other.without_draws


def addresses(log: bytes) -> bytes:
    """A hash of the column that holds them. Lines have one length, and another column varies."""
    width, start = log.find(b"\n") + 1, log.find(b"/") + 1
    if log and (len(log) % width or log[width - 1 :: width].strip(b"\n")):
        raise Failed("the lines of QEMU's log differ in length")
    return hashlib.sha256(b"".join(log[start + i :: width or 1] for i in range(8))).digest()


def stacks(output: bytes) -> Iterator[tuple[str, bytes]]:
    """Each operation's name, and the stack below it."""
    while output:
        name, rest = output.split(b"\0", 1)
        yield name.decode(), rest[:WATCHED_BYTES]
        output = rest[WATCHED_BYTES:]


def observe(program: Program, text: str) -> list[tuple[str, Trace, bytes]]:
    functions = program.functions().items()

    def entries(pattern: str) -> list[bytes]:
        return [block_pattern(at) for at, name in functions if re.search(pattern, name)]

    def line_of_first(log: bytes, patterns: list[bytes]) -> int:
        return log.rfind(b"\n", 0, min(at for at in map(log.find, patterns) if at >= 0)) + 1

    nonces, products = entries("nonce::.*RandomSource>::fill$"), entries("BasePoint>::mul$")
    helpers, traces = entries(LONG_PRODUCT), []
    with tempfile.TemporaryFile() as output:
        for is_marked, log in program.traces(text, output, "exec,nochain"):
            if is_marked:
                count, rest = sum(map(log.count, nonces)), log
                if count:
                    rest = log[: line_of_first(log, nonces)] + log[line_of_first(log, products) :]
                calls_helper = any(helper in log for helper in helpers)
                traces.append(Trace(count, addresses(log), addresses(rest), calls_helper))
        pairs = zip(stacks(output.read()), traces, strict=True)
    return [(name, trace, stack) for (name, stack), trace in pairs]


def residue(one: bytes, other: bytes) -> Iterator[str]:
    if places := [WATCHED_BYTES - i for i in range(WATCHED_BYTES) if one[i] != other[i]]:
        yield f"leaves {len(places)} bytes, {places[-1]} to {places[0]} below its caller"


def check_traces(program: Program, title: str) -> None:
    faults, planted, count = [], set(), 0
    for curve, length in TRACED.items():
        first, second = (observe(program, f"{curve} {draw}") for draw in draws(length))
        for (name, trace, stack), (_, other, other_stack) in zip(first, second, strict=True):
            found = [*residue(stack, other_stack)]
            found += ["branches on the secret"] * (not trace.matches(other))
            found += ["calls a helper for long products"] * trace.calls_helper
            if name.startswith("planted"):
                planted |= {(name, fault.split()[0]) for fault in found}
            else:
                faults += [f"{title}: {name} on {curve} {fault}" for fault in found]
                count += 1
    if not {("planted branch", "branches"), ("planted copy", "leaves")} <= planted:
        faults.append(f"{title}: a planted leak was missed")
    if faults:
        raise Failed("\n".join(faults))
    print(f"{title}: {count} operations have one trace, and leave no residue")


def check_wiping(program: Program) -> None:
    """On every size of field, and behind files and ciphers. It is too long to trace."""
    faults = []
    for curve, length in WIPED.items():
        file = HERE / f"../curves/{curve}.json"
        name = file.read_bytes().hex() if file.exists() else curve
        runs = (program.run(f"observe {name} 0 {draw}") for draw in draws(length))
        first, second = (list(stacks(output)) for output in runs)
        for (operation, one), (_, other) in zip(first, second, strict=True):
            faults += [f"{operation} on {curve} {fault}" for fault in residue(one, other)]
    for order in ["big-endian", "little-endian"]:
        try:
            program.run(f"observe secp256r1 0 {draws(32)[1]} {order}")
            faults.append(f"a {order} secret planted in a freed block was missed")
        except Failed as reason:
            faults += [str(reason)] * ("a freed block" not in str(reason))
    if faults:
        raise Failed("\n".join(faults))
    print(f"Cortex-{program.core}: no residue on the stack or the heap, on {len(WIPED)} curves")
