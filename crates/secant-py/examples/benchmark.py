"""Times Secant beside `cryptography` and `ecdsa`, and beside itself without Python.

Prints the tables of docs/python.md, or with --pyca that of docs/pyca.md. As in `secant speed`, 32
inputs rotate and the fastest round counts. The libraries take short turns, so that a disturbance
does not fall on one alone.
"""

import argparse
import hashlib
import json
import subprocess
import sys
import time
from collections.abc import Callable

import ecdsa
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

import secant
from secant import pyca

CURVES = ["P-256", "P-384", "P-521", "secp256k1", "brainpoolP256r1"]
PYCA_CURVES = ["P-192", "P-224", "P-256", "P-384", "P-521", "secp256k1"]
PYCA_CURVES += [f"brainpoolP{bits}r1" for bits in (224, 256, 320, 384, 512)]
# On the fastest curves the cost of a call stands out most from the noise.
OVERHEAD_CURVES = ["K-163", "P-256"]
OPERATIONS = ["keygen", "sign", "verify", "derive"]
MESSAGES = [i.to_bytes(8, "big") for i in range(32)]
SECONDS_PER_TURN = 0.1

# A round does one operation for each message. A verification that fails raises.
Round = Callable[[], list[object]]


def inputs(keys: list, public: list, signatures: list[bytes]) -> tuple[list, list, list]:
    """The arguments for signing, verifying and ECDH."""
    return (
        list(zip(keys, MESSAGES, strict=True)),
        list(zip(public, signatures, MESSAGES, strict=True)),
        list(zip(keys, public[1:] + public[:1], strict=True)),
    )


def secant_rounds(keys: list[secant.SecretKey], signatures: list[bytes]) -> list[Round]:
    curve, name = keys[0].curve, keys[0].curve.default_hash
    to_sign, to_verify, pairs = inputs(keys, [key.public_key() for key in keys], signatures)
    return [
        lambda: [secant.SecretKey.generate(curve) for _ in MESSAGES],
        lambda: [key.sign(message, hash=name) for key, message in to_sign],
        lambda: [key.verify(signature, text, hash=name) for key, signature, text in to_verify],
        lambda: [key.exchange(peer) for key, peer in pairs],
    ]


def cryptography_rounds(keys: list[secant.SecretKey], signatures: list[bytes]) -> list[Round]:
    return interface_rounds(native_keys(keys), signatures, ec.generate_private_key)


def native_keys(keys: list[secant.SecretKey]) -> list:
    return [serialization.load_pem_private_key(key.encode(), None) for key in keys]


def interface_rounds(own: list, signatures: list[bytes], generate: Callable) -> list[Round]:
    """For any keys that have pyca's interface."""
    curve, ecdh = own[0].curve, ec.ECDH()
    scheme = ec.ECDSA(getattr(hashes, secant.Curve.named(curve.name).default_hash.upper())())
    to_sign, to_verify, pairs = inputs(own, [key.public_key() for key in own], signatures)
    return [
        lambda: [generate(curve) for _ in MESSAGES],
        lambda: [key.sign(message, scheme) for key, message in to_sign],
        lambda: [key.verify(signature, text, scheme) for key, signature, text in to_verify],
        lambda: [key.exchange(ecdh, peer) for key, peer in pairs],
    ]


def ecdsa_rounds(keys: list[secant.SecretKey], signatures: list[bytes]) -> list[Round]:
    hash_function = getattr(hashlib, keys[0].curve.default_hash)
    own = [ecdsa.SigningKey.from_pem(key.encode(), hash_function) for key in keys]
    curve, encode, decode = own[0].curve, ecdsa.util.sigencode_der, ecdsa.util.sigdecode_der
    to_sign, to_verify, pairs = inputs(own, [key.verifying_key for key in own], signatures)
    return [
        lambda: [ecdsa.SigningKey.generate(curve) for _ in MESSAGES],
        lambda: [key.sign(message, sigencode=encode) for key, message in to_sign],
        lambda: [key.verify(der, text, sigdecode=decode) for key, der, text in to_verify],
        lambda: [ecdsa.ECDH(curve, *pair).generate_sharedsecret_bytes() for pair in pairs],
    ]


def signed(curve: str) -> tuple[list[secant.SecretKey], list[bytes]]:
    keys = secant.batch.generate(curve, len(MESSAGES))
    return keys, secant.batch.sign(zip(keys, MESSAGES, strict=True))


def microseconds(run: Round) -> float:
    fastest, end = float("inf"), time.perf_counter() + SECONDS_PER_TURN
    while (start := time.perf_counter()) < end:
        run()
        fastest = min(fastest, time.perf_counter() - start)
    return fastest * 1e6 / len(MESSAGES)


def native_microseconds(curve: str) -> list[float]:
    """The command runs the same compiled code as the package, with no Python between calls."""
    command = [sys.executable, "-m", "secant", "speed", "--json", curve]
    (entry,) = json.loads(subprocess.check_output(command))
    return [entry[f"{operation}_us"] for operation in OPERATIONS]


def fastest(turns: list[list[list[float]]]) -> list[list[float]]:
    """For each library, its least time for each operation."""
    return [list(map(min, zip(*library, strict=True))) for library in zip(*turns, strict=True)]


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_overhead(curve: str, turns: int) -> None:
    rounds = secant_rounds(*signed(curve))
    times = [[native_microseconds(curve), list(map(microseconds, rounds))] for _ in range(turns)]
    print_row(curve, *(f"{a:.2f} + {b - a:.2f}" for a, b in zip(*fastest(times), strict=True)))


def print_comparison(curve: str, turns: int) -> None:
    keys, signatures = signed(curve)
    libraries = [secant_rounds, cryptography_rounds, ecdsa_rounds]
    rounds = [library(keys, signatures) for library in libraries]
    shared = [library[-1]() for library in rounds]
    if any(secrets != shared[0] for secrets in shared):
        sys.exit(f"the libraries disagree on {curve}")
    times = [[list(map(microseconds, library)) for library in rounds] for _ in range(turns)]
    columns = zip(*fastest(times), strict=True)
    print_row(curve, *(f"{own:.1f} / {other:.1f} / {pure:.0f}" for own, other, pure in columns))


def print_pyca(curve: str, turns: int) -> None:
    keys, signatures = signed(curve)
    ours, theirs, ecdh = list(map(pyca.PrivateKey, keys)), native_keys(keys), ec.ECDH()
    *_, mixed = inputs(ours, [key.public_key() for key in theirs], signatures)
    adapter = interface_rounds(ours, signatures, pyca.generate_private_key)
    adapter.append(lambda: [key.exchange(ecdh, peer) for key, peer in mixed])
    native = interface_rounds(theirs, signatures, ec.generate_private_key)
    if not adapter[-1]() == adapter[-2]() == native[-1]():
        sys.exit(f"the libraries disagree on {curve}")
    times = [[list(map(microseconds, each)) for each in (adapter, native)] for _ in range(turns)]
    own, other = fastest(times)
    columns = zip(own, [*other, other[-1]], strict=True)
    print_row(curve, *(f"{a:.1f} / {b:.1f}" + " (slower)" * (a >= b) for a, b in columns))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("curves", nargs="*", help="curves that all three libraries have")
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--pyca", action="store_true", help="time secant.pyca instead")
    arguments = parser.parse_args()

    if arguments.pyca:
        print("Microseconds in secant.pyca / cryptography:", *OPERATIONS, "derive-from-pyca's-key")
        for curve in arguments.curves or PYCA_CURVES:
            print_pyca(curve, arguments.turns)
        return
    print("Microseconds in Rust + added by Python:", *OPERATIONS)
    for curve in arguments.curves or OVERHEAD_CURVES:
        print_overhead(curve, 2 * arguments.turns)
    print("Microseconds in Secant / cryptography / ecdsa:", *OPERATIONS)
    for curve in arguments.curves or CURVES:
        print_comparison(curve, arguments.turns)


if __name__ == "__main__":
    main()
