"""The loaders of `secant.pyca` take what pyca's do, and keep Secant's rules of reading."""

import datetime

import pytest
from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ed25519, rsa
from cryptography.hazmat.primitives.serialization import Encoding, PrivateFormat, PublicFormat

import secant
from secant import pyca


def files(key: secant.SecretKey) -> dict[str, bytes]:
    public, wrapped = key.public_key(), pyca.PrivateKey(key)
    name, day = x509.Name.from_rfc4514_string("CN=Root"), datetime.datetime(2020, 1, 1)
    builder = x509.CertificateBuilder(name, name, wrapped.public_key(), 1, day, day)
    certificate = builder.sign(wrapped, hashes.SHA256()).public_bytes(Encoding.PEM)
    found = {
        f"{form} {encoding}": owner.encode(form, encoding)
        for owner, form in [(key, "pkcs8"), (key, "sec1"), (public, "spki")]
        for encoding in ["pem", "der", "hex"]
    }
    return found | {
        "jwk": key.encode("jwk"),
        "openssh": key.encode("openssh"),
        "openssh line": public.encode("openssh"),
        "certificate": certificate,
        "parameters": key.curve.encode(),
        "parameters and key": key.curve.encode() + key.encode("sec1"),
        "certificate and private key": certificate + key.encode(),
        "public key and certificate": public.encode() + certificate,
        "public and private key": public.encode() + key.encode(),
        "truncated": key.encode("pkcs8", "der")[:-1],
        "empty": b"",
    }


FILES = files(secant.SecretKey.generate("P-256"))


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("encoding", ["pem", "der"])
@pytest.mark.parametrize("kind", ["private", "public"])
def test_a_loader_takes_what_its_namesake_does(kind: str, encoding: str, name: str) -> None:
    loader = f"load_{encoding}_{kind}_key"
    arguments = [FILES[name], None] if kind == "private" else [FILES[name]]
    try:
        expected = getattr(serialization, loader)(*arguments)
    except ValueError:
        with pytest.raises(ValueError, match=r"\w"):
            getattr(pyca, loader)(*arguments)
    else:
        found = getattr(pyca, loader)(*arguments)
        assert type(found) is getattr(pyca, f"{kind.title()}Key")
        assert getattr(found, f"{kind}_numbers")() == getattr(expected, f"{kind}_numbers")()


def test_a_dropped_curve_and_explicit_parameters(key: secant.SecretKey) -> None:
    for explicit in [False, True]:
        private = pyca.load_pem_private_key(key.encode(explicit_parameters=explicit), None)
        public = pyca.load_pem_public_key(key.public_key().encode(explicit_parameters=explicit))
        assert private.public_key() == public == pyca.PublicKey(key.public_key())
        assert (public.curve.name, public.key_size) == ("sect283k1", 283)


@pytest.mark.parametrize("password", [b"sesame", b""])
def test_a_password_for_a_plain_key(key: secant.SecretKey, password: bytes) -> None:
    with pytest.raises(TypeError, match="not encrypted"):
        pyca.load_pem_private_key(key.encode(), password)


def test_text_is_not_bytes(key: secant.SecretKey) -> None:
    with pytest.raises(TypeError, match="must be bytes"):
        pyca.load_pem_private_key(key.encode().decode(), None)


def test_an_encrypted_key_is_no_public_key(key: secant.SecretKey) -> None:
    with pytest.raises(ValueError, match="found an encrypted private key"):
        pyca.load_pem_public_key(key.encode("sec1", passphrase="sesame"))


def test_of_several_keys_none_is_picked(key: secant.SecretKey) -> None:
    other = secant.SecretKey.generate(key.curve)
    with pytest.raises(ValueError, match="several"):
        pyca.load_pem_private_key(key.encode() + other.encode(), None)
    with pytest.raises(ValueError, match="several"):
        pyca.load_pem_public_key(key.public_key().encode() + other.public_key().encode())


def test_only_one_s_own_key_may_be_on_an_unnamed_curve(unnamed: secant.Curve) -> None:
    key = secant.SecretKey.generate(unnamed)
    assert pyca.load_pem_private_key(key.encode(), None).secant_key.curve == unnamed
    with pytest.raises(UnsupportedAlgorithm, match="unnamed curve"):
        pyca.load_pem_public_key(key.public_key().encode())


def test_other_algorithms_are_named() -> None:
    keys = {
        "RSA": rsa.generate_private_key(65537, 1024),
        "Ed25519": ed25519.Ed25519PrivateKey.generate(),
    }
    for name, key in keys.items():
        data = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, serialization.NoEncryption())
        with pytest.raises(UnsupportedAlgorithm, match=name):
            pyca.load_pem_private_key(data, None)
        data = key.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
        with pytest.raises(UnsupportedAlgorithm, match=name):
            pyca.load_der_public_key(data)


def test_an_unknown_curve(key: secant.SecretKey) -> None:
    data = key.public_key().encode("spki", "der")
    sect283k1 = bytes.fromhex("06052b81040010")
    with pytest.raises(UnsupportedAlgorithm, match=r"1\.3\.132\.0\.99"):
        pyca.load_der_public_key(data.replace(sect283k1, sect283k1[:-1] + bytes([99])))
