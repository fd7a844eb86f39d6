// What the C tests share. Each does the same in two library contexts, and compares.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/param_build.h>
#include <openssl/provider.h>
#include <openssl/x509.h>
#include <valgrind/valgrind.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
// Under Valgrind a loop that only repeats its paths with other numbers is cut short.
#define ROUNDS(usual, slow) ((size_t)(RUNNING_ON_VALGRIND ? (slow) : (usual)))
#define PARAMS(...) ((OSSL_PARAM[]){__VA_ARGS__, OSSL_PARAM_END})
#define TEXT(name, text) OSSL_PARAM_construct_utf8_string(name, (char *)(text), 0)
#define INT(name, value) OSSL_PARAM_construct_int(name, &(int){value})
#define OCTETS(name, data, len) OSSL_PARAM_construct_octet_string(name, (void *)(data), len)

// OpenSSL alone, and with the provider.
static OSSL_LIB_CTX *plain, *secant;
static const char *config;
// What a failed check was working on.
static char subject[200];
#define ABOUT(...) snprintf(subject, sizeof subject, __VA_ARGS__)

#define CHECK(condition)                                                              \
    do {                                                                              \
        if (!(condition)) {                                                           \
            fprintf(stderr, "%s:%d: %s [%s]\n", __FILE__, __LINE__, #condition, subject); \
            ERR_print_errors_fp(stderr);                                              \
            exit(1);                                                                  \
        }                                                                             \
    } while (0)

// The call fails, and the provider has put these words on the error stack.
#define REFUSED(call, words) CHECK((call) <= 0 && stack_has(words))

static inline int stack_has(const char *words) {
    const char *function, *text;
    int found = 0;
    while (ERR_get_error_all(NULL, NULL, &function, &text, NULL))
        if (function && !strcmp(function, "secant")) {
            if (strstr(text, words)) found = 1;
            else if (!found) fprintf(stderr, "on the stack: %s\n", text);
        }
    return found;
}

typedef struct {
    size_t len;
    unsigned char data[1024];
} Bytes;

static inline int same(Bytes a, Bytes b) { return a.len == b.len && !memcmp(a.data, b.data, a.len); }

static inline EVP_PKEY *made_by(OSSL_LIB_CTX *library, EVP_PKEY *key) {
    const char *owner = library == plain ? "default" : "secant";
    CHECK(!key || !strcmp(OSSL_PROVIDER_get0_name(EVP_PKEY_get0_provider(key)), owner));
    return key;
}

static inline EVP_PKEY *generate_with(OSSL_LIB_CTX *library, const OSSL_PARAM *params) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(library, "EC", NULL);
    EVP_PKEY *key = NULL;
    CHECK(EVP_PKEY_keygen_init(context) == 1);
    if (EVP_PKEY_CTX_set_params(context, params) == 1) EVP_PKEY_generate(context, &key);
    EVP_PKEY_CTX_free(context);
    return made_by(library, key);
}

static inline EVP_PKEY *generate(OSSL_LIB_CTX *library, const char *curve) {
    EVP_PKEY *key = generate_with(library, PARAMS(TEXT("group", curve)));
    CHECK(key);
    return key;
}

static inline EVP_PKEY *import(OSSL_LIB_CTX *library, int selection, OSSL_PARAM *params) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(library, "EC", NULL);
    EVP_PKEY *key = NULL;
    CHECK(EVP_PKEY_fromdata_init(context) == 1);
    int status = EVP_PKEY_fromdata(context, &key, selection, params);
    EVP_PKEY_CTX_free(context);
    if (status == 1) return made_by(library, key);
    EVP_PKEY_free(key);
    return NULL;
}

static inline EVP_PKEY *copy_to(OSSL_LIB_CTX *library, int selection, const EVP_PKEY *key) {
    OSSL_PARAM *params = NULL;
    CHECK(EVP_PKEY_todata(key, selection, &params) == 1);
    EVP_PKEY *copy = import(library, selection, params);
    CHECK(copy);
    OSSL_PARAM_free(params);
    return copy;
}

// Runs one of the `EVP_PKEY_*check` functions.
static inline int checked(OSSL_LIB_CTX *library, EVP_PKEY *key, int (*check)(EVP_PKEY_CTX *)) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(library, key, NULL);
    int status = check(context);
    EVP_PKEY_CTX_free(context);
    return status;
}

static inline int sign(OSSL_LIB_CTX *library, EVP_PKEY *key, const OSSL_PARAM *params, Bytes digest,
                       Bytes *signature) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(library, key, NULL);
    signature->len = sizeof signature->data;
    int status = EVP_PKEY_sign_init_ex(context, params);
    if (status == 1) status = EVP_PKEY_sign(context, signature->data, &signature->len, digest.data, digest.len);
    EVP_PKEY_CTX_free(context);
    return status;
}

static inline int verify(OSSL_LIB_CTX *library, EVP_PKEY *key, const OSSL_PARAM *params, Bytes digest,
                         Bytes signature) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(library, key, NULL);
    int status = EVP_PKEY_verify_init_ex(context, params);
    if (status == 1) status = EVP_PKEY_verify(context, signature.data, signature.len, digest.data, digest.len);
    EVP_PKEY_CTX_free(context);
    return status;
}

// `secret->len` is the room on entry. The peer is not checked first, so that the exchange must.
static inline int derive(OSSL_LIB_CTX *library, EVP_PKEY *key, EVP_PKEY *peer, const OSSL_PARAM *params,
                         Bytes *secret) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(library, key, NULL);
    int status = EVP_PKEY_derive_init_ex(context, params);
    if (status == 1) status = EVP_PKEY_derive_set_peer_ex(context, peer, 0);
    if (status == 1) status = EVP_PKEY_derive(context, secret->data, &secret->len);
    EVP_PKEY_CTX_free(context);
    return status;
}

static inline Bytes digest_of_len(size_t len) {
    Bytes digest = {len, {0}};
    for (size_t i = 0; i < len; i++) digest.data[i] = (unsigned char)(37 * i + 1);
    return digest;
}

typedef struct {
    const char *name;
    void (*run)(void);
} Test;

// PROGRAM CONFIG TEST...
static inline int run_test(const Test *tests, size_t count, int argc, char **argv) {
    CHECK(argc >= 3);
    config = argv[1];
    plain = OSSL_LIB_CTX_new();
    secant = OSSL_LIB_CTX_new();
    CHECK(OSSL_LIB_CTX_load_config(secant, config) == 1);
    for (char **name = argv + 2; *name; name++) {
        size_t i = 0;
        while (i < count && strcmp(tests[i].name, *name)) i++;
        CHECK(i < count);
        tests[i].run();
    }
    OSSL_LIB_CTX_free(secant);
    OSSL_LIB_CTX_free(plain);
    return 0;
}
