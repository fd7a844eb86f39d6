// ECDSA and ECDH, against OpenSSL's own.

#include "api.h"

// Every parameter that the first context lists has the same value in the second.
static void check_alike(EVP_PKEY_CTX *theirs, EVP_PKEY_CTX *ours) {
    for (const OSSL_PARAM *listed = EVP_PKEY_CTX_gettable_params(theirs); listed->key; listed++) {
        EVP_PKEY_CTX *contexts[] = {theirs, ours};
        Bytes values[2] = {{0, {0}}, {0, {0}}};
        for (int i = 0; i < 2; i++) {
            const void *lent;
            OSSL_PARAM params[] = {*listed, OSSL_PARAM_END};
            params->data = listed->data_type == OSSL_PARAM_OCTET_PTR ? (void *)&lent : values[i].data;
            if (!params->data_size) params->data_size = sizeof values[i].data;
            if (EVP_PKEY_CTX_get_params(contexts[i], params) == 1) values[i].len = params->return_size;
            if (params->data == &lent && values[i].len) memcpy(values[i].data, lent, values[i].len);
            ERR_clear_error();
        }
        if (!same(values[0], values[1])) fprintf(stderr, "%s differs\n", listed->key);
        CHECK(same(values[0], values[1]));
    }
}

static void messages(void) {
    const char *const hashes[] = {
        NULL, "SHA1", "SHA224", "SHA256", "sha384", "SHA512", "SHA512-256", "SHA3-224", "SHA3-256",
        "SHA3-384", "SHA3-512", "MD5", "RIPEMD160", "SM3", "BLAKE2b512",
    };
    EVP_PKEY *key = generate(plain, "P-384");
    const unsigned char *message = (const unsigned char *)"abcdef";
    for (size_t i = 0; i < ROUNDS(COUNT(hashes), 3); i++) {
        EVP_MD_CTX *ours = EVP_MD_CTX_new(), *theirs = EVP_MD_CTX_new(), *copy = EVP_MD_CTX_new();
        EVP_PKEY_CTX *our_context, *their_context;
        Bytes signature, of_copy = {200, {0}};
        ABOUT("%s", hashes[i] ? hashes[i] : "the default digest");
        CHECK(EVP_DigestSignInit_ex(ours, &our_context, hashes[i], secant, NULL, key, NULL) == 1);
        CHECK(EVP_DigestVerifyInit_ex(theirs, &their_context, hashes[i], plain, NULL, key, NULL) == 1);
        check_alike(their_context, our_context);

        // A copy goes its own way.
        CHECK(EVP_DigestSignUpdate(ours, message, 3) == 1 && EVP_MD_CTX_copy_ex(copy, ours) == 1);
        CHECK(EVP_DigestSignFinal(ours, NULL, &signature.len) == 1 && signature.len == 104);
        CHECK(EVP_DigestSignUpdate(ours, message + 3, 3) == 1);
        CHECK(EVP_DigestSignFinal(ours, signature.data, &signature.len) == 1);
        CHECK(EVP_DigestVerify(theirs, signature.data, signature.len, message, 6) == 1);
        CHECK(EVP_DigestSignFinal(copy, of_copy.data, &of_copy.len) == 1);

        // A new start keeps the key and the hash.
        CHECK(EVP_MD_CTX_reset(ours) && EVP_DigestVerifyInit_ex(ours, NULL, hashes[i], secant, NULL, key, NULL) == 1);
        CHECK(EVP_DigestVerify(ours, of_copy.data, of_copy.len, message, 6) == 0);
        CHECK(EVP_DigestVerifyInit(ours, NULL, NULL, NULL, NULL) == 1);
        CHECK(EVP_DigestVerify(ours, of_copy.data, of_copy.len, message, 3) == 1);
        EVP_MD_CTX_free(ours), EVP_MD_CTX_free(theirs), EVP_MD_CTX_free(copy);
    }

    EVP_MD_CTX *context = EVP_MD_CTX_new();
    EVP_PKEY_CTX *inner;
    Bytes signature = {103, {0}};
    CHECK(EVP_DigestSignInit_ex(context, &inner, "SHA256", secant, NULL, key, NULL) == 1);
    CHECK(EVP_PKEY_CTX_set_params(inner, PARAMS(TEXT("digest", "SHA2-256"))) == 1);
    REFUSED(EVP_PKEY_CTX_set_params(inner, PARAMS(TEXT("digest", "SHA1"))), "cannot change");
    REFUSED(EVP_PKEY_CTX_set_params(inner, PARAMS(INT("digest-size", 20))), "cannot change");
    REFUSED(EVP_MD_CTX_set_params(context, PARAMS(INT("xoflen", 65))), "from 1 to 64");
    REFUSED(EVP_DigestSignFinal(context, signature.data, &signature.len), "needs 104 bytes");
    EVP_MD_CTX_free(context), EVP_PKEY_free(key);
}

static void digests(void) {
    EVP_PKEY *key = generate(plain, "P-521"), *public = copy_to(secant, EVP_PKEY_PUBLIC_KEY, key);
    Bytes signature, digest, zeros = {32, {0}};
    for (size_t len = 1; len <= 64; len += ROUNDS(1, 21)) {
        OSSL_PARAM *stated = PARAMS(INT("digest-size", (int)len)), *params = len < 20 ? stated : NULL;
        digest = digest_of_len(len);
        CHECK(sign(secant, key, params, digest, &signature) == 1 && verify(plain, key, NULL, digest, signature) == 1);
        CHECK(verify(secant, public, params, digest, signature) == 1);
    }
    CHECK(verify(secant, key, NULL, digest_of_len(32), signature) == 0 && !stack_has(""));
    signature.len++;
    signature.data[signature.len - 1] = 0;
    CHECK(verify(secant, key, NULL, digest, signature) == -1 && stack_has("malformed"));
    signature.len--;

    const size_t bad_lens[] = {0, 19, 65};
    for (size_t i = 0; i < COUNT(bad_lens); i++) {
        REFUSED(verify(secant, key, NULL, digest_of_len(bad_lens[i]), signature), "must have 20 to 64");
        REFUSED(sign(secant, key, NULL, digest_of_len(bad_lens[i]), &digest), "must have 20 to 64");
    }
    REFUSED(verify(secant, key, NULL, zeros, signature), "zero modulo");
    REFUSED(sign(secant, key, NULL, zeros, &signature), "zero modulo");
    digest = digest_of_len(32);
    REFUSED(sign(secant, key, PARAMS(TEXT("digest", "SHA257")), digest, &signature), "no digest SHA257");
    REFUSED(sign(secant, key, PARAMS(TEXT("digest", "SHA384")), digest, &signature), "must have 48");
    REFUSED(sign(secant, key, PARAMS(TEXT("digest", "SHA256"), TEXT("properties", "provider=none")), digest, &signature), "no digest");
    REFUSED(sign(secant, key, PARAMS(INT("nonce-type", 1)), digest, &signature), "no digest is named");
    REFUSED(sign(secant, key, PARAMS(INT("nonce-type", 1), TEXT("digest", "SM3")), digest, &signature), "not SM3");
    REFUSED(sign(secant, public, NULL, digest, &signature), "no private key");
    EVP_PKEY_free(key), EVP_PKEY_free(public);
}

// OpenSSL 3.2 and later.
static void nonces(void) {
    const char *const curves[] = {"P-256", "P-521", "secp160r1", "brainpoolP384r1", "K-163", "B-283"};
    const char *const hashes[] = {"SHA1", "SHA224", "SHA256", "SHA384", "SHA512", "SHA512-224", "SHA512-256",
                                  "SHA3-224", "SHA3-256", "SHA3-384", "SHA3-512"};
    for (size_t i = 0; i < COUNT(curves); i++) {
        EVP_PKEY *key = generate(plain, curves[i]);
        Bytes ours, theirs;
        for (size_t j = 0; j < COUNT(hashes); j++) {
            Bytes digest = digest_of_len((size_t)EVP_MD_get_size(EVP_get_digestbyname(hashes[j])));
            OSSL_PARAM *params = PARAMS(TEXT("digest", hashes[j]), INT("nonce-type", 1));
            ABOUT("%s with %s", curves[i], hashes[j]);
            CHECK(sign(secant, key, params, digest, &ours) == 1 && sign(plain, key, params, digest, &theirs) == 1);
            CHECK(same(ours, theirs));
        }
        CHECK(sign(secant, key, NULL, digest_of_len(32), &ours) == 1);
        CHECK(sign(secant, key, NULL, digest_of_len(32), &theirs) == 1 && !same(ours, theirs));
        EVP_PKEY_free(key);
    }
}

// OpenSSL 3.4 and later have an algorithm for each hash. They stay OpenSSL's, and take Secant's keys.
static void composites(void) {
#if OPENSSL_VERSION_PREREQ(3, 4)
    EVP_PKEY *key = generate(secant, "P-256");
    EVP_SIGNATURE *algorithm = EVP_SIGNATURE_fetch(secant, "ECDSA-SHA256", NULL);
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(secant, key, NULL);
    Bytes message = digest_of_len(100), digest = {32, {0}}, signature = {72, {0}};
    CHECK(algorithm && EVP_PKEY_sign_message_init(context, algorithm, NULL) == 1);
    CHECK(EVP_PKEY_sign(context, signature.data, &signature.len, message.data, message.len) == 1);
    CHECK(EVP_Q_digest(plain, "SHA256", NULL, message.data, message.len, digest.data, NULL));
    CHECK(verify(secant, key, NULL, digest, signature) == 1);
    EVP_PKEY_CTX_free(context), EVP_SIGNATURE_free(algorithm), EVP_PKEY_free(key);
#endif
}

static void agreement(void) {
    const char *const curves[] = {"secp112r2", "P-256", "P-521", "K-283"};
    OSSL_PARAM kdf = TEXT("kdf-type", "X963KDF"), sha1 = TEXT("kdf-digest", "SHA1");
    OSSL_PARAM *const choices[] = {
        NULL,
        PARAMS(INT("ecdh-cofactor-mode", 1)),
        PARAMS(INT("ecdh-cofactor-mode", 0)),
        PARAMS(INT("ecdh-cofactor-mode", -1), TEXT("kdf-type", "")),
        PARAMS(kdf, sha1, INT("kdf-outlen", 100)),
        PARAMS(kdf, TEXT("kdf-digest", "SM3"), TEXT("kdf-digest-props", "provider=default"),
               INT("kdf-outlen", 7), OCTETS("kdf-ukm", "shared", 6), INT("ecdh-cofactor-mode", 1)),
    };
    for (size_t i = 0; i < 2 * ROUNDS(COUNT(curves), 1); i++) {
        EVP_PKEY *key = generate_with(plain, PARAMS(TEXT("group", curves[i / 2]), INT("use-cofactor-flag", i % 2)));
        EVP_PKEY *peer = generate(plain, curves[i / 2]);
        for (size_t j = 0; j < COUNT(choices); j++) {
            OSSL_LIB_CTX *libraries[] = {plain, secant};
            EVP_PKEY_CTX *copies[2];
            Bytes secrets[2];
            ABOUT("%s with flag %zu and choice %zu", curves[i / 2], i % 2, j);
            for (int side = 0; side < 2; side++) {
                EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(libraries[side], key, NULL);
                CHECK(EVP_PKEY_derive_init_ex(context, choices[j]) == 1 && EVP_PKEY_derive_set_peer(context, peer) == 1);
                CHECK(copies[side] = EVP_PKEY_CTX_dup(context));
                EVP_PKEY_CTX_free(context);
                CHECK(EVP_PKEY_derive(copies[side], NULL, &secrets[side].len) == 1);
                CHECK(EVP_PKEY_derive(copies[side], secrets[side].data, &secrets[side].len) == 1);
            }
            CHECK(secrets[0].len && same(secrets[0], secrets[1]));
            check_alike(copies[0], copies[1]);
            EVP_PKEY_CTX_free(copies[0]), EVP_PKEY_CTX_free(copies[1]);
        }
        Bytes ours = {5, {0}}, theirs = ours;
        CHECK(derive(secant, key, peer, NULL, &ours) == 1 && derive(plain, key, peer, NULL, &theirs) == 1);
        CHECK(ours.len == 5 && same(ours, theirs) && !ours.data[5]);
        REFUSED(derive(secant, key, peer, choices[4], &ours), "needs 100 bytes");
        REFUSED(derive(secant, key, peer, PARAMS(kdf), &ours), "kdf-digest is not set");
        REFUSED(derive(secant, key, peer, PARAMS(TEXT("kdf-type", "HKDF")), &ours), "must be one of");
        EVP_PKEY_free(peer);
        peer = generate(plain, "secp256k1");
        REFUSED(derive(secant, key, peer, NULL, &ours), "another curve");
        EVP_PKEY_free(key), EVP_PKEY_free(peer);
    }
}

int main(int argc, char **argv) {
    const Test tests[] = {
        {"messages", messages}, {"digests", digests}, {"nonces", nonces}, {"composites", composites},
        {"agreement", agreement},
    };
    return run_test(tests, COUNT(tests), argc, argv);
}
