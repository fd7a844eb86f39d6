// Under a cap on memory, a call that needs more is an error, and a long batch needs little.

#include <secant.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#define EXPECT(status, call) expect(status, call, __LINE__)

enum { BIG = 60 << 20, ROOM = 30 << 20, MANY = 200000 };

static void expect(secant_status expected, secant_status found, int line) {
  if (found != expected) {
    fprintf(stderr, "line %d: status %d: %s\n", line, found, secant_error_message());
    exit(1);
  }
}

static void allow_only(size_t more) {
  size_t pages;
  FILE *usage = fopen("/proc/self/statm", "r");
  if (!usage || fscanf(usage, "%zu", &pages) != 1) exit(1);
  rlim_t cap = pages * sysconf(_SC_PAGESIZE) + more;
  if (setrlimit(RLIMIT_AS, &(struct rlimit){cap, cap})) exit(1);
}

static uint8_t zeros[BIG], sealed[BIG + (1 << 20)];
static secant_secret_key *keys[MANY];
static secant_sign_digest_item items[MANY];

int main(void) {
  secant_curve *curve;
  secant_secret_key *key;
  secant_public_key *public;
  secant_ecies_options *options;
  secant_bytes big = {zeros, BIG}, digest = {(const uint8_t *)"thirty-two bytes, like a digest.", 32};
  secant_buffer out = {sealed, sizeof sealed, 0};
  EXPECT(SECANT_OK, secant_curve_named("secp112r1", &curve));
  EXPECT(SECANT_OK, secant_secret_key_generate(curve, &key));
  EXPECT(SECANT_OK, secant_secret_key_public_key(key, &public));
  EXPECT(SECANT_OK, secant_ecies_options_new(&options));
  EXPECT(SECANT_OK, secant_public_key_encrypt(public, big, NULL, &out));
  secant_bytes ciphertext = {sealed, out.len};

  allow_only(ROOM);
  EXPECT(SECANT_ERROR_OUT_OF_MEMORY, secant_secret_key_decrypt(key, ciphertext, NULL, &out));
  EXPECT(SECANT_ERROR_OUT_OF_MEMORY, secant_public_key_encrypt(public, big, NULL, &out));
  EXPECT(SECANT_ERROR_OUT_OF_MEMORY, secant_kdf_x963(SECANT_HASH_SHA256, digest, digest, BIG, &out));
  EXPECT(SECANT_ERROR_OUT_OF_MEMORY, secant_ecies_options_label(options, big));
  EXPECT(SECANT_ERROR_OUT_OF_MEMORY, secant_batch_generate(curve, MANY, keys));

  // Each signature keeps about 300 bytes, so the first chunks fit and later ones do not.
  for (size_t i = 0; i < MANY; i++) {
    items[i] = (secant_sign_digest_item){.key = key, .hash = SECANT_HASH_SHA256, .digest = digest};
  }
  EXPECT(SECANT_ERROR_OUT_OF_MEMORY, secant_batch_sign_digest(items, MANY, NULL));
  EXPECT(SECANT_OK, items[5000].status);
  EXPECT(SECANT_ERROR_OUT_OF_MEMORY, items[MANY / 2].status);
  return items[MANY / 2].signature != NULL;
}
