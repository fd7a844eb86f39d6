"""The recipes for meters agree with ZigBee's worked examples and with pyocmf."""

import base64
import json
import os
from pathlib import Path

import pyocmf
import pytest

import secant
from recipes import follow

pytestmark = pytest.mark.usefixtures("empty_folder")

OCMF = "Verify an OCMF meter record"
OCMF_CURVES = {name: name for name in ["secp192k1", "secp256k1", "secp192r1", "secp256r1"]} | {
    "secp384r1": "secp384r1",
    "brainpool256r1": "brainpoolP256r1",
    "brainpool384r1": "brainpoolP384r1",
}


@pytest.mark.parametrize("curve", ["sect163k1", "sect283k1"])
def test_zigbee_annex_c(curve: str) -> None:
    folder = os.environ.get("SECANT_VECTORS")
    assert folder, "set SECANT_VECTORS to the folder of the public vectors"
    cases = json.loads(Path(folder, "standards/zigbee-se-cbke.json").read_bytes())["cases"]
    [case] = (case for case in cases if case["curve"] == curve)
    recipe = follow("Agree on a ZigBee key with ECQV and ECMQV")

    def value(name: str) -> bytes:
        return bytes.fromhex(case[name])

    def public(name: str) -> secant.PublicKey:
        return secant.PublicKey.from_sec1(curve, value(name))

    def secret(name: str) -> secant.SecretKey:
        # One of the published secrets is above the order.
        return secant.SecretKey.from_scalar(secant.Scalar.from_bytes_reduced(curve, value(name)))

    for us, them in ["uv", "vu"]:
        assert recipe.mmo(value(f"cert_{them}")) == value(f"e_{them}")
        their_static = recipe.certified_key(value(f"cert_{them}"), public("ca"))
        assert their_static == public(f"q1_{them}")
        ours = secret(f"d1_{us}"), secret(f"d2_{us}")
        shared = recipe.mqv(*ours, their_static, public(f"q2_{them}"))
        assert shared == value("z")
        assert recipe.mac_key_and_link_key(shared) == (value("mac_key"), value("key_data"))


def test_pyocmf_takes_the_recipe_s_record() -> None:
    follow(OCMF)
    record = pyocmf.OCMF.from_string(Path("record.txt").read_text(), strict=True)
    assert record.verify_signature(Path("meter.hex").read_text())


@pytest.mark.parametrize("name", OCMF_CURVES)
def test_ocmf_on_each_of_its_curves(name: str) -> None:
    verified_payload = follow(OCMF).verified_payload
    payload = Path("record.txt").read_bytes().split(b"|")[1]
    key = secant.SecretKey.generate(OCMF_CURVES[name])
    public, signature = key.public_key(), base64.b64encode(key.sign(payload, "sha256"))
    trailer = {"SA": f"ECDSA-{name}-SHA256", "SE": "base64", "SD": signature.decode()}
    record = b"|".join([b"OCMF", payload, json.dumps(trailer).encode()])
    altered = record.replace(b"2935.6", b"2935.7")

    # pyocmf does not match OCMF's names for the Brainpool curves with their keys.
    if not name.startswith("brainpool"):
        spki = public.encode("spki", "der").hex()
        assert pyocmf.OCMF.from_string(record.decode()).verify_signature(spki)
        assert not pyocmf.OCMF.from_string(altered.decode()).verify_signature(spki)

    assert verified_payload(record, public)["MS"] == "0017"
    with pytest.raises(secant.InvalidSignature):
        verified_payload(altered, public)
    with pytest.raises(ValueError, match="another curve"):
        verified_payload(record, secant.SecretKey.generate("P-521").public_key())
    with pytest.raises(ValueError, match="no OCMF record"):
        verified_payload(record.replace(b"-SHA256", b"-SHA1"), public)
