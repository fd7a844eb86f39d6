# An x86-64 without ADX or CLMUL.

# These are the binaries of the step `test`. The command's tests are left out, because the processes
# that they start would not be emulated: the step `release` runs the command on this CPU. It has no
# lanes, and their twin is too slow to emulate.
binaries=$(cargo test --workspace --no-run --message-format json |
    jq -r 'select(.profile.test and (.target.name | IN("secant", "secant_arith", "secant_group", "fields")))
        | select(.target.kind != ["bin"]) | .executable')
[[ $(wc -l <<<"$binaries") == 4 ]]
cd crates/secant || exit
while read -r binary; do
    qemu-x86_64 -cpu Nehalem "$binary" --skip lanes </dev/null
done <<<"$binaries"
