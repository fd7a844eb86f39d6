"""ECDSA, ECDH and ECIES on any short-Weierstrass curve, constant time with secrets.

The code has had no outside audit.

>>> import secant
>>> key = secant.SecretKey.generate("sect283k1")
>>> signature = key.sign(b"message", hash="sha256")
>>> key.public_key().verify(signature, b"message", hash="sha256")
"""

import functools
from collections.abc import Callable

from secant import _native, batch, kdf
from secant._native import (
    BasisChange,
    Certificate,
    Curve,
    Entry,
    Inspection,
    Point,
    PublicKey,
    Scalar,
    SecretKey,
    Signature,
    decode_text,
    inspect,
    inspect_all,
)

__all__ = [
    "BasisChange",
    "Certificate",
    "Curve",
    "Entry",
    "Error",
    "Inspection",
    "InvalidCertificate",
    "InvalidCiphertext",
    "InvalidInput",
    "InvalidSignature",
    "PassphraseRequired",
    "Point",
    "PublicKey",
    "Scalar",
    "SecretKey",
    "Signature",
    "Unsupported",
    "WrongPassphrase",
    "batch",
    "decode_text",
    "inspect",
    "inspect_all",
    "kdf",
]
__version__: str = _native.VERSION


class Error(Exception):
    """The base of Secant's exceptions. No message holds a secret.

    Messages may change, but two words do not. `code` is the cause, such as "unknown-curve".
    `failed_check` is None, or says more of a point or of parameters, such as "not-on-curve".
    """

    code: str = "invalid-argument"
    failed_check: str | None = None


class InvalidSignature(Error):
    """The signature is well formed, and wrong. Nothing else is reported this way."""

    code = "invalid-signature"


class InvalidCiphertext(Error):
    """The ciphertext is damaged, or for another key, scheme or label."""

    code = "invalid-ciphertext"


class InvalidCertificate(Error):
    """A certificate is out of date, or its issuer is missing or may not have issued it."""

    code = "invalid-certificate"


class InvalidInput(Error, ValueError):
    """An argument is malformed, unsound, unknown or on the wrong curve."""


class Unsupported(InvalidInput):
    """The input or the request is outside what Secant does."""

    code = "unsupported"


class PassphraseRequired(InvalidInput):
    """The key is encrypted, and no passphrase was given."""

    code = "passphrase-required"


class WrongPassphrase(InvalidInput):
    """The key does not decrypt. The formats cannot tell this from damage."""

    code = "wrong-passphrase"


# Unpickled keys on one unnamed curve share its validation and its tables.
# A curve with a secret base point does not pickle, so it never gets here.
_decode_curve: Callable[[bytes], Curve] = functools.lru_cache(maxsize=16)(Curve.decode)


def _unpickle_curve(json: bytes) -> Curve:
    """Stored pickles hold this name, so it never changes."""
    return _decode_curve(json)


def _unpickle_public_key(curve: Curve, json: bytes) -> PublicKey:
    """For a key that is marked for agreement only. This name never changes either."""
    return PublicKey.load(json, curve=curve)
