"""Both ways against pyca/cryptography."""

import datetime

import pytest
from cryptography import x509
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.kdf.x963kdf import X963KDF
from cryptography.hazmat.primitives.serialization import Encoding, PrivateFormat, PublicFormat

import secant

CURVES = [ec.SECP192R1, ec.SECP224R1, ec.SECP256R1, ec.SECP384R1, ec.SECP521R1, ec.SECP256K1]
CURVES += [ec.BrainpoolP256R1, ec.BrainpoolP384R1, ec.BrainpoolP512R1]
HASHES = [hashes.SHA1, hashes.SHA224, hashes.SHA256, hashes.SHA384, hashes.SHA512, hashes.SHA3_256]

Twins = tuple[secant.SecretKey, ec.EllipticCurvePrivateKey]


def twins_on(curve: ec.EllipticCurve) -> Twins:
    theirs = ec.generate_private_key(curve)
    scalar = secant.Scalar.from_int(curve.name, theirs.private_numbers().private_value)
    return secant.SecretKey.from_scalar(scalar), theirs


@pytest.fixture(params=CURVES, ids=lambda curve: curve.name)
def twins(request: pytest.FixtureRequest) -> Twins:
    return twins_on(request.param())


@pytest.mark.parametrize("algorithm", HASHES, ids=lambda algorithm: algorithm.name)
def test_signatures(twins: Twins, algorithm: type[hashes.HashAlgorithm]) -> None:
    (ours, theirs), scheme = twins, ec.ECDSA(algorithm())

    signature = ours.sign(b"message", hash=algorithm.name)
    theirs.public_key().verify(signature, b"message", scheme)
    with pytest.raises(InvalidSignature):
        theirs.public_key().verify(signature, b"other", scheme)

    signature = theirs.sign(b"message", scheme)
    ours.public_key().verify(signature, b"message", hash=algorithm.name)
    with pytest.raises(secant.InvalidSignature):
        ours.public_key().verify(signature, b"other", hash=algorithm.name)

    expected = theirs.sign(b"message", ec.ECDSA(algorithm(), deterministic_signing=True))
    assert ours.sign(b"message", algorithm.name, deterministic=True) == expected


def test_digests(twins: Twins) -> None:
    (ours, theirs), digest = twins, bytes(range(1, 49))
    scheme = ec.ECDSA(utils.Prehashed(hashes.SHA384()), deterministic_signing=True)
    theirs.public_key().verify(ours.sign_prehash(digest), digest, scheme)
    ours.public_key().verify_prehash(theirs.sign(digest, scheme), digest)
    assert ours.sign_digest(digest, "sha384", deterministic=True) == theirs.sign(digest, scheme)


def test_exchange(twins: Twins) -> None:
    ours, theirs = twins
    our_peer, their_peer = twins_on(theirs.curve)
    shared = theirs.exchange(ec.ECDH(), their_peer.public_key())
    assert ours.exchange(our_peer.public_key()) == shared == our_peer.exchange(ours.public_key())


def test_public_keys(twins: Twins) -> None:
    ours, theirs = (key.public_key() for key in twins)
    for name, encoding in [("pem", Encoding.PEM), ("der", Encoding.DER)]:
        data = theirs.public_bytes(encoding, PublicFormat.SubjectPublicKeyInfo)
        assert ours.encode("spki", name) == data
        assert secant.PublicKey.load(data) == ours
    point = theirs.public_bytes(Encoding.X962, PublicFormat.CompressedPoint)
    assert ours.to_sec1("compressed") == point
    assert secant.PublicKey.from_sec1(ours.curve, point) == ours
    numbers = theirs.public_numbers()
    assert (ours.as_point().x(), ours.as_point().y()) == (numbers.x, numbers.y)


@pytest.mark.parametrize(
    ("name", "structure", "passphrase"),
    [
        ("pkcs8", PrivateFormat.PKCS8, None),
        ("pkcs8", PrivateFormat.PKCS8, b"open sesame"),
        ("sec1", PrivateFormat.TraditionalOpenSSL, None),
        ("sec1", PrivateFormat.TraditionalOpenSSL, b"open sesame"),
        ("openssh", PrivateFormat.OpenSSH, None),
    ],
)
def test_secret_keys(name: str, structure: PrivateFormat, passphrase: bytes | None) -> None:
    ours, theirs = twins_on(ec.SECP384R1())
    encryption = serialization.NoEncryption()
    if passphrase:
        encryption = serialization.BestAvailableEncryption(passphrase)
    data = theirs.private_bytes(Encoding.PEM, structure, encryption)
    assert secant.SecretKey.load(data, passphrase=passphrase).to_bytes() == ours.to_bytes()

    load = serialization.load_pem_private_key
    if name == "openssh":
        load = serialization.load_ssh_private_key
    loaded = load(ours.encode(name, passphrase=passphrase), passphrase)
    assert loaded.private_numbers() == theirs.private_numbers()


def test_certificates() -> None:
    (issuer, their_issuer), (subject, their_subject) = (twins_on(ec.SECP256R1()) for _ in range(2))
    names = [x509.Name.from_rfc4514_string(name) for name in ["CN=Root", "CN=Meter"]]
    day = datetime.datetime(2020, 1, 1)
    builder = x509.CertificateBuilder(*names, their_subject.public_key(), 1, day, day)
    data = builder.sign(their_issuer, hashes.SHA256()).public_bytes(Encoding.PEM)

    certificate = secant.Certificate.load(data)
    assert (certificate.issuer, certificate.subject) == ("CN=Root", "CN=Meter")
    assert secant.PublicKey.load(data) == subject.public_key()
    certificate.verify_signature(issuer.public_key())
    with pytest.raises(secant.InvalidSignature):
        certificate.verify_signature(subject.public_key())


def test_key_derivation() -> None:
    secret, sha384 = b"shared secret", hashes.SHA384()
    expected = HKDF(sha384, 100, b"salt", b"info").derive(secret)
    assert secant.kdf.hkdf(secret, 100, "sha384", salt=b"salt", info=b"info") == expected
    expected = HKDF(sha384, 16, None, None).derive(secret)
    assert secant.kdf.hkdf(secret, 16, "sha384") == expected
    assert secant.kdf.hkdf(secret, 16, "sha384", salt=None, info=None) == expected
    expected = X963KDF(sha384, 16, None).derive(secret)
    assert secant.kdf.x963(secret, 16, "sha384", info=None) == expected
    expected = X963KDF(sha384, 100, b"info").derive(secret)
    assert secant.kdf.x963(secret, 100, "sha384", info=b"info") == expected
