// Firmware for QEMU's Cortex-M4 board: a meter signs a digest, and agrees on a secret with its
// gateway. docs/embedded.md says how to build and run it.

#include <secant.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The first stack, and the C library's entry.
void _start(void);
__attribute__((section(".vectors"))) const struct {
  uintptr_t stack;
  void (*reset)(void);
} vectors = {0x20010000, _start};

// Stands in for the chip's random number generator, which the board lacks. Its keys are no secret.
bool secant_random(uint8_t *data, size_t len) {
  static uint8_t count;
  memset(data, ++count, len);
  return true;
}

static void require(secant_status status) {
  if (status != SECANT_OK) exit(status);
}

int main(void) {
  secant_curve *curve;
  secant_secret_key *meter, *gateway;
  secant_public_key *meter_public, *gateway_public;
  require(secant_curves_sect163k1(&curve));
  require(secant_secret_key_generate(curve, &meter));
  require(secant_secret_key_generate(curve, &gateway));
  require(secant_secret_key_public_key(meter, &meter_public));
  require(secant_secret_key_public_key(gateway, &gateway_public));

  // Real firmware hashes the message here. A call that takes a secant_hash would link every hash.
  uint8_t sha256[32] = {1, 2, 3};
  secant_bytes digest = {sha256, sizeof sha256};
  secant_signature *signature;
  require(secant_secret_key_sign_prehash(meter, digest, &signature));
  require(secant_public_key_verify_prehash(meter_public, digest, signature));
  puts("the signature is valid");

  uint8_t room[2][21];
  secant_buffer ours = {room[0], sizeof room[0], 0}, theirs = {room[1], sizeof room[1], 0};
  require(secant_secret_key_diffie_hellman(meter, gateway_public, &ours));
  require(secant_secret_key_diffie_hellman(gateway, meter_public, &theirs));
  puts(memcmp(ours.data, theirs.data, ours.len) ? "the secrets differ" : "both have the same secret");

  secant_signature_free(signature);
  secant_public_key_free(gateway_public);
  secant_public_key_free(meter_public);
  secant_secret_key_free(gateway);
  secant_secret_key_free(meter);
  secant_curve_free(curve);
  return 0;
}
