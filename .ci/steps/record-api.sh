# Writes down the public API of the latest release, so that the step `api` needs no git history.

commit=8dc4872
if ! git cat-file -e "$commit^{commit}" 2>/dev/null; then
    echo "this clone lacks the release's commit $commit: fetch it, as with git fetch --unshallow"
    exit 1
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git archive "$commit" | tar --extract --directory "$work"
# In a shared build folder, Cargo would mistake the release's crates for today's.
CARGO_TARGET_DIR=$work/target checks/api/list "$work" >"$work/release.txt"
cp "$work/release.txt" checks/api/release.txt
