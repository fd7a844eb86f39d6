"""Prints what a release of the command writes, as JSON Lines: make.py PATH_TO_SECANT.

Later versions must read every line. The keys are throw-away ones.
"""

import base64
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

SECANT = sys.argv[1]
CURVES = Path(__file__).resolve().parents[4] / "checks/curves"
DIGITS = ["hex", "base64", "base64url"]


def run(*arguments: str) -> bytes | None:
    result = subprocess.run([SECANT, *arguments], capture_output=True, cwd=FOLDER, check=False)
    return result.stdout if result.returncode == 0 else None


def forms(*structures: str) -> Iterator[str]:
    for to in structures:
        for encoding in ["pem", "der", *DIGITS]:
            yield f"--to {to} --encoding {encoding}"
        yield f"--to {to} --explicit --point-format compressed"
        yield f"--to {to} --explicit --point-format hybrid --encoding base64"
    yield from ["--to json", "--to json --explicit --point-format compressed"]


def key_forms(*structures: str) -> Iterator[str]:
    yield from forms(*structures)
    yield from ["--to jwk", "--to openssh", "--to bare --point-format compressed"]
    yield from (f"--to bare --encoding {encoding}" for encoding in ["binary", *DIGITS])


def sample(curve: str, secret: bytes | None = None) -> None:
    Path(FOLDER, "curve").write_bytes(run("curves", "export", curve, "--json"))
    key = secret or run("keygen", "--curve", "curve", "--format", "bare")
    Path(FOLDER, "key").write_bytes(key)
    Path(FOLDER, "signature").write_bytes(run("sign", "--curve", "curve", "--key", "key", "text"))
    locked = [f"--to {to} --new-passphrase-file text" for to in ["pkcs8", "sec1", "openssh"]]
    jobs = {
        "secret-key": ("key", [*key_forms("pkcs8", "sec1"), *(locked if secret else [])]),
        "public-key": ("key --public", key_forms("spki")),
        "curve": ("curve", forms("ec-parameters")),
        "signature": (
            "signature",
            [
                f"--to {form}-signature --encoding {encoding}"
                for form in ["der", "raw"]
                for encoding in ["binary", *DIGITS]
            ],
        ),
    }
    point = run("pubkey", "key", "--curve", "curve", "--format", "bare").decode().strip()
    parameters = json.loads(Path(FOLDER, "curve").read_text())
    print(json.dumps({"curve": parameters, "secret": key.decode().strip(), "point": point}))
    for kind, (source, styles) in jobs.items():
        for style in styles:
            file = run("convert", *source.split(), "--curve", "curve", *style.split())
            if file:
                digits = base64.b64encode(file).decode()
                print(json.dumps({"kind": kind, "style": style, "file": digits}))


with tempfile.TemporaryDirectory() as FOLDER:
    Path(FOLDER, "text").write_text("throw-away\n")
    # Leading zeros, and bytes that are all printable.
    sample("P-256", b"0000" + b"5a" * 30)
    for name in ["secp112r1", "secp160r1", "P-521", "K-163", "c2onb191v4"]:
        sample(name)
    sample(str(CURVES / "binary-128-dense.json"))
