"""Bad input raises an exception that names the cause."""

import io
import pickle
from collections.abc import Callable

import pytest

import secant
from secant import Curve, Point, PublicKey, Scalar, SecretKey, batch, kdf

KEY, OTHER = SecretKey.generate("K-163"), SecretKey.generate("P-256")
PUBLIC, G = KEY.public_key(), KEY.curve.generator
LOCKED = KEY.encode("sec1", passphrase="sesame")
K163 = {"a": 1, "b": 1, "generator": (G.x(), G.y()), "order": KEY.curve.order}

INVALID_INPUT = [
    (lambda: SecretKey.generate("sect283k"), "did you mean"),
    (lambda: KEY.sign(b"", hash="md5"), "unknown hash"),
    (lambda: KEY.sign_digest(b"x" * 31, "sha256"), "must have 32"),
    (lambda: KEY.sign_prehash(bytes(32)), "zero"),
    (lambda: KEY.exchange(OTHER.public_key()), "curves differ"),
    (lambda: KEY.encode("pem"), 'unknown format "pem"; the choices are pkcs8'),
    (lambda: KEY.encode(encoding="pkcs8"), "unknown encoding"),
    (lambda: KEY.decrypt(b"", scheme="rot13"), "scheme"),
    (lambda: PUBLIC.to_sec1("raw"), "unknown point format"),
    (lambda: PUBLIC.verify(b"not DER", b""), "DER signature"),
    (lambda: PublicKey.load(PUBLIC.encode("bare")), "curve="),
    (lambda: PublicKey.load(PUBLIC.encode(), curve="P-256"), "curves differ"),
    (lambda: PublicKey.from_point(G - G), "infinity"),
    (lambda: SecretKey.load(PUBLIC.encode()), "expected a secret key"),
    (lambda: SecretKey.from_scalar(Scalar.from_int("K-163", 0)), "out of range"),
    (lambda: Scalar.from_int("K-163", 0).invert(), "out of range"),
    (lambda: Point.from_coordinates("K-163", 1, 5), "not on the curve"),
    (lambda: Point.from_coordinates("K-163", 2**5000, 1), "outside the field"),
    (lambda: (G - G).x(), "infinity"),
    (lambda: secant.inspect(b""), "empty"),
    (lambda: G + OTHER.curve.generator, "curves differ"),
    (lambda: G * OTHER.as_scalar(), "curves differ"),
    (lambda: Curve.binary([163, 1, 0], **K163), "reducible"),
    (lambda: Curve.binary([2**60, 1, 0], **K163), "1024 bits"),
    (lambda: Curve.binary([163, 7, 6, 3, 0], **K163, cofactor=4), "cofactor"),
    (lambda: Curve.prime(-7, **K163), "negative"),
    (lambda: kdf.hkdf(b"secret", 255 * 32 + 1, "sha256"), "HKDF"),
    (lambda: PUBLIC.encrypt(b"", scheme="sec1"), "sec1-v2 .* sec1-v1"),
]

WRONG_TYPE = [
    lambda: KEY.sign("text"),
    # bytes(5) and bytes([1, 2]) would both succeed.
    lambda: KEY.sign(5),
    lambda: KEY.sign([1, 2]),
    lambda: KEY.exchange(OTHER),
    lambda: PUBLIC.verify(None, b""),
    lambda: SecretKey.generate(256),
    lambda: SecretKey(),
    lambda: G * G,
    lambda: G * 1.5,
    lambda: G + 1,
    lambda: hash(G),
    lambda: batch.sign([(PUBLIC, b"")]),
    lambda: PUBLIC.encrypt_stream(io.StringIO("text"), io.BytesIO()),
]


@pytest.mark.parametrize(("call", "cause"), INVALID_INPUT)
def test_invalid_input(call: Callable[[], object], cause: str) -> None:
    with pytest.raises(secant.InvalidInput, match=cause):
        call()


@pytest.mark.parametrize("call", WRONG_TYPE)
def test_wrong_type(call: Callable[[], object]) -> None:
    with pytest.raises(TypeError):
        call()


@pytest.mark.parametrize(
    ("call", "code", "failed_check"),
    [
        (lambda: PUBLIC.verify(KEY.sign(b""), b"other"), "invalid-signature", None),
        (lambda: KEY.decrypt(b""), "invalid-ciphertext", None),
        (lambda: KEY.encode("openssh"), "unsupported", None),
        (lambda: SecretKey.load(LOCKED), "passphrase-required", None),
        (lambda: SecretKey.load(LOCKED, passphrase="other"), "wrong-passphrase", None),
        (lambda: PublicKey.load(PUBLIC.encode("bare")), "curve-required", None),
        (lambda: Point.from_coordinates("K-163", 1, 5), "invalid-point", "not-on-curve"),
        (lambda: Curve.binary([163, 1, 0], **K163), "invalid-parameters", "polynomial-reducible"),
        (lambda: Curve.prime(-7, **K163), "invalid-argument", None),
    ],
)
def test_codes(call: Callable[[], object], code: str, failed_check: str | None) -> None:
    with pytest.raises(secant.Error) as raised:
        call()
    for error in raised.value, pickle.loads(pickle.dumps(raised.value)):
        assert (error.code, error.failed_check) == (code, failed_check)


def test_unsupported() -> None:
    with pytest.raises(secant.Unsupported):
        KEY.encode("openssh")


def test_passphrases() -> None:
    file = KEY.encode("sec1", passphrase="sésame")
    assert PublicKey.load(file, passphrase=bytearray("sésame".encode())) == PUBLIC
    with pytest.raises(secant.PassphraseRequired, match="passphrase="):
        SecretKey.load(file)
    with pytest.raises(secant.WrongPassphrase):
        SecretKey.load(file, passphrase="sesame")


def test_unnamed_curves_are_opt_in(unnamed: Curve) -> None:
    public = SecretKey.generate(unnamed).public_key()
    with pytest.raises(secant.InvalidInput, match="allow_unnamed_curve=True"):
        PublicKey.load(public.encode())
    assert PublicKey.load(public.encode(), allow_unnamed_curve=True) == public


def test_a_file_objects_fault_passes_through() -> None:
    class Full(io.BytesIO):
        def write(self, data: bytes) -> int:
            raise fault

    class Overlong(io.BytesIO):
        def read(self, size: int) -> bytes:
            return bytes(size + 1)

    fault = OSError("the disk is full")
    with pytest.raises(OSError, match="full") as raised:
        PUBLIC.encrypt_stream(io.BytesIO(b"message"), Full())
    assert raised.value is fault
    with pytest.raises(OSError, match="more bytes"):
        PUBLIC.encrypt_stream(Overlong(), io.BytesIO())
