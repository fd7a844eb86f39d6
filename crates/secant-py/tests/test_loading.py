"""A file gives the key that was meant, or an error. pyca/cryptography writes the files."""

import json
import pickle
import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from cryptography.hazmat.primitives.asymmetric.types import CertificateIssuerPrivateKeyTypes as Key
from cryptography.hazmat.primitives.serialization import (
    BestAvailableEncryption,
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
    pkcs12,
)

import secant
from secant import Certificate, PublicKey, SecretKey

UTC = timezone.utc
SECOND, DAY = timedelta(seconds=1), timedelta(days=1)
NOW = datetime.now(UTC).replace(microsecond=0)


def new_key() -> ec.EllipticCurvePrivateKey:
    return ec.generate_private_key(ec.SECP256R1())


def public(key: ec.EllipticCurvePrivateKey) -> PublicKey:
    """Without the loader."""
    point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return PublicKey.from_sec1(key.curve.name, point)


def pkcs8(key: Key, passphrase: bytes | None = None) -> bytes:
    encryption = BestAvailableEncryption(passphrase) if passphrase else NoEncryption()
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, encryption)


def spki(key: Key) -> bytes:
    return key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)


def openssh(key: Key) -> bytes:
    return key.public_key().public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH) + b"\n"


def jwk(key: ec.EllipticCurvePrivateKey) -> bytes:
    return public(key).encode("jwk")


def key_id(key: Key) -> bytes:
    return x509.SubjectKeyIdentifier.from_public_key(key.public_key()).digest


def name(common_name: str) -> x509.Name:
    return x509.Name.from_rfc4514_string(f"CN={common_name}")


@dataclass
class Holder:
    key: Key
    certificate: x509.Certificate

    @property
    def pem(self) -> bytes:
        return self.certificate.public_bytes(Encoding.PEM)


def issue(
    subject: str,
    issuer: Holder | None = None,
    *,
    key: Key | None = None,
    issuer_name: str | None = None,
    ca: bool = False,
    dates: tuple[datetime, datetime] = (NOW - DAY, NOW + DAY),
    serial: int | None = None,
) -> Holder:
    key = key or new_key()
    signer = issuer.key if issuer else key
    named = name(issuer_name or subject)
    if issuer and not issuer_name:
        named = issuer.certificate.subject
    serial = serial or x509.random_serial_number()
    builder = x509.CertificateBuilder(named, name(subject), key.public_key(), serial, *dates)
    builder = builder.add_extension(x509.BasicConstraints(ca, None), critical=True)
    builder = builder.add_extension(x509.SubjectKeyIdentifier(key_id(key)), critical=False)
    authority = x509.AuthorityKeyIdentifier(key_id(signer), None, None)
    builder = builder.add_extension(authority, critical=False)
    return Holder(key, builder.sign(signer, hashes.SHA256()))


def refused(code: str, words: str = "") -> AbstractContextManager[object]:
    def is_expected(error: secant.InvalidInput) -> bool:
        return error.code == code and bool(re.search(words, str(error)))

    return pytest.raises(secant.InvalidInput, check=is_expected)


ROOT, STRANGER = issue("Root", ca=True), issue("Stranger", ca=True)
LEAF = issue("Leaf", ROOT)


def test_a_chain_gives_its_leaf() -> None:
    for chain in LEAF.pem + ROOT.pem, ROOT.pem + LEAF.pem:
        assert PublicKey.load(chain) == public(LEAF.key)
        assert Certificate.load(chain).subject == "CN=Leaf"
        assert PublicKey.load(chain, key_id=key_id(ROOT.key).hex(":")) == public(ROOT.key)


@pytest.mark.parametrize(
    ("algorithm", "generate"),
    [
        ("RSA", lambda: rsa.generate_private_key(65537, 2048)),
        ("Ed25519", ed25519.Ed25519PrivateKey.generate),
    ],
)
def test_a_leaf_of_another_algorithm_never_gives_its_issuer(
    algorithm: str, generate: Callable[[], Key]
) -> None:
    leaf = issue("Leaf", ROOT, key=generate())
    for chain in leaf.pem + ROOT.pem, ROOT.pem + leaf.pem:
        for curve in None, "P-256":
            with refused("other-algorithm", algorithm):
                PublicKey.load(chain, curve=curve)
        assert Certificate.load(chain).verify(ROOT.pem) == public(ROOT.key)


def test_an_encrypted_key_never_gives_the_certificate_beside_it() -> None:
    file = pkcs8(LEAF.key, b"sesame") + ROOT.pem
    with pytest.raises(secant.PassphraseRequired):
        PublicKey.load(file)
    with refused("ambiguous"):
        PublicKey.load(file, passphrase="sesame")
    assert SecretKey.load(file, passphrase="sesame").public_key() == public(LEAF.key)


def test_a_key_that_is_commented_out_is_no_key() -> None:
    old = b"".join(b"# " + line for line in pkcs8(ROOT.key).splitlines(keepends=True))
    assert SecretKey.load(old + pkcs8(LEAF.key)).public_key() == public(LEAF.key)
    with pytest.raises(secant.InvalidInput):
        SecretKey.load(old)


@pytest.mark.parametrize("first", [pkcs8, spki, openssh, jwk])
@pytest.mark.parametrize("second", [spki, openssh, jwk])
def test_of_two_keys_the_caller_picks_one(
    first: Callable[[Key], bytes], second: Callable[[Key], bytes]
) -> None:
    keys = {"P-256": new_key(), "P-384": ec.generate_private_key(ec.SECP384R1())}
    file = first(keys["P-256"]) + second(keys["P-384"])
    for load in PublicKey.load, SecretKey.load, secant.inspect:
        with refused("ambiguous", "secp256r1.*secp384r1.*; pick one with key_id= or curve=$"):
            load(file)
    for curve, key in keys.items():
        assert PublicKey.load(file, curve=curve) == public(key)
        assert PublicKey.load(file, key_id=key_id(key).hex()) == public(key)


def test_a_kid_picks_from_a_set() -> None:
    keys = {kid: SecretKey.generate("P-256") for kid in ["old", "new"]}
    members = [json.loads(key.encode("jwk")) | {"kid": kid} for kid, key in keys.items()]
    file = json.dumps({"keys": members})
    for kid, key in keys.items():
        assert SecretKey.load(file, key_id=kid).to_bytes() == key.to_bytes()
        assert secant.inspect(file, key_id=kid).content.to_bytes() == key.to_bytes()
    with refused("no-such-key", "old.*new"):
        SecretKey.load(file, key_id="next")


def test_no_option_is_suggested_where_none_would_help() -> None:
    curves = b"".join(secant.Curve.named(curve).encode() for curve in ["P-256", "P-384"])
    with refused("ambiguous", "^(?!.*key_id=)"):
        secant.Curve.decode(curves)
    with refused("ambiguous", "^(?!.*key_id=)"):
        Certificate.load(ROOT.pem + STRANGER.pem)


def test_a_revoked_line_is_no_key() -> None:
    revoked = b"@revoked * " + openssh(ROOT.key)
    for file in revoked, revoked + spki(ROOT.key):
        with refused("no-such-key", "revoked"):
            PublicKey.load(file)
    assert PublicKey.load(revoked + b"host " + openssh(LEAF.key)) == public(LEAF.key)


# The secret of RFC 6979, A.2.5.
DIGITS = "c9afa9d845ba75166b5c215767b1d6934e50c3db36e89b127b8a622b120f6721"


@pytest.mark.parametrize(
    "text",
    [
        *(DIGITS[:-lost] for lost in range(1, 6)),
        f"DJANGO_SECRET={DIGITS}",
        f"monkey: {DIGITS}",
        json.dumps({"version": 1, "curve": "P-256", "secret": DIGITS[:8]}),
    ],
)
def test_a_cut_or_labelled_secret_is_refused(text: str) -> None:
    assert SecretKey.load(DIGITS, curve="P-256").to_bytes().hex() == DIGITS
    with pytest.raises(secant.InvalidInput) as raised:
        SecretKey.load(text, curve="P-256")
    assert DIGITS[:8] not in str(raised.value)


def test_pkcs12() -> None:
    file = pkcs12.serialize_key_and_certificates(
        b"meter", LEAF.key, LEAF.certificate, [ROOT.certificate], BestAvailableEncryption(b"sesame")
    )
    for id_ in None, "meter", key_id(LEAF.key).hex():
        key = SecretKey.load(file, passphrase="sesame", key_id=id_)
        assert int(key.as_scalar()) == LEAF.key.private_numbers().private_value
    found = secant.inspect(file, passphrase="sesame")
    assert (found.format, found.is_encrypted) == ("pkcs12", True)
    entries = secant.inspect_all(file, passphrase="sesame")
    serials = {entry.certificate and entry.certificate.serial for entry in entries}
    assert serials == {None, LEAF.certificate.serial_number, ROOT.certificate.serial_number}
    assert [entry.line for entry in entries] == [None] * 3

    leaf = Certificate.load(LEAF.pem)
    for check in leaf.verify, leaf.find_signer:
        assert check(file, passphrase="sesame") == public(ROOT.key)
    with pytest.raises(secant.PassphraseRequired):
        SecretKey.load(file)
    with pytest.raises(secant.WrongPassphrase):
        SecretKey.load(file, passphrase="other")


def test_everything_in_a_file_is_listed() -> None:
    foreign = issue("Foreign", ROOT, key=ed25519.Ed25519PrivateKey.generate())
    parts = [b"Our keys\n", pkcs8(LEAF.key), ROOT.pem, foreign.pem]
    secret, root, other = entries = secant.inspect_all(b"".join(parts))
    assert [e.line for e in entries] == [b"".join(parts[:n]).count(b"\n") + 1 for n in (1, 2, 3)]
    assert [e.key_id for e in entries] == [key_id(h.key).hex() for h in (LEAF, ROOT, foreign)]

    assert secret.inspection.content.public_key() == public(LEAF.key)
    assert (secret.error, secret.certificate) == (None, None)
    assert repr(secret) == "<secant.Entry: a secret key on secp256r1>"
    assert (root.inspection.format, root.certificate.subject) == ("certificate", "CN=Root")
    assert (other.inspection, other.error.code) == (None, "other-algorithm")
    assert isinstance(other.error, secant.InvalidInput)
    assert "Ed25519" in other.description
    assert other.certificate.serial == foreign.certificate.serial_number


def test_listing_takes_the_options(unnamed: secant.Curve) -> None:
    key = SecretKey.generate(unnamed).public_key()
    assert secant.inspect_all(key.encode())[0].error.code == "unnamed-curve"
    for options in {"curve": unnamed}, {"allow_unnamed_curve": True}:
        assert secant.inspect_all(key.encode(), **options)[0].inspection.content == key


def test_only_certificates_may_exceed_a_mebibyte() -> None:
    padding = b"# a comment of some length\n" * 40_000
    assert PublicKey.load(padding + ROOT.pem) == public(ROOT.key)
    for file in padding + spki(ROOT.key), padding * 8 + ROOT.pem:
        with refused("too-large"):
            PublicKey.load(file)


@pytest.mark.parametrize("serial", [1, 0x80, 2**159 - 1])
def test_what_a_certificate_says(serial: int) -> None:
    dates = datetime(1955, 11, 5, 6, 7, 8, tzinfo=UTC), datetime.max.replace(tzinfo=UTC)
    for holder, is_ca in (issue("Leaf", ROOT, serial=serial, dates=dates), False), (ROOT, True):
        ours, theirs = Certificate.load(holder.pem), holder.certificate
        assert (ours.serial, ours.is_ca) == (theirs.serial_number, is_ca)
        assert ours.not_before == theirs.not_valid_before_utc
        assert ours.not_after == theirs.not_valid_after_utc
        assert ours.not_before.tzinfo is ours.not_after.tzinfo is UTC
        assert (ours.key_id, ours.issuer_key_id) == (key_id(holder.key), key_id(ROOT.key))


def test_a_date_that_python_cannot_hold() -> None:
    dates = datetime(2051, 1, 1, tzinfo=UTC), datetime(2052, 1, 1, tzinfo=UTC)
    der = issue("Leaf", ROOT, dates=dates).certificate.public_bytes(Encoding.DER)
    first = Certificate.load(der.replace(b"20510101", b"00010101"))
    assert first.not_before == datetime.min.replace(tzinfo=UTC)
    earlier = Certificate.load(der.replace(b"20510101", b"00000101"))
    with pytest.raises(secant.Unsupported, match="year 1"):
        _ = earlier.not_before


def test_a_request_has_no_serial_dates_or_ids() -> None:
    request = x509.CertificateSigningRequestBuilder(name("Leaf")).sign(LEAF.key, hashes.SHA256())
    file = request.public_bytes(Encoding.PEM)
    ours = Certificate.load(file)
    absent = ours.serial, ours.not_before, ours.not_after, ours.key_id, ours.issuer_key_id
    assert (absent, ours.is_ca) == ((None,) * 5, False)
    assert ours.verify(file) == public(LEAF.key)


def test_the_issuer_is_found_in_a_bundle() -> None:
    leaf, bundle = Certificate.load(LEAF.pem), STRANGER.pem + ROOT.pem
    for check in leaf.verify, leaf.find_signer:
        for issuers in bundle, bundle.decode(), spki(ROOT.key):
            assert check(issuers) == public(ROOT.key)
        assert check(bundle, key_id=leaf.issuer_key_id.hex()) == public(ROOT.key)
        assert check(public(ROOT.key).to_sec1(), curve="P-256") == public(ROOT.key)
        with pytest.raises(secant.InvalidSignature):
            check(bundle, key_id=key_id(STRANGER.key).hex())
        with pytest.raises(secant.InvalidSignature):
            check(issue("Root", ca=True).pem)
        with pytest.raises(secant.InvalidCertificate, match="not in the file: CN=Root"):
            check(STRANGER.pem + LEAF.pem)


def test_an_issuer_on_an_unnamed_curve_is_opt_in(unnamed: secant.Curve) -> None:
    leaf, issuer = Certificate.load(LEAF.pem), SecretKey.generate(unnamed).public_key().encode()
    for check in leaf.verify, leaf.find_signer:
        with refused("unnamed-curve"):
            check(issuer)
        with pytest.raises(secant.InvalidSignature):
            check(issuer, allow_unnamed_curve=True)


PAST, FUTURE = (NOW - 2 * DAY, NOW - DAY), (NOW + DAY, NOW + 2 * DAY)
RETIRED = issue("Retired", ca=True, dates=PAST)
FAULTS = {
    "it expired": (issue("Leaf", ROOT, dates=PAST), ROOT),
    "not yet valid": (issue("Leaf", ROOT, dates=FUTURE), ROOT),
    "names the issuer CN=Other": (issue("Leaf", ROOT, issuer_name="Other"), ROOT),
    "not a CA": (issue("Grandchild", LEAF), LEAF),
    "CN=Retired, expired": (issue("Leaf", RETIRED), RETIRED),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_good_signature_is_not_enough(fault: str) -> None:
    holder, issuer = FAULTS[fault]
    certificate = Certificate.load(holder.pem)
    assert certificate.find_signer(issuer.pem) == public(issuer.key)
    with pytest.raises(secant.InvalidCertificate, match=fault) as raised:
        certificate.verify(issuer.pem)
    assert isinstance(raised.value, secant.Error)
    assert not isinstance(raised.value, secant.InvalidSignature | secant.InvalidInput)
    assert pickle.loads(pickle.dumps(raised.value)).code == "invalid-certificate"


@pytest.mark.parametrize("year", [1960, 2020, 9000])
def test_the_time_counts_to_the_second_in_any_zone(year: int) -> None:
    start, zone = datetime(year, 6, 1, tzinfo=UTC), timezone(timedelta(hours=-7))
    leaf = Certificate.load(issue("Leaf", ROOT, dates=(start, start + DAY)).pem)
    end, tick = start + DAY + SECOND, timedelta.resolution
    for time in start, end - tick:
        assert leaf.verify(spki(ROOT.key), at=time.astimezone(zone)) == public(ROOT.key)
    for time in start - tick, end:
        with pytest.raises(secant.InvalidCertificate):
            leaf.verify(spki(ROOT.key), at=time.astimezone(zone))


def test_a_time_must_be_an_aware_datetime() -> None:
    leaf = Certificate.load(LEAF.pem)
    with refused("invalid-argument", "no time zone"):
        leaf.verify(ROOT.pem, at=NOW.replace(tzinfo=None))
    for time in NOW.date(), NOW.timestamp():
        with pytest.raises(TypeError):
            leaf.verify(ROOT.pem, at=time)


@pytest.mark.parametrize("encoding", [Encoding.PEM, Encoding.DER])
def test_a_revocation_list(encoding: Encoding) -> None:
    revoked = x509.RevokedCertificateBuilder(LEAF.certificate.serial_number, NOW).build()
    builder = x509.CertificateRevocationListBuilder(name("Root"), NOW - DAY, NOW + DAY / 2)
    authority = x509.AuthorityKeyIdentifier(key_id(ROOT.key), None, None)
    builder = builder.add_revoked_certificate(revoked).add_extension(authority, critical=False)
    theirs = builder.sign(ROOT.key, hashes.SHA384())
    ours = Certificate.load(theirs.public_bytes(encoding))
    assert (ours.subject, ours.issuer, ours.serial) == ("", "CN=Root", None)
    assert (ours.not_before, ours.not_after) == (theirs.last_update_utc, theirs.next_update_utc)
    assert ours.issuer_key_id == key_id(ROOT.key)
    assert ours.verify(STRANGER.pem + ROOT.pem) == public(ROOT.key)
    with pytest.raises(secant.InvalidCertificate, match="expired"):
        ours.verify(ROOT.pem, at=theirs.next_update_utc + SECOND)
    with pytest.raises(secant.InvalidSignature):
        ours.verify(spki(STRANGER.key))
