"""The recipe for a passport's chip refuses what it should, and derives the chip's keys."""

import hashlib
from pathlib import Path
from types import SimpleNamespace

import pytest
from asn1crypto import parser, pem, x509
from cryptography.exceptions import InvalidSignature

from recipes import follow, shell

pytestmark = pytest.mark.usefixtures("empty_folder")

CURVE = "-newkey ec -pkeyopt ec_paramgen_curve:brainpoolP384r1 -pkeyopt ec_param_enc:explicit"
RSA = "-newkey rsa:2048"
PASSPORT = "2.23.136.1.1.1"


@pytest.fixture
def recipe() -> SimpleNamespace:
    return follow("Check a passport's chip")


def reissue(country: str, signer: str, content_type: str = PASSPORT) -> tuple[bytes, list]:
    """The specimen's hashes under new keys, and the country that vouches for them."""
    shell(
        f"openssl req -x509 {country} -noenc -keyout ca.key -out ca.pem"
        " -subj '/C=UT/CN=Country CA'\n"
        f"openssl req -x509 {signer} -noenc -keyout ds.key -subj /CN=DS -CA ca.pem -CAkey ca.key"
        " -sha384 -out ds.pem\n"
        f"openssl cms -sign -binary -nodetach -md sha512 -econtent_type {content_type}"
        " -signer ds.pem -inkey ds.key -in hashes.der -outform DER -out new.der",
        "-e",
    )
    certificate = x509.Certificate.load(pem.unarmor(Path("ca.pem").read_bytes())[2])
    return parser.emit(1, 1, 23, Path("new.der").read_bytes()), [certificate]


def flip_last_bit(data: bytes) -> bytes:
    return data[:-1] + bytes([data[-1] ^ 1])


def test_either_key_may_be_on_a_curve_or_rsa(recipe: SimpleNamespace) -> None:
    for country, signer in [(CURVE, CURVE), (CURVE, RSA), (RSA, CURVE), (RSA, RSA)]:
        sod, countries = reissue(country, signer)
        recipe.authenticate(sod, recipe.groups, recipe.countries + countries)
        with pytest.raises(InvalidSignature):
            recipe.authenticate(flip_last_bit(sod), recipe.groups, countries)


def test_each_change_is_refused(recipe: SimpleNamespace) -> None:
    sod, groups, countries = Path("sod.bin").read_bytes(), recipe.groups, recipe.countries
    authenticate = recipe.authenticate
    forged = flip_last_bit(groups[1])

    with pytest.raises(ValueError, match="data group 1 is not as signed"):
        authenticate(sod, {**groups, 1: forged}, countries)
    with pytest.raises(ValueError, match="data group 2 is not as signed"):
        authenticate(sod, {2: groups[1]}, countries)

    rehashed = sod.replace(hashlib.sha256(groups[1]).digest(), hashlib.sha256(forged).digest())
    with pytest.raises(ValueError, match="the security object was changed"):
        authenticate(rehashed, {1: forged}, countries)
    with pytest.raises(InvalidSignature):
        authenticate(sod.replace(b"Document Signer", b"Document Forger"), groups, countries)

    other_sod, other_countries = reissue(CURVE, CURVE, content_type="2.23.136.1.1.2")
    with pytest.raises(ValueError, match="the country is not trusted"):
        authenticate(sod, groups, other_countries)
    with pytest.raises(ValueError, match="no security object"):
        authenticate(other_sod, groups, other_countries)

    countries[0]["tbs_certificate"]["validity"]["not_after"] = x509.Time(
        name="utc_time", value="200101000000Z"
    )
    with pytest.raises(ValueError, match="out of date"):
        authenticate(sod, groups, countries)


def test_the_chip_derives_the_same_keys(recipe: SimpleNamespace) -> None:
    spki = bytes.fromhex("305a301406072a8648ce3d020106092b2403030208010107034200")
    Path("reader.der").write_bytes(spki + Path("to_chip.bin").read_bytes())
    shell("openssl pkeyutl -derive -inkey chip.key -peerkey reader.der -peerform DER -out shared")
    shared = Path("shared").read_bytes()
    assert recipe.encryption_key == hashlib.sha1(shared + b"\0\0\0\1").digest()[:16]
    assert recipe.mac_key == hashlib.sha1(shared + b"\0\0\0\2").digest()[:16]
