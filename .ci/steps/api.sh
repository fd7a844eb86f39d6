# The library keeps each line of the release's public API, which the step `record-api` wrote down.

release=checks/api/release.txt
[[ -s $release ]] || { echo "$release is missing or empty"; exit 1; }
current=$(checks/api/list .)
lost=$(LC_ALL=C comm -23 "$release" - <<<"$current")
if [[ $lost ]]; then
    printf 'These lines of %s were removed or changed:\n%s\n' "$release" "$lost"
    exit 1
fi
