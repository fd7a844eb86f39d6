"""pyca's loaders. Each takes the forms that its namesake does, by Secant's rules of reading."""

from cryptography.exceptions import UnsupportedAlgorithm, _Reasons

import secant
from secant.pyca._hashing import Buffer
from secant.pyca._keys import PrivateKey, PublicKey

_UNSUPPORTED = {
    "other-algorithm": _Reasons.UNSUPPORTED_PUBLIC_KEY_ALGORITHM,
    "unknown-curve": _Reasons.UNSUPPORTED_ELLIPTIC_CURVE,
}


def load_pem_private_key(
    data: Buffer,
    password: bytes | None,
    backend: object = None,
    *,
    unsafe_skip_rsa_key_validation: bool = False,
) -> PrivateKey:
    """Reads an elliptic-curve key from PKCS#8 or SEC 1 in PEM."""
    return _private_key(data, password, "pem")


def load_der_private_key(
    data: Buffer,
    password: bytes | None,
    backend: object = None,
    *,
    unsafe_skip_rsa_key_validation: bool = False,
) -> PrivateKey:
    """Reads an elliptic-curve key from PKCS#8 or SEC 1 in DER."""
    return _private_key(data, password, "der")


def load_pem_public_key(data: Buffer, backend: object = None) -> PublicKey:
    """Reads an elliptic-curve key from SubjectPublicKeyInfo in PEM."""
    return _public_key(data, "pem")


def load_der_public_key(data: Buffer, backend: object = None) -> PublicKey:
    """Reads an elliptic-curve key from SubjectPublicKeyInfo in DER."""
    return _public_key(data, "der")


def _private_key(data: Buffer, password: bytes | None, encoding: str) -> PrivateKey:
    try:
        found = _inspect(data, password or None)
    except secant.PassphraseRequired:
        raise TypeError("the key is encrypted, and no password was given") from None
    key = found.content
    is_standard = found.format in ("pkcs8", "sec1") and found.encoding == encoding
    if not (isinstance(key, secant.SecretKey) and is_standard):
        raise _wrong_form(found, f"a private key as pkcs8 or sec1 in {encoding}")
    if password is not None and not found.is_encrypted:
        raise TypeError("a password was given, and the key is not encrypted")
    return PrivateKey(key)


def _public_key(data: Buffer, encoding: str) -> PublicKey:
    try:
        found = _inspect(data, None)
    except secant.PassphraseRequired:
        raise ValueError("expected a public key, but found an encrypted private key") from None
    if found.format != "spki":
        # The file has one key, but may repeat it, as `openssl x509 -pubkey` does.
        forms = (entry.inspection for entry in secant.inspect_all(data))
        found = next((form for form in forms if form and form.format == "spki"), found)
    key = found.content
    if not (
        isinstance(key, secant.PublicKey) and (found.format, found.encoding) == ("spki", encoding)
    ):
        raise _wrong_form(found, f"a public key as spki in {encoding}")
    if key.curve.name is None:
        raise UnsupportedAlgorithm(
            "the key is on an unnamed curve; give the curve that you expect to "
            "secant.PublicKey.load, and its result to secant.pyca.PublicKey",
            _Reasons.UNSUPPORTED_ELLIPTIC_CURVE,
        )
    return PublicKey(key)


def _inspect(data: Buffer, password: bytes | None) -> secant.Inspection:
    if isinstance(data, str) or isinstance(password, str):
        raise TypeError("the data and the password must be bytes, not str")
    try:
        return secant.inspect(data, passphrase=password, allow_unnamed_curve=True)
    except secant.InvalidInput as error:
        if error.code in _UNSUPPORTED:
            raise UnsupportedAlgorithm(str(error), _UNSUPPORTED[error.code]) from error
        raise


def _wrong_form(found: secant.Inspection, wanted: str) -> ValueError:
    return ValueError(f"expected {wanted}, but found {found.format} in {found.encoding or 'text'}")
