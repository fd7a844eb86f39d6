"""What Python programs expect of any object: buffers, pickles, threads and docstrings."""

import array
import contextlib
import copy
import gc
import importlib.metadata
import importlib.resources
import json
import mmap
import multiprocessing
import pickle
import sys
import threading
import weakref
from collections.abc import Callable

import pytest

import secant
from secant import Curve, PublicKey, SecretKey, batch

PROTOCOLS = range(pickle.HIGHEST_PROTOCOL + 1)


def test_any_buffer_is_its_bytes(key: SecretKey) -> None:
    message = b"12345678"
    mapped = mmap.mmap(-1, len(message))
    mapped.write(message)
    strided = memoryview(b"1.2.3.4.5.6.7.8.")[::2]
    expected = key.sign(message, deterministic=True)
    for buffer in bytearray(message), strided, array.array("I", message), mapped:
        assert key.sign(buffer, deterministic=True) == expected
    key.public_key().verify(memoryview(expected), message)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_public_things_pickle(protocol: int, key: SecretKey, unnamed: Curve) -> None:
    twin = Curve.named("wap-wsg-idm-ecid-wtls3")
    no_x962_form = secant.BasisChange.normal("K-233", 6).curve
    for curve in twin, unnamed, no_x962_form:
        public = SecretKey.generate(curve).public_key()
        restored, restored_key = pickle.loads(pickle.dumps((curve, public), protocol))
        assert (restored, restored.oid) == (curve, curve.oid)
        assert (restored_key, hash(restored_key)) == (public, hash(public))
        assert restored_key.encode() == public.encode()
    signature = secant.Signature.from_der(key.sign(b""))
    assert {pickle.loads(pickle.dumps(signature, protocol))} == {signature}
    assert copy.deepcopy(unnamed) == unnamed


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("use", ["ecdh", "ecmqv"])
def test_a_key_stays_for_agreement_only(protocol: int, use: str, unnamed: Curve) -> None:
    twin = Curve.named("wap-wsg-idm-ecid-wtls3")
    for curve in twin, unnamed, secant.BasisChange.normal("K-233", 6).curve:
        members = json.loads(SecretKey.generate(curve).encode("json"))
        key = SecretKey.load(json.dumps(members | {"only_for": use}))
        with pytest.raises(secant.InvalidInput, match="agreement"):
            key.sign(b"message")
        public = key.public_key()
        restored = pickle.loads(pickle.dumps(public, protocol))
        for same in restored, copy.copy(public), copy.deepcopy(public), public.prepare():
            assert (same, same.is_for_agreement_only) == (public, True)
            assert (same.curve.oid, same.encode("json")) == (curve.oid, public.encode("json"))
            assert json.loads(same.encode("json"))["only_for"] == use


def test_any_other_key_pickles_as_its_curve_and_point(key: SecretKey) -> None:
    public = key.public_key()
    assert public.__reduce__() == (PublicKey.from_sec1, (key.curve, public.to_sec1()))
    assert not pickle.loads(pickle.dumps(public)).is_for_agreement_only


def test_a_keys_copy_is_itself(key: SecretKey) -> None:
    for original in key, key.public_key().prepare():
        assert copy.copy(original) is original
        assert copy.deepcopy([original])[0] is original


def test_a_raised_failure_does_not_keep_its_frame_alive(key: SecretKey) -> None:
    def raise_a_failure(secrets: set[SecretKey]) -> None:
        (failure,) = batch.verify([(key.public_key(), b"", b"")])
        raise failure.error

    secrets = {key}
    reference = weakref.ref(secrets)
    with contextlib.suppress(secant.InvalidInput):
        raise_a_failure(secrets)
    del secrets
    gc.collect()
    assert reference() is None


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_secrets_do_not_pickle(protocol: int, key: SecretKey) -> None:
    found = [secant.inspect(key.encode()), *secant.inspect_all(key.encode())]
    for secret in key, key.as_scalar(), key.curve.generator, *found:
        with pytest.raises(TypeError, match="pickle"):
            pickle.dumps(secret, protocol)


def test_secrets_do_not_print(key: SecretKey) -> None:
    for secret in key, key.as_scalar(), key.curve.generator:
        assert repr(secret) == f"<secant.{type(secret).__name__} on sect283k1>"


KEY = SecretKey.generate("brainpoolP512r1")
PUBLIC, SIGNATURE = KEY.public_key(), KEY.sign(b"")
SEALED = PUBLIC.encrypt(b"")
COMPUTATIONS = {
    "generate": lambda: SecretKey.generate(KEY.curve),
    "load": lambda: PublicKey.load(KEY.encode()),
    "inspect": lambda: secant.inspect(SIGNATURE),
    "inspect_all": lambda: secant.inspect_all(SIGNATURE),
    "sign": lambda: KEY.sign(b""),
    "verify": lambda: PUBLIC.verify(SIGNATURE, b""),
    "exchange": lambda: KEY.exchange(PUBLIC),
    "encrypt": lambda: PUBLIC.encrypt(b""),
    "decrypt": lambda: KEY.decrypt(SEALED),
    "prepare": PUBLIC.prepare,
    "multiply": lambda: PUBLIC.as_point() * KEY.as_scalar(),
    "batch.sign": lambda: batch.sign([(KEY, b"")]),
    "batch.verify": lambda: batch.verify([(PUBLIC, SIGNATURE, b"")]),
    "batch.exchange": lambda: batch.exchange([(KEY, PUBLIC)]),
}


def lets_a_thread_run(call: Callable[[], object]) -> bool:
    """With Python's own switching off, a waiting thread runs only if the call releases the GIL."""
    start, has_run = threading.Event(), []
    thread = threading.Thread(target=lambda: has_run.append(start.wait()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread.start()
        start.set()
        return any((call(), has_run)[1] for _ in range(10_000))
    finally:
        sys.setswitchinterval(interval)
        thread.join()


@pytest.mark.parametrize("name", COMPUTATIONS)
def test_computing_releases_the_gil(name: str) -> None:
    assert lets_a_thread_run(COMPUTATIONS[name])


def test_raising_keeps_the_gil() -> None:
    """Or each error would wait for its turn behind a busy thread."""

    def fail() -> None:
        with contextlib.suppress(secant.InvalidInput):
            secant.Signature.from_der(b"")

    assert not lets_a_thread_run(fail)


def test_the_check_sees_a_call_that_holds_the_gil() -> None:
    assert not lets_a_thread_run(lambda: pow(3, 2**64, 2**127 - 1))


def new_public_keys() -> list[PublicKey]:
    return [key.public_key() for key in batch.generate("K-163", 1000)]


def test_a_forked_child_runs_batches_with_its_own_randomness() -> None:
    batch.generate("K-163", 1000)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        in_child = pool.apply_async(new_public_keys).get(timeout=60)
    assert len({*in_child, *new_public_keys()}) == 2000


def test_everything_public_has_a_docstring() -> None:
    things = [getattr(secant, name) for name in secant.__all__]
    owners = [t for t in [*things, batch.Failure] if not callable(t) or isinstance(t, type)]
    # The docstring of `Error` describes `code` and `failed_check`.
    names = [(t, name) for t in owners for name in vars(t).keys() - {"code", "failed_check"}]
    members = [getattr(t, name) for t, name in names if not name.startswith("_")]
    assert len(members) > 90
    assert [thing for thing in things + members if not thing.__doc__] == []


def test_the_package_is_whole() -> None:
    assert importlib.resources.files(secant).joinpath("py.typed").is_file()
    assert secant.__version__ == importlib.metadata.version("secant")
