"""From pyca's signature algorithms to Secant's hashes and digests."""

from typing import TypeAlias

from cryptography.exceptions import UnsupportedAlgorithm, _Reasons
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import Prehashed

Buffer: TypeAlias = bytes | bytearray | memoryview

# The hashes that Secant computes itself. Both libraries spell them alike.
SECANT_HASHES: dict[type, str] = {
    algorithm: algorithm().name
    for algorithm in (
        hashes.SHA1,
        hashes.SHA224,
        hashes.SHA256,
        hashes.SHA384,
        hashes.SHA512,
        hashes.SHA512_224,
        hashes.SHA512_256,
        hashes.SHA3_224,
        hashes.SHA3_256,
        hashes.SHA3_384,
        hashes.SHA3_512,
    )
}


def not_ecdsa() -> UnsupportedAlgorithm:
    return UnsupportedAlgorithm(
        "the signature algorithm must be an instance of ec.ECDSA",
        _Reasons.UNSUPPORTED_PUBLIC_KEY_ALGORITHM,
    )


def digest(data: Buffer, scheme: ec.ECDSA) -> bytes:
    """What is signed under `Prehashed`, or under a hash that only pyca has."""
    algorithm = scheme.algorithm
    if not isinstance(algorithm, Prehashed | hashes.HashAlgorithm):
        raise TypeError("ECDSA takes an instance of hashes.HashAlgorithm or of Prehashed")
    if not 20 <= algorithm.digest_size <= 64:
        raise UnsupportedAlgorithm(
            f"the hash gives {algorithm.digest_size} bytes, and Secant takes 20 to 64",
            _Reasons.UNSUPPORTED_HASH,
        )
    if isinstance(algorithm, Prehashed):
        given = memoryview(data).tobytes()
        if len(given) != algorithm.digest_size:
            raise ValueError(f"the digest has {len(given)} bytes, not {algorithm.digest_size}")
        return given
    hasher = hashes.Hash(algorithm)
    hasher.update(data)
    return hasher.finalize()


def nonce_hash(scheme: ec.ECDSA) -> str:
    """The hash for RFC 6979, which must be the one that made the digest."""
    algorithm = scheme.algorithm
    if isinstance(algorithm, Prehashed):
        algorithm = algorithm._algorithm  # It has no public name.
    if algorithm.name not in SECANT_HASHES.values():
        raise UnsupportedAlgorithm(
            f"deterministic signing takes SHA-1, SHA-2 or SHA-3, not {algorithm.name}",
            _Reasons.UNSUPPORTED_HASH,
        )
    return algorithm.name
