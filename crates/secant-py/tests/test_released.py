"""Pickles that version 0.1.0 wrote, one for each of the protocols 0 to 5. Never make them anew."""

import pickle
from pathlib import Path

from secant import BasisChange, Curve, InvalidInput, PublicKey


def test_every_kind_of_pickle_loads(unnamed: Curve) -> None:
    curves = [Curve.named("wap-wsg-idm-ecid-wtls3"), unnamed, BasisChange.normal("K-233", 6).curve]
    with Path(__file__).with_name("released-0.1.0.pickle").open("rb") as file:
        pickles = [pickle.load(file) for _ in range(6)]
        assert not file.read()
    for keys, signature, (valid, invalid), error in pickles:
        for (curve, public), expected in zip(keys, curves, strict=True):
            assert (curve, curve.oid) == (expected, expected.oid)
            assert public.as_point() == 3 * expected.generator
        # Its base point came from `with_generator`, and was published by being pickled.
        _, mapped = keys[1]
        assert PublicKey.load(mapped.encode(), curve=unnamed) == mapped
        signer = PublicKey.from_point(3 * Curve.named("brainpoolP256r1").generator)
        signer.verify(signature, b"message", "sha256")
        assert valid
        assert invalid.error.code == "invalid-signature"
        assert isinstance(error, InvalidInput)
        assert error.code == "unknown-curve"
