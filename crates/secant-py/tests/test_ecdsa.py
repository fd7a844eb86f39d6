"""Both ways against python-ecdsa, which also has small curves and takes new ones."""

import hashlib

import ecdsa
import pytest
from ecdsa import ellipticcurve, util

import secant

CURVES = [curve for curve in ecdsa.curves.curves if not curve.name.startswith("Ed")]
each_curve = pytest.mark.parametrize("curve", CURVES, ids=lambda curve: curve.name)


def coordinates(point: ellipticcurve.PointJacobi) -> tuple[int, int]:
    return point.x(), point.y()


def parameters_of(curve: ecdsa.curves.Curve) -> secant.Curve:
    p, a, b = curve.curve.p(), curve.curve.a(), curve.curve.b()
    generator = coordinates(curve.generator)
    return secant.Curve.prime(p, a=a % p, b=b, generator=generator, order=curve.order)


@each_curve
def test_parameters_give_the_named_curve(curve: ecdsa.curves.Curve) -> None:
    ours = parameters_of(curve)
    assert ours.oid == ".".join(map(str, curve.oid))
    assert (ours.p, ours.b, ours.order) == (curve.curve.p(), curve.curve.b(), curve.order)
    assert (ours.a, ours.cofactor) == (curve.curve.a() % ours.p, curve.curve.cofactor())


@each_curve
def test_signatures(curve: ecdsa.curves.Curve) -> None:
    theirs = ecdsa.SigningKey.generate(curve, hashfunc=hashlib.sha256)
    ours = secant.SecretKey.load(theirs.to_pem())
    assert ours.to_bytes() == theirs.to_string()

    raw = secant.Signature.from_der(ours.sign(b"message", "sha256")).to_raw(ours.curve)
    assert theirs.verifying_key.verify(raw, b"message")
    with pytest.raises(ecdsa.BadSignatureError):
        theirs.verifying_key.verify(raw, b"other")

    raw = theirs.sign(b"message")
    signature = secant.Signature.from_raw(ours.curve, raw)
    assert (signature.r, signature.s) == util.sigdecode_string(raw, curve.order)
    ours.public_key().verify(signature, b"message", "sha256")
    with pytest.raises(secant.InvalidSignature):
        ours.public_key().verify(signature, b"other", "sha256")

    high = theirs.sign_deterministic(b"message", sigencode=util.sigencode_der)
    low = theirs.sign_deterministic(b"message", sigencode=util.sigencode_der_canonize)
    assert ours.sign(b"message", "sha256", deterministic=True) == high
    assert ours.sign(b"message", "sha256", deterministic=True, low_s=True) == low
    assert secant.Signature.from_der(high).to_low_s(ours.curve).to_der() == low


@each_curve
def test_exchange(curve: ecdsa.curves.Curve) -> None:
    theirs, ours = ecdsa.SigningKey.generate(curve), secant.SecretKey.generate(parameters_of(curve))
    our_public = ecdsa.VerifyingKey.from_pem(ours.public_key().encode())
    shared = ecdsa.ECDH(curve, theirs, our_public).generate_sharedsecret_bytes()
    assert ours.exchange(secant.PublicKey.load(theirs.verifying_key.to_der())) == shared
    assert ecdsa.SigningKey.from_pem(ours.encode()).verifying_key == our_public


@each_curve
def test_points(curve: ecdsa.curves.Curve) -> None:
    ours = parameters_of(curve)
    s, t = secant.Scalar.random(ours), secant.Scalar.random(ours)
    point = s * ours.generator + secant.Point.mul_generator(t) * 3
    expected = coordinates(curve.generator * (int(s) + 3 * int(t)))
    assert (point.x(), point.y()) == expected
    assert secant.Point.from_coordinates(ours, *expected) == point


def test_an_unnamed_curve(unnamed: secant.Curve) -> None:
    ours = secant.SecretKey.generate(unnamed)
    theirs = ecdsa.SigningKey.from_pem(ours.encode("sec1"), hashlib.sha256)
    assert parameters_of(theirs.curve) == unnamed
    signature = ours.sign(b"message")
    assert theirs.verifying_key.verify(signature, b"message", sigdecode=util.sigdecode_der)

    public = secant.PublicKey.load(theirs.verifying_key.to_pem(), curve=unnamed)
    public.verify(theirs.sign(b"message", sigencode=util.sigencode_der), b"message")


def test_a_short_prehash() -> None:
    theirs, tag_id = ecdsa.SigningKey.generate(ecdsa.SECP128r1), b"\x04tag id"
    ours = secant.SecretKey.load(theirs.to_pem())
    signature = ours.sign_short_prehash(tag_id)
    assert theirs.verifying_key.verify_digest(signature, tag_id, util.sigdecode_der)
    signature = theirs.sign_digest(tag_id, sigencode=util.sigencode_der)
    ours.public_key().verify_short_prehash(signature, tag_id)
    with pytest.raises(secant.InvalidInput, match="7 bytes"):
        ours.public_key().verify_prehash(signature, tag_id)
