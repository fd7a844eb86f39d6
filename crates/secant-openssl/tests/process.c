// Threads, jobs, forks, unloading, and what stays in memory.

#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <openssl/async.h>

#include "api.h"

// Shares the key and the provider, and races to build the curve's tables.
static void *use_key(void *key) {
    for (size_t i = 0; i < ROUNDS(40, 2); i++) {
        EVP_PKEY *own = generate(secant, "brainpoolP256r1");
        Bytes digest = digest_of_len(32), signature, ours = {32, {0}}, theirs = ours;
        CHECK(sign(secant, key, PARAMS(TEXT("digest", "SHA256")), digest, &signature) == 1);
        CHECK(verify(secant, key, NULL, digest, signature) == 1 && verify(secant, own, NULL, digest, signature) == 0);
        CHECK(derive(secant, own, key, NULL, &ours) == 1 && derive(secant, key, own, NULL, &theirs) == 1);
        CHECK(same(ours, theirs));
        EVP_PKEY_free(own);
    }
    return NULL;
}

static void threads(void) {
    EVP_PKEY *key = generate(secant, "brainpoolP256r1");
    pthread_t threads[8];
    for (size_t i = 0; i < COUNT(threads); i++) CHECK(!pthread_create(&threads[i], NULL, use_key, key));
    for (size_t i = 0; i < COUNT(threads); i++) CHECK(!pthread_join(threads[i], NULL));
    EVP_PKEY_free(key);
}

static int use_curve(void *name) {
    EVP_PKEY *key = generate(secant, *(const char **)name), *read = NULL;
    static Bytes der, signature, shared;
    unsigned char *end = der.data;
    const unsigned char *start = der.data;
    CHECK(i2d_PUBKEY(key, &end) > 0 && (read = d2i_PUBKEY_ex(NULL, &start, end - start, secant, NULL)));
    shared.len = sizeof shared.data;
    CHECK(sign(secant, key, NULL, digest_of_len(32), &signature) == 1);
    CHECK(verify(secant, read, NULL, digest_of_len(32), signature) == 1 && derive(secant, key, read, NULL, &shared) == 1);
    EVP_PKEY_free(key), EVP_PKEY_free(read);
    return 1;
}

// A job's stack is 32 KiB of the heap. This puts guard pages below it.
static void *guarded_stack;

static void *guarded_malloc(size_t size, const char *file, int line) {
    (void)file, (void)line;
    if (size != 32768) return malloc(size);
    unsigned char *pages = aligned_alloc(4096, 65536 + size);
    CHECK(pages && !mprotect(pages, 65536, PROT_NONE));
    guarded_stack = pages + 65536;
    return guarded_stack;
}

static void *plain_realloc(void *block, size_t size, const char *file, int line) {
    (void)file, (void)line;
    return realloc(block, size);
}

static void guarded_free(void *block, const char *file, int line) {
    (void)file, (void)line;
    if (block != guarded_stack) free(block);
}

static void jobs(void) {
    const char *curves[] = {"P-256", "P-384", "P-521", "K-571", "B-571"};
    ASYNC_WAIT_CTX *waiting = ASYNC_WAIT_CTX_new();
    for (size_t i = 0; i < COUNT(curves); i++) {
        ASYNC_JOB *job = NULL;
        int result = 0;
        CHECK(ASYNC_start_job(&job, waiting, &result, use_curve, &curves[i], sizeof *curves) == ASYNC_FINISH && result);
    }
    CHECK(guarded_stack);
    ASYNC_WAIT_CTX_free(waiting);
}

// A parent and its child repeat neither a nonce nor a key.
static void forks(void) {
    EVP_PKEY *key = generate(secant, "brainpoolP256r1");
    Bytes digest = digest_of_len(32), ours[2] = {{0, {0}}}, theirs[2];
    int ends[2], status;
    use_key(key);
    CHECK(!pipe(ends));
    pid_t child = fork();
    EVP_PKEY *fresh = generate(secant, "brainpoolP256r1");
    CHECK(child >= 0 && sign(secant, key, NULL, digest, &ours[0]) == 1);
    CHECK(EVP_PKEY_get_octet_string_param(fresh, "pub", ours[1].data, sizeof ours[1].data, &ours[1].len));
    if (child == 0) {
        CHECK(write(ends[1], ours, sizeof ours) == sizeof ours);
    } else {
        CHECK(waitpid(child, &status, 0) == child && status == 0 && read(ends[0], theirs, sizeof theirs) == sizeof theirs);
        CHECK(verify(secant, key, NULL, digest, theirs[0]) == 1 && !same(ours[0], theirs[0]) && !same(ours[1], theirs[1]));
    }
    EVP_PKEY_free(key), EVP_PKEY_free(fresh);
}

static size_t heap_in_use(void) { return mallinfo2().uordblks + mallinfo2().hblkhd; }

// Neither a new load nor a new key builds the tables again.
static void unloading(void) {
    size_t empty = heap_in_use(), after_first = 0;
    for (size_t i = 0; i < ROUNDS(6, 2); i++) {
        EVP_PKEY *key = generate(secant, "brainpoolP256r1");
        use_key(key);
        EVP_PKEY_free(key);
        OSSL_LIB_CTX_free(secant);
        CHECK((secant = OSSL_LIB_CTX_new()) && OSSL_LIB_CTX_load_config(secant, config) == 1);
        if (i == 0) after_first = heap_in_use();
    }
    // Under Valgrind all three are zero, and it looks for leaks itself.
    CHECK(heap_in_use() <= after_first + (after_first - empty) / 2);
}

// The test keeps its secrets inverted, so that it does not find its own copy.
static void invert(volatile unsigned char *bytes) {
    for (int i = 0; i < 32; i++) bytes[i] ^= 0xff;
}

static int is_in_memory(const unsigned char *inverted) {
    FILE *maps = fopen("/proc/self/maps", "r");
    char line[512], rights[5];
    volatile unsigned char *at, *end;
    int found = 0;
    while (fgets(line, sizeof line, maps)) {
        CHECK(sscanf(line, "%p-%p %4s", (void **)&at, (void **)&end, rights) == 3);
        // `free` overwrites the start of a block, so either half counts, in either byte order.
        for (; rights[1] == 'w' && at + 16 <= end; at++)
            for (int way = 0; way < 4; way++) {
                int i = 0;
                while (i < 16 && (at[i] ^ inverted[way / 2 * 16 + (way % 2 ? 15 - i : i)]) == 0xff) i++;
                found |= i == 16;
            }
    }
    fclose(maps);
    return found;
}

static int import_again(const OSSL_PARAM *params, void *copy) {
    return !!(*(EVP_PKEY **)copy = import(secant, EVP_PKEY_KEYPAIR, (OSSL_PARAM *)params));
}

static void wiping(void) {
    EVP_PKEY *key = generate(secant, "P-256"), *peer = generate(secant, "P-256"), *copy;
    static Bytes d, shared = {32, {0}}, derived = {32, {0}}, signature;
    CHECK(EVP_PKEY_get_params(key, PARAMS(OSSL_PARAM_BN("priv", d.data, 32))));
    invert(d.data);
    CHECK(is_in_memory(d.data));
    CHECK(EVP_PKEY_export(key, EVP_PKEY_KEYPAIR, import_again, &copy));
    CHECK(sign(secant, copy, NULL, digest_of_len(32), &signature) == 1 && derive(secant, copy, peer, NULL, &shared) == 1);
    invert(shared.data);
    CHECK(!is_in_memory(shared.data));
    OSSL_PARAM *kdf = PARAMS(TEXT("kdf-type", "X963KDF"), TEXT("kdf-digest", "SHA256"), INT("kdf-outlen", 32));
    CHECK(derive(secant, key, peer, kdf, &derived) == 1);
    EVP_PKEY_free(key), EVP_PKEY_free(peer), EVP_PKEY_free(copy);
    CHECK(!is_in_memory(d.data) && !is_in_memory(shared.data));
}

// For a program that has OpenSSL linked into it.
static void stands_aside(void) {
    OSSL_PROVIDER *provider = OSSL_PROVIDER_load(secant, "secant");
    int status = 1;
    CHECK(provider && OSSL_PROVIDER_get_params(provider, PARAMS(OSSL_PARAM_int("status", &status))) && !status);
    EVP_PKEY *key = made_by(plain, EVP_PKEY_Q_keygen(secant, NULL, "EC", "P-256"));
    Bytes signature;
    CHECK(key && sign(secant, key, NULL, digest_of_len(32), &signature) == 1);
    EVP_PKEY_free(key), OSSL_PROVIDER_unload(provider);
}

int main(int argc, char **argv) {
    const Test tests[] = {
        {"threads", threads}, {"forks", forks}, {"unloading", unloading}, {"wiping", wiping}, {"stands_aside", stands_aside},
        {"jobs", jobs},
    };
    if (!strcmp(argv[argc - 1], "jobs")) CHECK(CRYPTO_set_mem_functions(guarded_malloc, plain_realloc, guarded_free));
    return run_test(tests, COUNT(tests), argc, argv);
}
