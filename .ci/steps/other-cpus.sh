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
cargo test --target aarch64-unknown-linux-gnu -p secant-arith -p secant-group -p secant --lib --test fields \
    -- --skip lanes

# The default features in WebAssembly, under Node.
export CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0
cargo build --locked --manifest-path checks/wasm/Cargo.toml --target wasm32-unknown-unknown
cargo run --locked --manifest-path checks/wasm/bind/Cargo.toml -- \
    "$CARGO_TARGET_DIR/wasm32-unknown-unknown/debug/secant_wasm.wasm" "$CARGO_TARGET_DIR/node"
node checks/wasm/check.js "$CARGO_TARGET_DIR/node/secant_wasm.js"
