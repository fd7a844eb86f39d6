// The module and Node's own crypto accept each other's signatures: node check.js BINDINGS
const assert = require("node:assert");
const crypto = require("node:crypto");

// Node has this global from version 19 on.
globalThis.crypto ??= crypto.webcrypto;
const secant = require(process.argv[2]);

const [message, other] = ["a message", "another"].map((text) => Buffer.from(text));
for (const curve of ["P-256", "brainpoolP384r1", "sect283k1"]) {
  const key = Buffer.from(secant.generate(curve));
  assert.notDeepEqual(Buffer.from(secant.generate(curve)), key);
  assert(crypto.verify("sha256", message, key, secant.sign(key, message)));

  const signature = crypto.sign("sha256", message, key);
  secant.verify(key, message, signature);
  assert.throws(() => secant.verify(key, other, signature), /the signature is not valid/);
  console.log(`${curve}: signed and verified in WebAssembly`);
}
