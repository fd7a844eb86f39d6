# Formatting, Clippy and the docs, with no warnings.

shellcheck --shell=bash .ci/run .ci/steps/*.sh checks/api/list fuzz/run crates/secant/tests/key_files/make.sh
shellcheck crates/secant-openssl/write-config

python3 checks/rooms.py

for workspace in . checks; do
    cargo fmt --manifest-path "$workspace/Cargo.toml" --all --check
done

cargo clippy --locked --workspace --all-targets -- -D warnings
for feature in '' $(cargo read-manifest --manifest-path crates/secant/Cargo.toml |
    jq -r '.features | keys - ["default"] | .[]'); do
    cargo clippy -p secant --no-default-features --features "$feature" -- -D warnings
done
for member in bench checks/api checks/constant-time checks/x509 fuzz; do
    cargo clippy --locked --manifest-path "$member/Cargo.toml" --all-targets -- -D warnings
done
# A test harness would bring the standard library.
cargo clippy --manifest-path checks/no-std/Cargo.toml --profile no-std -- -D warnings
RUSTFLAGS='--cfg secant_taint' cargo clippy --manifest-path checks/constant-time/Cargo.toml \
    --target-dir "$CARGO_TARGET_DIR/taint" --features taint -p secant-constant-time -- -D warnings

RUSTDOCFLAGS='-D warnings' cargo doc --workspace --no-deps
