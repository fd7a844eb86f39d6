# No branch or address depends on a secret, on each backend that Valgrind can run.

# Line tables change no code. The suppressions name source lines.
export CARGO_PROFILE_RELEASE_DEBUG=line-tables-only
RUSTFLAGS='--cfg secant_taint' cargo build --release --manifest-path checks/constant-time/Cargo.toml \
    --target-dir "$CARGO_TARGET_DIR/taint" --features taint --bin taint

# The program counts Valgrind's reports itself, because two of them are planted.
check() {
    SECANT_BACKEND=$1 valgrind --quiet --error-limit=no --keep-stacktraces=none --num-callers=8 \
        --suppressions=checks/constant-time/valgrind.supp "$CARGO_TARGET_DIR/taint/release/taint" "${@:2}" 2>&1 |
        sed "s/^/[$1] /"
}
check portable &
portable=$!
status=0
check adx,pclmulqdq || status=1
# Each multiplier in lanes, on their portable twin.
check adx,pclmulqdq,twin secp112r1 secp256k1 sect113r1 K-163 || status=1
wait "$portable" && exit "$status"
