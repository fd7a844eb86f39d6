# Two very different secrets run the same instructions on the same addresses, in a build without hooks.

# Line tables change no code, and let a report name its source line.
export CARGO_PROFILE_RELEASE_DEBUG=line-tables-only
cargo build --release --manifest-path checks/constant-time/Cargo.toml --bin trace
# Valgrind cannot run VPCLMULQDQ or AVX-512, so this is their only check, on a CPU that has them.
backends=(adx "$(grep -m 1 -ow vpclmulqdq /proc/cpuinfo || echo pclmulqdq)")
if grep --quiet --word-regexp avx512ifma /proc/cpuinfo && [[ ${backends[1]} == vpclmulqdq ]]; then
    backends+=(avx512)
fi
for backend in "${backends[@]}"; do
    "$CARGO_TARGET_DIR/release/trace" "$backend"
done
