# The wipe behind each operation is deep enough, and fits a small thread. Batches free no secret.

# As in the step `trace`, whose build is then reused.
export CARGO_PROFILE_RELEASE_DEBUG=line-tables-only
check() { cargo run --quiet --manifest-path checks/constant-time/Cargo.toml --bin stack "$@"; }
check --release
cargo run --quiet --manifest-path checks/constant-time/Cargo.toml --bin heap --release
SECANT_BACKEND=portable check --release -- P-256 P-521 K-233 binary-239-dense
SECANT_BACKEND=adx,vpclmulqdq check --release -- P-256 P-384 P-521 K-233 K-571 B-571
# An unoptimised build has far larger frames, and is too slow for every curve.
check --target-dir "$CARGO_TARGET_DIR/unoptimized" -- secp256k1 P-521 koblitz-701-sparse
