"""Times the provider, through `openssl speed` and in nginx. docs/openssl.md has the method."""

import argparse
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import chdir
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

from installation import PREFIXES, TESTS, Installation
from nginx import Nginx, cpu_seconds, serving

# Secant's name for a curve, and that of `openssl speed`.
SPEED_CURVES = {
    "P-256": "p256",
    "P-384": "p384",
    "P-521": "p521",
    "brainpoolP256r1": "brp256r1",
    "K-283": "k283",
    "B-283": "b283",
}
OPERATIONS = ["sign", "verify", "derive"]
TLS_CURVES = ["prime256v1", "secp384r1", "brainpoolP256r1", "brainpoolP384r1"]
HANDSHAKES_IN_A_TURN = 40


def race(openssl: Installation, direct: Path, curve: str) -> list[tuple[float, float]]:
    """CPU microseconds for each operation, through `openssl speed` and directly.

    The two run at the same time on one core, so that whatever disturbs one disturbs the other.
    """
    pinned = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]
    tests = [f"{kind}{SPEED_CURVES[curve]}" for kind in ["ecdsa", "ecdh"]]
    speed = [*pinned, openssl.prefix / "bin/openssl", "speed", "-mr", "-seconds", "1", *tests]
    times = []
    with Popen([*pinned, direct, curve], stdin=PIPE, stdout=PIPE, bufsize=0) as own:
        assert own.stdout.readline() == b"ready\n"
        with Popen(speed, env=openssl.untraced, stdout=DEVNULL, stderr=PIPE) as ours:
            for operation in OPERATIONS:
                next(line for line in ours.stderr if line.startswith(b"+DTP:"))
                our_start, own_start = cpu_seconds(ours.pid), cpu_seconds(own.pid)
                assert "/secant.so" in Path(f"/proc/{ours.pid}/maps").read_text()
                own.stdin.write(f"{operation}\n".encode())
                own_count = int(own.stdout.readline())
                # Its own clock leaves out time in the kernel, so only its count is taken.
                our_count = int(ours.stderr.readline().split(b":")[1])
                our_time = (cpu_seconds(ours.pid) - our_start) / our_count
                own_time = (cpu_seconds(own.pid) - own_start) / own_count
                times.append((our_time * 1e6, own_time * 1e6))
    return times


def speed_rows(openssl: Installation, direct: Path, rounds: int) -> Iterator[list[str]]:
    for curve in SPEED_CURVES:
        races = [race(openssl, direct, curve) for _ in range(rounds)]
        pairs = map(middle, zip(*races, strict=True))
        yield [curve, *(f"{ours:.1f} / {own:.1f} ({ours / own - 1:+.1%})" for ours, own in pairs)]


def middle(pairs: Iterable[tuple[float, float]]) -> tuple[float, float]:
    """The pair with the median ratio."""
    ranked = sorted(pairs, key=lambda pair: pair[0] / pair[1])
    return ranked[len(ranked) // 2]


def handshake_rows(openssl: Installation, rounds: int) -> Iterator[list[str]]:
    for curve in TLS_CURVES:
        # TLS 1.3 has the Brainpool curves only under other names, and not in every OpenSSL.
        for version in ["TLSv1.2"] if "brainpool" in curve else ["TLSv1.2", "TLSv1.3"]:
            without, ours = handshake_times(openssl, curve, version, rounds)
            yield [curve, version, f"{without:.0f}", f"{ours:.0f}", f"{without / ours:.2f}"]


def handshake_times(
    openssl: Installation, curve: str, version: str, rounds: int
) -> tuple[float, float]:
    """The worker's CPU microseconds for one, without and with the provider. They take turns."""
    openssl.certify("server", curve)
    with (
        serving(openssl.without, curve, workers=1) as without,
        serving(openssl.untraced, curve, workers=1) as ours,
    ):
        assert ours.library("secant")
        assert not without.library("secant")

        def turn(nginx: Nginx) -> float:
            [before] = nginx.cpu_seconds().values()
            nginx.shake_hands(openssl, curve, HANDSHAKES_IN_A_TURN, version)
            [after] = nginx.cpu_seconds().values()
            return (after - before) * 1e6 / HANDSHAKES_IN_A_TURN

        # The first turn builds the tables and fills OpenSSL's caches.
        return middle([(turn(without), turn(ours)) for _ in range(1 + rounds)][1:])


def print_table(caption: str, columns: list[str], rows: Iterable[list[str]]) -> None:
    print(f"{caption}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["speed", "nginx"])
    parser.add_argument("--openssl", type=Path, default=PREFIXES[0], help="an OpenSSL's prefix")
    parser.add_argument("--rounds", type=int, default=3, help="the median ratio counts")
    arguments = parser.parse_args()
    prefix = arguments.openssl.resolve()
    target = Path(os.environ.get("CARGO_TARGET_DIR", TESTS.parents[2] / "target"))
    direct = target.resolve() / "release/examples/direct"
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    if not (prefix / "bin/openssl").is_file():
        parser.error(f"{prefix} has no bin/openssl")
    if arguments.part == "speed" and not direct.is_file():
        parser.error("first run: cargo build --release -p secant-openssl --lib --examples")

    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        openssl = Installation(prefix, Path(folder))
        if arguments.part == "speed":
            caption = f"Microseconds through OpenSSL {openssl.name} / directly"
            rows = speed_rows(openssl, direct, arguments.rounds)
            print_table(caption, ["curve", *OPERATIONS], rows)
        elif openssl.version >= (4, 0):
            parser.error("the system's nginx is linked to OpenSSL 3")
        else:
            caption = f"CPU microseconds for a handshake in nginx, with OpenSSL {openssl.name}"
            columns = ["curve", "protocol", "without", "with", "gain"]
            print_table(caption, columns, handshake_rows(openssl, arguments.rounds))


if __name__ == "__main__":
    main()
