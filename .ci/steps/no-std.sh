# The library links into a program without the standard library, and works there.

cargo run --locked --manifest-path checks/no-std/Cargo.toml --profile no-std
