"""That each argument reaches the library, and each result comes back."""

import base64
import hashlib
import io
import json
import pickle

import pytest

import secant
from secant import Curve, Point, PublicKey, Scalar, SecretKey, batch


@pytest.mark.parametrize("name", Curve.names())
def test_a_curve_is_rebuilt_from_its_properties(name: str) -> None:
    curve = Curve.named(name)
    numbers = {key: getattr(curve, key) for key in ["a", "b", "order", "cofactor", "seed"]}
    if curve.p:
        rebuilt = Curve.prime(
            curve.p, generator=(curve.generator.x(), curve.generator.y()), **numbers
        )
    elif curve.exponents:
        rebuilt = Curve.binary(curve.exponents, generator=curve.generator.to_sec1(), **numbers)
    else:
        generator = curve.generator.to_sec1("compressed")
        rebuilt = Curve.normal(curve.field_bits, curve.basis_type, generator=generator, **numbers)
    assert rebuilt == curve
    assert hash(rebuilt) == hash(curve)


def test_curve_properties() -> None:
    curve = Curve.named("k-163")
    assert (curve.name, curve.oid, "K-163" in curve.aliases) == ("sect163k1", "1.3.132.0.1", True)
    assert (curve.p, curve.exponents, curve.basis_type) == (None, [163, 7, 6, 3, 0], None)
    assert (curve.field_bits, curve.order_bits, curve.security_bits) == (163, 163, 81)
    assert (curve.default_hash, Curve.named("P-521").default_hash) == ("sha256", "sha512")
    assert (curve.warnings, Curve.named("P-256").warnings) == (["low-security"], [])
    assert curve.backend in {"portable", "pclmulqdq", "vpclmulqdq", "avx512", "pmull"}
    assert curve != Curve.named("B-163")
    assert json.loads(curve.encode("json"))["field"]["poly"] == curve.exponents
    explicit = curve.encode("ec-parameters", "der", explicit_parameters=True)
    assert curve.generator.to_sec1() in explicit
    assert Curve.decode(explicit) == Curve.decode(curve.encode().decode()) == curve


@pytest.mark.parametrize(
    ("secret", "public", "encoding", "start"),
    [
        (None, None, None, b"-----BEGIN P"),
        ("pkcs8", "spki", "der", b"\x30"),
        ("sec1", "spki", "hex", b"30"),
        ("pkcs8", "spki", "base64", b"M"),
        ("pkcs8", "spki", "base64url", b"M"),
        ("openssh", "openssh", None, (b"-----BEGIN OPENSSH", b"ecdsa-sha2-nistp256")),
        ("jwk", "jwk", None, b"{"),
        ("json", "json", None, b"{"),
        ("bare", "bare", None, (b"01010101", b"04")),
        ("bare", "bare", "binary", (b"\x01\x01\x01\x01", b"\x04")),
    ],
)
def test_formats(secret: str, public: str, encoding: str, start: bytes) -> None:
    key = SecretKey.from_bytes("P-256", b"\x01" * 32)
    files = key.encode(secret, encoding), key.public_key().encode(public, encoding)
    assert all(file.startswith(start) for file in files)
    assert SecretKey.load(files[0], curve="P-256").as_scalar() == key.as_scalar()
    assert PublicKey.load(files[1], curve="P-256") == key.public_key()


def test_inspect(key: SecretKey, unnamed: Curve) -> None:
    found = secant.inspect(key.encode("sec1", passphrase="x"), passphrase="x")
    assert found.content.as_scalar() == key.as_scalar()
    assert (found.format, found.encoding) == ("sec1", "pem")
    assert (found.is_encrypted, found.has_explicit_parameters) == (True, False)

    public = SecretKey.generate(unnamed).public_key()
    with pytest.raises(secant.InvalidInput, match="unnamed"):
        secant.inspect(public.encode())
    found = secant.inspect(public.encode("json"), allow_unnamed_curve=True)
    assert (found.content, found.format, found.encoding) == (public, "json", None)
    assert (found.is_encrypted, found.has_explicit_parameters) == (False, True)
    assert secant.inspect(public.encode("bare"), curve=unnamed).content == public
    assert secant.inspect(unnamed.encode()).content == unnamed
    signature = key.sign(b"")
    assert secant.inspect(signature).content.to_der() == signature


def test_decode_text(key: SecretKey) -> None:
    signature = key.sign(b"")
    assert secant.decode_text(signature.hex(":")) == signature
    assert secant.decode_text(base64.encodebytes(signature)) == signature
    assert secant.decode_text(signature) is None


def test_other_forms_of_a_signature() -> None:
    expected = secant.Signature.from_der(bytes.fromhex("3007 02020080 020102"))
    loose, tpm = bytes.fromhex("3007 020180 02020002"), bytes.fromhex("0018 000c 000180 00020002")
    assert secant.Signature.from_loose_der(loose) == expected
    assert secant.Signature.from_tpm(tpm) == (expected, "sha384")
    for strict in secant.Signature.from_der, secant.Signature.from_tpm:
        with pytest.raises(secant.InvalidInput):
            strict(loose)


def test_someone_elses_parameters(unnamed: Curve) -> None:
    file, named = unnamed.encode(), Curve.named("P-256")
    assert Curve.decode(file) == unnamed
    assert Curve.decode(file, curve=unnamed, allow_unnamed_curve=False) == unnamed
    assert Curve.decode(named.encode(explicit_parameters=True), allow_unnamed_curve=False) == named
    with pytest.raises(secant.InvalidInput, match="unnamed"):
        Curve.decode(file, allow_unnamed_curve=False)
    with pytest.raises(secant.InvalidInput, match="curves differ"):
        Curve.decode(file, curve="P-256")


@pytest.mark.parametrize("bits", [256, 384, 512])
def test_brainpool_jwks(bits: int) -> None:
    key = SecretKey.generate(f"brainpoolP{bits}r1")
    assert json.loads(key.encode("jwk"))["crv"] == f"BP-{bits}"
    assert SecretKey.load(key.encode("jwk")).to_bytes() == key.to_bytes()
    assert PublicKey.load(key.public_key().encode("jwk")) == key.public_key()


def test_keys_of_devices() -> None:
    key = SecretKey.generate("P-256")
    point, h = key.public_key().to_sec1(), bytes.fromhex
    files = {
        "cose": h("a4 0102 2001 215820") + point[1:33] + h("225820") + point[33:],
        "cng": b"ECS1" + h("20000000") + point[1:],
        "pkcs11-point": h("0441") + point,
        "apple": point + key.to_bytes(),
        "data-group": h("6f5b") + key.public_key().encode("spki", "der"),
    }
    for name, file in files.items():
        assert secant.inspect(file, curve="P-256").format == name
        assert PublicKey.load(file, curve="P-256") == key.public_key()


def test_strict_decoders_and_point_formats(key: SecretKey) -> None:
    public = key.public_key()
    assert SecretKey.from_pkcs8_der(key.encode("pkcs8", "der")).public_key() == public
    assert SecretKey.from_sec1_der(key.encode("sec1", "der")).public_key() == public
    assert PublicKey.from_spki_der(public.encode("spki", "der")) == public
    assert PublicKey.from_point(public.as_point()) == public
    for form, prefixes in [("uncompressed", [4]), ("compressed", [2, 3]), ("hybrid", [6, 7])]:
        assert public.to_sec1(form)[0] in prefixes
        assert Point.from_sec1(key.curve, public.to_sec1(form)) == public.as_point()
        for either in key, public:
            der = either.encode(encoding="der", point_format=form, explicit_parameters=True)
            assert public.to_sec1(form) in der
            assert key.curve.generator.to_sec1(form) in der


def test_signing_defaults(key: SecretKey) -> None:
    signature = key.sign(b"message")
    assert signature != key.sign(b"message")
    prepared = key.public_key().prepare()
    prepared.verify(signature, b"message", hash="SHA-384")
    with pytest.raises(secant.InvalidSignature):
        prepared.verify(signature, b"message", hash="sha256")


def test_cofactor_exchange(key: SecretKey) -> None:
    peer = SecretKey.generate(key.curve).public_key()
    product = key.as_scalar() * peer.as_point()
    assert key.exchange(peer) == product.to_sec1("compressed")[1:]
    assert key.exchange(peer, cofactor=True) == (4 * product).to_sec1("compressed")[1:]


def test_scalars_match_integers() -> None:
    curve = Curve.named("B-233")
    s, t, n = Scalar.random(curve), Scalar.random(curve), curve.order
    for operation in [lambda x, y: x + y, lambda x, y: x - y, lambda x, y: -x * y]:
        for x, y in [(s, t), (s, -5), (2**600, t)]:
            assert int(operation(x, y)) == operation(int(x), int(y)) % n
    assert int(s.invert()) == pow(int(s), -1, n)
    assert Scalar.from_bytes(s.curve, s.to_bytes()) == s != t
    assert int(Scalar.from_bytes_reduced(curve, b"\xff" * 64)) == (2**512 - 1) % n
    zero = Scalar.from_int(curve, -n)
    assert (zero == 0, n == zero, zero != 0, zero == 1) == (True, True, False, False)
    assert zero not in (None, Scalar.from_int("P-256", 0))
    assert (zero.is_zero(), bool(zero), s.is_zero(), bool(s)) == (True, False, False, True)


def test_points(unnamed: Curve) -> None:
    g = unnamed.generator
    assert (unnamed.name, g.curve) == (None, unnamed)
    assert g + g + g - g == 2 * g == -g * -2 != g
    assert g - g == Point.identity(unnamed) == g * unnamed.order
    assert ((g - g).is_identity(), g.is_identity()) == (True, False)


def test_basis_change() -> None:
    key, peer = batch.generate("K-233", 2)
    change = secant.BasisChange.normal(key.curve)
    assert change.curve.name == "K-233-normal"
    shared = change.secret_key(key).exchange(change.public_key(peer.public_key()))
    assert shared == change.element(key.exchange(peer.public_key()))
    assert secant.BasisChange.polynomial(change.curve).curve == key.curve
    assert secant.BasisChange.polynomial(key.curve, [233, 159, 0]).curve.exponents == [233, 159, 0]
    assert secant.BasisChange.normal(key.curve, 6).curve.basis_type == 6


@pytest.mark.parametrize(
    "options",
    [{}, {"label": b"invoice"}, {"scheme": "bc-ecies-sha256-aes-cbc", "iv": bytes(range(16))}],
)
def test_encryption(key: SecretKey, options: dict) -> None:
    message = bytes(range(256)) * 1000
    plain, sealed = io.BytesIO(), io.BytesIO()
    ciphertext = key.public_key().encrypt(message, **options)
    key.decrypt_stream(io.BytesIO(ciphertext), plain, **options)
    key.public_key().encrypt_stream(io.BytesIO(message), sealed, **options)
    assert key.decrypt(sealed.getvalue(), **options) == plain.getvalue() == message

    with pytest.raises(secant.InvalidCiphertext):
        key.decrypt(ciphertext, **options | {"label": b"other"})
    with pytest.raises(secant.InvalidCiphertext):
        key.decrypt_stream(io.BytesIO(ciphertext[:-1]), io.BytesIO(), **options)


def test_batches_match_single_calls() -> None:
    keys = [key for name in ["P-384", "K-163"] for key in batch.generate(name, 5)]
    assert len({key.public_key() for key in keys}) == 10
    items = [(key, key.to_bytes()) for key in keys]
    options = {"deterministic": True, "low_s": True}
    assert batch.sign(iter(items), **options) == [key.sign(text, **options) for key, text in items]

    digests = [(key, hashlib.sha1(text).digest()) for key, text in items]
    expected = [key.sign(text, "sha1", **options) for key, text in items]
    assert batch.sign(items, "sha1", **options) == expected
    assert batch.sign_digest(digests, "sha1", **options) == expected

    pairs = [(key, SecretKey.generate(key.curve).public_key()) for key in keys]
    for cofactor in False, True:
        expected = [key.exchange(peer, cofactor=cofactor) for key, peer in pairs]
        assert batch.exchange(pairs, cofactor=cofactor) == expected


def outcomes(results: list) -> list:
    """Each failure becomes its code. Only a failure may be false."""
    assert [not result for result in results] == [isinstance(r, batch.Failure) for r in results]
    return [result or result.error.code for result in results]


def test_a_bad_signature_spoils_no_other(key: SecretKey) -> None:
    good, public = key.sign(b"message", "sha256"), key.public_key()
    oversized = b"\x30\x81\xce\x02\x81\xc8" + b"\x01" * 200 + b"\x02\x01\x01"
    signatures = [good[:9], good, key.sign(b"other"), oversized, secant.Signature.from_der(good)]
    expected = ["truncated", True, "invalid-signature", "invalid-signature", True]
    verdicts = batch.verify(((public, s, b"message") for s in signatures), "sha256")
    assert outcomes(verdicts) == outcomes(pickle.loads(pickle.dumps(verdicts))) == expected
    assert isinstance(verdicts[0].error, secant.InvalidInput)
    assert (
        repr(verdicts[2]) == "secant.batch.Failure(InvalidSignature('the signature is not valid'))"
    )
    digest = hashlib.sha256(b"message").digest()
    items = [(public, good, b"short")] + [(public, s, digest) for s in signatures]
    assert outcomes(batch.verify_prehash(items)) == ["digest-length", *expected]
    assert batch.verify([]) == []


def test_a_bad_digest_or_peer_spoils_no_other(key: SecretKey) -> None:
    digests = [b"short", b"1" * 32, bytes(32), b"2" * 32]
    first, second = (key.sign_digest(d, "sha256", deterministic=True) for d in digests[1::2])
    signatures = batch.sign_digest([(key, d) for d in digests], "sha256", deterministic=True)
    assert outcomes(signatures) == ["digest-length", first, "zero-digest", second]

    peers = [SecretKey.generate(curve).public_key() for curve in ["P-256", key.curve]]
    secrets = batch.exchange((key, peer) for peer in peers)
    assert outcomes(secrets) == ["curve-mismatch", key.exchange(peers[1])]
