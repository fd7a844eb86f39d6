"""PyJWT, python-jose and joserfc work with the keys of `secant.pyca`, both ways against pyca's."""

import jose.exceptions
import jose.jwk
import jose.jwt
import joserfc.errors
import joserfc.jwe
import joserfc.jwt
import jwt
import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from joserfc.jwk import ECKey

from secant import pyca

CLAIMS = {"sub": "meter 17"}
CURVES = {"ES256": ec.SECP256R1(), "ES384": ec.SECP384R1(), "ES512": ec.SECP521R1()}

# How each library signs and verifies, and what it raises on a forgery.
LIBRARIES = {
    "PyJWT": (
        lambda key, name: jwt.encode(CLAIMS, key, name),
        lambda token, key, name: jwt.decode(token, key, [name]),
        jwt.InvalidSignatureError,
    ),
    "python-jose": (
        lambda key, name: jose.jwt.encode(CLAIMS, key, name),
        lambda token, key, name: jose.jwt.decode(token, key, [name]),
        jose.exceptions.JWTError,
    ),
    "joserfc": (
        lambda key, name: joserfc.jwt.encode({"alg": name}, CLAIMS, ECKey.import_key(key), [name]),
        lambda token, key, name: joserfc.jwt.decode(token, ECKey.import_key(key), [name]).claims,
        joserfc.errors.BadSignatureError,
    ),
}


def twins_on(curve: ec.EllipticCurve) -> tuple[pyca.PrivateKey, ec.EllipticCurvePrivateKey]:
    ours = pyca.generate_private_key(curve)
    return ours, ours.private_numbers().private_key()


@pytest.mark.parametrize("name", CURVES)
@pytest.mark.parametrize("library", LIBRARIES)
def test_tokens(library: str, name: str) -> None:
    sign, verify, forgery = LIBRARIES[library]
    ours, theirs = twins_on(CURVES[name])
    assert verify(sign(ours, name), theirs.public_key(), name) == CLAIMS
    assert verify(sign(theirs, name), ours.public_key(), name) == CLAIMS
    with pytest.raises(forgery):
        verify(sign(ec.generate_private_key(CURVES[name]), name), ours.public_key(), name)


@pytest.mark.parametrize("name", CURVES)
def test_each_writes_the_same_jwk(name: str) -> None:
    twins = twins_on(CURVES[name])
    for ours, theirs in [twins, [key.public_key() for key in twins]]:
        to_jwk = jwt.algorithms.ECAlgorithm.to_jwk
        assert to_jwk(ours) == to_jwk(theirs)
        assert (
            jose.jwk.construct(ours, name).to_dict() == jose.jwk.construct(theirs, name).to_dict()
        )
        assert dict(ECKey.import_key(ours)) == dict(ECKey.import_key(theirs))


def test_joserfc_decrypts() -> None:
    ours, theirs = twins_on(ec.SECP256R1())
    header = {"alg": "ECDH-ES", "enc": "A128GCM"}
    token = joserfc.jwe.encrypt_compact(header, b"reading", ECKey.import_key(theirs.public_key()))
    assert joserfc.jwe.decrypt_compact(token, ECKey.import_key(ours)).plaintext == b"reading"

    # Its ephemeral key is one of pyca's, which takes no other kind as its peer.
    with pytest.raises(TypeError):
        joserfc.jwe.encrypt_compact(header, b"reading", ECKey.import_key(ours.public_key()))


@pytest.mark.parametrize("name", ["secp160r1", "sect283k1", "brainpoolP256t1"])
def test_pyjwt_on_a_curve_that_pyca_lacks(name: str) -> None:
    curve, signer = pyca.curve(name), jwt.PyJWS(algorithms=[])
    signer.register_algorithm("own", jwt.algorithms.ECAlgorithm(hashes.SHA256, type(curve)))
    key = pyca.generate_private_key(curve)
    token = signer.encode(b"reading", key, "own")
    assert signer.decode(token, key.public_key(), ["own"]) == b"reading"

    with pytest.raises(jwt.InvalidKeyError, match="curve"):
        signer.encode(b"reading", pyca.generate_private_key(pyca.curve("sect283r1")), "own")
    with pytest.raises(jwt.InvalidKeyError, match="curve"):
        jwt.encode(CLAIMS, key, "ES256")
