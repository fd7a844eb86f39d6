# The OpenSSL provider, installed and used by unmodified programs, on each version of OpenSSL.

crate=$PWD/crates/secant-openssl
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# With the command beside it, features resolve as in the step `release`, whose build is then reused.
make --silent -C "$crate" install PREFIX="$work/prefix" CARGOFLAGS='-p secant-cli'

# The manual's first steps, on top of the system's own configuration.
OPENSSL_CONF=$work/prefix/share/secant/openssl.cnf openssl list -providers | grep -F 'name: Secant'

export OTHER_OPENSSLS='' PYTHONDONTWRITEBYTECODE=1
for version in $OPENSSL_VERSIONS; do
    OTHER_OPENSSLS+=" $OPENSSLS/$version"
done
# Debian's Python, whose `ssl` uses the shared libraries.
/usr/bin/python3 -m pytest --quiet -p no:cacheprovider --basetemp "$work/tests" "$crate/tests"
