# The README's test command, then the tests that need outside data or programs. The library's own
# tests put each curve on every backend; the others run again with the portable one selected.

if [[ $SECANT_VECTORS != /* || ! -d $SECANT_VECTORS ]]; then
    echo "SECANT_VECTORS must be the absolute path of the public vectors' folder, and is $SECANT_VECTORS."
    echo "docs/testing.md says where to get them. .ci/run quick needs none."
    exit 1
fi

cargo test --workspace
cargo test --workspace --tests -- --ignored
SECANT_BACKEND=portable cargo test --workspace --test cli --test public_api
