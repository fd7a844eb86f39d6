"""Known answers for each family of curves, from a program that links the whole library."""

import itertools
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from board import HERE, Failed, Program

TESTS = HERE / "../../crates/secant"


class Case(NamedTuple):
    command: str
    curve: str
    arguments: list[str]
    answer: str


def fields(record: str) -> dict[str, str]:
    return dict(re.findall(r"^(\w+) = (.*)$", record, re.MULTILINE))


def vectors(name: str) -> str:
    return Path(os.environ["SECANT_VECTORS"], name).read_text()


def from_openssl() -> Iterator[Case]:
    text = (TESTS / "src/tests/fixtures/openssl.txt").read_text()
    for curve, digest, record in re.findall(r"^\[(\w+),(.*)\]\n([^[]*)", text, re.MULTILINE):
        case = fields(record)
        yield Case("agree", curve, [case["key"], case["peer"]], case["shared"])
        for message, verdict in (b"Secant", "01"), (b"secant", "00"):
            arguments = [case["public"], digest, message.hex(), case["signature"]]
            yield Case("verify", curve, arguments, verdict)


def from_rfc_6979() -> Iterator[Case]:
    text = vectors("rfc/evppkey_ecdsa_rfc6979.txt")
    keys = dict(re.findall(r"^PrivateKey=(\S+)\n(.*?END PRIVATE KEY-----)", text, re.M | re.S))
    for case in map(fields, text.split("\n\n")):
        if case.get("DigestSign") == "SHA256" and case["Input"] == '"sample"':
            arguments = [keys[case["Key"]].encode().hex(), "sha256", b"sample".hex()]
            yield Case("sign", case["Key"].removesuffix("_PRIV"), arguments, case["Output"].lower())


def from_ecdh_rfcs() -> Iterator[Case]:
    for case in json.loads(vectors("rfc/ecdh.json"))["cases"]:
        secret = case["d_a"].zfill(len(case["z"])).encode().hex()
        yield Case("agree", case["curve"], [secret, case["q_b"]], case["z"])


def from_the_release() -> Iterator[Case]:
    """These curves are given by their numbers, and some are unnamed or in a normal basis."""
    for case in map(json.loads, (TESTS / "tests/released/0.1.0.jsonl").read_text().splitlines()):
        if "secret" in case:
            curve = json.dumps(case["curve"]).encode().hex()
            yield Case("public", curve, [case["secret"].encode().hex()], case["point"])


def check(program: Program) -> None:
    sources = [from_openssl(), from_rfc_6979(), from_ecdh_rfcs(), from_the_release()]
    cases = [list(source) for source in sources]
    if not all(cases):
        raise Failed("a file of known answers gave none")
    # No table, one that is gone through several times, and a whole one on small curves.
    flat = list(zip(itertools.chain(*cases), itertools.cycle([0, 3000, 0, 60000])))
    lines = (f"{c.command} {c.curve} {budget} {' '.join(c.arguments)}" for c, budget in flat)
    answers = program.run("\n".join(lines)).decode().split()
    for (case, budget), answer in zip(flat, answers, strict=True):
        if answer != case.answer:
            raise Failed(f"Cortex-{program.core} gives {answer} for {case}, in {budget} bytes")
    print(f"Cortex-{program.core}: {len(flat)} known answers are right")
