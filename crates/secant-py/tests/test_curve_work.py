"""Recovery, PACE's integrated mapping and curve names, against other libraries."""

import hashlib
import os

import coincurve
import ecdsa
import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

import secant
from secant import Curve, PublicKey, SecretKey, Signature

CONSTANTS = {
    16: ["a668892a7c41e3ca739f40b057d85904", "a4e136ac725f738b01c1f60217c188ad"],
    32: [
        "d463d65234124ef7897054986dca0a174e28df758cbaa03f240616414d5a1676",
        "54bd7255f0aaf831bec3423fcf39d69b6cbf066677d0faae5aadd99df8e53517",
    ],
}


def test_recovery_is_that_of_libsecp256k1() -> None:
    ids = set()
    for i in range(32):
        digest = hashlib.sha256(bytes([i])).digest()
        key = SecretKey.from_bytes("secp256k1", hashlib.sha256(digest).digest())
        theirs = coincurve.PrivateKey(key.to_bytes()).sign_recoverable(digest, hasher=None)
        der, id = key.sign_digest_recoverable(digest, "sha256", deterministic=True, low_s=True)
        assert Signature.from_der(der).to_raw("secp256k1") + bytes([id]) == theirs

        r, s = (int.from_bytes(half, "big") for half in (theirs[:32], theirs[32:64]))
        for signature in (der, Signature(r, s)):
            assert PublicKey.recover("secp256k1", digest, signature, id) == key.public_key()
        ids.add(id)
    assert ids == {0, 1}


def test_faults_in_recovery() -> None:
    digest, signature = bytes(range(32)), Signature(5, 1)
    with pytest.raises(secant.InvalidSignature):
        PublicKey.recover("secp256k1", digest, signature, 0)
    with pytest.raises(secant.InvalidInput, match="0 to 3, not 27"):
        PublicKey.recover("secp256k1", digest, signature, 27)
    with pytest.raises(secant.InvalidInput, match="DER"):
        PublicKey.recover("secp256k1", digest, b"not DER", 0)
    with pytest.raises(secant.InvalidInput, match="negative"):
        Signature(-1, 1)


def expand(s: bytes, t: bytes, field_bits: int) -> bytes:
    def encrypt(key: bytes, data: bytes) -> bytes:
        return Cipher(algorithms.AES(key[: len(t)]), modes.CBC(bytes(16))).encryptor().update(data)

    c0, c1 = map(bytes.fromhex, CONSTANTS[len(s)])
    key, number = encrypt(t, s), b""
    while 8 * len(number) < field_bits + 64:
        key, number = encrypt(key, c0), number + encrypt(key, c1)
    return number


@pytest.mark.parametrize("name", ["P-192", "BP-256", "BP-320", "P-384", "BP-512", "P-521"])
def test_the_integrated_mapping_with_each_aes(name: str) -> None:
    curve = Curve.named(name)
    for lengths in [(16, 16), (32, 24), (32, 32)]:
        s, t = map(os.urandom, lengths)
        expected = curve.with_mapped_generator(expand(s, t, curve.field_bits))
        assert curve.with_integrated_mapping(s, t) == expected


def test_each_name_of_python_ecdsa_means_its_curve() -> None:
    curves = [curve for curve in ecdsa.curves.curves if not curve.name.startswith("Ed")]
    assert len(curves) > 20
    for theirs in curves:
        assert Curve.named(theirs.name).oid == ".".join(map(str, theirs.oid))


@pytest.mark.parametrize("size", [0, 4096])
def test_a_curve_with_a_budget_is_the_same_curve(size: int) -> None:
    key = SecretKey.generate(Curve.named("P-256").with_table_budget(size))
    assert key.curve == Curve.named("P-256")
    point = key.public_key().to_sec1()
    theirs = ecdsa.SigningKey.from_string(key.to_bytes(), curve=ecdsa.NIST256p)
    assert theirs.verifying_key.to_string("uncompressed") == point
