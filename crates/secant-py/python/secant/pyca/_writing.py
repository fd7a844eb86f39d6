"""From pyca's encodings, formats and encryptions to Secant's."""

from typing import Literal

from cryptography.hazmat.primitives.serialization import (
    BestAvailableEncryption,
    Encoding,
    KeySerializationEncryption,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)

import secant


def private_bytes(
    key: secant.SecretKey,
    encoding: Encoding,
    format: PrivateFormat,
    encryption: KeySerializationEncryption,
) -> bytes:
    _check_types(encoding, format, PrivateFormat)
    passphrase = _passphrase(encryption)
    match format, encoding:
        case PrivateFormat.PKCS8, _:
            return key.encode("pkcs8", _pem_or_der(encoding), passphrase=passphrase)
        case PrivateFormat.TraditionalOpenSSL, Encoding.PEM | Encoding.DER:
            return key.encode("sec1", _pem_or_der(encoding), passphrase=passphrase)
        case PrivateFormat.OpenSSH, Encoding.PEM:
            return key.encode("openssh", passphrase=passphrase)
    raise ValueError(f"an elliptic-curve key cannot be written as {format} in {encoding}")


def public_bytes(key: secant.PublicKey, encoding: Encoding, format: PublicFormat) -> bytes:
    _check_types(encoding, format, PublicFormat)
    match format, encoding:
        case PublicFormat.SubjectPublicKeyInfo, _:
            return key.encode("spki", _pem_or_der(encoding))
        case PublicFormat.UncompressedPoint, Encoding.X962:
            return key.to_sec1()
        case PublicFormat.CompressedPoint, Encoding.X962:
            return key.to_sec1("compressed")
        case PublicFormat.OpenSSH, Encoding.OpenSSH:
            return key.encode("openssh").rstrip()
    raise ValueError(f"an elliptic-curve key cannot be written as {format} in {encoding}")


def _check_types(encoding: object, format: object, formats: type) -> None:
    if not isinstance(encoding, Encoding):
        raise TypeError("encoding must be a member of Encoding")
    if not isinstance(format, formats):
        raise TypeError(f"format must be a member of {formats.__name__}")


def _pem_or_der(encoding: Encoding) -> Literal["pem", "der"]:
    if encoding not in (Encoding.PEM, Encoding.DER):
        raise TypeError(f"this format takes Encoding.PEM or Encoding.DER, not {encoding}")
    return "pem" if encoding == Encoding.PEM else "der"


def _passphrase(encryption: KeySerializationEncryption) -> bytes | None:
    if isinstance(encryption, NoEncryption):
        return None
    if isinstance(encryption, BestAvailableEncryption):
        return encryption.password
    if isinstance(encryption, KeySerializationEncryption):
        raise ValueError("Secant sets the cipher and its cost itself: use BestAvailableEncryption")
    raise TypeError("encryption_algorithm must be NoEncryption() or BestAvailableEncryption(...)")
