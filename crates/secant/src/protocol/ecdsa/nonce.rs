//! Where nonces come from. Scalars are drawn from these sources by rejection, so none is biased.

use secant_arith::Uint;
use zeroize::Zeroizing;

use crate::error::Result;
use crate::hash::{Algorithm, MAX_DIGEST_LEN, sha256};
use crate::{RandomSource, SecretKey, wipe};

/// Either source.
pub(super) enum Nonces {
    Hedged(Hedged),
    Deterministic(Rfc6979),
}

impl Nonces {
    /// Hedged if there is randomness to hedge with.
    pub(super) fn new(
        key: &SecretKey,
        e: &Uint,
        hash: &'static Algorithm,
        hedge: Option<&[u8; 32]>,
    ) -> Self {
        match hedge {
            Some(random) => Self::Hedged(Hedged::new(key, e, random)),
            None => Self::Deterministic(Rfc6979::new(key, e, hash)),
        }
    }
}

impl RandomSource for Nonces {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        match self {
            Self::Hedged(source) => source.fill(bytes),
            Self::Deterministic(source) => source.fill(bytes),
        }
    }
}

/// Gives `use_bytes` the secret d and then e, each as wide as the order.
fn with_key_and_digest<T>(key: &SecretKey, e: &Uint, use_bytes: impl FnOnce(&[u8]) -> T) -> T {
    let len = key.curve().domain().order_len();
    let mut words = Zeroizing::new([[0; 8]; 2 * Uint::WORDS]);
    let bytes = &mut words.as_flattened_mut()[..2 * len];
    key.as_scalar().value().write_be_bytes(&mut bytes[..len]);
    e.write_be_bytes(&mut bytes[len..]);
    use_bytes(bytes)
}

/// SHA-256 in counter mode, keyed by a hash of the whole curve, fresh randomness, the key and the
/// digest. It is safe if the random source works, and still safe if it repeats or is known.
pub(super) struct Hedged {
    seed: Zeroizing<[u8; 32]>,
    counter: u64,
}

impl Hedged {
    #[inline(never)]
    pub(super) fn new(key: &SecretKey, e: &Uint, random: &[u8; 32]) -> Self {
        let fingerprint = key.curve().fingerprint();
        let seed = with_key_and_digest(key, e, |bytes| sha256(&[fingerprint, random, bytes]));
        Self { seed: Zeroizing::new(seed), counter: 0 }
    }
}

impl RandomSource for Hedged {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        for chunk in bytes.chunks_mut(32) {
            self.counter += 1;
            let block = sha256(&[&*self.seed, &self.counter.to_be_bytes()]);
            chunk.copy_from_slice(&block[..chunk.len()]);
        }
        Ok(())
    }
}

/// The HMAC-DRBG of RFC 6979, section 3.2.
pub(super) struct Rfc6979 {
    algorithm: &'static Algorithm,
    k: Zeroizing<[u8; MAX_DIGEST_LEN]>,
    v: Zeroizing<[u8; MAX_DIGEST_LEN]>,
    is_fresh: bool,
}

impl Rfc6979 {
    /// The plain generator sees only d, e and n. One scalar under two base points would then repeat
    /// k and give itself away, as would one key in two bases. So unnamed curves and normal bases
    /// add their fingerprint, as section 3.6 allows.
    #[inline(never)]
    pub(super) fn new(key: &SecretKey, e: &Uint, algorithm: &'static Algorithm) -> Self {
        let curve = key.curve();
        let is_plain = curve.name().is_some() && !curve.has_normal_basis();
        let data: &[u8] = if is_plain { &[] } else { curve.fingerprint() };
        let (k, v) = (Zeroizing::new([0; _]), Zeroizing::new([1; _]));
        let mut source = Self { algorithm, k, v, is_fresh: true };
        with_key_and_digest(key, e, |bytes| {
            source.absorb(0, [bytes, data]);
            source.absorb(1, [bytes, data]);
        });
        source
    }

    fn absorb(&mut self, separator: u8, [a, b]: [&[u8]; 2]) {
        let len = self.algorithm.hash.digest_len();
        *self.k = self.mac(&[&self.v[..len], &[separator], a, b]);
        self.advance();
    }

    fn advance(&mut self) {
        *self.v = self.mac(&[&self.v[..self.algorithm.hash.digest_len()]]);
    }

    fn mac(&self, parts: &[&[u8]]) -> [u8; MAX_DIGEST_LEN] {
        let key = &self.k[..self.algorithm.hash.digest_len()];
        wipe::behind_inner_hash(|| (self.algorithm.hmac)(key, parts))
    }
}

impl RandomSource for Rfc6979 {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        if !core::mem::take(&mut self.is_fresh) {
            self.absorb(0, [&[]; 2]);
        }
        for chunk in bytes.chunks_mut(self.algorithm.hash.digest_len()) {
            self.advance();
            chunk.copy_from_slice(&self.v[..chunk.len()]);
        }
        Ok(())
    }
}
