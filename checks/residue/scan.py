"""Looks for secrets in core dumps of the command and of a Python process, taken as they exit.

usage: scan.py SECANT PYTHON

PYTHON must be able to import secant. The secrets are worked out here, from what the processes
read and wrote, and each is checked, since a wrong one would never be found.
"""

import base64
import hashlib
import hmac
import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

CURVES = ["P-256", "K-283"]
THREADS = 2
WORKER = Path(__file__).resolve().with_name("worker.py")
SECANT, PYTHON = (os.path.abspath(path) for path in sys.argv[1:])

# Each secret by name, with every spelling that it may have in memory.
Secrets = dict[str, list[bytes]]


def secant(arguments: str) -> bytes:
    return subprocess.check_output([SECANT, *arguments.split()])


def read(name: str) -> bytes:
    return Path(name).read_bytes()


def number(data: bytes) -> int:
    return int.from_bytes(data, "big")


@dataclass
class Curve:
    name: str
    is_prime: bool
    modulus: int
    n: int
    # As docs/encryption.md defines it.
    fingerprint: bytes
    field_len: int

    @staticmethod
    def named(name: str) -> "Curve":
        secant(f"keygen --curve {name} -o any.pem")
        key = json.loads(secant("convert any.pem --to json --explicit"))
        curve, field = key["curve"], key["curve"]["field"]
        is_prime = field["type"] == "prime"
        modulus = int(field["p"], 16) if is_prime else sum(1 << i for i in field["poly"])
        field_len = (modulus.bit_length() - (not is_prime) + 7) // 8
        numbers = [modulus, *(int(curve[key], 16) for key in ["a", "b", "gx", "gy", "n"])]
        spelled = b"".join(value.to_bytes(field_len + 1, "big") for value in numbers)
        fingerprint = hashlib.sha256(bytes([not is_prime]) + spelled).digest()
        return Curve(name, is_prime, modulus, numbers[-1], fingerprint, field_len)

    def scalar(self, value: int) -> list[bytes]:
        return spellings(value) + spellings(montgomery(value, self.n))

    def element(self, data: bytes) -> list[bytes]:
        value = number(data)
        if self.is_prime:
            return spellings(value) + spellings(montgomery(value, self.modulus))
        # A binary field may shift its elements up to a word boundary.
        return spellings(value) + spellings(value << -(self.modulus.bit_length() - 1) % 64)


def montgomery(value: int, modulus: int) -> int:
    bits = (modulus.bit_length() + 63) // 64 * 64
    return (value << bits) % modulus


def spellings(value: int) -> list[bytes]:
    """Each full word in both byte orders and in hex, so that a part of a secret is found too."""
    words = [(value >> i) % 2**64 for i in range(0, value.bit_length() - 56, 64)]
    # A word with many zeros could be anything.
    big = [word.to_bytes(8, "big") for word in words if word.to_bytes(8, "big").count(0) < 3]
    return big + [word[::-1] for word in big] + [word.hex().encode() for word in big]


def key_secrets(curve: Curve, file: str) -> Secrets:
    d = int(secant(f"convert {file} --to bare"), 16)
    # Three runs of the base64 digits that spell nothing but the scalar.
    digits = b"".join(read(file).splitlines()[1:-1])
    start = base64.b64decode(digits).index(d.to_bytes((d.bit_length() + 7) // 8, "big"))
    text = [digits[(start // 3 + i) * 4 :][:12] for i in (1, 4, 7)]
    return {"d": curve.scalar(d) + text}


def nonce_secrets(curve: Curve, key: str, signature: str) -> Secrets:
    d, der = int(secant(f"convert {key} --to bare"), 16), read(signature)
    r, s = number(der[4 : 4 + der[3]]), number(der[6 + der[3] :])
    k = (number(hashlib.sha256(read("message")).digest()) + r * d) * pow(s, -1, curve.n) % curve.n

    Path("nonce").write_text(k.to_bytes((curve.n.bit_length() + 7) // 8, "big").hex())
    point = bytes.fromhex(secant(f"pubkey nonce --curve {curve.name} --format bare").decode())
    assert number(point[1 : 1 + curve.field_len]) % curve.n == r
    return {"k": curve.scalar(k), "1/k": curve.scalar(pow(k, -1, curve.n))}


def hkdf(secret: bytes, salt: bytes, info: bytes) -> tuple[bytes, bytes]:
    """The extracted key, and the first 32 bytes that it expands to."""
    extracted = hmac.digest(salt, secret, "sha256")
    return extracted, hmac.digest(extracted, info + b"\1", "sha256")


def derived_secrets(curve: Curve, key: str, output: bytes) -> Secrets:
    shared = bytes.fromhex(secant(f"derive --key {key} --peer peer.pem").decode())
    extracted, derived = hkdf(shared, b"", b"")
    assert derived == output
    return {
        "shared secret": curve.element(shared),
        "extracted key": spellings(number(extracted)),
        "derived key": spellings(number(derived)),
    }


def message_secrets(curve: Curve) -> Secrets:
    """Those of the file `sealed`, which is for key.pem."""
    header, body = read("sealed")[: 8 + curve.field_len], read("sealed")[8 + curve.field_len : -16]
    Path("ephemeral").write_text(header[7:].hex())
    shared = bytes.fromhex(secant("derive --key key.pem --peer ephemeral").decode())
    point = bytes.fromhex(secant("pubkey key.pem --format bare --point-format compressed").decode())
    extracted, key = hkdf(shared, header, curve.fingerprint + point)

    counter = f"{1:024x}{2:08x}"
    decrypt = ["openssl", "enc", "-aes-256-ctr", "-K", key.hex(), "-iv", counter]
    assert subprocess.check_output(decrypt, input=body) == read("plaintext")
    return {
        "message's shared secret": curve.element(shared),
        "message's extracted key": spellings(number(extracted)),
        "message's key": spellings(number(key)),
        "plaintext": spellings(number(read("plaintext"))),
    }


def dump(program: str, arguments: str, *at_exit: str) -> bytes:
    """The memory and registers of all threads, as the process exits. Its output goes to `out`."""
    steps = ["catch syscall exit_group", f"run {arguments} >out", *at_exit, "gcore core", "kill"]
    options = [word for step in steps for word in ("-ex", step)]
    gdb = ["gdb", "-batch", "-nx", "--readnever", *options, program]
    # Each further arena of glibc would add 64 MiB of zeros to the dump.
    subprocess.run(gdb, check=True, capture_output=True, env=os.environ | {"MALLOC_ARENA_MAX": "1"})
    core = read("core")
    os.remove("core")
    return core


def found(core: bytes, secrets: Secrets) -> list[str]:
    assert all(secrets.values())
    return [name for name, forms in secrets.items() if any(form in core for form in forms)]


def cases(curve: Curve) -> Iterator[tuple[str, list[str], list[str]]]:
    """Each process, with the secrets that it left and those that were planted in it."""
    Path("message").write_bytes(b"message")
    Path("plaintext").write_bytes(os.urandom(64))
    secant(f"keygen --curve {curve.name} -o peer.pem")

    core = dump(SECANT, f"keygen --curve {curve.name} -o key.pem")
    key = key_secrets(curve, "key.pem")
    yield "keygen", found(core, key), []

    sign = "sign --key key.pem --hash sha256 message -o signature"
    core = dump(SECANT, sign)
    yield "sign", found(core, key | nonce_secrets(curve, "key.pem", "signature")), []

    core = dump(SECANT, "derive --key key.pem --peer peer.pem --kdf hkdf")
    output = bytes.fromhex(read("out").decode())
    yield "derive", found(core, key | derived_secrets(curve, "key.pem", output)), []

    secant("encrypt --to key.pem plaintext -o sealed")
    message = message_secrets(curve)
    core = dump(SECANT, "decrypt --key key.pem sealed -o opened")
    assert read("opened") == read("plaintext")
    yield "decrypt", found(core, key | message), []

    core = dump(PYTHON, f"{shlex.quote(str(WORKER))} {curve.name} {THREADS}")
    left = found(core, key | message)
    for thread in range(THREADS):
        for way in "single", "batch":
            stem = f"{thread}-{way}"
            secrets = key_secrets(curve, f"{stem}.pem")
            secrets |= nonce_secrets(curve, f"{stem}.pem", f"{stem}.signature")
            secrets |= derived_secrets(curve, f"{stem}.pem", read(f"{stem}.derived"))
            left += [f"{name} ({stem})" for name in found(core, secrets)]
    yield "Python", left, []

    word = number(key["d"][0])
    for place, target in (
        ("the stack", "*(long *)($sp - 4096)"),
        ("a register", "$xmm9.v2_int64[0]"),
    ):
        core = dump(SECANT, sign, f"set {target} = {word:#x}")
        yield f"sign, with d planted in {place}", found(core, key), ["d"]


def main() -> int:
    failed = 0
    for name in CURVES:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            for process, left, planted in cases(Curve.named(name)):
                verdict = "ok" if left == planted else "FAILED"
                print(f"{verdict}: {name}, {process}: found {', '.join(left) or 'nothing'}")
                failed += left != planted
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
