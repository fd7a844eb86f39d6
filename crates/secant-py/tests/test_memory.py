"""Running out of memory raises MemoryError, and a batch needs room only for its answers."""

import subprocess
import sys

import pytest

from secant import batch

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS and /proc")

PROGRAM = """
import io, itertools, resource
from secant import *
MIB = 1 << 20
key = SecretKey.generate("secp112r1")
public, signature = key.public_key(), key.sign(b"")
{setup}
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + {room} * MIB,) * 2)
try:
    {call}
    print("done")
except MemoryError:
    print("MemoryError")
public.verify(key.sign(b"still works"), b"still works")
"""


def outcome(setup: str, call: str, room: int) -> str:
    """What `call` comes to in a process that may grow by `room` MiB after `setup`."""
    program = PROGRAM.format(setup=setup, call=call, room=room)
    return subprocess.check_output([sys.executable, "-c", program], text=True).strip()


BIG = "big = bytes(60 * MIB)"
SEALED = "sealed = public.encrypt(bytes(60 * MIB))"
NAMED = "sealed = public.encrypt(bytes(60 * MIB), scheme='iso18033')"
# A key file whose scrypt takes 256 MiB.
SCRYPT = (
    "3064305006092a864886f70d01050d3043302206092b06010401da47040b3015040800000000000000000203"
    "040000020108020101301d060960864801650304012a04100000000000000000000000000000000004100000"
    "0000000000000000000000000000"
)


# With 90 MiB the library has room for its result, and Python has none for the copy.
@pytest.mark.parametrize("room", [30, 90])
@pytest.mark.parametrize(
    ("setup", "call"),
    [
        (BIG, "public.encrypt(big)"),
        (BIG, "public.encrypt(big, scheme='bc-ecies')"),
        (BIG, "public.encrypt_stream(io.BytesIO(big), io.BytesIO(), scheme='iso18033')"),
        (SEALED, "key.decrypt(sealed)"),
        (NAMED, "key.decrypt(sealed, scheme='iso18033')"),
    ],
)
def test_a_large_message(setup: str, call: str, room: int) -> None:
    assert outcome(setup, call, room) == "MemoryError"


@pytest.mark.parametrize(
    ("setup", "call"),
    [
        ("big = bytearray(60 * MIB)", "key.sign(big)"),
        (BIG, "public.encrypt(b'', label=big)"),
        (BIG, "key.encode(passphrase=big)"),
        (BIG, "SecretKey.load(b'', passphrase=big)"),
        (BIG, "Curve.prime(7, a=1, b=1, generator=big, order=5)"),
        ("", "Curve.binary(range(2**40), a=1, b=1, generator=b'', order=5)"),
        ("", "kdf.x963(b'secret', 60 * MIB, 'sha256')"),
        (f"file = bytes.fromhex('{SCRYPT}')", "SecretKey.load(file, passphrase='x')"),
        ("", "batch.generate('K-163', 2**62)"),
        ("", "batch.generate('secp112r1', 200_000)"),
        ("", "batch.sign(itertools.repeat((key, b'')))"),
        ("", "batch.verify(itertools.repeat((public, b'', b'')))"),
    ],
)
def test_any_other_large_request(setup: str, call: str) -> None:
    assert outcome(setup, call, room=30) == "MemoryError"


@pytest.mark.parametrize(
    ("setup", "call"),
    [
        (BIG, "Scalar.from_bytes_reduced('P-256', big)"),
        ("", "assert all(batch.sign(itertools.repeat((key, b''), 100_000)))"),
        ("", "assert all(batch.verify(itertools.repeat((public, signature, b''), 100_000)))"),
        ("", "assert all(batch.exchange(itertools.repeat((key, public), 100_000)))"),
    ],
)
def test_only_results_take_room(setup: str, call: str) -> None:
    assert outcome(setup, call, room=32) == "done"


def test_answers_keep_their_places_across_chunks() -> None:
    keys = batch.generate("secp112r1", 5000)
    signatures = batch.sign((key, b"message") for key in keys)
    forged = {0, 2047, 2048, 4999}
    claims = (
        (key.public_key(), signature, b"other" if i in forged else b"message")
        for i, (key, signature) in enumerate(zip(keys, signatures, strict=True))
    )
    verdicts = batch.verify(claims)
    assert (len(verdicts), {i for i, valid in enumerate(verdicts) if not valid}) == (5000, forged)


def test_the_wipe_fits_the_smallest_thread_that_python_starts() -> None:
    setup = "import threading; threading.stack_size(32 << 10); key = SecretKey.generate('P-256')"
    work = "key.sign(b''), key.exchange(key.public_key()), SecretKey.load(key.encode())"
    work += ", key.decrypt(key.public_key().encrypt(b'')), print(end='ran and ')"
    call = f"t = threading.Thread(target=lambda: ({work})); t.start(); t.join()"
    assert outcome(setup + "; public = key.public_key()", call, room=200) == "ran and done"
