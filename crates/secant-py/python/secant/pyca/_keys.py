"""The two key classes, and the functions that make keys."""

from __future__ import annotations

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm, _Reasons
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    KeySerializationEncryption,
    PrivateFormat,
    PublicFormat,
)

import secant
from secant.pyca import _curves, _hashing, _writing
from secant.pyca._hashing import SECANT_HASHES, Buffer


class MalformedSignature(InvalidSignature, secant.InvalidInput):
    """The signature is not DER. Code that was written for pyca catches it as `InvalidSignature`."""

    code = "malformed"


class PublicKey(ec.EllipticCurvePublicKey):
    """A `secant.PublicKey` as pyca's `EllipticCurvePublicKey`."""

    def __init__(self, public_key: secant.PublicKey) -> None:
        if not isinstance(public_key, secant.PublicKey):
            raise TypeError(f"expected a secant.PublicKey, not {type(public_key).__name__}")
        self._key = public_key

    @classmethod
    def from_encoded_point(cls, curve: ec.EllipticCurve, data: bytes) -> PublicKey:
        """From a compressed or an uncompressed SEC 1 point."""
        if bytes(memoryview(data)[:1]) in (b"\x06", b"\x07"):
            raise ValueError("the point is hybrid, which only secant.PublicKey.from_sec1 reads")
        return cls(secant.PublicKey.from_sec1(_curves.to_secant(curve), data))

    @property
    def secant_key(self) -> secant.PublicKey:
        """The key inside."""
        return self._key

    @property
    def curve(self) -> ec.EllipticCurve:
        return _curves.curve(self._key.curve)

    @property
    def key_size(self) -> int:
        return self.curve.key_size

    def verify(
        self,
        signature: Buffer,
        data: Buffer,
        signature_algorithm: ec.EllipticCurveSignatureAlgorithm,
    ) -> None:
        if not isinstance(signature_algorithm, ec.ECDSA):
            raise _hashing.not_ecdsa()
        try:
            if hash_name := SECANT_HASHES.get(type(signature_algorithm.algorithm)):
                self._key.verify(signature, data, hash_name)
            else:
                self._key.verify_prehash(signature, _hashing.digest(data, signature_algorithm))
        except secant.InvalidSignature as error:
            raise InvalidSignature(str(error)) from None
        except secant.InvalidInput as error:
            if error.code in ("malformed", "truncated"):
                raise MalformedSignature(str(error)) from None
            raise

    def public_numbers(self) -> ec.EllipticCurvePublicNumbers:
        point = self._key.as_point()
        return ec.EllipticCurvePublicNumbers(point.x(), point.y(), self.curve)

    def public_bytes(self, encoding: Encoding, format: PublicFormat) -> bytes:
        return _writing.public_bytes(self._key, encoding, format)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ec.EllipticCurvePublicKey):
            return NotImplemented
        return self._key == _to_secant(other)

    def __hash__(self) -> int:
        return hash(self._key)

    def __copy__(self) -> PublicKey:
        return self

    def __deepcopy__(self, memo: object) -> PublicKey:
        return self

    def __repr__(self) -> str:
        return f"secant.pyca.PublicKey({self._key!r})"


class PrivateKey(ec.EllipticCurvePrivateKey):
    """A `secant.SecretKey` as pyca's `EllipticCurvePrivateKey`. It neither prints nor pickles."""

    def __init__(self, secret_key: secant.SecretKey) -> None:
        if not isinstance(secret_key, secant.SecretKey):
            raise TypeError(f"expected a secant.SecretKey, not {type(secret_key).__name__}")
        self._key = secret_key

    @property
    def secant_key(self) -> secant.SecretKey:
        """The key inside."""
        return self._key

    @property
    def curve(self) -> ec.EllipticCurve:
        return _curves.curve(self._key.curve)

    @property
    def key_size(self) -> int:
        return self.curve.key_size

    def public_key(self) -> PublicKey:
        return PublicKey(self._key.public_key())

    def sign(self, data: Buffer, signature_algorithm: ec.EllipticCurveSignatureAlgorithm) -> bytes:
        if not isinstance(signature_algorithm, ec.ECDSA):
            raise _hashing.not_ecdsa()
        deterministic = bool(signature_algorithm.deterministic_signing)
        if hash_name := SECANT_HASHES.get(type(signature_algorithm.algorithm)):
            return self._key.sign(data, hash_name, deterministic=deterministic)
        digest = _hashing.digest(data, signature_algorithm)
        if deterministic:
            hash_name = _hashing.nonce_hash(signature_algorithm)
            return self._key.sign_digest(digest, hash_name, deterministic=True)
        return self._key.sign_prehash(digest)

    def exchange(self, algorithm: ec.ECDH, peer_public_key: ec.EllipticCurvePublicKey) -> bytes:
        """ECDH without the cofactor. The peer may be one of pyca's own keys."""
        if not isinstance(algorithm, ec.ECDH):
            raise UnsupportedAlgorithm(
                "the exchange algorithm must be an instance of ec.ECDH",
                _Reasons.UNSUPPORTED_EXCHANGE_ALGORITHM,
            )
        return self._key.exchange(_to_secant(peer_public_key))

    def private_numbers(self) -> ec.EllipticCurvePrivateNumbers:
        """The secret as an `int`, which is neither wiped nor constant time."""
        secret = int(self._key.as_scalar())
        return ec.EllipticCurvePrivateNumbers(secret, self.public_key().public_numbers())

    def private_bytes(
        self,
        encoding: Encoding,
        format: PrivateFormat,
        encryption_algorithm: KeySerializationEncryption,
    ) -> bytes:
        return _writing.private_bytes(self._key, encoding, format, encryption_algorithm)

    def __copy__(self) -> PrivateKey:
        return self

    def __deepcopy__(self, memo: object) -> PrivateKey:
        return self

    def __repr__(self) -> str:
        return f"secant.pyca.PrivateKey({self._key!r})"


def generate_private_key(curve: ec.EllipticCurve, backend: object = None) -> PrivateKey:
    """A new random key."""
    return PrivateKey(secant.SecretKey.generate(_curves.to_secant(curve)))


def derive_private_key(
    private_value: int, curve: ec.EllipticCurve, backend: object = None
) -> PrivateKey:
    """The key with this secret, from 1 to n - 1."""
    if not isinstance(private_value, int):
        raise TypeError("private_value must be an int")
    ours = _curves.to_secant(curve)
    try:
        secret = private_value.to_bytes((ours.order_bits + 7) // 8, "big")
    except OverflowError:
        raise ValueError("private_value must be from 1 to the curve's order less 1") from None
    return PrivateKey(secant.SecretKey.from_bytes(ours, secret))


def _to_secant(key: ec.EllipticCurvePublicKey) -> secant.PublicKey:
    if isinstance(key, PublicKey):
        return key._key
    if not isinstance(key, ec.EllipticCurvePublicKey):
        raise TypeError(f"expected an EllipticCurvePublicKey, not {type(key).__name__}")
    point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return secant.PublicKey.from_sec1(_curves.to_secant(key.curve), point)
