# The command as a user builds it: which code it holds, and which of it runs.

cargo build --locked --release -p secant-cli
secant=$CARGO_TARGET_DIR/release/secant

# An intrinsic that was not inlined is a call, and several times slower. The hash crates call
# _xgetbv once, to learn what the CPU has.
symbols=$(nm --demangle "$secant")
grep --quiet secant_arith <<<"$symbols"
if grep core_arch <<<"$symbols" | grep --invert-match '::_xgetbv$'; then
    echo "the release binary calls the intrinsics above"
    exit 1
fi

# expect_backends PATTERN LAUNCHER...: the backends of a prime and a binary curve match PATTERN.
expect_backends() {
    local found
    found=$("${@:2}" "$secant" speed --json P-192 K-163 | jq -r 'map(.backend) | join(" ")')
    echo "${*:2}: $found"
    [[ $found =~ ^$1$ ]]
}
best='adx v?pclmulqdq'
if grep --word-regexp avx512ifma /proc/cpuinfo | grep --word-regexp vpclmulqdq >/dev/null; then
    best='avx512 avx512'
fi
expect_backends "$best" env
expect_backends 'adx v?pclmulqdq' env SECANT_BACKEND=adx,vpclmulqdq
# The twin of the lanes is not in this build.
expect_backends 'portable portable' env SECANT_BACKEND=twin
expect_backends 'portable portable' env SECANT_BACKEND=portable
expect_backends 'adx portable' env SECANT_BACKEND=adx
# The variable must never select what the CPU lacks.
expect_backends 'portable portable' env SECANT_BACKEND=avx512 qemu-x86_64 -cpu Nehalem
