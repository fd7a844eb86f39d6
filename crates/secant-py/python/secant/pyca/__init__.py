"""Secant's keys behind pyca/cryptography's interfaces, for the libraries that are built on those.

>>> from cryptography.hazmat.primitives import hashes
>>> from cryptography.hazmat.primitives.asymmetric import ec
>>> from secant import pyca
>>> key = pyca.generate_private_key(pyca.curve("sect283k1"))
>>> isinstance(key, ec.EllipticCurvePrivateKey)
True
>>> signature = key.sign(b"message", ec.ECDSA(hashes.SHA256()))
>>> key.public_key().verify(signature, b"message", ec.ECDSA(hashes.SHA256()))
"""

from importlib.util import find_spec

if find_spec("cryptography") is None:
    raise ModuleNotFoundError(
        "secant.pyca needs the package cryptography: install it, or Secant's extra of that name",
        name="cryptography",
    )

from secant.pyca._curves import curve
from secant.pyca._keys import (
    MalformedSignature,
    PrivateKey,
    PublicKey,
    derive_private_key,
    generate_private_key,
)
from secant.pyca._loading import (
    load_der_private_key,
    load_der_public_key,
    load_pem_private_key,
    load_pem_public_key,
)

__all__ = [
    "MalformedSignature",
    "PrivateKey",
    "PublicKey",
    "curve",
    "derive_private_key",
    "generate_private_key",
    "load_der_private_key",
    "load_der_public_key",
    "load_pem_private_key",
    "load_pem_public_key",
]
