# What to run before a commit. It needs only Rust.

for workspace in . checks crates/secant-py; do
    cargo fmt --manifest-path "$workspace/Cargo.toml" --all --check
done
cargo clippy --locked --workspace --all-targets -- -D warnings
cargo test --workspace
