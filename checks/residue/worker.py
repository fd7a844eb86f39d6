"""The Python process of scan.py: threads that use secrets, drop them, and live to see the dump.

usage: worker.py CURVE THREADS
"""

import ctypes
import os
import sys
import threading
from pathlib import Path

from secant import PublicKey, SecretKey, batch, kdf

CURVE, THREADS = sys.argv[1], int(sys.argv[2])
PEER = PublicKey.load(Path("peer.pem").read_bytes())
MESSAGE = Path("message").read_bytes()


def forget(secret: bytes) -> None:
    """Python does not wipe its own objects. Their bytes follow a header of fixed size."""
    address = id(secret) + sys.getsizeof(b"") - 1
    ctypes.memset(address, 0, len(secret))


def save(name: str, secret: bytes) -> None:
    with open(name, "wb", buffering=0) as file:
        file.write(secret)
    forget(secret)


def record(stem: str, key: SecretKey, signature: object, shared: object) -> None:
    assert isinstance(signature, bytes)
    assert isinstance(shared, bytes)
    save(f"{stem}.pem", key.encode())
    save(f"{stem}.signature", signature)
    save(f"{stem}.derived", kdf.hkdf(shared, 32, "sha256"))
    forget(shared)


def use_secrets(thread: int) -> None:
    file = bytearray(os.path.getsize("key.pem"))
    with open("key.pem", "rb", buffering=0) as source:
        source.readinto(file)
    forget(SecretKey.load(file).decrypt(Path("sealed").read_bytes()))
    file[:] = bytes(len(file))

    def in_a_batch() -> None:
        keys = batch.generate(CURVE, 30)
        signatures = batch.sign([(key, MESSAGE) for key in keys], "sha256")
        record(f"{thread}-batch", keys[-1], signatures[-1], batch.exchange([(keys[-1], PEER)])[0])

    def alone() -> None:
        key = SecretKey.generate(CURVE)
        record(f"{thread}-single", key, key.sign(MESSAGE, "sha256"), key.exchange(PEER))

    # What runs last is the likeliest to leave something.
    for work in (in_a_batch, alone) if thread % 2 else (alone, in_a_batch):
        work()


def live(thread: int, done: threading.Barrier) -> None:
    try:
        use_secrets(thread)
    finally:
        done.wait()
    threading.Event().wait()


if __name__ == "__main__":
    barrier = threading.Barrier(THREADS + 1)
    threading.stack_size(1 << 20)
    for index in range(THREADS):
        threading.Thread(target=live, args=(index, barrier)).start()
    barrier.wait()
    os._exit(0)
