# AArch64, WebAssembly, Windows and macOS, built with the oldest Rust that Secant supports.

export PATH=$OLDEST_RUST/bin:$PATH
export CARGO_TARGET_DIR=$CARGO_TARGET_DIR/oldest
export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER='qemu-aarch64 -L /usr/aarch64-linux-gnu'
rustc --version | grep -F "${OLDEST_RUST##*-}"

cargo check --workspace
# These have code of their own for files, and nothing here can run it.
for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do
    cargo clippy --target "$target" -p secant-cli -p secant-c -- -D warnings
done
cargo test --target aarch64-unknown-linux-gnu -p secant-arith -p secant-group -p secant --lib --test fields
# This target has no system random source.
cargo build --target wasm32-unknown-unknown -p secant --no-default-features \
    --features std,ecies,json,rand_core_0_10,signature_3
