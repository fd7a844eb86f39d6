"""pyca's builders sign with the keys of `secant.pyca`, and OpenSSL checks what they make.

What pyca refuses is tested too, so that the list in docs/pyca.md stays true.
"""

import datetime
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7, pkcs12
from cryptography.x509 import ocsp

import secant
from recipes import shell
from secant import pyca

pytestmark = pytest.mark.usefixtures("empty_folder")

NAME = x509.Name.from_rfc4514_string("CN=Root")
NOW = datetime.datetime.now(datetime.timezone.utc)
TOMORROW = NOW + datetime.timedelta(days=1)
SHA256 = hashes.SHA256()

Root = tuple[pyca.PrivateKey, x509.Certificate]


def root_on(curve: str) -> Root:
    key = pyca.generate_private_key(pyca.curve(curve))
    public = key.public_key()
    builder = x509.CertificateBuilder(NAME, NAME, public, 1, NOW, TOMORROW)
    builder = builder.add_extension(x509.BasicConstraints(True, None), critical=True)
    builder = builder.add_extension(x509.SubjectKeyIdentifier.from_public_key(public), False)
    certificate = builder.sign(key, SHA256)
    Path("root.pem").write_bytes(certificate.public_bytes(Encoding.PEM))
    return key, certificate


@pytest.fixture(params=["P-256", "brainpoolP256r1", "sect283k1", "secp160r1"])
def root(request: pytest.FixtureRequest) -> Root:
    return root_on(request.param)


def test_a_certificate(root: Root) -> None:
    assert shell("openssl verify -check_ss_sig -CAfile root.pem root.pem") == "root.pem: OK\n"
    data = Path("root.pem").read_bytes()
    assert secant.Certificate.load(data).verify(data) == root[0].public_key().secant_key


def test_a_request(root: Root) -> None:
    builder = x509.CertificateSigningRequestBuilder(NAME)
    request = builder.sign(root[0], SHA256, ecdsa_deterministic=True)
    assert request == builder.sign(root[0], SHA256, ecdsa_deterministic=True)
    Path("request.pem").write_bytes(request.public_bytes(Encoding.PEM))
    assert "verify OK" in shell("openssl req -verify -noout -in request.pem")


def test_a_revocation_list(root: Root) -> None:
    builder = x509.CertificateRevocationListBuilder(NAME, NOW, TOMORROW)
    crl = builder.sign(root[0], SHA256)
    Path("crl.pem").write_bytes(crl.public_bytes(Encoding.PEM))
    assert "verify OK" in shell("openssl crl -CAfile root.pem -noout -in crl.pem")
    assert crl.is_signature_valid(root[0].public_key())
    assert not crl.is_signature_valid(pyca.generate_private_key(root[0].curve).public_key())


def test_pkcs7(root: Root) -> None:
    key, certificate = root
    builder = pkcs7.PKCS7SignatureBuilder(b"reading").add_signer(certificate, key, SHA256)
    Path("signed.der").write_bytes(builder.sign(Encoding.DER, []))
    shell("openssl cms -verify -CAfile root.pem -inform DER -in signed.der -out content")
    assert Path("content").read_bytes() == b"reading"


def test_an_ssh_certificate() -> None:
    key = pyca.generate_private_key(ec.SECP384R1())
    builder = serialization.SSHCertificateBuilder().public_key(key.public_key())
    builder = builder.type(serialization.SSHCertificateType.USER).valid_for_all_principals()
    certificate = builder.valid_after(0).valid_before(1).sign(key)
    certificate.verify_cert_signature()
    assert certificate.signature_key() == key.public_key()


def sign_ocsp(key: pyca.PrivateKey, certificate: x509.Certificate) -> ocsp.OCSPResponse:
    builder = ocsp.OCSPResponseBuilder().add_response(
        certificate, certificate, SHA256, ocsp.OCSPCertStatus.GOOD, NOW, TOMORROW, None, None
    )
    return builder.responder_id(ocsp.OCSPResponderEncoding.NAME, certificate).sign(key, SHA256)


def test_an_ocsp_response() -> None:
    key, certificate = root_on("P-256")
    response = sign_ocsp(key, certificate)
    scheme = ec.ECDSA(SHA256)
    certificate.public_key().verify(response.signature, response.tbs_response_bytes, scheme)


def bundle(key: pyca.PrivateKey, certificate: x509.Certificate) -> bytes:
    plain = serialization.NoEncryption()
    return pkcs12.serialize_key_and_certificates(None, key, certificate, None, plain)


def test_pkcs12() -> None:
    key, certificate = root_on("P-256")
    loaded, _, _ = pkcs12.load_key_and_certificates(bundle(key, certificate), None)
    assert loaded.private_numbers() == key.private_numbers()


def test_pyca_takes_only_its_own_keys_as_peers() -> None:
    ours, theirs = (
        pyca.generate_private_key(ec.SECP256R1()),
        ec.generate_private_key(ec.SECP256R1()),
    )
    with pytest.raises(TypeError):
        theirs.exchange(ec.ECDH(), ours.public_key())
    converted = ours.public_key().public_numbers().public_key()
    assert theirs.exchange(ec.ECDH(), converted) == ours.exchange(ec.ECDH(), theirs.public_key())


def test_what_pyca_refuses_on_a_curve_that_it_lacks() -> None:
    key, certificate = root_on("sect283k1")
    request = x509.CertificateSigningRequestBuilder(NAME).sign(key, SHA256)
    for call in [
        certificate.public_key,
        request.public_key,
        lambda: request.is_signature_valid,
        lambda: certificate.verify_directly_issued_by(certificate),
        lambda: sign_ocsp(key, certificate),
        lambda: bundle(key, certificate),
        lambda: ec.generate_private_key(key.curve),
        key.public_key().public_numbers().public_key,
        key.private_numbers().private_key,
    ]:
        with pytest.raises(UnsupportedAlgorithm):
            call()
