# Installs whatever the other steps need and this machine lacks.

packages=(
    build-essential libssl-dev pkg-config       # the benchmark's peers, libFuzzer and nm
    maven openjdk-17-jdk-headless               # Bouncy Castle
    git python3 python3-venv
    bsdutils gdb jq openssh-client openssl pari-gp shellcheck valgrind
    nodejs putty-tools strace                   # stricter readers, and the command's system calls
    cbindgen groff-base                         # the C header and the man page
    nginx procps python3-pytest                 # the OpenSSL provider's tests
    libntl-dev                                  # the lab's baselines, with libssl-dev
    gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
    gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm
)
# Other builds of Node bring their own, which conflicts with Debian's.
command -v npm >/dev/null || packages+=(npm)
missing=()
for package in "${packages[@]}"; do
    status=$(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null || true)
    [[ $status == installed ]] || missing+=("$package")
done
if ((${#missing[@]})); then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}"
fi

{ cargo fmt --version && cargo clippy --version; } || rustup component add rustfmt clippy

version=${OLDEST_RUST##*-}
rust=("rust=$version" rust-std-{aarch64-unknown-linux-gnu,wasm32-unknown-unknown}"=$version")
rust+=(rust-std-{x86_64-pc-windows-msvc,aarch64-apple-darwin}"=$version")
if ! grep -qsxF "${rust[*]}" "$OLDEST_RUST/complete"; then
    micromamba create --quiet --yes --prefix "$OLDEST_RUST" --channel conda-forge "${rust[@]}"
    echo "${rust[*]}" >"$OLDEST_RUST/complete"
fi

if [[ ! -d $DEVICE_RUST/lib/rustlib/src ]]; then
    micromamba create --quiet --yes --prefix "$DEVICE_RUST" --channel conda-forge {rust,rust-src}"=${DEVICE_RUST##*-}"
fi

if [[ ! -x $CARGO_DENY/bin/cargo-deny ]]; then
    micromamba create --quiet --yes --prefix "$CARGO_DENY" --channel conda-forge "cargo-deny=${CARGO_DENY##*-}"
fi

for version in $OPENSSL_VERSIONS; do
    if [[ ! -x $OPENSSLS/$version/bin/openssl ]]; then
        micromamba create --quiet --yes --prefix "$OPENSSLS/$version" --channel conda-forge "openssl=$version"
    fi
done

# The tests look for it in Cargo's folder for their files.
if [[ ! -e $CARGO_TARGET_DIR/tmp/bcprov-jdk18on.jar ]]; then
    mvn --batch-mode --quiet dependency:copy -Dartifact=org.bouncycastle:bcprov-jdk18on:1.80 \
        -Dmdep.stripVersion -DoutputDirectory="$CARGO_TARGET_DIR/tmp"
fi
