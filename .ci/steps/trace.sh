# Two very different secrets run the same instructions, in a build without hooks.

# Line tables change no code, and let a report name its source line.
export CARGO_PROFILE_RELEASE_DEBUG=line-tables-only
cargo build --release --manifest-path checks/constant-time/Cargo.toml --bin trace
# Valgrind cannot run VPCLMULQDQ, so this is its only check. Older CPUs trace its twin instead.
for backend in adx "$(grep -m 1 -ow vpclmulqdq /proc/cpuinfo || echo pclmulqdq)"; do
    "$CARGO_TARGET_DIR/release/trace" "$backend"
done
