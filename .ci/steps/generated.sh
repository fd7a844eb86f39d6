# Each generated source file is what its generator writes.

cargo run --quiet -p xtask -- kernels | diff -u crates/secant-arith/src/prime/adx/kernels.rs -
