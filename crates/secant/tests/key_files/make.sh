#!/usr/bin/env bash
# Makes these throw-away fixtures anew, with OpenSSL 3 and OpenSSH. A file's name says what it holds:
# secret-*, locked-* and public-* are all one P-256 key, and other-* are of other algorithms.
# The key derivations are as cheap as they can be, so that the tests and the fuzzer stay fast.
set -euo pipefail
cd "$(dirname "$0")"
rm -f secret-* locked-* public-* other-* issuer* unread-*
echo 'throw-away pässphrase' >passphrase
key=secret-pkcs8.pem
legacy=(-provider legacy -provider default)

openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out $key
openssl pkey -in $key -pubout -out public-spki.pem
openssl ec -in $key -text -param_enc explicit -out secret-text-and-sec1.pem
openssl pkey -in $key -text -noout -out text-alone.txt

lock() { openssl pkcs8 -topk8 "${legacy[@]}" -in $key -passout file:passphrase -out "$@"; }
lock locked-aes256.pem -iter 16 -v2 aes256
lock locked-aes192-sha512.der -iter 16 -v2 aes192 -v2prf hmacWithSHA512 -outform DER
lock locked-3des-sha1.pem -iter 16 -v2 des3 -v2prf hmacWithSHA1
lock locked-scrypt.pem -v2 aes128 -scrypt -scrypt_N 16 -scrypt_r 2 -scrypt_p 2
lock locked-pkcs12-3des.pem -iter 16 -v1 PBE-SHA1-3DES
lock locked-pkcs12-2des.pem -iter 16 -v1 PBE-SHA1-2DES
lock locked-pbes1-md5.pem -iter 16 -v1 PBE-MD5-DES
lock locked-pbes1-sha1.pem -iter 16 -v1 PBE-SHA1-DES
lock unread-camellia.pem -iter 16 -v2 camellia128
for cipher in aes128 aes256 des3; do
    openssl ec -in $key -$cipher -passout file:passphrase -out locked-pem-$cipher.pem
done

ssh_copy() { install -m 600 $key "$1" && ssh-keygen -p -f "$@" -a 1; }
ssh_copy secret-openssh -N ''
for cipher in aes256-ctr aes128-cbc aes256-gcm@openssh.com; do
    ssh_copy "locked-openssh-${cipher%@*}" -N "$(cat passphrase)" -Z $cipher
done
ssh-keygen -y -f secret-openssh >public-openssh.pub
ssh-keygen -e -f public-openssh.pub | sed 's/^Comment: .*/Comment: "a test key"/' >public-rfc4716.pub
ssh-keygen -t ed25519 -N '' -C '' -f other-ed25519-openssh
ssh-keygen -s other-ed25519-openssh -I test public-openssh.pub

openssl genpkey -algorithm ED25519 -outform DER -out other-ed25519.der
openssl genrsa -traditional -out other-rsa-pkcs1.pem 512
openssl rsa -in other-rsa-pkcs1.pem -traditional -aes128 -passout file:passphrase -out other-rsa-locked.pem
openssl req -x509 -key other-rsa-pkcs1.pem -subj /CN=RSA -out other-rsa-certificate.pem

openssl ecparam -name brainpoolP384r1 -param_enc explicit -genkey -noout -out issuer.key
openssl req -x509 -key issuer.key -subj '/C=UT/CN=Test CA' -sha384 -out issuer.pem
openssl req -new -key $key -utf8 -subj '/O=Zürich/CN=Test' -out public-request.pem
issue() { openssl x509 -req -in public-request.pem -set_serial 1 -out "$@"; }
issue public-certificate.pem -CA issuer.pem -CAkey issuer.key -sha512 -extfile <(echo keyUsage=digitalSignature)
issue public-certificate-v1.der -CA issuer.pem -CAkey issuer.key -sha1 -outform DER
issue public-certificate-by-rsa.pem -CA other-rsa-certificate.pem -CAkey other-rsa-pkcs1.pem
openssl x509 -in public-certificate.pem -addtrust clientAuth -out public-certificate-trusted.pem

store() { openssl pkcs12 -export "${legacy[@]}" -inkey $key -in public-certificate.pem -iter 16 -out "$@"; }
store locked-aes.p12 -passout file:passphrase -certfile issuer.pem -name device -macalg sha512
store locked-rc2.p12 -passout file:passphrase -legacy
store locked-no-mac.p12 -passout file:passphrase -nomac
store secret-no-passphrase.p12 -passout pass:
store secret-plain-bags.p12 -passout pass: -keypbe NONE -certpbe NONE -nomac
rm issuer.key
