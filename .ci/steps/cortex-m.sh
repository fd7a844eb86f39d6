# Firmware on an emulated Cortex-M4 and M0: answers, budgets, traces and residue. docs/embedded.md
# has the method.

export PATH=$DEVICE_RUST/bin:$DEVICE_RUST/lib/rustlib/x86_64-unknown-linux-gnu/bin:$PATH
export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=core,alloc CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
export CARGO_TARGET_DIR=$CARGO_TARGET_DIR/cortex-m PYTHONDONTWRITEBYTECODE=1
c_library=$PWD/crates/secant-c
cd checks/cortex-m || exit

# With arguments for run.py in CORTEX_M, only that runs.
if [[ ${CORTEX_M-} ]]; then
    read -ra arguments <<<"$CORTEX_M"
    exec python3 run.py "${arguments[@]}"
fi

cargo fmt --check
cargo clippy --quiet --locked --release --features micro-ecc -- -D warnings

python3 run.py --core M4
python3 run.py --core M0 --check answers --check traces

# RISC-V without compare-and-swap, up to the C library. Nothing here can run it.
RUSTFLAGS='--cfg getrandom_backend="custom"' cargo check --quiet --locked --profile firmware \
    --manifest-path "$c_library/Cargo.toml" --target riscv32imc-unknown-none-elf

# The manual's two examples.
cargo run --quiet --locked --release --bin example </dev/null |
    diff -u <(printf '%s\n' 'the signature is valid' 'both sides have the same key: true') -

make --silent -C "$c_library" firmware TARGET=thumbv7em-none-eabi CARGOFLAGS=--quiet
firmware=$CARGO_TARGET_DIR/firmware.elf
arm-none-eabi-gcc -Os -Wall -Wextra -Werror -mcpu=cortex-m4 --specs=nano.specs --specs=rdimon.specs \
    -Wl,--gc-sections,--undefined=vectors,--section-start=.vectors=0,-z,noexecstack \
    -I "$c_library/include" "$c_library/examples/firmware.c" \
    "$CARGO_TARGET_DIR/thumbv7em-none-eabi/firmware/libsecant.a" -o "$firmware"
timeout 60 qemu-system-arm -machine mps2-an386 -nographic -semihosting -kernel "$firmware" </dev/null |
    diff -u <(printf '%s\n' 'the signature is valid' 'both have the same secret') -
# It names one curve, and must link no other.
flash=$(arm-none-eabi-size "$firmware" | awk 'NR == 2 { print $1 + $2 }')
echo "the C example takes $flash bytes of flash"
((flash <= 56 << 10))
