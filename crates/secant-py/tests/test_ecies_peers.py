"""The schemes `eciesjs` and `apple`, both ways against other implementations."""

import itertools
import json
import subprocess
from pathlib import Path

import ecies
import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.x963kdf import X963KDF
from ecies.config import Config

from secant import SecretKey

MESSAGES = [b"", b"a message", bytes(range(256)) * 5]
FORMS = {False: "uncompressed", True: "compressed"}
SETTINGS = list(itertools.product(FORMS, FORMS, [16, 12]))

NODE = """
const { encrypt, decrypt, ECIES_CONFIG: config } = require("eciesjs");
const answer = ({ settings, secret, point, message, ciphertext }) => {
  [config.isEphemeralKeyCompressed, config.isHkdfKeyCompressed, config.symmetricNonceLength] =
    settings;
  const opened = decrypt(secret, Buffer.from(ciphertext, "hex"));
  const sealed = encrypt(point, Buffer.from(message, "hex"));
  return [opened, sealed].map((bytes) => Buffer.from(bytes).toString("hex"));
};
console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0)).map(answer)));
"""


def eciesjs(point: bool, kdf_point: bool, nonce: int) -> str:
    if (point, kdf_point, nonce) == SETTINGS[0]:
        return "eciesjs"
    return f"eciesjs:point={FORMS[point]},kdf-point={FORMS[kdf_point]},nonce-bytes={nonce}"


def test_eciespy() -> None:
    key = SecretKey.generate("secp256k1")
    for (point, kdf_point, nonce), message in itertools.product(SETTINGS, MESSAGES):
        scheme = eciesjs(point, kdf_point, nonce)
        config = Config(
            is_ephemeral_key_compressed=point,
            is_hkdf_key_compressed=kdf_point,
            symmetric_nonce_length=nonce,
        )
        ours = key.public_key().encrypt(message, scheme=scheme)
        assert ecies.decrypt(key.to_bytes(), ours, config) == message
        theirs = ecies.encrypt(key.public_key().to_sec1(), message, config)
        assert key.decrypt(theirs, scheme=scheme) == message


def test_eciesjs(tmp_path: Path) -> None:
    install = ["npm", "install", "--prefix=.", "--ignore-scripts", "--no-audit", "eciesjs@0.5.0"]
    subprocess.run(install, cwd=tmp_path, check=True, timeout=300)
    key, cases = SecretKey.generate("secp256k1"), list(itertools.product(SETTINGS, MESSAGES))
    requests = [
        {
            "settings": settings,
            "secret": key.to_bytes().hex(),
            "point": key.public_key().to_sec1().hex(),
            "message": message.hex(),
            "ciphertext": key.public_key().encrypt(message, scheme=eciesjs(*settings)).hex(),
        }
        for settings, message in cases
    ]
    output = subprocess.check_output(
        ["node", "-e", NODE], input=json.dumps(requests), text=True, cwd=tmp_path, timeout=300
    )
    for (settings, message), (opened, sealed) in zip(cases, json.loads(output), strict=True):
        assert opened == message.hex()
        assert key.decrypt(bytes.fromhex(sealed), scheme=eciesjs(*settings)) == message


def apple_cipher(
    ours: ec.EllipticCurvePrivateKey,
    theirs: ec.EllipticCurvePublicKey,
    point: bytes,
    hash: hashes.HashAlgorithm,
    is_variable: bool,
) -> tuple[AESGCM, bytes]:
    """The cipher and the IV, as Apple's SecKey.h describes them."""
    key_len = 16 if ours.curve.key_size <= 256 else 32
    derived = X963KDF(hash, key_len + 16, point).derive(ours.exchange(ec.ECDH(), theirs))
    return AESGCM(derived[:key_len]), derived[key_len:] if is_variable else bytes(16)


@pytest.mark.parametrize("curve", ["P-192", "P-224", "P-256", "P-384", "P-521"])
def test_apple_as_built_from_pyca(curve: str) -> None:
    key, message = SecretKey.generate(curve), MESSAGES[2]
    twin = serialization.load_pem_private_key(key.encode(), None)
    digests = [hashes.SHA1(), hashes.SHA224(), hashes.SHA256(), hashes.SHA384(), hashes.SHA512()]
    for hash, is_variable in itertools.product(digests, [True, False]):
        scheme = f"apple:hash={hash.name},variable-iv={'yes' if is_variable else 'no'}"
        if (hash.name, is_variable) == ("sha256", True):
            scheme = "apple"

        ephemeral = ec.generate_private_key(twin.curve)
        point = ephemeral.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        cipher, iv = apple_cipher(ephemeral, twin.public_key(), point, hash, is_variable)
        assert key.decrypt(point + cipher.encrypt(iv, message, None), scheme=scheme) == message

        ours = key.public_key().encrypt(message, scheme=scheme)
        point, body = ours[: len(point)], ours[len(point) :]
        sender = ec.EllipticCurvePublicKey.from_encoded_point(twin.curve, point)
        cipher, iv = apple_cipher(twin, sender, point, hash, is_variable)
        assert cipher.decrypt(iv, body, None) == message
