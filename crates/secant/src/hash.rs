//! The hash functions, chosen at run time.

pub mod kdf;

use core::fmt;
use core::ops::Deref;

use digest::{Digest as _, KeyInit, Mac};
use hkdf::SimpleHkdf;
use hmac::SimpleHmac;
use zeroize::Zeroizing;

use crate::Error;
use crate::error::Result;
use crate::names::names;

/// The length of the longest digest.
pub(crate) const MAX_DIGEST_LEN: usize = 64;

macro_rules! hashes {
    ($($variant:ident, $name:literal, $title:literal, $type:ty;)*) => {
        /// A hash function.
        ///
        /// It prints as its lower-case name, and parses from that in any case, with or without
        /// punctuation: `sha256`, `SHA-256`, `sha3-384`, `SHA-512/256`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Hash {
            $(#[doc = $title] $variant,)*
        }

        names!(Hash, "hash" { $($variant => $name,)* });

        #[derive(Clone)]
        enum State {
            $($variant($type),)*
        }

        impl Hash {
            /// The length of a digest, in bytes.
            pub fn digest_len(self) -> usize {
                match self {
                    $(Self::$variant => <$type>::output_size(),)*
                }
            }

            /// This and its callers are inlined, so a program that names one hash links no other. The
            /// code lies in items of its own, or each caller would compile it anew.
            #[inline(always)]
            pub(crate) fn algorithm(self) -> &'static Algorithm {
                match self {
                    $(Self::$variant => {
                        static ALGORITHM: Algorithm = Algorithm {
                            hash: Hash::$variant,
                            start: || State::$variant(<$type>::new()),
                            update: |state, bytes| match state {
                                State::$variant(state) => state.update(bytes),
                                _ => unreachable!("a state stays with its algorithm"),
                            },
                            finish: |state| match state {
                                State::$variant(state) => padded(&state.finalize()),
                                _ => unreachable!("a state stays with its algorithm"),
                            },
                            hmac: |key, parts| {
                                let mut mac = SimpleHmac::<$type>::new_from_slice(key)
                                    .expect("HMAC takes a key of any length");
                                parts.iter().for_each(|part| mac.update(part));
                                padded(mac.finalize().as_bytes())
                            },
                        };
                        &ALGORITHM
                    })*
                }
            }

            /// Its digest of a whole message alone, which links less than [`Self::algorithm`].
            #[inline(always)]
            pub(crate) fn one_shot(self) -> fn(&[u8]) -> [u8; MAX_DIGEST_LEN] {
                match self {
                    $(Self::$variant => {
                        #[inline(never)]
                        fn digest(message: &[u8]) -> [u8; MAX_DIGEST_LEN] {
                            padded(&<$type>::digest(message))
                        }
                        digest
                    })*
                }
            }

            /// Its HKDF.
            #[inline(always)]
            pub(crate) fn hkdf(self) -> Hkdf {
                match self {
                    $(Self::$variant => {
                        #[inline(never)]
                        fn derive(secret: &[u8], salt: &[u8], info: &[&[u8]], key: &mut [u8]) -> Derived {
                            SimpleHkdf::<$type>::new(Some(salt), secret).expand_multi_info(info, key)
                        }
                        derive
                    })*
                }
            }
        }
    };
}

/// The code of one hash. Results lie at the start of their array.
pub(crate) struct Algorithm {
    pub(crate) hash: Hash,
    start: fn() -> State,
    update: fn(&mut State, &[u8]),
    finish: fn(State) -> [u8; MAX_DIGEST_LEN],
    /// Takes a key, and the parts of a message.
    pub(crate) hmac: fn(&[u8], &[&[u8]]) -> [u8; MAX_DIGEST_LEN],
}

/// Takes a secret, a salt and the parts of the info, and fills a key.
type Hkdf = fn(&[u8], &[u8], &[&[u8]], &mut [u8]) -> Derived;
type Derived = Result<(), hkdf::InvalidLength>;

hashes! {
    Sha1, "sha1", "SHA-1. It has known collisions: use it only where a device demands it.", sha1::Sha1;
    Sha224, "sha224", "SHA-224.", sha2::Sha224;
    Sha256, "sha256", "SHA-256.", sha2::Sha256;
    Sha384, "sha384", "SHA-384.", sha2::Sha384;
    Sha512, "sha512", "SHA-512.", sha2::Sha512;
    Sha512_224, "sha512-224", "SHA-512/224.", sha2::Sha512_224;
    Sha512_256, "sha512-256", "SHA-512/256.", sha2::Sha512_256;
    Sha3_224, "sha3-224", "SHA3-224.", sha3::Sha3_224;
    Sha3_256, "sha3-256", "SHA3-256.", sha3::Sha3_256;
    Sha3_384, "sha3-384", "SHA3-384.", sha3::Sha3_384;
    Sha3_512, "sha3-512", "SHA3-512.", sha3::Sha3_512;
}

/// The SHA-256 of the concatenated parts.
#[inline(never)]
pub(crate) fn sha256(parts: &[&[u8]]) -> [u8; 32] {
    let mut hasher = sha2::Sha256::new();
    parts.iter().for_each(|part| hasher.update(part));
    hasher.finalize().into()
}

fn padded(bytes: &[u8]) -> [u8; MAX_DIGEST_LEN] {
    let mut array = [0; MAX_DIGEST_LEN];
    array[..bytes.len()].copy_from_slice(bytes);
    array
}

impl Hash {
    /// The hash with this dotted OID.
    pub(crate) fn with_oid(oid: &str) -> Option<Self> {
        use Hash::*;
        /// The arcs from 1 on under NIST's hashAlgs.
        const NIST: [Hash; 10] = [
            Sha256, Sha384, Sha512, Sha224, Sha512_224, Sha512_256, Sha3_224, Sha3_256, Sha3_384,
            Sha3_512,
        ];
        match oid.strip_prefix("2.16.840.1.101.3.4.2.") {
            Some(arc) => NIST.get(arc.parse::<usize>().ok()?.checked_sub(1)?).copied(),
            None => (oid == "1.3.14.3.2.26").then_some(Sha1),
        }
    }

    /// The digest of a whole message. [`Hasher`] takes one in pieces.
    #[inline(always)]
    pub fn digest(self, message: &[u8]) -> Digest {
        Digest { algorithm: self.algorithm(), bytes: self.one_shot()(message) }
    }

    /// The HMAC of the concatenated `parts`, at the start of the array.
    #[cfg(any(feature = "ecies", feature = "encrypted_keys"))]
    pub(crate) fn hmac(self, key: &[u8], parts: &[&[u8]]) -> [u8; MAX_DIGEST_LEN] {
        (self.algorithm().hmac)(key, parts)
    }
}

impl PartialEq for Algorithm {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl Eq for Algorithm {}

impl Algorithm {
    fn hasher(&'static self) -> Hasher {
        Hasher { algorithm: self, state: (self.start)() }
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Hashes a message that comes in pieces.
///
/// ```
/// # use secant::{Curve, Hash, Hasher, SecretKey, SignOptions};
/// # let key = SecretKey::generate(&Curve::named("P-256")?)?;
/// let mut hasher = Hasher::new(Hash::Sha256);
/// hasher.update(b"a long ");
/// hasher.update(b"message");
/// let digest = hasher.finish();
///
/// let signature = key.sign_digest(&digest, &SignOptions::new())?;
/// key.public_key().verify_prehash(&digest, &signature)?;
/// key.public_key().verify(Hash::Sha256, b"a long message", &signature)?;
/// # Ok::<(), secant::Error>(())
/// ```
#[derive(Clone)]
pub struct Hasher {
    algorithm: &'static Algorithm,
    state: State,
}

impl Hasher {
    /// Starts an empty message.
    #[inline(always)]
    pub fn new(hash: Hash) -> Self {
        hash.algorithm().hasher()
    }

    /// Appends to the message.
    pub fn update(&mut self, bytes: &[u8]) {
        (self.algorithm.update)(&mut self.state, bytes);
    }

    /// The digest of the message.
    pub fn finish(self) -> Digest {
        Digest { algorithm: self.algorithm, bytes: (self.algorithm.finish)(self.state) }
    }

    /// A digest that is a secret, at the start of the array.
    pub(crate) fn finish_secret(self) -> Zeroizing<[u8; MAX_DIGEST_LEN]> {
        Zeroizing::new(self.finish().bytes)
    }
}

impl fmt::Debug for Hasher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hasher").finish_non_exhaustive()
    }
}

#[cfg(feature = "std")]
impl std::io::Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// A digest that knows its hash. It dereferences to its bytes.
#[derive(Clone, PartialEq, Eq)]
pub struct Digest {
    pub(crate) algorithm: &'static Algorithm,
    bytes: [u8; MAX_DIGEST_LEN],
}

impl Digest {
    /// A digest that was computed elsewhere. It must have the hash's exact length.
    #[inline(always)]
    pub fn new(hash: Hash, bytes: &[u8]) -> Result<Self> {
        let len = hash.digest_len();
        if bytes.len() != len {
            return Err(Error::DigestLength { found: bytes.len(), least: len, most: len });
        }
        Ok(Self { algorithm: hash.algorithm(), bytes: padded(bytes) })
    }

    /// The hash that made it.
    pub fn hash(&self) -> Hash {
        self.algorithm.hash
    }
}

impl Deref for Digest {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.hash().digest_len()]
    }
}

impl AsRef<[u8]> for Digest {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Digest({}, {:x})", self.hash(), base16ct::HexDisplay(self))
    }
}
