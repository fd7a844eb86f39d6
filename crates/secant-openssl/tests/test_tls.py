"""Unmodified TLS programs. The other end never has the provider, so the trace is theirs."""

import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from installation import PREFIXES, VALGRIND, Environment, Installation
from nginx import serving, upgraded, wait_until

# The version, the curve of both certificates, and the group.
HANDSHAKES = [
    ("1.2", "prime256v1", "prime256v1"),
    ("1.2", "secp384r1", "secp384r1"),
    ("1.2", "brainpoolP256r1", "brainpoolP256r1"),
    ("1.2", "brainpoolP384r1", "brainpoolP384r1"),
    ("1.3", "prime256v1", "secp521r1"),
    ("1.3", "secp384r1", "secp384r1"),
]
NEWER_GROUPS = {
    "brainpoolP256r1tls13": "brainpoolP256r1",
    "SecP256r1MLKEM768": "prime256v1",
    "SecP384r1MLKEM1024": "secp384r1",
}


def work(curve: str, group: str) -> list[str]:
    """What each end does in a handshake with two certificates."""
    return [f"generate {group}", f"derive {group}", f"sign {curve}", f"verify {curve}"]


def client(port: int, version: str, group: str) -> str:
    return (
        f"s_client -connect 127.0.0.1:{port} -tls{version.replace('.', '_')} -groups {group} -quiet"
        " -CAfile server.crt -verify_return_error -cert client.crt -key client.key"
    )


def announced_port() -> int | None:
    found = re.search(r"ACCEPT 127.0.0.1:(\d+)\n", Path("log").read_text())
    return int(found[1]) if found else None


@pytest.fixture
def openssl_3(openssl: Installation) -> Installation:
    if openssl.version >= (4, 0):
        pytest.skip("Debian's nginx and Python are linked to OpenSSL 3")
    return openssl


@pytest.mark.parametrize(("version", "curve", "group"), HANDSHAKES)
def test_nginx(openssl_3: Installation, version: str, curve: str, group: str) -> None:
    def request() -> None:
        with openssl_3.doing(*work(curve, group)):
            reply = openssl_3.output(
                client(nginx.port, version, group), openssl_3.without, b"GET /\r\n"
            )
        assert reply == f"TLSv{version} SUCCESS".encode()

    for name in ["server", "client"]:
        openssl_3.certify(name, curve)
    extra = "ssl_verify_client on; ssl_client_certificate client.crt;"
    with serving(openssl_3.traced, group, extra) as nginx:
        assert openssl_3.prefix in nginx.library("libcrypto").parents
        request()
        # The client would refuse the old certificate.
        openssl_3.certify("server", curve)
        nginx.reload()
        request()


def test_an_upgrade_of_nginx_keeps_the_provider(system: Installation) -> None:
    for name in ["server", "client"]:
        system.certify(name, "P-384")
    with upgraded(system.traced, "secp384r1") as port, system.doing("sign secp384r1"):
        system.output(client(port, "1.3", "secp384r1"), system.without, b"GET /\r\n")


@pytest.mark.parametrize("role", ["server", "async", "client"])
@pytest.mark.parametrize(
    ("version", "curve", "group"),
    HANDSHAKES + [("1.3", "prime256v1", name) for name in NEWER_GROUPS],
)
def test_s_server_and_s_client(
    openssl: Installation, version: str, curve: str, group: str, role: str
) -> None:
    if group in NEWER_GROUPS and openssl.version < (3, 5):
        pytest.skip("this OpenSSL lacks the group")
    for name in ["server", "client"]:
        openssl.certify(name, curve)
    envs = [openssl.traced, openssl.without]
    server_env, client_env = reversed(envs) if role == "client" else envs
    command = (
        f"s_server -accept 127.0.0.1:0 -groups {group} -cert server.crt -key server.key"
        " -www -naccept 1 -Verify 1 -CAfile client.crt -verify_return_error"
    ) + " -async" * (role == "async")
    arguments = [openssl.prefix / "bin/openssl", *command.split()]
    with (
        openssl.doing(*work(curve, NEWER_GROUPS.get(group, group))),
        Path("log").open("w") as log,
        subprocess.Popen(arguments, env=server_env, stdout=log) as server,
    ):
        try:
            wait_until(announced_port)
            page = openssl.output(
                client(announced_port(), version, group), client_env, b"GET / HTTP/1.0\r\n\r\n"
            )
        finally:
            server.terminate()
    assert f"TLSv{version}, Cipher is".encode() in page


def test_a_client_offers_the_same_groups(openssl: Installation) -> None:
    def offer(env: Environment) -> bytes:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.settimeout(20)
            address = f"127.0.0.1:{listener.getsockname()[1]}"
            command = [openssl.prefix / "bin/openssl", "s_client", "-connect", address]
            with (
                subprocess.Popen(
                    command, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL
                ),
                listener.accept()[0] as peer,
                peer.makefile("rb") as stream,
            ):
                return supported_groups(stream.read(int.from_bytes(stream.read(5)[3:])))

    secp384r1 = b"\x00\x18"
    assert secp384r1 in offer(openssl.without)
    assert offer(openssl.traced) == offer(openssl.without)


def supported_groups(client_hello: bytes) -> bytes:
    # After the header, the version and the random: the session, the suites and the compressions.
    rest = client_hello[38:]
    for width in [1, 2, 1]:
        rest = rest[width + int.from_bytes(rest[:width]) :]
    rest = rest[2:]
    while rest:
        kind, end = int.from_bytes(rest[:2]), 4 + int.from_bytes(rest[2:4])
        if kind == 10:
            return rest[6:end]
        rest = rest[end:]
    raise AssertionError("no groups are offered")


def test_tls_has_the_same_groups(openssl: Installation) -> None:
    if openssl.version < (3, 5):
        pytest.skip("this OpenSSL cannot list them")
    for version in ["-tls1_2", "-tls1_3"]:
        command = f"list -tls-groups {version}"
        assert b"secp384r1" in openssl.secant(command)
        assert openssl.secant(command) == openssl.plain(command)
        # This list has a name once for each provider that declares it.
        command += " -all-tls-groups"
        ours, theirs = openssl.secant(command), openssl.plain(command)
        assert set(ours.strip().split(b":")) == set(theirs.strip().split(b":"))


PYTHON_CLIENT = """
import socket, ssl, sys
context = ssl.create_default_context(cafile="server.crt")
context.load_cert_chain("client.crt", "client.key")
context.set_ecdh_curve("secp384r1")
context.maximum_version = ssl.TLSVersion[sys.argv[2]]
connection = socket.create_connection(("127.0.0.1", int(sys.argv[1])))
with context.wrap_socket(connection, server_hostname="localhost") as tls:
    tls.sendall(b"GET /\\r\\n")
    print(ssl.OPENSSL_VERSION.split()[1], tls.recv(100).decode())
"""


@pytest.mark.parametrize("version", ["TLSv1.2", "TLSv1.3"])
def test_python(openssl_3: Installation, version: str) -> None:
    for name in ["server", "client"]:
        openssl_3.certify(name, "P-384")
    extra = "ssl_verify_client on; ssl_client_certificate client.crt;"
    with (
        serving(openssl_3.without, "secp384r1", extra) as nginx,
        openssl_3.doing(*work("secp384r1", "secp384r1")),
    ):
        command = [sys.executable, "-c", PYTHON_CLIENT, str(nginx.port), version.replace(".", "_")]
        reply = subprocess.check_output(command, env=openssl_3.traced, text=True, timeout=60)
    assert reply.split() == [openssl_3.name, version, "SUCCESS"]


def test_a_client_under_valgrind(system: Installation) -> None:
    for name in ["server", "client"]:
        system.certify(name, "P-256")
    extra = "ssl_verify_client on; ssl_client_certificate client.crt;"
    with (
        serving(system.without, "prime256v1", extra) as nginx,
        system.doing(*work("prime256v1", "prime256v1")),
    ):
        command = [*VALGRIND, "/usr/bin/openssl", *client(nginx.port, "1.3", "P-256").split()]
        reply = subprocess.check_output(command, env=system.traced, input=b"GET /\r\n")
    assert reply == b"TLSv1.3 SUCCESS"


def test_memory_is_flat_over_100_000_handshakes(
    system: Installation, installations: dict[Path, Installation]
) -> None:
    # Most of the time goes to the clients, and the newest OpenSSL makes the fastest.
    newest = installations[PREFIXES[-1]]
    system.certify("server", "P-256")
    with serving(system.traced, "prime256v1") as nginx:
        nginx.shake_hands(newest, "P-256", 500, "TLSv1.2", "TLSv1.3")
        before = nginx.resident_kib()
        with system.doing() as lines:
            nginx.shake_hands(newest, "P-256", 50_000, "TLSv1.2", "TLSv1.3")
        after, seconds = nginx.resident_kib(), nginx.cpu_seconds().values()
    print(f"KiB of each worker: {before} before, {after} after, in {list(seconds)} s")
    assert lines == {f"{verb} prime256v1": 100_000 for verb in ["generate", "sign", "derive"]}
    assert len(after) == 2
    assert min(seconds) > sum(seconds) / 50, "one worker was idle"
    assert after.keys() == before.keys()
    # The smallest leak, 32 bytes for each handshake, would come to 3 MiB.
    assert sum(after.values()) - sum(before.values()) < 256
