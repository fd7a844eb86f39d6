# The C library, installed and used from outside the checkout, under Valgrind.

crate=$PWD/crates/secant-c
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

make --silent -C "$crate" header HEADER="$work/secant.h"
diff -u "$crate/include/secant.h" "$work/secant.h"

# With the command beside it, features resolve as in the step `release`, whose build is then reused.
make --silent -C "$crate" install PREFIX="$work/prefix" CARGOFLAGS='-p secant-cli'

cd "$work" || exit
cp "$crate"/examples/* "$crate"/tests/* .
export PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig
read -ra cflags <<<"-Wall -Wextra -Werror $(pkg-config --cflags secant)"
read -ra shared <<<"$(pkg-config --libs secant) -Wl,-rpath,$work/prefix/lib"
read -ra static <<<"$(pkg-config --static --libs secant | sed 's/-lsecant/-l:libsecant.a/')"
cc -std=c99 -pedantic "${cflags[@]}" verify.c "${shared[@]}" -o verify-shared
cc -std=c99 -pedantic "${cflags[@]}" verify.c "${static[@]}" -o verify-static
sed -n 's/^secant_status secant_curves_\(\w*\)(.*/CURVE(\1)/p' secant.h >curves.inc
cc -g "${cflags[@]}" every_function.c "${shared[@]}" -pthread -o every_function
cc "${cflags[@]}" out_of_memory.c "${shared[@]}" -o out_of_memory
c++ -pedantic "${cflags[@]}" -fsyntax-only -x c++ prefix/include/secant.h

needed() { objdump -p "$1" | awk '$1 == "NEEDED" && /secant/ { print $2 }'; }
[[ $(needed verify-shared) == libsecant.so.0 && -z $(needed verify-static) ]]

# The library exports the header's functions and nothing else, and the test calls them all.
symbols() { nm --dynamic --format=just-symbols "$@" | sort; }
grep -v '^//\|^extern' secant.h | grep -oP '\bsecant_\w+(?=\()' | sort >declared
symbols --defined-only prefix/lib/libsecant.so | diff -u declared -
symbols --undefined-only every_function | grep '^secant_' | diff -u declared -

for key in key peer; do
    openssl ecparam -name sect283k1 -genkey -noout -out "$key.pem"
done
openssl pkey -in key.pem -pubout -out public.pem
openssl pkey -in peer.pem -pubout | openssl pkeyutl -derive -inkey key.pem -peerkey /dev/stdin -out shared.bin
openssl req -x509 -key key.pem -subj /CN=Secant -out certificate.pem
openssl req -x509 -key peer.pem -subj /CN=Peer -CA certificate.pem -CAkey key.pem -days 2 -set_serial 0x80ff \
    -addext basicConstraints=CA:FALSE -addext subjectKeyIdentifier=c0ffee -out leaf.pem
cat certificate.pem leaf.pem >chain.pem
date +%s -d "$(openssl x509 -in leaf.pem -noout -startdate | cut -d= -f2)" >start.txt
openssl req -new -key peer.pem -subj /CN=Peer -out request.pem
openssl pkcs12 -export -inkey peer.pem -in leaf.pem -name peer -passout pass:sesame -iter 1 -out peer.p12
openssl genpkey -algorithm ed25519 -out ed25519.pem
echo 'a message' >message.txt
openssl dgst -sha256 -sign key.pem -out signature.der message.txt

# exits CODE PROGRAM...: under Valgrind, whose findings change the code.
exits() {
    local code=0
    valgrind --quiet --error-exitcode=99 --leak-check=full --errors-for-leak-kinds=definite,indirect,possible \
        "${@:2}" || code=$?
    ((code == $1)) || { echo "${*:2}: exit code $code, not $1"; return 1; }
}
for program in ./verify-shared ./verify-static; do
    exits 0 "$program" public.pem signature.der message.txt
    exits 1 "$program" public.pem signature.der public.pem
done
exits 2 ./verify-shared message.txt signature.der message.txt
exits 0 ./every_function "$(pkg-config --modversion secant)"
# Valgrind could not live under its cap.
./out_of_memory
