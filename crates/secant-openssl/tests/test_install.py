"""What `make install` writes."""

import subprocess
from pathlib import Path

import pytest
from installation import Installation, install


def test_the_module_needs_no_openssl_and_exports_one_function(system: Installation) -> None:
    module = system.folder / "lib/ossl-modules/secant.so"
    exported = subprocess.check_output(["nm", "-Dj", "--defined-only", module])
    assert exported.split() == [b"OSSL_provider_init"]
    assert b"libcrypto" not in subprocess.check_output(["objdump", "-p", module])


def test_it_is_listed_only_when_it_is_on(openssl: Installation) -> None:
    listed = b" ".join(openssl.output("list -providers", openssl.untraced).split())
    assert b"name: Secant version: " in listed
    assert listed.count(b"status: active") == 2
    assert b"Secant" not in openssl.plain("list -providers")


@pytest.mark.parametrize(
    ("query", "is_used"), [("?provider=legacy", True), ("provider=default", False)]
)
def test_the_base_configuration_still_holds(
    system: Installation, query: str, is_used: bool
) -> None:
    Path("included.cnf").write_text(
        "openssl_conf = a\n[a]\nproviders = b\nalg_section = c\n[b]\nlegacy = d\n"
        f"[c]\ndefault_properties = {query}\n[d]\nactivate = 1\n"
    )
    Path("base.cnf").write_text(f".include {Path.cwd()}/included.cnf\n")
    config = install(Path.cwd() / "a prefix", Path.cwd() / "base.cnf")
    config.write_text(config.read_text().replace("# trace = /var/log/", "trace = "))
    env = {**system.without, "OPENSSL_CONF": str(config)}
    assert b"Legacy" in system.output("list -providers", env)
    system.output("genpkey -algorithm EC -pkeyopt group:P-256", env)
    assert Path("secant.trace").read_text() == "generate prime256v1\n" * is_used


def test_it_loads_without_a_trace_that_it_cannot_open(system: Installation) -> None:
    installed = system.untraced["OPENSSL_CONF"]
    Path("own.cnf").write_text(f".include {installed}\n[secant_sect]\ntrace = missing/trace\n")
    env = {**system.without, "OPENSSL_CONF": "own.cnf"}
    assert b"Secant" in system.output("list -providers", env)


@pytest.mark.parametrize("base", ["missing.cnf", "message"])
def test_a_bad_base_stops_the_install(base: str) -> None:
    with pytest.raises(subprocess.CalledProcessError):
        install(Path.cwd(), Path.cwd() / base)
    assert not Path("share/secant/openssl.cnf").exists()
