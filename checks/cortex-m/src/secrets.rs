//! What the public API does with a secret. Each operation is traced, and the stack below it printed.

use core::hint::black_box;

use secant::{Basis, BasisChange, Digest, Field, batch, curves, kdf};
use secant::{Curve, EciesOptions, EncodeOptions, Encoding, Error, Format, Hash, LoadOptions};
use secant::{Point, PointFormat, PublicKey, RandomSource, Scalar, SecretKey, SignOptions};

use crate::board::observed;
use crate::heap;

const MESSAGE: &[u8] = b"message";

/// Gives the same bytes for each draw.
struct Repeat<'a>(&'a [u8]);

impl RandomSource for Repeat<'_> {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        bytes.iter_mut().zip(self.0.iter().cycle()).for_each(|(byte, &drawn)| *byte = drawn);
        Ok(())
    }
}

/// A key, the random bytes that it came from, and a public key that owes nothing to them.
pub struct Secrets {
    curve: Curve,
    draw: &'static [u8],
    key: SecretKey,
    peer: PublicKey,
}

impl Secrets {
    /// The draw is in hex, and below the order.
    pub fn new(curve: Curve, draw: &str) -> Result<Self, Error> {
        let draw = base16ct::lower::decode_vec(draw).expect("the draw is hex").leak();
        let key = observed("keygen", || SecretKey::generate_with_rng(&curve, &mut Repeat(draw)))?;
        let peer = PublicKey::from_point(&(curve.generator() + curve.generator())?)?;
        Ok(Self { curve, draw, key, peer })
    }

    fn source(&self) -> Repeat<'_> {
        Repeat(self.draw)
    }

    /// Makes it an error to free the key or the shared secret unwiped.
    pub fn watch_heap(&self) -> Result<(), Error> {
        heap::forbid([&self.key.to_bytes(), &self.key.diffie_hellman(&self.peer)?]);
        Ok(())
    }

    pub fn planted_free(&self, is_little_endian: bool) {
        let mut copy = self.key.to_bytes().to_vec();
        if is_little_endian {
            copy.reverse();
        }
        drop(black_box(copy));
    }

    /// What each check must find.
    pub fn planted_leaks(&self) {
        #[inline(never)]
        fn copy(draw: &[u8]) {
            black_box([0, 1, 2, 3].map(|i| draw[draw.len() - 1 - i]));
        }
        observed("planted copy", || copy(self.draw));
        observed("planted branch", || {
            let mut byte = self.draw[self.draw.len() - 2];
            while byte != 0 {
                byte = black_box(byte & (byte - 1));
            }
        });
    }

    pub fn sign_and_agree(&self) -> Result<(), Error> {
        observed("sign", || self.key.sign_with_rng(Hash::Sha256, MESSAGE, &mut self.source()))?;
        observed("ecdh", || self.key.diffie_hellman(&self.peer)).map(drop)
    }

    /// Everything else that has code for each family of curves.
    pub fn points_and_tables(&self) -> Result<(), Error> {
        let (p, q) = (self.key.public_key().as_point(), self.peer.as_point());
        let (sum, negative) = (observed("point + point", || p + q)?, observed("-point", || -p));
        observed("point == point", || sum == negative);
        let compressed = observed("compress", || sum.to_sec1(PointFormat::Compressed));
        observed("decompress", || Point::from_sec1(&self.curve, &compressed))?;

        let curve = self.curve.with_table_budget(2048);
        observed("keygen with a table", || {
            SecretKey::generate_with_rng(&curve, &mut self.source())
        })?;
        Ok(())
    }

    /// What is the same code on every curve.
    pub fn scalars_and_hashes(&self) -> Result<(), Error> {
        let (d, mut bytes) = (self.key.as_scalar(), [0; 132]);
        let product = observed("scalar * scalar", || d * d)?;
        let inverse = observed("1 / scalar", || product.invert())?;
        observed("scalar - scalar", || d - &inverse)?;
        observed("scalar == scalar", || inverse == -d);
        observed("reduce", || Scalar::from_bytes_reduced(&self.curve, self.draw));
        let len = observed("write bytes", || self.key.write_bytes(&mut bytes).map(<[u8]>::len))?;
        observed("read bytes", || SecretKey::from_bytes(&self.curve, &bytes[..len]))?;
        observed("from_scalar", || SecretKey::from_scalar(&inverse))?;
        observed("point * scalar", || self.key.public_key().as_point() * d)?;

        let (digest, options) =
            (Hash::Sha256.digest(MESSAGE), SignOptions::new().deterministic(true));
        observed("sign deterministically", || {
            self.key.sign_digest_with_rng(&digest, &options, &mut self.source())
        })?;
        observed("hkdf", || kdf::hkdf(Hash::Sha256, self.draw, MESSAGE, MESSAGE, &mut bytes))?;
        observed("x963", || kdf::x963(Hash::Sha256, self.draw, MESSAGE, &mut bytes))
    }

    /// What links the whole library. Only its residue is checked.
    pub fn files_and_ciphers(&self) -> Result<(), Error> {
        let (key, mut bytes) = (&self.key, [0; 64]);
        for hash in [Hash::Sha512, Hash::Sha3_512] {
            let (digest, options) = (hash.digest(MESSAGE), SignOptions::new().deterministic(true));
            observed("sign with a long hash", || {
                key.sign_digest_recoverable_with_rng(&digest, &options, &mut self.source())
            })?;
            observed("hkdf with a long hash", || kdf::hkdf(hash, self.draw, b"", b"", &mut bytes))?;
        }
        let options = LoadOptions::new().curve(&self.curve);
        for format in [Format::Pkcs8, Format::Json] {
            let form = EncodeOptions::new().format(format);
            let file = observed("write a file", || key.encode(&form))?;
            observed("read a file", || SecretKey::load_with(&file, &options))?;
            observed("inspect", || secant::inspect(&file, &options))?;
            observed("inspect_all", || secant::inspect_all(&file, &options))?;
        }
        if self.curve.oid().is_some() {
            let der = key.encode(&EncodeOptions::new().encoding(Encoding::Der))?;
            observed("read DER", || SecretKey::from_pkcs8_der(&der))?;
        }
        for scheme in ["secant", "iso18033"] {
            let (options, public) = (EciesOptions::new().scheme(scheme)?, key.public_key());
            let sealed = observed("encrypt", || {
                public.encrypt_with_rng(self.draw, &options, &mut self.source())
            })?;
            observed("decrypt", || key.decrypt_with(&sealed, &options))?;
        }
        observed("with_generator", || self.curve.with_generator(&-key.public_key().as_point()))?;
        observed("batch of keys", || batch::generate_with_rng(&self.curve, 2, &mut self.source()))?;
        self.batches_with_a_bad_item()?;
        self.passphrases_and_maps()
    }

    /// The unused bytes of an error can carry stale stack to the heap.
    fn batches_with_a_bad_item(&self) -> Result<(), Error> {
        let foreign = PublicKey::from_point(&curves::secp224k1().generator())?;
        let pairs = [&self.peer, &foreign].map(|peer| (&self.key, peer));
        let shared = observed("batch", || batch::diffie_hellman(&pairs));
        assert!(matches!(shared[..], [Ok(_), Err(_)]));

        let digests = [Hash::Sha512.digest(MESSAGE), Digest::new(Hash::Sha256, &[0; 32])?];
        let items = [0, 1, 0].map(|i| (&self.key, &digests[i]));
        let signatures = observed("batch of signatures", || {
            batch::sign_digest_with_rng(&items, &SignOptions::new(), &mut self.source())
        });
        assert!(matches!(signatures[..], [Ok(_), Err(_), Ok(_)]));
        Ok(())
    }

    fn passphrases_and_maps(&self) -> Result<(), Error> {
        // PKCS#8 has too many iterations to emulate.
        let form = EncodeOptions::new().format(Format::Sec1).passphrase(self.draw);
        let options = LoadOptions::new().passphrase(self.draw);
        if self.curve.oid().is_some() {
            let file =
                observed("lock a file", || self.key.encode_with_rng(&form, &mut Repeat(MESSAGE)))?;
            observed("unlock a file", || SecretKey::load_with(&file, &options))?;
        }
        let nonce = &self.draw[self.draw.len() - 16..];
        match observed("integrated mapping", || self.curve.with_integrated_mapping(nonce, nonce)) {
            Err(Error::Unsupported { .. }) => {}
            mapped => drop(mapped?),
        }
        if let Field::Normal { .. } = self.curve.field() {
            let change = BasisChange::new(&self.curve, &Basis::Polynomial)?;
            observed("change of basis", || change.secret_key(&self.key))?;
            let bytes = self.key.to_bytes();
            observed("an element's basis", || change.element(&bytes))?;
        }
        Ok(())
    }
}
