"""The `openssl` command: what one side makes, with or without the provider, the other accepts."""

import re
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest
from installation import VALGRIND, Installation

Side = Callable[..., bytes]


def sides(openssl: Installation, curve: str) -> tuple[Side, Side]:
    """Each takes a command, and the operations that the provider must do if it is there."""

    def secant(command: str, *verbs: str) -> bytes:
        return openssl.secant(command, *(f"{verb} {curve}" for verb in verbs))

    return secant, lambda command, *_: openssl.plain(command)


def exchange_files(secant: Side, plain: Side, options: str) -> None:
    """Leaves a key from each side in `ours` and `theirs`, with .pub and .crt beside it."""
    for key, maker, taker in [("ours", secant, plain), ("theirs", plain, secant)]:
        maker(f"genpkey -algorithm EC {options} -out {key}", "generate")
        text = taker(f"pkey -in {key} -check -pubout -text")
        assert text.startswith(b"Key is valid")
        Path(f"{key}.pub").write_bytes(text)

        maker(f"dgst -sha384 -sign {key} -out signature message", "sign")
        taker(f"dgst -sha384 -verify {key}.pub -signature signature message", "verify")

        maker(f"req -x509 -key {key} -subj /CN={key} -out {key}.crt", "sign")
        maker(f"cms -encrypt -binary -aes128 -in message -out sealed {key}.crt", "derive")
        assert taker(f"cms -decrypt -in sealed -inkey {key}", "derive") == message()

        maker(f"pkcs12 -export -inkey {key} -in {key}.crt -passout pass:a -iter 1 -out bundle")
        assert Path(key).read_bytes() in taker("pkcs12 -in bundle -passin pass:a -noenc")

    assert plain("pkey -in theirs -check -pubout -text") == Path("theirs.pub").read_bytes()
    shared = secant("pkeyutl -derive -inkey ours -peerkey theirs.pub", "derive")
    assert shared == plain("pkeyutl -derive -inkey theirs -peerkey ours.pub")


def message() -> bytes:
    return Path("message").read_bytes()


def test_every_named_curve(openssl: Installation) -> None:
    listed = re.findall(r"^  (\S+) *:", openssl.plain("ecparam -list_curves").decode(), re.M)
    # The others have tests of their own below.
    curves = [curve for curve in listed if curve != "SM2" and not curve.startswith("Oakley")]
    assert len(curves) >= 79
    for curve in curves:
        secant, plain = sides(openssl, curve)
        exchange_files(secant, plain, f"-pkeyopt group:{curve}")
        plain("verify -check_ss_sig -trusted ours.crt ours.crt")
        secant("verify -check_ss_sig -trusted theirs.crt theirs.crt", "verify")


@pytest.mark.parametrize("encoding", ["named_curve", "explicit"])
@pytest.mark.parametrize("curve", ["prime256v1", "brainpoolP384r1", "sect283k1"])
def test_raw_signatures_and_chains(openssl: Installation, curve: str, encoding: str) -> None:
    secant, plain = sides(openssl, curve)
    exchange_files(secant, plain, f"-pkeyopt group:{curve} -pkeyopt ec_param_enc:{encoding}")
    assert (b"Generator" in Path("ours.pub").read_bytes()) == (encoding == "explicit")
    for maker, taker, env in [(secant, plain, openssl.without), (plain, secant, openssl.traced)]:
        maker("pkeyutl -sign -inkey ours -in message -out signature", "sign")
        taker("pkeyutl -verify -pubin -inkey ours.pub -in message -sigfile signature", "verify")
        maker("req -x509 -key theirs -subj /CN=leaf -CA ours.crt -CAkey ours -out leaf", "sign")
        maker("cms -sign -binary -nodetach -in message -signer leaf -inkey theirs -out cms", "sign")
        assert taker("cms -verify -noverify -in cms", "verify") == message()
        if encoding == "explicit":
            assert b"explicit" in openssl.run("verify -trusted ours.crt leaf", env).stderr
        else:
            taker("verify -trusted ours.crt leaf", "verify")


def test_cms_under_valgrind(system: Installation) -> None:
    system.certify("own", "K-163")
    command = [
        "/usr/bin/openssl",
        "cms",
        "-encrypt",
        "-binary",
        "-aes128",
        "-in=message",
        "own.crt",
    ]
    with system.doing("derive sect163k1"):
        sealed = subprocess.check_output([*VALGRIND, *command], env=system.traced)
    assert system.output("cms -decrypt -inkey own.key", system.without, sealed) == message()


@pytest.mark.parametrize("form", ["uncompressed", "compressed", "hybrid"])
@pytest.mark.parametrize("encoding", ["named_curve", "explicit"])
def test_formats(openssl: Installation, encoding: str, form: str) -> None:
    secant, plain = sides(openssl, "sect233r1")
    options = f"-pkeyopt group:B-233 -pkeyopt encoding:{encoding} -pkeyopt point-format:{form}"
    ecparam = f"ecparam -name sect233r1 -param_enc {encoding} -conv_form {form}"
    for command in [
        ecparam,
        f"{ecparam} -text -check",
        f"genpkey -genparam -algorithm EC {options}",
    ]:
        assert secant(command) == plain(command)

    def shape(side: Side, command: str) -> list[bytes]:
        side(f"{command} -out key", "generate")
        text = plain("pkey -in key -text_pub -noout")
        point = re.search(rb"pub:\n((?: .*\n)+)", text)
        assert point
        return [bytes([int(point[1].split(b":")[0], 16) & 6]), text.replace(point[1], b"")]

    for command in [f"{ecparam} -genkey -noout", f"genpkey -algorithm EC {options}"]:
        assert shape(secant, command) == shape(plain, command)


def test_a_request_with_a_new_key(openssl: Installation) -> None:
    secant, plain = sides(openssl, "secp384r1")
    new = "req -new -newkey ec -pkeyopt group:P-384 -noenc -keyout key -subj /CN=a -out request"
    secant(new, "generate", "sign")
    for side in [secant, plain]:
        side("req -in request -verify -noout", "verify")


def test_cms_with_its_options(openssl: Installation) -> None:
    secant, plain = sides(openssl, "sect283k1")
    openssl.certify("own", "K-283")
    options = "-keyopt ecdh_kdf_md:sha512 -keyopt ecdh_cofactor_mode:1"
    for maker, taker in [(secant, plain), (plain, secant)]:
        maker(
            f"cms -encrypt -binary -aes256 -in message -out sealed -recip own.crt {options}",
            "derive",
        )
        opened = taker("cms -decrypt -in sealed -inkey own.key", "derive")
        assert opened == message()


def test_a_wrong_signature_is_refused(openssl: Installation) -> None:
    openssl.certify("own", "P-256")
    openssl.plain("dgst -sign own.key -out signature message")
    with openssl.doing("verify prime256v1"):
        result = openssl.run("dgst -prverify own.key -signature signature own.crt", openssl.traced)
    assert (result.returncode, result.stdout) == (1, b"Verification failure\n")


@pytest.mark.parametrize("group", ["Oakley-EC2N-3", "Oakley-EC2N-4"])
def test_oakley_groups_are_refused(openssl: Installation, group: str) -> None:
    command = f"genpkey -algorithm EC -pkeyopt group:{group} -pkeyopt encoding:explicit -out key"
    assert b"Oakley group" in openssl.run(command, openssl.traced).stderr
    openssl.plain(command)
    result = openssl.run("dgst -sign key message", openssl.traced)
    assert result.returncode
    assert b"Oakley group" in result.stderr


def test_a_key_on_sm2_is_written_only_under_its_own_algorithm(openssl: Installation) -> None:
    result = openssl.run("genpkey -algorithm EC -pkeyopt group:SM2", openssl.traced)
    assert result.returncode
    assert b"with the algorithm SM2" in result.stderr


@pytest.mark.parametrize("options", ["SM2", "RSA -pkeyopt bits:1024", "ED25519"])
def test_other_algorithms_stay_with_openssl(openssl: Installation, options: str) -> None:
    with openssl.doing() as lines:
        openssl.secant(f"genpkey -algorithm {options} -out key")
        openssl.secant("pkeyutl -sign -rawin -inkey key -in message -out signature")
    openssl.plain("pkeyutl -verify -rawin -inkey key -in message -sigfile signature")
    assert not any(line.startswith("sign") for line in lines)
