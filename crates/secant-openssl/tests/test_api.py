"""Runs the C tests, on each OpenSSL and once under Valgrind."""

import subprocess

import pytest
from installation import VALGRIND, Installation

VERBS = ["generate", "sign", "verify", "derive"]
# The program, the test, and what the provider must do in it.
CASES = [
    ("keys", "declared", []),
    ("keys", "every_curve", ["generate sect571r1"]),
    ("keys", "settings", []),
    ("keys", "explicit", [f"{verb} sect233r1" for verb in VERBS]),
    ("keys", "parts", ["sign sect163k1"]),
    ("keys", "group_checks", ["generate brainpoolP256r1"]),
    ("keys", "files", []),
    ("keys", "changing_peers", ["derive prime256v1"] * 72),
    ("keys", "lent_keys", ["sign prime256v1"]),
    ("keys", "refusals", ["generate sect163k1"]),
    ("operations", "messages", ["sign secp384r1"] * 30 + ["verify secp384r1"] * 30),
    ("operations", "digests", ["sign secp521r1", "verify secp521r1"] * 64),
    ("operations", "agreement", ["derive sect283k1"] * 14),
    ("process", "threads", ["sign brainpoolP256r1"] * 320),
    ("process", "forks", ["sign brainpoolP256r1"] * 42),
    ("process", "unloading", ["sign brainpoolP256r1"] * 240),
]
SINCE_3_4 = [
    ("operations", "composites", ["generate prime256v1", "verify prime256v1"]),
    ("keys", "hpke", ["generate secp521r1"]),
    ("operations", "nonces", ["sign sect163k1"] * 13),
]
# These need a process of their own, or one without Valgrind.
ALONE = [
    ("keys", "files_of_others", ["generate prime256v1"]),
    ("process", "wiping", ["derive prime256v1"] * 2),
    ("process", "jobs", ["sign secp521r1", "derive sect571r1"]),
]

Case = tuple[str, str, list[str]]


def run(openssl: Installation, case: Case, *launcher: str, library: str = "-lcrypto") -> None:
    program, tests, operations = case
    command = [
        *launcher,
        openssl.compile(program, library),
        openssl.traced["OPENSSL_CONF"],
        *tests.split(),
    ]
    with openssl.doing(*operations):
        subprocess.run(command, env=openssl.without, check=True, timeout=300)


@pytest.mark.parametrize("case", [*CASES, *ALONE, *SINCE_3_4], ids=lambda case: case[1])
def test_program(openssl: Installation, case: Case) -> None:
    if case in SINCE_3_4 and openssl.version < (3, 4):
        pytest.skip("this OpenSSL has nothing to compare with")
    run(openssl, case)


def test_unnamed_curves(openssl: Installation) -> None:
    if openssl.version >= (4, 0):
        run(openssl, ("keys", "unwanted_curves", []))
        return
    run(openssl, ("keys", "explicit", [f"{verb} explicit" for verb in VERBS]))
    if openssl.version >= (3, 2):
        run(openssl, ("keys", "unnamed_nonces", ["sign explicit"] * 2))


@pytest.mark.parametrize("program", ["keys", "operations", "process"])
def test_under_valgrind(system: Installation, program: str) -> None:
    tests = " ".join(case[1] for case in CASES if case[0] == program)
    curve = {"keys": "sect163k1", "operations": "secp521r1", "process": "brainpoolP256r1"}[program]
    run(system, (program, tests, [f"sign {curve}"]), *VALGRIND)


def test_a_program_with_a_hidden_openssl_keeps_working(system: Installation) -> None:
    run(system, ("process", "stands_aside", []), library="-l:libcrypto.a")
