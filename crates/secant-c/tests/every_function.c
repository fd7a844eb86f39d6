// Calls every function of the library. .ci/steps/c.sh runs it, among files that OpenSSL made:
// key.pem and public.pem on sect283k1, certificate.pem that the key signed for itself, peer.pem
// and their shared.bin, and ed25519.pem. For the peer there are request.pem, peer.p12 and leaf.pem,
// which lasts two days from start.txt and ends chain.pem. Its argument is the version to expect.
// The script also lists the header's secant_curves_* in curves.inc.

#define _GNU_SOURCE
#include <ctype.h>
#include <pthread.h>

#include "check.h"

#define SHA256 SECANT_HASH_SHA256
#define UNCOMPRESSED SECANT_POINT_FORMAT_UNCOMPRESSED
#define COMPRESSED SECANT_POINT_FORMAT_COMPRESSED

static const size_t K163[] = {163, 7, 6, 3, 0};

static secant_bytes file(const char *path) {
  FILE *stream = fopen(path, "rb");
  CHECK(stream);
  uint8_t *data = room(4096);
  size_t len = fread(data, 1, 4096, stream);
  fclose(stream);
  return (secant_bytes){data, len};
}

static secant_curve *named(const char *name) { return NEW(curve, curve_named, name); }

static secant_secret_key *generate(const char *name) {
  return NEW(secret_key, secret_key_generate, named(name));
}

static secant_public_key *public_of(const secant_secret_key *key) {
  return NEW(public_key, secret_key_public_key, key);
}

static bool same_key(const secant_secret_key *a, const secant_secret_key *b) {
  return GET(bool, public_key_eq, public_of(a), public_of(b));
}

// Appends the curve's name to `names`, after checking that the function is called for it.
static void add_name(char *names, const char *function, const secant_curve *curve) {
  const char *name = (const char *)BYTES(curve_name, curve).data;
  for (size_t i = 0; i <= strlen(name); i++) {
    CHECK(function[i] == (name[i] == '-' ? '_' : tolower(name[i])));
  }
  strcat(strcat(names, "\n"), name);
}

static void one_curve_each(void) {
  char names[4096] = "";
#define CURVE(function) add_name(names, #function, NEW(curve, curves_##function));
#include "curves.inc"
  CHECK(is_text(BYTES(curve_names), names + 1));

  secant_curve *small = NEW(curve, curve_with_table_budget, named("K-163"), (size_t)2048);
  CHECK(GET(bool, curve_eq, small, named("K-163")));
}

static void curves(void) {
  secant_curve *p256 = named("p-256"), *k163 = named("K-163"), *normal = named("K-233-normal");
  NO_HANDLE(UNKNOWN_CURVE, "sect283k1", curve, curve_named, "sect283k");
  NO_HANDLE(INVALID_ARGUMENT, "UTF-8", curve, curve_named, "\xff");
  CHECK(holds(BYTES(curve_names), "\nsect283k1\n"));
  CHECK(is_text(BYTES(curve_name, p256), "secp256r1"));
  CHECK(holds(BYTES(curve_aliases, p256), "prime256v1"));
  CHECK(is_text(BYTES(curve_oid, k163), "1.3.132.0.1"));
  CHECK(BYTES(curve_backend, p256).len > 1);
  CHECK(!GET(bool, curve_eq, p256, k163));
  CHECK(GET(secant_field, curve_field, p256) == SECANT_FIELD_PRIME);
  CHECK(GET(secant_field, curve_field, k163) == SECANT_FIELD_BINARY);
  CHECK(GET(secant_field, curve_field, normal) == SECANT_FIELD_NORMAL);
  for (size_t i = 0; i < 5; i++) CHECK(GET(size_t, curve_exponent, k163, i) == K163[i]);
  size_t number = 99;
  FAILS(INVALID_ARGUMENT, "index", secant_curve_exponent(k163, 5, &number));
  CHECK(number == 0);
  FAILS(WRONG_KIND, "polynomial", secant_curve_exponent(p256, 0, &number));
  FAILS(WRONG_KIND, "normal", secant_curve_basis_type(k163, &number));
  FAILS(WRONG_KIND, "prime", secant_curve_p(k163, &(secant_buffer){0}));
  CHECK(GET(size_t, curve_basis_type, normal) == 2);
  CHECK(GET(size_t, curve_field_bits, normal) == 233);
  CHECK(GET(size_t, curve_order_bits, normal) == 232);
  CHECK(GET(size_t, curve_security_bits, normal) == 116);
  CHECK(GET(secant_hash, curve_default_hash, named("P-384")) == SECANT_HASH_SHA384);
  CHECK(GET(secant_warnings, curve_warnings, p256) == 0);
  CHECK(GET(secant_warnings, curve_warnings, k163) == SECANT_WARNING_LOW_SECURITY);
  CHECK(GET(secant_warnings, curve_warnings, named("c2pnb272w1")) ==
        (SECANT_WARNING_LARGE_COFACTOR | SECANT_WARNING_COMPOSITE_DEGREE));
  CHECK(same(BYTES(curve_cofactor, k163), hex("02")));
  CHECK(same(BYTES(curve_seed, p256), hex("c49d360886e704936a6678e1139d26b7819f7e90")));
  CHECK(BYTES(curve_seed, k163).len == 0);
}

static void rebuild(secant_curve_builder *builder, const secant_curve *curve) {
  NO_HANDLE(INVALID_PARAMETERS, "must be given", curve, curve_builder_build, builder);
  secant_bytes g = BYTES(point_to_sec1, NEW(point, curve_generator, curve), UNCOMPRESSED);
  secant_bytes x = {g.data + 1, g.len / 2}, y = {x.data + x.len, x.len};
  DO(curve_builder_coefficients, builder, BYTES(curve_a, curve), BYTES(curve_b, curve));
  DO(curve_builder_order, builder, BYTES(curve_order, curve));
  DO(curve_builder_seed, builder, hex("01"));
  DO(curve_builder_generator, builder, x, y);
  CHECK(GET(bool, curve_eq, NEW(curve, curve_builder_build, builder), curve));
  DO(curve_builder_generator, builder, y, x);
  NO_HANDLE(INVALID_PARAMETERS, "base point", curve, curve_builder_build, builder);
  DO(curve_builder_generator_sec1, builder, g);
  DO(curve_builder_cofactor, builder, hex("07"));
  NO_HANDLE(INVALID_PARAMETERS, "cofactor", curve, curve_builder_build, builder);
  CHECK(strcmp(secant_error_failed_check(), "cofactor") == 0);
}

static void builders(void) {
  secant_exponents exponents = {K163, 5};
  secant_bytes p = BYTES(curve_p, named("P-256"));
  rebuild(NEW(curve_builder, curve_builder_prime, p), named("P-256"));
  rebuild(NEW(curve_builder, curve_builder_binary, exponents), named("K-163"));
  rebuild(NEW(curve_builder, curve_builder_normal, 233, 2), named("K-233-normal"));
}

static void hashes(void) {
  const char *names[] = {"sha1",       "sha224",   "sha256",   "sha384",   "sha512",  "sha512-224",
                         "sha512-256", "sha3-224", "sha3-256", "sha3-384", "sha3-512"};
  for (secant_hash hash = SECANT_HASH_SHA1; hash <= SECANT_HASH_SHA3_512; hash++) {
    CHECK(is_text(BYTES(hash_name, hash), names[hash - 1]));
    CHECK(GET(secant_hash, hash_from_str, names[hash - 1]) == hash);
  }
  FAILS(UNKNOWN_NAME, "md5", secant_hash_from_str("md5", &(secant_hash){0}));
  NO_HANDLE(INVALID_ARGUMENT, "no hash has the number 0", hasher, hasher_new, 0);
  CHECK(GET(size_t, hash_digest_len, SECANT_HASH_SHA384) == 48);
  secant_bytes abc = hex("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  CHECK(same(BYTES(hash_digest, SHA256, text("abc")), abc));

  secant_hasher *hasher = NEW(hasher, hasher_new, SHA256);
  secant_bytes nothing = {NULL, 0}, endless = {abc.data, SIZE_MAX};
  DO(hasher_update, hasher, text("a"));
  DO(hasher_update, hasher, nothing);
  FAILS(INVALID_ARGUMENT, "length", secant_hasher_update(hasher, endless));
  DO(hasher_update, hasher, text("bc"));
  CHECK(same(BYTES(hasher_finish, hasher), abc));

  secant_buffer in_place = {memcpy(room(32), "abc", 3), 32, 0};
  CHECK(secant_hash_digest(SHA256, (secant_bytes){in_place.data, 3}, &in_place) == SECANT_OK);
  CHECK(same((secant_bytes){in_place.data, in_place.len}, abc));
}

// The known answer is from RFC 6979, A.2.5.
static void signatures(void) {
  secant_curve *curve = named("P-256");
  secant_bytes d = hex("c9afa9d845ba75166b5c215767b1d6934e50c3db36e89b127b8a622b120f6721");
  secant_bytes r = hex("efd48b2aacb6a8fd1140dd9cd45e81d69d2c877b56aaf991c34d0ea84eaf3716");
  secant_bytes s = hex("f7cb1c942d657c41d436c7a1b6e29f65f3e900dbb9aff4064dc4ab2f843acda8");
  secant_secret_key *key = NEW(secret_key, secret_key_from_bytes, curve, d);
  secant_public_key *public = public_of(key), *prepared = NEW(public_key, public_key_prepare, public);
  CHECK(same(BYTES(secret_key_to_bytes, key), d));
  secant_bytes message = text("sample"), digest = BYTES(hash_digest, SHA256, message);

  secant_sign_options *options = NEW(sign_options, sign_options_new);
  DO(sign_options_deterministic, options, true);
  secant_signature *known = NEW(signature, secret_key_sign_digest, key, SHA256, digest, OPTIONS(options));
  CHECK(same(BYTES(signature_r, known), r) && same(BYTES(signature_s, known), s));
  DO(sign_options_low_s, options, true);
  secant_signature *low = NEW(signature, secret_key_sign_digest, key, SHA256, digest, OPTIONS(options));
  CHECK(!GET(bool, signature_eq, low, known));
  CHECK(GET(bool, signature_eq, low, NEW(signature, signature_to_low_s, known, curve)));
  NO_HANDLE(DIGEST_LENGTH, "32", signature, secret_key_sign_digest, key, SHA256, message, NULL);

  secant_bytes der = BYTES(signature_to_der, known), raw = BYTES(signature_to_raw, known, curve);
  CHECK(GET(bool, signature_eq, known, NEW(signature, signature_from_der, der)));
  CHECK(GET(bool, signature_eq, known, NEW(signature, signature_from_raw, curve, raw)));
  NO_HANDLE(MALFORMED, "64 bytes", signature, signature_from_raw, curve, der);

  secant_signature *hedged = NEW(signature, secret_key_sign, key, SHA256, message);
  CHECK(!GET(bool, signature_eq, hedged, known));
  DO(public_key_verify, public, SHA256, message, hedged);
  DO(public_key_verify, prepared, SHA256, message, known);
  FAILS(INVALID_SIGNATURE, "not valid", secant_public_key_verify(prepared, SHA256, d, known));
  DO(public_key_verify_prehash, public, digest, NEW(signature, secret_key_sign_prehash, key, digest));
  FAILS(INVALID_SIGNATURE, "not valid", secant_public_key_verify_prehash(public, d, known));
  secant_signature *tag = NEW(signature, secret_key_sign_short_prehash, key, message);
  DO(public_key_verify_short_prehash, public, message, tag);
  FAILS(INVALID_SIGNATURE, "not valid", secant_public_key_verify_short_prehash(public, d, tag));
  FAILS(DIGEST_LENGTH, "20 to 64", secant_public_key_verify_prehash(public, message, tag));
}

static secant_encode_options *style(secant_format format, secant_encoding encoding) {
  secant_encode_options *options = NEW(encode_options, encode_options_new);
  DO(encode_options_format, options, format);
  if (encoding) DO(encode_options_encoding, options, encoding);
  return options;
}

static void key_files(void) {
  secant_secret_key *key = NEW(secret_key, secret_key_load, file("key.pem"), NULL);
  secant_public_key *public = NEW(public_key, public_key_load, file("public.pem"), NULL);
  CHECK(GET(bool, public_key_eq, public, public_of(key)));
  CHECK(same(BYTES(public_key_encode, public, NULL), file("public.pem")));
  NO_HANDLE(WRONG_KIND, "public key", secret_key, secret_key_load, file("public.pem"), NULL);

  secant_bytes pkcs8 = BYTES(secret_key_encode, key, OPTIONS(style(SECANT_FORMAT_PKCS8, SECANT_ENCODING_DER)));
  secant_bytes sec1 = BYTES(secret_key_encode, key, OPTIONS(style(SECANT_FORMAT_SEC1, SECANT_ENCODING_DER)));
  secant_bytes spki = BYTES(public_key_encode, public, OPTIONS(style(SECANT_FORMAT_SPKI, SECANT_ENCODING_DER)));
  CHECK(same_key(key, NEW(secret_key, secret_key_from_pkcs8_der, pkcs8)));
  CHECK(same_key(key, NEW(secret_key, secret_key_from_sec1_der, sec1)));
  CHECK(GET(bool, public_key_eq, public, NEW(public_key, public_key_from_spki_der, spki)));
  CHECK(same(BYTES(decode_text, file("public.pem")), spki));
  FAILS(WRONG_KIND, "hex", secant_decode_text(spki, &(secant_buffer){0}));

  secant_encode_options *bare = style(SECANT_FORMAT_BARE, SECANT_ENCODING_BINARY);
  DO(encode_options_point_format, bare, COMPRESSED);
  FAILS(INVALID_ARGUMENT, "no format", secant_encode_options_format(bare, 99));
  secant_bytes point = BYTES(public_key_encode, public, OPTIONS(bare));
  CHECK(point.len == 37 && same(point, BYTES(public_key_to_sec1, public, COMPRESSED)));
  secant_load_options *options = NEW(load_options, load_options_new);
  DO(load_options_curve, options, NEW(curve, secret_key_curve, key));
  CHECK(GET(bool, public_key_eq, public, NEW(public_key, public_key_load, point, OPTIONS(options))));

  // SEC 1's passphrase scheme is the one that is quick under Valgrind.
  secant_encode_options *sealed = style(SECANT_FORMAT_SEC1, 0);
  DO(encode_options_passphrase, sealed, text("open sesame"));
  DO(encode_options_explicit_parameters, sealed, true);
  secant_bytes pem = BYTES(secret_key_encode, key, OPTIONS(sealed));
  NO_HANDLE(PASSPHRASE_REQUIRED, "passphrase", secret_key, secret_key_load, pem, NULL);
  DO(load_options_passphrase, options, text("open sesame"));
  secant_inspection *found = NEW(inspection, inspect, pem, OPTIONS(options));
  CHECK(same_key(key, NEW(secret_key, inspection_secret_key, found)));
  CHECK(GET(secant_encoding, inspection_encoding, found) == SECANT_ENCODING_PEM);
  CHECK(GET(bool, inspection_is_encrypted, found));
  CHECK(GET(bool, inspection_has_explicit_parameters, found));
  NO_HANDLE(WRONG_KIND, "curve", curve, inspection_curve, found);
  found = NEW(inspection, inspect, spki, NULL);
  CHECK(GET(bool, public_key_eq, public, NEW(public_key, inspection_public_key, found)));
  CHECK(!GET(bool, inspection_is_encrypted, found));
  CHECK(!GET(bool, inspection_has_explicit_parameters, found));
}

static void other_files(void) {
  secant_secret_key *key = generate("P-256");
  const struct { secant_format format; const char *sign; } formats[] = {
      {SECANT_FORMAT_PKCS8, "BEGIN PRIVATE"}, {SECANT_FORMAT_SEC1, "BEGIN EC PRIVATE"},
      {SECANT_FORMAT_JSON, "\"curve\""},      {SECANT_FORMAT_JWK, "\"kty\""},
      {SECANT_FORMAT_OPENSSH, "BEGIN OPENSSH"}};
  for (size_t i = 0; i < 5; i++) {
    secant_bytes saved = BYTES(secret_key_encode, key, OPTIONS(style(formats[i].format, 0)));
    CHECK(holds(saved, formats[i].sign));
    CHECK(same_key(key, NEW(secret_key, secret_key_load, saved, NULL)));
    secant_inspection *found = NEW(inspection, inspect, saved, NULL);
    CHECK(GET(secant_format, inspection_format, found) == formats[i].format);
  }

  secant_curve *curve = named("sect283k1");
  CHECK(GET(bool, curve_eq, curve, NEW(curve, curve_decode, BYTES(curve_encode, curve, NULL))));
  secant_bytes json = BYTES(curve_encode, curve, OPTIONS(style(SECANT_FORMAT_JSON, 0)));
  secant_inspection *found = NEW(inspection, inspect, json, NULL);
  CHECK(GET(bool, curve_eq, curve, NEW(curve, inspection_curve, found)));
  CHECK(GET(secant_encoding, inspection_encoding, found) == 0);
  secant_signature *signature = NEW(signature, secret_key_sign, key, SHA256, json);
  found = NEW(inspection, inspect, BYTES(signature_to_der, signature), NULL);
  CHECK(GET(bool, signature_eq, signature, NEW(signature, inspection_signature, found)));

  secant_certificate *certificate = NEW(certificate, certificate_load, file("certificate.pem"));
  CHECK(is_text(BYTES(certificate_subject, certificate), "CN=Secant"));
  CHECK(is_text(BYTES(certificate_issuer, certificate), "CN=Secant"));
  DO(certificate_verify_signature, certificate, NEW(public_key, public_key_load, file("public.pem"), NULL));
  FAILS(INVALID_SIGNATURE, "not valid",
        secant_certificate_verify_signature(certificate, public_of(generate("sect283k1"))));
}

static secant_bytes join(secant_bytes a, secant_bytes b) {
  uint8_t *data = room(a.len + b.len);
  memcpy(mempcpy(data, a.data, a.len), b.data, b.len);
  return (secant_bytes){data, a.len + b.len};
}

static secant_public_key *public_in(const char *path) {
  return NEW(public_key, public_key_load, file(path), NULL);
}

static void certificates(void) {
  secant_certificate *root = NEW(certificate, certificate_load, file("certificate.pem"));
  secant_certificate *leaf = NEW(certificate, certificate_load, file("chain.pem"));
  CHECK(is_text(BYTES(certificate_subject, leaf), "CN=Peer"));
  CHECK(same(BYTES(certificate_serial, leaf), hex("80ff")));
  CHECK(same(BYTES(certificate_key_id, leaf), hex("c0ffee")));
  secant_bytes root_id = BYTES(certificate_key_id, root);
  CHECK(root_id.len == 20 && same(BYTES(certificate_issuer_key_id, leaf), root_id));
  CHECK(GET(bool, certificate_is_ca, root) && !GET(bool, certificate_is_ca, leaf));
  int64_t start = atoll((const char *)join(file("start.txt"), hex("00")).data), end = start + 2 * 86400;
  CHECK(GET(int64_t, certificate_not_before, leaf) == start);
  // OpenSSL reads the clock once for each date.
  int64_t last = GET(int64_t, certificate_not_after, leaf);
  CHECK(last == end || last == end + 1);

  secant_bytes issuers = file("chain.pem");
  secant_public_key *issuer = public_in("public.pem");
  CHECK(GET(bool, public_key_eq, issuer, NEW(public_key, certificate_verify, leaf, issuers, NULL, start)));
  CHECK(GET(bool, public_key_eq, issuer, NEW(public_key, certificate_find_signer, leaf, issuers, NULL)));
  NO_HANDLE(INVALID_CERTIFICATE, "not yet", public_key, certificate_verify, leaf, issuers, NULL, start - 1);
  NO_HANDLE(INVALID_CERTIFICATE, "expired", public_key, certificate_verify, leaf, issuers, NULL, last + 1);
  NO_HANDLE(INVALID_SIGNATURE, "not valid", public_key, certificate_verify, leaf, file("peer.pem"), NULL, start);
  secant_load_options *options = NEW(load_options, load_options_new);
  DO(load_options_key_id, options, "C0:FF:EE");
  NO_HANDLE(INVALID_SIGNATURE, "not valid", public_key, certificate_verify, leaf, issuers, options, start);
  NO_HANDLE(INVALID_SIGNATURE, "not valid", public_key, certificate_find_signer, leaf, issuers, options);

  secant_certificate *request = NEW(certificate, certificate_load, file("request.pem"));
  CHECK(BYTES(certificate_serial, request).len == 0 && BYTES(certificate_key_id, request).len == 0);
  FAILS(WRONG_KIND, "date", secant_certificate_not_before(request, &start));
  FAILS(WRONG_KIND, "date", secant_certificate_not_after(request, &end));
  CHECK(start == 0 && end == 0);
}

static void several_keys(void) {
  secant_bytes two = join(file("public.pem"), file("leaf.pem")), three = join(two, file("ed25519.pem"));
  NO_HANDLE(AMBIGUOUS, "several different keys", public_key, public_key_load, two, NULL);
  secant_entries *entries = NEW(entries, inspect_all, three, NULL);
  CHECK(GET(size_t, entries_len, entries) == 3);
  NO_HANDLE(INVALID_ARGUMENT, "index 3", entry, entries_get, entries, 3);
  secant_entry *key = NEW(entry, entries_get, entries, 0), *leaf = NEW(entry, entries_get, entries, 1);
  secant_entry *other = NEW(entry, entries_get, entries, 2);
  CHECK(GET(size_t, entry_line, key) == 1 && GET(size_t, entry_line, leaf) == 5);
  CHECK(is_text(BYTES(entry_description, key), "a public key on sect283k1"));
  CHECK(is_text(BYTES(entry_key_id, leaf), "c0ffee") && is_text(BYTES(entry_key_id, other), ""));
  CHECK(GET(secant_format, inspection_format, NEW(inspection, entry_inspection, key)) == SECANT_FORMAT_SPKI);
  NO_HANDLE(OTHER_ALGORITHM, "Ed25519", inspection, entry_inspection, other);
  CHECK(is_text(BYTES(certificate_subject, NEW(certificate, entry_certificate, leaf)), "CN=Peer"));
  NO_HANDLE(WRONG_KIND, "not a certificate", certificate, entry_certificate, key);

  secant_load_options *options = NEW(load_options, load_options_new);
  DO(load_options_key_id, options, (const char *)BYTES(entry_key_id, key).data);
  CHECK(GET(bool, public_key_eq, public_in("public.pem"), NEW(public_key, public_key_load, three, OPTIONS(options))));
  DO(load_options_key_id, options, "peer");
  NO_HANDLE(NO_SUCH_KEY, "no key has that id", public_key, public_key_load, three, options);
  DO(load_options_passphrase, options, text("sesame"));
  secant_inspection *found = NEW(inspection, inspect, file("peer.p12"), OPTIONS(options));
  CHECK(GET(secant_format, inspection_format, found) == SECANT_FORMAT_PKCS12);
  CHECK(GET(bool, public_key_eq, public_in("peer.pem"), public_of(NEW(secret_key, inspection_secret_key, found))));
  entries = NEW(entries, inspect_all, file("peer.p12"), OPTIONS(options));
  CHECK(GET(size_t, entries_len, entries) == 2);
  CHECK(GET(size_t, entry_line, NEW(entry, entries_get, entries, 0)) == 0);

  secant_bytes jwk = BYTES(public_key_encode, public_of(generate("P-256")), OPTIONS(style(SECANT_FORMAT_JWK, 0)));
  jwk = join(text("{\"kid\": \"a\\u0000b\","), (secant_bytes){jwk.data + 1, jwk.len - 1});
  key = NEW(entry, entries_get, NEW(entries, inspect_all, jwk, NULL), 0);
  FAILS(UNSUPPORTED, "NUL", secant_entry_key_id(key, &(secant_buffer){0}));
}

static secant_format format_of(secant_bytes bytes, secant_load_options *options) {
  return GET(secant_format, inspection_format, NEW(inspection, inspect, bytes, OPTIONS(options)));
}

static void forms_of_devices(void) {
  secant_secret_key *key = generate("P-256");
  secant_bytes point = BYTES(public_key_to_sec1, public_of(key), UNCOMPRESSED);
  secant_bytes x = {point.data + 1, 32}, y = {point.data + 33, 32};
  secant_bytes spki = join(hex("3059301306072a8648ce3d020106082a8648ce3d030107034200"), point);
  secant_load_options *options = NEW(load_options, load_options_new);
  DO(load_options_curve, options, named("P-256"));
  CHECK(format_of(join(join(hex("a401022001215820"), x), join(hex("225820"), y)), NULL) == SECANT_FORMAT_COSE);
  CHECK(format_of(join(hex("4543533120000000"), join(x, y)), NULL) == SECANT_FORMAT_CNG);
  CHECK(format_of(join(hex("6f5b"), spki), NULL) == SECANT_FORMAT_DATA_GROUP);
  CHECK(format_of(join(hex("0441"), point), options) == SECANT_FORMAT_PKCS11_POINT);
  CHECK(format_of(join(point, BYTES(secret_key_to_bytes, key)), options) == SECANT_FORMAT_APPLE);
  FAILS(UNSUPPORTED, "revocation list", secant_secret_key_encode(key, style(SECANT_FORMAT_CRL, 0), &(secant_buffer){0}));
  FAILS(UNSUPPORTED, "card-verifiable", secant_secret_key_encode(key, style(SECANT_FORMAT_CV_CERTIFICATE, 0), &(secant_buffer){0}));

  secant_bytes ecdh = join(hex("3057301106052b8104010c06082a8648ce3d030107034200"), point);
  CHECK(GET(bool, public_key_is_for_agreement_only, NEW(public_key, public_key_load, ecdh, NULL)));
  CHECK(!GET(bool, public_key_is_for_agreement_only, NEW(public_key, public_key_load, spki, NULL)));

  secant_signature *signature = NEW(signature, signature_from_der, hex("300702020080020102"));
  secant_bytes loose = hex("300702018002020002"), tpm = hex("0018000c00018000020002");
  NO_HANDLE(MALFORMED, "DER", signature, signature_from_der, loose);
  CHECK(GET(bool, signature_eq, signature, NEW(signature, signature_from_loose_der, loose)));
  secant_hash hash;
  CHECK(GET(bool, signature_eq, signature, NEW(signature, signature_from_tpm, tpm, &hash)));
  CHECK(hash == SECANT_HASH_SHA384);
  NO_HANDLE(MALFORMED, "TPM", signature, signature_from_tpm, loose, &hash);
  CHECK(hash == 0);
}

// The known answer of HKDF is from RFC 5869, A.1.
static void agreement(void) {
  secant_secret_key *key = NEW(secret_key, secret_key_load, file("key.pem"), NULL);
  secant_public_key *peer = NEW(public_key, public_key_load, file("peer.pem"), NULL);
  CHECK(same(BYTES(secret_key_diffie_hellman, key, peer), file("shared.bin")));
  secant_scalar *h = NEW(scalar, scalar_from_u64, named("sect283k1"), 4);
  secant_point *multiple = NEW(point, point_mul, NEW(point, public_key_as_point, peer), h);
  CHECK(same(BYTES(secret_key_cofactor_diffie_hellman, key, peer),
             BYTES(secret_key_diffie_hellman, key, NEW(public_key, public_key_from_point, multiple))));
  secant_buffer out = {room(9000), 9000, 99};
  FAILS(CURVE_MISMATCH, "secp256r1", secant_secret_key_diffie_hellman(key, public_of(generate("P-256")), &out));
  CHECK(out.len == 0);

  secant_bytes secret = hex("0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b0b");
  secant_bytes salt = hex("000102030405060708090a0b0c"), info = hex("f0f1f2f3f4f5f6f7f8f9");
  CHECK(same(BYTES(kdf_hkdf, SHA256, secret, salt, info, 16), hex("3cb25f25faacd57a90434f64d0362f2a")));
  FAILS(UNSUPPORTED, "8160", secant_kdf_hkdf(SHA256, secret, salt, info, 9000, &out));
  CHECK(same(BYTES(kdf_x963, SHA256, hex("aa"), hex("bb"), 32),
             BYTES(hash_digest, SHA256, hex("aa00000001bb"))));
  FAILS(SHORT_BUFFER, "9000", secant_kdf_x963(SHA256, secret, info, SIZE_MAX, &out));

  secant_buffer in_place = {(uint8_t *)secret.data, secret.len, 0};
  CHECK(secant_kdf_hkdf(SHA256, secret, salt, info, 16, &in_place) == SECANT_OK);
  CHECK(same((secant_bytes){in_place.data, in_place.len}, hex("3cb25f25faacd57a90434f64d0362f2a")));
}

static bool read_some(void *context, uint8_t *data, size_t capacity, size_t *len) {
  secant_bytes *rest = context;
  *len = rest->len < 5 ? rest->len : 5;
  if (*len > capacity) *len = capacity;
  memcpy(data, rest->data, *len);
  rest->data += *len, rest->len -= *len;
  return true;
}

static bool read_wrongly(void *succeeds, uint8_t *data, size_t capacity, size_t *len) {
  (void)data;
  *len = capacity + 1;
  return succeeds;
}

static bool append(void *context, const uint8_t *data, size_t len) {
  secant_buffer *sink = context;
  if (len > sink->capacity - sink->len) return false;
  memcpy(sink->data + sink->len, data, len);
  sink->len += len;
  return true;
}

static void encryption(void) {
  secant_secret_key *key = generate("P-256");
  secant_public_key *public = public_of(key);
  secant_bytes message = text("a message of some length");
  secant_bytes sealed = BYTES(public_key_encrypt, public, message, NULL);
  CHECK(same(BYTES(secret_key_decrypt, key, sealed, NULL), message));

  secant_ecies_options *options = NEW(ecies_options, ecies_options_new);
  secant_buffer out = {room(400), 400, 0};
  DO(ecies_options_label, options, text("label"));
  FAILS(SCHEME, "rot13", secant_ecies_options_scheme(options, "rot13"));
  FAILS(INVALID_CIPHERTEXT, "label", secant_secret_key_decrypt(key, sealed, options, &out));
  DO(ecies_options_scheme, options, "bc-ecies-sha256-aes-cbc");
  FAILS(SCHEME, "IV", secant_public_key_encrypt(public, message, options, &out));
  DO(ecies_options_iv, options, text("sixteen bytes..."));
  secant_bytes rest = BYTES(public_key_encrypt, public, message, OPTIONS(options));
  CHECK(same(BYTES(secret_key_decrypt, key, rest, OPTIONS(options)), message));

  secant_reader reader = {read_some, &rest};
  secant_writer writer = {append, &out};
  DO(secret_key_decrypt_stream, key, reader, writer, OPTIONS(options));
  CHECK(same((secant_bytes){out.data, out.len}, message));
  rest = message, out.len = 0;
  DO(public_key_encrypt_stream, public, reader, writer, NULL);
  rest = (secant_bytes){out.data, out.len};
  CHECK(same(BYTES(secret_key_decrypt, key, rest, NULL), message));
  rest = sealed, out.capacity = out.len = 0;
  FAILS(WRITE, "writer", secant_secret_key_decrypt_stream(key, reader, writer, NULL));
  reader = (secant_reader){read_wrongly, NULL};
  FAILS(READ, "failed", secant_secret_key_decrypt_stream(key, reader, writer, NULL));
  reader.context = &rest;
  FAILS(READ, "more bytes", secant_secret_key_decrypt_stream(key, reader, writer, NULL));
}

static void batches(void) {
  secant_secret_key *keys[3] = {generate("K-163")};
  FAILS(NULL_POINTER, "Curve", secant_batch_generate(NULL, 3, keys));
  CHECK(!keys[0]);
  DO(batch_generate, named("P-256"), 3, &keys[0]);
  CHECK(!same_key(keys[0], keys[2]));
  secant_secret_key *other = generate("K-163");
  secant_bytes digest = BYTES(hash_digest, SHA256, text("message"));

  secant_sign_digest_item to_sign[] = {
      {.key = keys[0], .hash = SHA256, .digest = digest},
      {.key = NULL, .hash = SHA256, .digest = digest},
      {.key = keys[1], .hash = SECANT_HASH_SHA1, .digest = digest},
      {.key = other, .hash = SHA256, .digest = digest}};
  DO(batch_sign_digest, &to_sign[0], 1, NULL);
  secant_signature_free(to_sign[0].signature);
  FAILS(NULL_POINTER, "item 1: ", secant_batch_sign_digest(to_sign, 4, NULL));
  CHECK(to_sign[0].status == SECANT_OK && to_sign[3].status == SECANT_OK);
  CHECK(to_sign[1].status == SECANT_ERROR_NULL_POINTER && !to_sign[1].signature);
  CHECK(to_sign[2].status == SECANT_ERROR_DIGEST_LENGTH && !to_sign[2].signature);

  secant_verify_prehash_item claims[] = {
      {public_of(keys[0]), digest, to_sign[0].signature, -1},
      {public_of(keys[1]), digest, to_sign[0].signature, -1},
      {public_of(other), digest, NULL, -1},
      {public_of(other), digest, to_sign[3].signature, -1}};
  DO(batch_verify_prehash, &claims[0], 1);
  CHECK(secant_batch_verify_prehash(NULL, 0) == SECANT_OK);
  FAILS(INVALID_SIGNATURE, "item 1: ", secant_batch_verify_prehash(claims, 4));
  CHECK(claims[0].status == SECANT_OK && claims[1].status == SECANT_ERROR_INVALID_SIGNATURE);
  CHECK(claims[2].status == SECANT_ERROR_NULL_POINTER && claims[3].status == SECANT_OK);

  secant_public_key *peer = public_of(generate("K-163"));
  secant_diffie_hellman_item pairs[] = {{other, peer, {room(21), 21, 0}, -1},
                                        {other, peer, {room(20), 20, 0}, -1},
                                        {other, NULL, {room(21), 21, 9}, -1},
                                        {keys[0], peer, {room(32), 32, 9}, -1}};
  secant_bytes shared = {pairs[0].shared.data, 21};
  DO(batch_cofactor_diffie_hellman, &pairs[0], 1);
  CHECK(same(shared, BYTES(secret_key_cofactor_diffie_hellman, other, peer)));
  DO(batch_diffie_hellman, &pairs[0], 1);
  FAILS(SHORT_BUFFER, "item 1: ", secant_batch_diffie_hellman(pairs, 4));
  CHECK(pairs[0].status == SECANT_OK && same(shared, BYTES(secret_key_diffie_hellman, other, peer)));
  CHECK(pairs[1].status == SECANT_ERROR_SHORT_BUFFER && pairs[1].shared.len == 21);
  CHECK(pairs[2].status == SECANT_ERROR_NULL_POINTER && pairs[2].shared.len == 0);
  CHECK(pairs[3].status == SECANT_ERROR_CURVE_MISMATCH && pairs[3].shared.len == 0);
  for (size_t i = 0; i < 4; i++) secant_signature_free(to_sign[i].signature);
  for (size_t i = 0; i < 3; i++) secant_secret_key_free(keys[i]);
}

static secant_scalar *small(uint64_t value) {
  return NEW(scalar, scalar_from_u64, named("brainpoolP256r1"), value);
}

static secant_point *times_g(uint64_t k) { return NEW(point, point_mul_generator, small(k)); }

static void arithmetic(void) {
  secant_curve *curve = named("brainpoolP256r1");
  secant_scalar *five = NEW(scalar, scalar_from_bytes, curve, hex("05")), *three = small(3);
  CHECK(GET(bool, scalar_eq, NEW(scalar, scalar_add, five, three), small(8)));
  CHECK(GET(bool, scalar_eq, NEW(scalar, scalar_sub, five, three), small(2)));
  CHECK(GET(bool, scalar_eq, NEW(scalar, scalar_mul, five, three), small(15)));
  CHECK(GET(bool, scalar_eq, NEW(scalar, scalar_mul, five, NEW(scalar, scalar_invert, five)), small(1)));
  CHECK(GET(bool, scalar_is_zero, NEW(scalar, scalar_add, five, NEW(scalar, scalar_neg, five))));
  CHECK(!GET(bool, scalar_eq, five, three) && !GET(bool, scalar_is_zero, five));
  CHECK(BYTES(scalar_to_bytes, five).data[31] == 5);
  CHECK(GET(bool, curve_eq, NEW(curve, scalar_curve, five), curve));
  secant_bytes n = BYTES(curve_order, curve);
  CHECK(GET(bool, scalar_is_zero, NEW(scalar, scalar_from_bytes_reduced, curve, n)));
  NO_HANDLE(SCALAR_OUT_OF_RANGE, "range", scalar, scalar_from_bytes, curve, n);
  NO_HANDLE(SCALAR_OUT_OF_RANGE, "range", scalar, scalar_invert, small(0));

  secant_point *p = times_g(5), *q = times_g(3), *zero = NEW(point, point_identity, curve);
  CHECK(GET(bool, point_eq, NEW(point, point_add, p, q), times_g(8)));
  CHECK(GET(bool, point_eq, NEW(point, point_sub, p, q), times_g(2)));
  CHECK(GET(bool, point_eq, NEW(point, point_mul, p, three), times_g(15)));
  CHECK(GET(bool, point_eq, NEW(point, point_add, p, NEW(point, point_neg, p)), zero));
  CHECK(GET(bool, point_is_identity, zero) && !GET(bool, point_is_identity, p));
  CHECK(!GET(bool, point_eq, p, q) && GET(bool, curve_eq, NEW(curve, point_curve, p), curve));
  secant_bytes sec1 = BYTES(point_to_sec1, p, SECANT_POINT_FORMAT_HYBRID);
  secant_bytes x = {sec1.data + 1, 32}, y = {sec1.data + 33, 32};
  CHECK((sec1.data[0] | 1) == 7 && GET(bool, point_eq, p, NEW(point, point_from_sec1, curve, sec1)));
  CHECK(GET(bool, point_eq, p, NEW(point, point_from_coordinates, curve, x, y)));
  NO_HANDLE(INVALID_POINT, "not on the curve", point, point_from_coordinates, curve, y, x);
  CHECK(strcmp(secant_error_failed_check(), "not-on-curve") == 0);
  CHECK(same(BYTES(point_x, p), x) && same(BYTES(point_y, p), y));
  FAILS(INVALID_POINT, "infinity", secant_point_y(zero, &(secant_buffer){0}));
  NO_HANDLE(INVALID_POINT, "infinity", public_key, public_key_from_point, zero);
  NO_HANDLE(CURVE_MISMATCH, "differ", point, point_add, p, NEW(point, curve_generator, named("P-256")));
  CHECK(*secant_error_failed_check() == '\0');

  secant_curve *mapped = NEW(curve, curve_with_generator, curve, p);
  CHECK(is_text(BYTES(curve_name, mapped), ""));
  secant_public_key *hidden = public_of(NEW(secret_key, secret_key_generate, mapped));
  FAILS(SECRET_GENERATOR, "secret", secant_curve_encode(mapped, NULL, &(secant_buffer){0}));
  FAILS(SECRET_GENERATOR, "secret", secant_public_key_encode(hidden, NULL, &(secant_buffer){0}));
  mapped = NEW(curve, curve_publish_generator, mapped);
  secant_scalar *d = NEW(scalar, scalar_random, mapped);
  secant_secret_key *key = NEW(secret_key, secret_key_from_scalar, d);
  CHECK(GET(bool, scalar_eq, NEW(scalar, secret_key_as_scalar, key), d));
  secant_bytes sent = BYTES(point_to_sec1, NEW(point, point_mul_generator, d), COMPRESSED);
  secant_public_key *public = NEW(public_key, public_key_from_sec1, mapped, sent);
  CHECK(GET(bool, public_key_eq, public, public_of(key)));
  secant_bytes pem = BYTES(public_key_encode, public, NULL);
  NO_HANDLE(UNNAMED_CURVE, "unnamed", public_key, public_key_load, pem, NULL);
  secant_load_options *options = NEW(load_options, load_options_new);
  DO(load_options_allow_unnamed_curve, options, true);
  public = NEW(public_key, public_key_load, pem, OPTIONS(options));
  CHECK(GET(bool, curve_eq, NEW(curve, public_key_curve, public), mapped));
  pem = BYTES(curve_encode, mapped, NULL);
  NO_HANDLE(UNNAMED_CURVE, "unnamed", curve, curve_decode_with, pem, NULL);
  CHECK(GET(bool, curve_eq, NEW(curve, curve_decode_with, pem, OPTIONS(options)), mapped));
}

static void bases(void) {
  secant_secret_key *key = generate("K-163");
  secant_basis_change *there = NEW(basis_change, basis_change_normal, named("K-163"), 0);
  secant_curve *normal = NEW(curve, basis_change_curve, there);
  CHECK(is_text(BYTES(curve_name, normal), "K-163-normal"));
  CHECK(same(BYTES(basis_change_element, there, hex("01")), BYTES(curve_b, normal)));
  secant_secret_key *image = NEW(secret_key, basis_change_secret_key, there, key);
  secant_exponents choices[] = {{NULL, 0}, {K163, 5}}, reducible = {(size_t[]){163, 0}, 2};
  for (size_t i = 0; i < 2; i++) {
    secant_basis_change *back = NEW(basis_change, basis_change_polynomial, normal, choices[i]);
    secant_public_key *public = NEW(public_key, basis_change_public_key, back, public_of(image));
    CHECK(GET(bool, public_key_eq, public, public_of(key)));
  }
  NO_HANDLE(INVALID_PARAMETERS, "reducible", basis_change, basis_change_polynomial, normal, reducible);
  NO_HANDLE(INVALID_PARAMETERS, "normal basis", basis_change, basis_change_normal, normal, 1);
}

static void copies(void) {
  secant_hasher *first = NEW(hasher, hasher_new, SHA256);
  DO(hasher_update, first, text("a"));
  secant_hasher *second = NEW(hasher, hasher_clone, first);
  DO(hasher_update, first, text("b"));
  DO(hasher_update, second, text("c"));
  CHECK(same(BYTES(hasher_finish, first), BYTES(hash_digest, SHA256, text("ab"))));
  CHECK(same(BYTES(hasher_finish, second), BYTES(hash_digest, SHA256, text("ac"))));

  // The copies outlive the originals.
  secant_secret_key *original = GET(secant_secret_key *, secret_key_generate, named("BP-256"));
  secant_public_key *prepared = GET(secant_public_key *, public_key_prepare, public_of(original));
  secant_secret_key *key = NEW(secret_key, secret_key_clone, original);
  secant_public_key *public = NEW(public_key, public_key_clone, prepared);
  secant_secret_key_free(original);
  secant_public_key_free(prepared);
  secant_signature *signature = NEW(signature, secret_key_sign, key, SHA256, text("m"));
  DO(public_key_verify, public, SHA256, text("m"), signature);
}

static void recovery(void) {
  secant_curve *curve = named("K-233");
  secant_secret_key *key = generate("K-233");
  secant_bytes digest = BYTES(hash_digest, SHA256, text("m"));
  uint64_t id = 99;
  secant_signature *made = NEW(signature, secret_key_sign_digest_recoverable, key, SHA256, digest, NULL, &id);
  secant_signature *signature = NEW(signature, signature_new, BYTES(signature_r, made), BYTES(signature_s, made));
  CHECK(GET(bool, signature_eq, signature, made));
  CHECK(GET(bool, public_key_eq, NEW(public_key, public_key_recover, curve, digest, signature, id), public_of(key)));
  CHECK(!GET(bool, public_key_eq, NEW(public_key, public_key_recover, curve, digest, signature, id ^ 1), public_of(key)));
  NO_HANDLE(MALFORMED, "0 to 9, not 27", public_key, public_key_recover, curve, digest, signature, 27);
  id = 99;
  NO_HANDLE(DIGEST_LENGTH, "32", signature, secret_key_sign_digest_recoverable, key, SHA256, text("m"), NULL, &id);
  CHECK(id == 0);
}

// The numbers are those of ICAO Doc 9303, part 11, appendix H.1.
static void integrated_mapping(void) {
  secant_curve *curve = named("brainpoolP256r1");
  secant_bytes s = hex("2923be84e16cd6ae529049f1f1bbe9eb"), t = hex("5dd4cbfc96f5453b130d890a1cdbae32");
  secant_bytes number = hex("a2f8ff2df50e52c6599f386adcb595d229f6a167ade2be5f2c3296add5b7430e");
  secant_curve *mapped = NEW(curve, curve_with_integrated_mapping, curve, s, t);
  CHECK(same(BYTES(point_x, NEW(point, curve_generator, mapped)),
             hex("8e82d31559ed0fde92a4d0498add3c23baba94fb77691e31e90aea77fb17d427")));
  CHECK(GET(bool, curve_eq, NEW(curve, curve_with_mapped_generator, curve, number), mapped));
  NO_HANDLE(UNSUPPORTED, "3 modulo 4", curve, curve_with_integrated_mapping, named("P-224"), s, t);
}

static void *sign_and_fail(void *key) {
  CHECK(*secant_error_message() == '\0');
  secant_signature *signature;
  CHECK(secant_secret_key_sign(key, SHA256, (secant_bytes){NULL, 0}, &signature) == SECANT_OK);
  secant_signature_free(signature);
  FAILS(NULL_POINTER, "out is NULL", secant_curve_named("P-256", NULL));
  return NULL;
}

static void each_thread_has_its_message(void) {
  secant_secret_key *key = generate("P-256");
  NO_HANDLE(UNKNOWN_CURVE, "mine", curve, curve_named, "mine");
  pthread_t threads[2];
  for (size_t i = 0; i < 2; i++) CHECK(pthread_create(threads + i, NULL, sign_and_fail, key) == 0);
  for (size_t i = 0; i < 2; i++) CHECK(pthread_join(threads[i], NULL) == 0);
  CHECK(strstr(secant_error_message(), "mine"));
}

int main(int argc, char **argv) {
  CHECK(argc == 2 && strcmp(secant_version(), argv[1]) == 0);
  void (*tests[])(void) = {one_curve_each, curves, builders, hashes, signatures, key_files, other_files,
                           agreement, encryption, batches, arithmetic, bases, copies, recovery, integrated_mapping,
                           certificates, several_keys, forms_of_devices, each_thread_has_its_message};
  for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) tests[i](), release_all();
  printf("passed, with %zu null arguments and %zu short buffers\n", null_calls, short_calls);
}
