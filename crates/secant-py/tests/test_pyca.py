"""The keys of `secant.pyca` answer as pyca's own do, in results and in exceptions."""

import copy
import doctest
import itertools
import pickle
import subprocess
import sys
from collections.abc import Callable

import pytest
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import Prehashed, encode_dss_signature
from cryptography.hazmat.primitives.serialization import (
    BestAvailableEncryption,
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)

import secant
from secant import pyca

CURVES = [curve() for curve in ec.EllipticCurve.__subclasses__() if curve.__module__ == ec.__name__]
HASHES = [hashes.SHA1(), hashes.SHA224(), hashes.SHA256(), hashes.SHA384(), hashes.SHA512()]
HASHES += [hashes.SHA512_224(), hashes.SHA512_256()]
HASHES += [hashes.SHA3_224(), hashes.SHA3_256(), hashes.SHA3_384(), hashes.SHA3_512()]
FOREIGN_HASHES = [hashes.SM3(), hashes.BLAKE2b(64), hashes.BLAKE2s(32), hashes.SHAKE128(32)]
SHA256 = ec.ECDSA(hashes.SHA256())
P256 = ec.SECP256R1()

Twins = tuple[pyca.PrivateKey, ec.EllipticCurvePrivateKey]


def twins_on(curve: ec.EllipticCurve) -> Twins:
    theirs = ec.generate_private_key(curve)
    return pyca.derive_private_key(theirs.private_numbers().private_value, curve), theirs


@pytest.fixture(params=CURVES, ids=lambda curve: curve.name)
def twins(request: pytest.FixtureRequest) -> Twins:
    return twins_on(request.param)


def members(enumeration: type) -> list:
    values = (getattr(enumeration, name) for name in dir(enumeration))
    return [value for value in values if isinstance(value, enumeration)]


def outcome(call: Callable, *arguments: object) -> object:
    """The result, or the class by which a user of pyca would catch the exception."""
    classes = (InvalidSignature, UnsupportedAlgorithm, ValueError, TypeError)
    try:
        return call(*arguments)
    except classes as error:
        return next(each for each in classes if isinstance(error, each))


def test_no_curve_is_left_out() -> None:
    assert len(CURVES) >= 11


def test_the_docstring() -> None:
    assert doctest.testmod(pyca) == (0, 7)


def test_attributes(twins: Twins) -> None:
    for ours, theirs in [twins, [key.public_key() for key in twins]]:
        assert type(ours.curve) is type(theirs.curve)
        assert ours.key_size == theirs.key_size
        assert copy.copy(ours) == copy.deepcopy(ours) == ours
        assert {name for name in dir(theirs) if name[0] != "_"} <= set(dir(ours))
    assert twins[0].private_numbers() == twins[1].private_numbers()


def test_equality(twins: Twins) -> None:
    ours, theirs = (key.public_key() for key in twins)
    assert ours == theirs
    assert theirs == ours
    assert len({ours, twins[0].public_key(), pickle.loads(pickle.dumps(ours))}) == 1
    for other in [*twins_on(ours.curve), pyca.generate_private_key(pyca.curve("K-163"))]:
        assert ours != other.public_key()
    assert ours != ours.secant_key


@pytest.mark.parametrize("algorithm", HASHES + FOREIGN_HASHES, ids=lambda each: each.name)
def test_signatures(twins: Twins, algorithm: hashes.HashAlgorithm) -> None:
    hasher = hashes.Hash(algorithm)
    hasher.update(b"message")
    forms = [(b"message", algorithm), (hasher.finalize(), Prehashed(algorithm))]
    for (signer, verifier), (data, how), (same_data, same_how) in itertools.product(
        [twins, twins[::-1]], forms, forms
    ):
        signature = signer.sign(bytearray(data), ec.ECDSA(how))
        verifier.public_key().verify(signature, memoryview(same_data), ec.ECDSA(same_how))
        with pytest.raises(InvalidSignature):
            verifier.public_key().verify(signature, same_data[::-1], ec.ECDSA(same_how))

    for data, how in forms:
        scheme = ec.ECDSA(how, deterministic_signing=True)
        expected = twins[1].sign(data, scheme) if algorithm in HASHES else UnsupportedAlgorithm
        assert outcome(twins[0].sign, data, scheme) == expected
        assert twins[0].sign(data, ec.ECDSA(how)) != twins[0].sign(data, ec.ECDSA(how))


def test_exchange(twins: Twins) -> None:
    peers = twins_on(twins[0].curve)
    shared = twins[1].exchange(ec.ECDH(), peers[1].public_key())
    assert [twins[0].exchange(ec.ECDH(), peer.public_key()) for peer in peers] == [shared, shared]


def test_public_bytes(twins: Twins) -> None:
    ours, theirs = (key.public_key().public_bytes for key in twins)
    for form in itertools.product([*members(Encoding), "PEM"], [*members(PublicFormat), None]):
        assert outcome(ours, *form) == outcome(theirs, *form), form


def test_private_bytes(twins: Twins) -> None:
    ours, theirs = (key.private_bytes for key in twins)
    for form in itertools.product(
        [*members(Encoding), "PEM"], [*members(PrivateFormat), None], [NoEncryption(), None]
    ):
        found, expected = outcome(ours, *form), outcome(theirs, *form)
        if form[1] == PrivateFormat.OpenSSH and isinstance(expected, bytes):
            # The file has a random number in it.
            found = serialization.load_ssh_private_key(found, None).private_numbers()
            expected = twins[1].private_numbers()
        assert found == expected, form


@pytest.mark.parametrize(
    ("encoding", "form"),
    [
        (Encoding.PEM, PrivateFormat.PKCS8),
        (Encoding.DER, PrivateFormat.PKCS8),
        (Encoding.PEM, PrivateFormat.TraditionalOpenSSL),
    ],
)
def test_encrypted_keys(encoding: Encoding, form: PrivateFormat) -> None:
    ours, theirs = twins_on(P256)
    name = "load_pem_private_key" if encoding == Encoding.PEM else "load_der_private_key"
    for key, reader in [(ours, serialization), (theirs, pyca)]:
        data = key.private_bytes(encoding, form, BestAvailableEncryption(b"sesame"))
        load = getattr(reader, name)
        assert load(data, b"sesame").private_numbers() == theirs.private_numbers()
        faults = [outcome(load, data, password) for password in [None, b"", b"wrong", "sesame"]]
        assert faults == [TypeError, TypeError, ValueError, TypeError]


def test_an_encrypted_openssh_key() -> None:
    key = pyca.generate_private_key(P256)
    data = key.private_bytes(Encoding.PEM, PrivateFormat.OpenSSH, BestAvailableEncryption(b"x"))
    found = secant.inspect(data, passphrase=b"x")
    assert (found.format, found.is_encrypted) == ("openssh", True)
    assert found.content.to_bytes() == key.secant_key.to_bytes()

    slower = PrivateFormat.OpenSSH.encryption_builder().kdf_rounds(100).build(b"x")
    with pytest.raises(ValueError, match="use BestAvailableEncryption"):
        key.private_bytes(Encoding.PEM, PrivateFormat.OpenSSH, slower)


def test_points(twins: Twins) -> None:
    public = twins[0].public_key()
    points = [public.secant_key.to_sec1(form) for form in ["compressed", "uncompressed", "hybrid"]]
    points += [b"", b"\0", points[1][:-1], points[1][:-1] + bytes([points[1][-1] ^ 1]), "04"]
    for point in points:
        expected = outcome(ec.EllipticCurvePublicKey.from_encoded_point, public.curve, point)
        assert outcome(pyca.PublicKey.from_encoded_point, public.curve, point) == expected
    assert type(pyca.PublicKey.from_encoded_point(public.curve, points[0])) is pyca.PublicKey


FAULTS = {
    "no ECDSA to sign": lambda key: key.sign(b"", hashes.SHA256()),
    "no ECDSA to verify": lambda key: key.public_key().verify(b"", b"", hashes.SHA256()),
    "a hash's class": lambda key: key.sign(b"", ec.ECDSA(hashes.SHA256)),
    "text": lambda key: key.sign("message", SHA256),
    "a short digest": lambda key: key.sign(b"1" * 31, ec.ECDSA(Prehashed(hashes.SHA256()))),
    "a long digest": lambda key: key.public_key().verify(
        key.sign(b"", SHA256), b"1" * 33, ec.ECDSA(Prehashed(hashes.SHA256()))
    ),
    "no DER": lambda key: key.public_key().verify(b"1" * 64, b"", SHA256),
    "no signature": lambda key: key.public_key().verify(b"", b"", SHA256),
    "trailing bytes": lambda key: key.public_key().verify(
        key.sign(b"", SHA256) + b"0", b"", SHA256
    ),
    "zeros": lambda key: key.public_key().verify(encode_dss_signature(0, 0), b"", SHA256),
    "a huge r": lambda key: key.public_key().verify(encode_dss_signature(9**999, 1), b"", SHA256),
    "a negative r": lambda key: key.public_key().verify(b"0\6\2\1\xff\2\1\1", b"", SHA256),
    "no ECDH": lambda key: key.exchange(SHA256, key.public_key()),
    "a private peer": lambda key: key.exchange(ec.ECDH(), key),
    "another curve": lambda key: key.exchange(
        ec.ECDH(), ec.generate_private_key(ec.SECP256K1()).public_key()
    ),
    "encrypted SEC 1 in DER": lambda key: key.private_bytes(
        Encoding.DER, PrivateFormat.TraditionalOpenSSL, BestAvailableEncryption(b"x")
    ),
    "a pickle": pickle.dumps,
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_raises_what_pyca_does(name: str) -> None:
    found, expected = (outcome(FAULTS[name], key) for key in twins_on(P256))
    assert issubclass(expected, Exception)
    assert found is expected


def test_a_malformed_signature_is_told_from_a_wrong_one() -> None:
    key = pyca.generate_private_key(P256)
    with pytest.raises(secant.InvalidInput, match="DER") as raised:
        key.public_key().verify(b"1" * 64, b"", SHA256)
    assert (raised.type, raised.value.code) == (pyca.MalformedSignature, "malformed")
    with pytest.raises(InvalidSignature) as raised:
        key.public_key().verify(key.sign(b"other", SHA256), b"", SHA256)
    assert raised.type is InvalidSignature


def test_digests_that_prove_nothing_are_refused() -> None:
    ours, theirs = twins_on(P256)
    for data, how, refusal in [
        (b"message", hashes.MD5(), UnsupportedAlgorithm),
        (b"1" * 16, Prehashed(hashes.MD5()), UnsupportedAlgorithm),
        (bytes(32), Prehashed(hashes.SHA256()), ValueError),
    ]:
        signature = theirs.sign(data, ec.ECDSA(how))
        assert outcome(ours.public_key().verify, signature, data, ec.ECDSA(how)) is refusal


@pytest.mark.parametrize("value", [-1, 0, P256.group_order, P256.group_order + 1, 2**256, 1.0])
def test_a_secret_out_of_range_is_not_reduced(value: int) -> None:
    expected = outcome(ec.derive_private_key, value, P256)
    assert outcome(pyca.derive_private_key, value, P256) is expected


@pytest.mark.parametrize("name", secant.Curve.names())
def test_every_curve_of_the_catalogue(name: str) -> None:
    curve, ours = pyca.curve(name), secant.Curve.named(name)
    key, peer = pyca.generate_private_key(curve), pyca.generate_private_key(curve)
    assert isinstance(key, ec.EllipticCurvePrivateKey)
    assert type(key.curve) is type(curve)
    assert (type(curve).name, curve.group_order) == (name, ours.order)
    key.secant_key.public_key().verify(key.sign(b"message", SHA256), b"message", "sha256")
    shared = peer.secant_key.exchange(key.secant_key.public_key())
    assert key.exchange(ec.ECDH(), peer.public_key()) == shared

    numbers = key.private_numbers()
    x, y = numbers.public_numbers.x, numbers.public_numbers.y
    assert max(x, y, ours.order).bit_length() <= key.key_size
    assert secant.Point.from_coordinates(ours, x, y) == numbers.private_value * ours.generator
    assert pyca.derive_private_key(numbers.private_value, curve).public_key() == key.public_key()


def test_an_unnamed_curve(unnamed: secant.Curve) -> None:
    key = pyca.generate_private_key(pyca.curve(unnamed))
    assert (key.curve.name, key.key_size) == ("unnamed", 256)
    assert pyca.generate_private_key(key.curve).secant_key.curve == unnamed
    # The field and the order are Brainpool's, and the base point is not.
    assert not isinstance(key.curve, ec.BrainpoolP256R1)
    with pytest.raises(ValueError, match="curve"):
        key.exchange(ec.ECDH(), ec.generate_private_key(ec.BrainpoolP256R1()).public_key())


def test_wrong_arguments_are_named(key: secant.SecretKey) -> None:
    with pytest.raises(TypeError, match=r"expected a secant\.SecretKey, not PublicKey"):
        pyca.PrivateKey(key.public_key())
    with pytest.raises(TypeError, match=r"expected a secant\.PublicKey, not SecretKey"):
        pyca.PublicKey(key)
    with pytest.raises(TypeError, match="EllipticCurve instance"):
        pyca.generate_private_key(ec.SECP256R1)
    with pytest.raises(UnsupportedAlgorithm, match="curve9"):
        pyca.curve("curve9")


def test_a_private_key_does_not_print(key: secant.SecretKey) -> None:
    assert repr(pyca.PrivateKey(key)) == "secant.pyca.PrivateKey(<secant.SecretKey on sect283k1>)"


def test_cryptography_is_optional() -> None:
    code = "import sys; sys.modules['cryptography'] = None\n"
    code += "import secant; print(1); import secant.pyca"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "1\n"
    assert "secant.pyca needs the package cryptography" in done.stderr
