# Every dependency has a permitted licence, and each publishable crate builds from its package.

for manifest in Cargo.toml $(grep -l '^\[workspace\]' crates/*/Cargo.toml); do
    "$CARGO_DENY/bin/cargo-deny" --manifest-path "$manifest" --locked check --config deny.toml licenses
done

mapfile -t crates < <(cargo metadata --no-deps --format-version 1 |
    jq -r '.packages[] | select(.publish != []) | .name + "@" + .version')
((${#crates[@]} == 4))

# Cargo takes a version's sources as fixed, so a folder that it has used before could hold old ones.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
CARGO_TARGET_DIR=$work CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0 \
    cargo package --locked --allow-dirty "${crates[@]/#/--package=}"

for crate in "${crates[@]/@/-}"; do
    for file in LICENSE-APACHE LICENSE-MIT README.md; do
        tar --extract --to-stdout --file "$work/package/$crate.crate" "$crate/$file" | cmp - "$file"
    done
done
