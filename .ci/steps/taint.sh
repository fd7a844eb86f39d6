# No branch or address depends on a secret, on each backend that Valgrind can run.

# Line tables change no code. The suppressions name source lines.
export CARGO_PROFILE_RELEASE_DEBUG=line-tables-only
build() {
    program=$CARGO_TARGET_DIR/$1/release/taint
    RUSTFLAGS="--cfg secant_taint ${*:2}" cargo build --release --manifest-path checks/constant-time/Cargo.toml \
        --target-dir "$CARGO_TARGET_DIR/$1" --features taint --bin taint
}
build taint

# The program counts Valgrind's reports itself, because two of them are planted.
check() {
    SECANT_BACKEND=$1 valgrind --quiet --error-limit=no --keep-stacktraces=none --num-callers=8 \
        --suppressions=checks/constant-time/valgrind.supp "$program" "${@:2}" 2>&1 |
        sed "s/^/[$1] /"
}
check portable &
portable=$!
status=0
check adx,pclmulqdq || status=1
# Each multiplier in lanes, on their portable twin.
check adx,pclmulqdq,twin secp112r1 secp256k1 sect113r1 K-163 || status=1
# The code of a Cortex-M0, whose traces have no data addresses.
build taint-bare-metal --cfg secant_bare_metal
check portable secp112r1 brainpoolP160r1 P-256 sect113r1 K-163 || status=1
wait "$portable" && exit "$status"
