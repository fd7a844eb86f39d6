"""Curves, from Secant's to pyca's and back."""

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm, _Reasons
from cryptography.hazmat.primitives.asymmetric import ec

import secant

# By name. Each has a class of its own, because PyJWT and joserfc tell curves apart by class.
_CLASSES: dict[str, type[ec.EllipticCurve]] = {}
_SECANT_CURVES: dict[str, secant.Curve] = {}


class _SecantCurve(ec.EllipticCurve):
    """A curve for which pyca has no class."""

    name = "unnamed"
    key_size = 0
    group_order = 0
    secant_curve: secant.Curve

    def __repr__(self) -> str:
        return f"<secant.pyca curve {self.name}>"


def curve(name: secant.Curve | str) -> ec.EllipticCurve:
    """Any of Secant's curves as an `EllipticCurve`, of pyca's own class if it has one."""
    found = name if isinstance(name, secant.Curve) else _named(name)
    if (known := found.name) is not None:
        return (_CLASSES.get(known) or _CLASSES.setdefault(known, _class_of(known)))()
    unnamed = _SecantCurve()
    vars(unnamed).update(_attributes(found))
    return unnamed


def to_secant(theirs: ec.EllipticCurve) -> secant.Curve:
    if isinstance(theirs, _SecantCurve):
        return theirs.secant_curve
    if not isinstance(theirs, ec.EllipticCurve):
        raise TypeError("curve must be an EllipticCurve instance, such as pyca.curve(name) gives")
    name = theirs.name
    return _SECANT_CURVES.get(name) or _SECANT_CURVES.setdefault(name, _named(name))


def _named(name: str) -> secant.Curve:
    try:
        return secant.Curve.named(name)
    except secant.InvalidInput as error:
        raise UnsupportedAlgorithm(str(error), _Reasons.UNSUPPORTED_ELLIPTIC_CURVE) from error


def _class_of(name: str) -> type[ec.EllipticCurve]:
    found = _named(name)
    if found.oid is not None:
        try:
            return ec.get_curve_for_oid(x509.ObjectIdentifier(found.oid))
        except LookupError:
            pass
    return type(name, (_SecantCurve,), {"name": name, **_attributes(found)})


def _attributes(ours: secant.Curve) -> dict[str, object]:
    # Callers size both coordinates and scalars by `key_size`, so it must hold the wider.
    key_size = max(ours.field_bits, ours.order_bits)
    return {"key_size": key_size, "group_order": ours.order, "secant_curve": ours}
