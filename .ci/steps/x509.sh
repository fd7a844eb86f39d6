# The feature `pkcs8_0_11` in the builders of x509-cert, against OpenSSL.

# The step `stack` has built the arithmetic there.
cargo test --locked --manifest-path checks/x509/Cargo.toml --target-dir "$CARGO_TARGET_DIR/unoptimized"
