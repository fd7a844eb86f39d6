// Key management, against OpenSSL's own.

#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/decoder.h>

#include "api.h"

static const char *const CURVES[] = {"secp112r2", "sect113r1", "P-256", "secp521r1", "K-163", "sect233r1", "c2pnb176v1"};

static Bytes get(EVP_PKEY *key, OSSL_PARAM param, int *status) {
    Bytes value = {0, {0}};
    param.data = value.data;
    if (!param.data_size) param.data_size = 600;
    OSSL_PARAM params[] = {param, OSSL_PARAM_END};
    params[0].return_size = OSSL_PARAM_UNMODIFIED;
    *status = EVP_PKEY_get_params(key, params) ? OSSL_PARAM_modified(params) : -1;
    value.len = *status == 1 ? params[0].return_size : 0;
    ERR_clear_error();
    return value;
}

static Bytes encoded(EVP_PKEY *key, int (*i2d)(const EVP_PKEY *, unsigned char **)) {
    Bytes der = {0, {0}};
    unsigned char *end = der.data;
    if (i2d(key, &end) > 0) der.len = (size_t)(end - der.data);
    ERR_clear_error();
    return der;
}

static void check_declared(const OSSL_PARAM *theirs, const OSSL_PARAM *ours) {
    for (; theirs->key; theirs++) {
        const OSSL_PARAM *own = OSSL_PARAM_locate_const(ours, theirs->key);
        ABOUT("%s", theirs->key);
        CHECK(own && own->data_type == theirs->data_type);
    }
}

// Every parameter that this OpenSSL lists, every encoding and every check agree. Frees both keys.
static void check_alike(EVP_PKEY *theirs, EVP_PKEY *ours, const char *what) {
    ABOUT("%s", what);
    CHECK(theirs && ours);
    for (const OSSL_PARAM *param = EVP_PKEY_gettable_params(theirs); param->key; param++) {
        int their_status, our_status;
        ABOUT("%s of %s", param->key, what);
        Bytes expected = get(theirs, *param, &their_status), found = get(ours, *param, &our_status);
        CHECK(their_status == our_status && same(expected, found));
    }
    ABOUT("%s", what);
    CHECK(encoded(ours, i2d_KeyParams).len && same(encoded(theirs, i2d_KeyParams), encoded(ours, i2d_KeyParams)));
    // OpenSSL 3.0 leaks memory when it is asked to encode a point that is not there.
    if (EVP_PKEY_get_octet_string_param(theirs, "pub", NULL, 0, NULL))
        CHECK(encoded(ours, i2d_PUBKEY).len && same(encoded(theirs, i2d_PUBKEY), encoded(ours, i2d_PUBKEY)));
    CHECK(same(encoded(theirs, i2d_PrivateKey), encoded(ours, i2d_PrivateKey)));
    int (*const checks[])(EVP_PKEY_CTX *) = {
        EVP_PKEY_param_check,   EVP_PKEY_public_check,   EVP_PKEY_public_check_quick,
        EVP_PKEY_private_check, EVP_PKEY_pairwise_check, EVP_PKEY_check,
    };
    for (size_t i = 0; i < COUNT(checks); i++)
        CHECK(checked(plain, theirs, checks[i]) == checked(secant, ours, checks[i]));
    CHECK(EVP_PKEY_parameters_eq(theirs, ours) == 1 && EVP_PKEY_parameters_eq(ours, theirs) == 1);
    ERR_clear_error();
    EVP_PKEY_free(theirs);
    EVP_PKEY_free(ours);
}

static void check_copies(EVP_PKEY *key, const char *what) {
    const int selections[] = {EVP_PKEY_KEYPAIR, EVP_PKEY_PUBLIC_KEY, EVP_PKEY_KEY_PARAMETERS};
    for (size_t i = 0; i < COUNT(selections); i++)
        check_alike(copy_to(plain, selections[i], key), copy_to(secant, selections[i], key), what);
}

static void declared(void) {
    EVP_KEYMGMT *theirs = EVP_KEYMGMT_fetch(plain, "EC", NULL), *ours = EVP_KEYMGMT_fetch(secant, "EC", NULL);
    check_declared(EVP_KEYMGMT_gettable_params(theirs), EVP_KEYMGMT_gettable_params(ours));
    check_declared(EVP_KEYMGMT_settable_params(theirs), EVP_KEYMGMT_settable_params(ours));
    check_declared(EVP_KEYMGMT_gen_settable_params(theirs), EVP_KEYMGMT_gen_settable_params(ours));
    EVP_SIGNATURE *their_dsa = EVP_SIGNATURE_fetch(plain, "ECDSA", NULL), *our_dsa = EVP_SIGNATURE_fetch(secant, "ECDSA", NULL);
    check_declared(EVP_SIGNATURE_gettable_ctx_params(their_dsa), EVP_SIGNATURE_gettable_ctx_params(our_dsa));
    check_declared(EVP_SIGNATURE_settable_ctx_params(their_dsa), EVP_SIGNATURE_settable_ctx_params(our_dsa));
    EVP_KEYEXCH *their_dh = EVP_KEYEXCH_fetch(plain, "ECDH", NULL), *our_dh = EVP_KEYEXCH_fetch(secant, "ECDH", NULL);
    check_declared(EVP_KEYEXCH_gettable_ctx_params(their_dh), EVP_KEYEXCH_gettable_ctx_params(our_dh));
    check_declared(EVP_KEYEXCH_settable_ctx_params(their_dh), EVP_KEYEXCH_settable_ctx_params(our_dh));
    const OSSL_PROVIDER *provider = OSSL_PROVIDER_load(secant, "secant");
    CHECK(EVP_KEYMGMT_get0_provider(ours) == provider && EVP_SIGNATURE_get0_provider(our_dsa) == provider);
    CHECK(EVP_KEYEXCH_get0_provider(our_dh) == provider);
    OSSL_PROVIDER_unload((OSSL_PROVIDER *)provider);
    EVP_KEYMGMT_free(theirs), EVP_KEYMGMT_free(ours);
    EVP_SIGNATURE_free(their_dsa), EVP_SIGNATURE_free(our_dsa);
    EVP_KEYEXCH_free(their_dh), EVP_KEYEXCH_free(our_dh);
}

static void every_curve(void) {
    EC_builtin_curve curves[100];
    size_t count = EC_get_builtin_curves(curves, COUNT(curves));
    CHECK(count >= 82 && count <= COUNT(curves));
    for (size_t i = 0; i < ROUNDS(count, 3); i++) {
        const char *name = OBJ_nid2sn(curves[i].nid);
        if (curves[i].nid == NID_ipsec3 || curves[i].nid == NID_ipsec4 || curves[i].nid == NID_sm2) continue;
        EVP_PKEY *key = generate(secant, name);
        check_alike(copy_to(plain, EVP_PKEY_KEYPAIR, key), key, name);
    }
}

static void settings(void) {
    OSSL_PARAM *const changes[] = {
        PARAMS(TEXT("encoding", "explicit")),
        PARAMS(TEXT("point-format", "compressed")),
        PARAMS(TEXT("point-format", "HYBRID"), TEXT("encoding", "explicit")),
        PARAMS(TEXT("encoding", "explicit"), OCTETS("seed", "another seed", 12)),
        PARAMS(INT("use-cofactor-flag", 1)),
        PARAMS(INT("include-public", 0)),
        PARAMS(TEXT("group-check", "named")),
    };
    for (size_t i = 0; i < ROUNDS(COUNT(CURVES), 1); i++)
        for (size_t j = 0; j < COUNT(changes); j++) {
            char what[100];
            snprintf(what, sizeof what, "%s with change %zu", CURVES[i], j);
            EVP_PKEY *theirs = generate(plain, CURVES[i]), *ours = copy_to(secant, EVP_PKEY_KEYPAIR, theirs);
            CHECK(EVP_PKEY_set_params(theirs, changes[j]) == 1 && EVP_PKEY_set_params(ours, changes[j]) == 1);
            check_copies(theirs, what);
            check_alike(EVP_PKEY_dup(theirs), EVP_PKEY_dup(ours), what);
            check_alike(theirs, ours, what);
        }
}

// The numbers of a named curve, with k·G as the base point. Free them with `OSSL_PARAM_free`.
static OSSL_PARAM *numbers(const char *name, unsigned k, point_conversion_form_t form, const char *seed) {
    EC_GROUP *group = EC_GROUP_new_from_params(PARAMS(TEXT("group", name)), plain, NULL);
    BIGNUM *p = BN_new(), *a = BN_new(), *b = BN_new(), *scalar = BN_new();
    EC_POINT *point = EC_POINT_new(group);
    Bytes generator;
    CHECK(EC_GROUP_get_curve(group, p, a, b, NULL) && BN_set_word(scalar, k));
    CHECK(EC_POINT_mul(group, point, scalar, NULL, NULL, NULL));
    generator.len = EC_POINT_point2oct(group, point, form, generator.data, sizeof generator.data, NULL);
    OSSL_PARAM_BLD *builder = OSSL_PARAM_BLD_new();
    OSSL_PARAM_BLD_push_utf8_string(builder, "field-type", OBJ_nid2sn(EC_GROUP_get_field_type(group)), 0);
    OSSL_PARAM_BLD_push_BN(builder, "p", p);
    OSSL_PARAM_BLD_push_BN(builder, "a", a);
    OSSL_PARAM_BLD_push_BN(builder, "b", b);
    OSSL_PARAM_BLD_push_BN(builder, "order", EC_GROUP_get0_order(group));
    OSSL_PARAM_BLD_push_octet_string(builder, "generator", generator.data, generator.len);
    if (seed) OSSL_PARAM_BLD_push_octet_string(builder, "seed", seed, strlen(seed));
    if (seed) OSSL_PARAM_BLD_push_BN(builder, "cofactor", EC_GROUP_get0_cofactor(group));
    OSSL_PARAM *params = OSSL_PARAM_BLD_to_param(builder);
    OSSL_PARAM_BLD_free(builder);
    BN_free(p), BN_free(a), BN_free(b), BN_free(scalar), EC_POINT_free(point), EC_GROUP_free(group);
    return params;
}

// OpenSSL 4 is by default built to refuse numbers that are not those of a named curve.
#ifdef OPENSSL_NO_EC_EXPLICIT_CURVES
static const int TAKES_UNNAMED_CURVES = 0;
#else
static const int TAKES_UNNAMED_CURVES = 1;
#endif

static void explicit(void) {
    for (size_t i = 0; i < ROUNDS(COUNT(CURVES), 2); i++)
        for (unsigned variant = 0; variant < 8; variant++) {
            // The three bits choose another base point, its compression, and another seed.
            if (variant & 1 && !TAKES_UNNAMED_CURVES) continue;
            char what[100];
            snprintf(what, sizeof what, "%s, explicit variant %u", CURVES[i], variant);
            point_conversion_form_t form = variant & 2 ? POINT_CONVERSION_COMPRESSED : POINT_CONVERSION_UNCOMPRESSED;
            OSSL_PARAM *params = numbers(CURVES[i], 1 + (variant & 1), form, variant & 4 ? "another seed" : NULL);
            check_alike(import(plain, EVP_PKEY_KEY_PARAMETERS, params), import(secant, EVP_PKEY_KEY_PARAMETERS, params), what);

            EVP_PKEY *key = generate_with(secant, params), *peer = generate_with(plain, params);
            Bytes digest = digest_of_len(32), signature, ours = {100, {0}}, theirs = ours;
            CHECK(key && peer);
            EVP_PKEY *copy = copy_to(plain, EVP_PKEY_KEYPAIR, key);
            CHECK(sign(secant, key, NULL, digest, &signature) == 1 && verify(plain, copy, NULL, digest, signature) == 1);
            CHECK(sign(plain, peer, NULL, digest, &signature) == 1 && verify(secant, peer, NULL, digest, signature) == 1);
            CHECK(derive(secant, key, peer, NULL, &ours) == 1 && derive(plain, peer, copy, NULL, &theirs) == 1);
            CHECK(same(ours, theirs));
            EVP_PKEY_free(key), EVP_PKEY_free(peer), EVP_PKEY_free(copy), OSSL_PARAM_free(params);
        }
}

// The provider takes no curve that this OpenSSL refuses.
static void unwanted_curves(void) {
    OSSL_PARAM *params = numbers("P-256", 2, POINT_CONVERSION_UNCOMPRESSED, NULL);
    CHECK(!import(plain, EVP_PKEY_KEY_PARAMETERS, params));
    REFUSED(!!import(secant, EVP_PKEY_KEY_PARAMETERS, params), "does not accept");
    REFUSED(!!generate_with(secant, params), "does not accept");
    OSSL_PARAM_free(params);
}

static EVP_PKEY *decode(OSSL_LIB_CTX *library, Bytes der, int selection) {
    EVP_PKEY *key = NULL;
    const unsigned char *start = der.data;
    OSSL_DECODER_CTX *context = OSSL_DECODER_CTX_new_for_pkey(&key, "DER", NULL, "EC", selection, library, NULL);
    CHECK(OSSL_DECODER_from_data(context, &start, &der.len) == 1);
    OSSL_DECODER_CTX_free(context);
    return made_by(library, key);
}

static int i2d_PKCS8(const EVP_PKEY *key, unsigned char **end) {
    PKCS8_PRIV_KEY_INFO *info = EVP_PKEY2PKCS8(key);
    int len = i2d_PKCS8_PRIV_KEY_INFO(info, end);
    PKCS8_PRIV_KEY_INFO_free(info);
    return len;
}

static const struct { int (*i2d)(const EVP_PKEY *, unsigned char **); int selection; } FILES[] = {
    {i2d_PrivateKey, EVP_PKEY_KEYPAIR}, {i2d_PKCS8, EVP_PKEY_KEYPAIR}, {i2d_PKCS8, 0},
    {i2d_PUBKEY, EVP_PKEY_PUBLIC_KEY}, {i2d_PUBKEY, 0}, {i2d_KeyParams, EVP_PKEY_KEY_PARAMETERS},
};

// A key from a file is the provider's, and no different for that.
static void files(void) {
    OSSL_PARAM *const changes[] = {
        PARAMS(TEXT("encoding", "named_curve")),
        PARAMS(TEXT("encoding", "explicit")),
        PARAMS(TEXT("point-format", "compressed")),
        PARAMS(TEXT("encoding", "explicit"), OCTETS("seed", "", 0)),
        PARAMS(TEXT("point-format", "hybrid")),
        PARAMS(INT("include-public", 0)),
    };
    for (size_t i = 0; i < ROUNDS(COUNT(CURVES), 1); i++)
        for (size_t j = 0; j < COUNT(changes); j++) {
            EVP_PKEY *key = generate(plain, CURVES[i]);
            CHECK(EVP_PKEY_set_params(key, changes[j]) == 1);
            for (size_t k = 0; k < COUNT(FILES); k++) {
                char what[100];
                snprintf(what, sizeof what, "%s with change %zu in file %zu", CURVES[i], j, k);
                ABOUT("%s", what);
                Bytes der = encoded(key, FILES[k].i2d);
                check_alike(decode(plain, der, FILES[k].selection), decode(secant, der, FILES[k].selection), what);
            }
            EVP_PKEY_free(key);
        }
}

// A program reads one key, and puts each peer's point into it or into a copy of its parameters.
static void changing_peers(void) {
    EVP_PKEY *own = generate(secant, "P-256");
    for (size_t i = 0; i < 2 * COUNT(FILES); i++) {
        EVP_PKEY *read = decode(secant, encoded(own, FILES[i / 2].i2d), FILES[i / 2].selection), *copy = EVP_PKEY_new();
        EVP_PKEY *reused = i % 2 ? copy : read;
        CHECK(EVP_PKEY_copy_parameters(copy, read));
        for (int round = 0; round < 3; round++) {
            EVP_PKEY *peer = generate(secant, "P-256");
            Bytes point, ours = {32, {0}}, theirs = ours, digest = digest_of_len(32), signature;
            CHECK(EVP_PKEY_get_octet_string_param(peer, "pub", point.data, sizeof point.data, &point.len));
            CHECK(EVP_PKEY_set1_encoded_public_key(reused, point.data, point.len) == 1);
            CHECK(derive(secant, own, reused, NULL, &ours) == 1 && derive(secant, peer, own, NULL, &theirs) == 1);
            CHECK(same(ours, theirs));
            CHECK(sign(secant, peer, NULL, digest, &signature) == 1 && verify(secant, reused, NULL, digest, signature) == 1);
            EVP_PKEY_free(peer);
        }
        EVP_PKEY_free(read), EVP_PKEY_free(copy);
    }
    EVP_PKEY_free(own);
}

// Once OpenSSL's own code has used a key, it would miss a new point. Writing the point is no such use.
static void lent_keys(void) {
    EVP_PKEY *first = generate(secant, "P-256"), *second = generate(secant, "P-256");
    EVP_PKEY *reused = decode(secant, encoded(first, i2d_PUBKEY), EVP_PKEY_PUBLIC_KEY);
    Bytes points[2], digest = digest_of_len(32), signature;
    CHECK(EVP_PKEY_get_octet_string_param(first, "pub", points[0].data, 65, &points[0].len));
    CHECK(EVP_PKEY_get_octet_string_param(second, "pub", points[1].data, 65, &points[1].len));
    CHECK(encoded(reused, i2d_PUBKEY).len && EVP_PKEY_set1_encoded_public_key(reused, points[1].data, 65) == 1);
    CHECK(sign(secant, second, NULL, digest, &signature) == 1 && verify(plain, reused, NULL, digest, signature) == 1);
    REFUSED(EVP_PKEY_set1_encoded_public_key(reused, points[0].data, 65), "make a new key");
    EVP_PKEY *copy = EVP_PKEY_dup(reused);
    CHECK(EVP_PKEY_set1_encoded_public_key(copy, points[0].data, 65) == 1);
    EVP_PKEY_free(first), EVP_PKEY_free(second), EVP_PKEY_free(reused), EVP_PKEY_free(copy);
}

// A program that wants OpenSSL's code keeps OpenSSL's keys.
static void files_of_others(void) {
    EVP_PKEY *key = generate(secant, "P-256");
    Bytes der = encoded(key, i2d_PUBKEY);
    const unsigned char *start = der.data;
    CHECK(EVP_set_default_properties(secant, "provider=default"));
    EVP_PKEY *read = made_by(plain, d2i_PUBKEY_ex(NULL, &start, (long)der.len, secant, NULL));
    CHECK(read);
    EVP_PKEY_free(key), EVP_PKEY_free(read);
}

static void parts(void) {
    EVP_PKEY *key = generate(secant, "K-163"), *other = generate(secant, "K-163"), *foreign = generate(secant, "B-163");
    EVP_PKEY *public = copy_to(secant, EVP_PKEY_PUBLIC_KEY, key);
    CHECK(EVP_PKEY_eq(key, public) == 1 && EVP_PKEY_eq(key, other) == 0 && EVP_PKEY_eq(key, foreign) == 0);
    CHECK(EVP_PKEY_parameters_eq(key, other) == 1 && EVP_PKEY_parameters_eq(key, foreign) == 0);

    unsigned char d[21] = {7};
    OSSL_PARAM *bare = PARAMS(TEXT("group", "K-163"), OSSL_PARAM_BN("priv", d, sizeof d));
    // It gains its public key, as it does in OpenSSL 4. OpenSSL 3 would leave it without.
    EVP_PKEY *completed = import(secant, EVP_PKEY_KEYPAIR, bare), *as_given = import(plain, EVP_PKEY_KEYPAIR, bare);
    EVP_PKEY *copy = copy_to(plain, EVP_PKEY_KEYPAIR, completed);
    CHECK(EVP_PKEY_eq(copy, as_given) == 1 && checked(plain, copy, EVP_PKEY_pairwise_check) == 1);
    check_alike(copy, completed, "a bare scalar");
    EVP_PKEY_free(as_given);

    // How libssl makes a peer's key.
    Bytes point;
    CHECK(EVP_PKEY_set_utf8_string_param(key, "point-format", "compressed"));
    CHECK(EVP_PKEY_get_octet_string_param(key, "pub", point.data, sizeof point.data, &point.len) && point.len == 22);
    EVP_PKEY *peers[] = {EVP_PKEY_new(), EVP_PKEY_new()}, *theirs = generate(plain, "K-163");
    CHECK(EVP_PKEY_copy_parameters(peers[0], theirs) && EVP_PKEY_copy_parameters(peers[1], other));
    for (int i = 0; i < 2; i++) CHECK(EVP_PKEY_set1_encoded_public_key(peers[i], point.data, point.len) == 1);
    CHECK(EVP_PKEY_eq(peers[1], key) == 1);
    check_alike(peers[0], made_by(secant, peers[1]), "a peer");

    // A secret never stays beside another's public key.
    CHECK(EVP_PKEY_set1_encoded_public_key(other, point.data, point.len) == 1 && EVP_PKEY_eq(other, key) == 1);
    REFUSED(checked(secant, other, EVP_PKEY_private_check), "no private key");

    EC_KEY *legacy = EVP_PKEY_get1_EC_KEY(key);
    EVP_PKEY *wrapped = EVP_PKEY_new();
    Bytes digest = digest_of_len(20), signature;
    CHECK(legacy && EVP_PKEY_assign_EC_KEY(wrapped, legacy) && sign(secant, wrapped, NULL, digest, &signature) == 1);
    CHECK(ECDSA_verify(0, digest.data, 20, signature.data, (int)signature.len, legacy) == 1);
    EVP_PKEY_free(key), EVP_PKEY_free(other), EVP_PKEY_free(foreign), EVP_PKEY_free(public);
    EVP_PKEY_free(theirs), EVP_PKEY_free(wrapped);
}

static void group_checks(void) {
    const struct { const char *curve, *check; unsigned k; int passes; } cases[] = {
        {"P-256", "named-nist", 1, 1}, {"B-283", "named-nist", 1, 1}, {"brainpoolP256r1", "named-nist", 1, 0},
        {"brainpoolP256r1", "named", 1, 1}, {"P-256", "named", 2, 0}, {"P-256", "default", 2, 1},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        if (cases[i].k != 1 && !TAKES_UNNAMED_CURVES) continue;
        OSSL_PARAM *params = numbers(cases[i].curve, cases[i].k, POINT_CONVERSION_UNCOMPRESSED, NULL);
        EVP_PKEY *key = generate_with(secant, params);
        ABOUT("case %zu", i);
        CHECK(key && EVP_PKEY_set_utf8_string_param(key, "group-check", cases[i].check));
        if (cases[i].passes) CHECK(checked(secant, key, EVP_PKEY_param_check) == 1);
        else REFUSED(checked(secant, key, EVP_PKEY_param_check), "group-check demands");
        EVP_PKEY_free(key), OSSL_PARAM_free(params);
    }
}

// OpenSSL imports the key. With the provider it has no use, whoever imported it.
static void check_unusable(OSSL_PARAM *params, EVP_PKEY *sound, const char *words) {
    EVP_PKEY *keys[] = {import(plain, EVP_PKEY_KEYPAIR, params), import(secant, EVP_PKEY_KEYPAIR, params)};
    Bytes digest = digest_of_len(32), out = {100, {0}};
    ABOUT("%s", words);
    CHECK(keys[0] && keys[1]);
    for (int i = 0; i < 2; i++) {
        REFUSED(derive(secant, sound, keys[i], NULL, &out), words);
        REFUSED(derive(secant, keys[i], sound, NULL, &out), words);
        REFUSED(verify(secant, keys[i], NULL, digest, digest), words);
        REFUSED(sign(secant, keys[i], NULL, digest, &out), words);
    }
    REFUSED(checked(secant, keys[1], EVP_PKEY_public_check), words);
    EVP_PKEY_free(keys[0]), EVP_PKEY_free(keys[1]);
}

static void refusals(void) {
    EVP_PKEY *key = generate(secant, "K-163");
    Bytes point;
    CHECK(EVP_PKEY_get_octet_string_param(key, "pub", point.data, sizeof point.data, &point.len));
    // (0, 1) has order 2.
    unsigned char small[43] = {4, [42] = 1}, zero[1] = {0}, one[1] = {1}, huge[21];
    memset(huge, 0xff, sizeof huge);
    OSSL_PARAM group = TEXT("group", "K-163");
    check_unusable(PARAMS(group, OCTETS("pub", small, sizeof small)), key, "outside the subgroup");
    check_unusable(PARAMS(group, OCTETS("pub", zero, 1)), key, "infinity");
    check_unusable(PARAMS(group, OSSL_PARAM_BN("priv", huge, sizeof huge)), key, "out of range");
    check_unusable(PARAMS(group, OSSL_PARAM_BN("priv", one, 1), OCTETS("pub", point.data, point.len)), key, "does not belong");
    check_unusable(PARAMS(TEXT("group", "Oakley-EC2N-3"), OSSL_PARAM_BN("priv", one, 1)), key, "Oakley");
    OSSL_PARAM *unsound = numbers("K-163", 2, POINT_CONVERSION_UNCOMPRESSED, "seed");
    CHECK(OSSL_PARAM_set_uint(OSSL_PARAM_locate(unsound, "cofactor"), 4));
    if (TAKES_UNNAMED_CURVES) check_unusable(unsound, key, "cofactor");
    else REFUSED(!!generate_with(secant, unsound), "cofactor");
    OSSL_PARAM_free(unsound);
    REFUSED(EVP_PKEY_set1_encoded_public_key(key, small, sizeof small), "outside the subgroup");

    point.data[5] ^= 1;
    REFUSED(!!import(secant, EVP_PKEY_PUBLIC_KEY, PARAMS(group, OCTETS("pub", point.data, point.len))), "not on the curve");
    const struct { OSSL_PARAM *params; const char *words; } bad[] = {
        {PARAMS(TEXT("group", "Oakley-EC2N-4")), "Oakley"},
        {PARAMS(TEXT("group", "P-257")), "unknown curve"},
        {PARAMS(TEXT("group", "FRP256v1")), "OpenSSL has no name"},
        {PARAMS(TEXT("group", "\xff")), "not UTF-8"},
        {PARAMS(INT("group", 1)), "group must be a string"},
        {PARAMS(TEXT("field-type", "prime-field")), "neither group nor p"},
        {PARAMS(group, TEXT("encoding", "short")), "encoding must be one of"},
        {PARAMS(group, INT("use-cofactor-flag", 2)), "from -1 to 1"},
        {PARAMS(group, INT("p", -5)), "p must be positive"},
        {PARAMS(group, OCTETS("dhkem-ikm", huge, sizeof huge)), "needs P-256"},
        {PARAMS(TEXT("group", "P-256"), OCTETS("dhkem-ikm", huge, sizeof huge)), "needs 32 bytes"},
    };
    for (size_t i = 0; i < COUNT(bad); i++) REFUSED(!!generate_with(secant, bad[i].params), bad[i].words);
    REFUSED(EVP_PKEY_get_octet_string_param(key, "pub", point.data, 42, NULL), "needs 43 bytes");
    REFUSED(EVP_PKEY_get_params(key, PARAMS(OSSL_PARAM_BN("priv", huge, 20))), "needs 21 bytes");
    REFUSED(EVP_PKEY_get_params(key, PARAMS(INT("group", 0))), "group must be of the type");
    EVP_PKEY_free(key);
}

// Plain RFC 6979 would draw the same nonce as on the named curve, and give away a scalar used on both.
static void unnamed_nonces(void) {
    OSSL_PARAM *curve = numbers("P-256", 2, POINT_CONVERSION_UNCOMPRESSED, NULL);
    OSSL_PARAM *params = PARAMS(TEXT("digest", "SHA256"), INT("nonce-type", 1));
    EVP_PKEY *key = generate_with(plain, curve);
    Bytes digest = digest_of_len(32), ours, again, theirs;
    CHECK(key && sign(secant, key, params, digest, &ours) == 1 && sign(secant, key, params, digest, &again) == 1);
    CHECK(same(ours, again) && verify(plain, key, NULL, digest, ours) == 1);
    CHECK(sign(plain, key, params, digest, &theirs) == 1 && !same(ours, theirs));
    EVP_PKEY_free(key), OSSL_PARAM_free(curve);
}

// OpenSSL 3.2 and later.
static void hpke(void) {
    const char *const curves[] = {"P-256", "P-384", "P-521"};
    for (size_t i = 0; i < COUNT(curves); i++) {
        Bytes material = digest_of_len(70), wrapped = {200, {0}}, sent = wrapped, received = wrapped;
        OSSL_PARAM *params = PARAMS(TEXT("group", curves[i]), OCTETS("dhkem-ikm", material.data, material.len));
        EVP_PKEY *ours = generate_with(secant, params), *theirs = generate_with(plain, params);
        EVP_PKEY_CTX *sender = EVP_PKEY_CTX_new_from_pkey(secant, ours, NULL);
        EVP_PKEY_CTX *receiver = EVP_PKEY_CTX_new_from_pkey(plain, theirs, NULL);
        OSSL_PARAM *kem = PARAMS(TEXT("operation", "DHKEM"));
        CHECK(EVP_PKEY_encapsulate_init(sender, kem) == 1 && EVP_PKEY_decapsulate_init(receiver, kem) == 1);
        CHECK(EVP_PKEY_encapsulate(sender, wrapped.data, &wrapped.len, sent.data, &sent.len) == 1);
        CHECK(EVP_PKEY_decapsulate(receiver, received.data, &received.len, wrapped.data, wrapped.len) == 1);
        CHECK(same(sent, received));
        EVP_PKEY_CTX_free(sender), EVP_PKEY_CTX_free(receiver);
        check_alike(theirs, ours, curves[i]);
    }
}

int main(int argc, char **argv) {
    const Test tests[] = {
        {"declared", declared}, {"every_curve", every_curve}, {"settings", settings}, {"explicit", explicit},
        {"parts", parts}, {"group_checks", group_checks}, {"refusals", refusals}, {"hpke", hpke},
        {"unnamed_nonces", unnamed_nonces}, {"unwanted_curves", unwanted_curves}, {"files", files},
        {"changing_peers", changing_peers}, {"lent_keys", lent_keys}, {"files_of_others", files_of_others},
    };
    return run_test(tests, COUNT(tests), argc, argv);
}
