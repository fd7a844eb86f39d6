# The taint check on the code of a Cortex-M0, whose traces have no data addresses. It needs a build of
# its own, so a full run leaves it out.

export CARGO_PROFILE_RELEASE_DEBUG=line-tables-only CARGO_TARGET_DIR=$CARGO_TARGET_DIR/taint-bare-metal
RUSTFLAGS='--cfg secant_taint --cfg secant_bare_metal' cargo build --release \
    --manifest-path checks/constant-time/Cargo.toml --features taint --bin taint
SECANT_BACKEND=portable valgrind --quiet --error-limit=no --suppressions=checks/constant-time/valgrind.supp \
    "$CARGO_TARGET_DIR/release/taint" secp112r1 brainpoolP160r1 P-256 sect113r1 K-163
