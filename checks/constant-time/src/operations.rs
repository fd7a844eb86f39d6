//! Everything that the public API does with a secret. A new call that takes one gets a row here.

use std::hint::black_box;

use secant::{Basis, BasisChange, Curve, EciesOptions, Scalar, SecretKey, SignOptions, batch, kdf};
use secant::{
    EncodeOptions, Encoding, Error, Field, Format, Hash, LoadOptions, Point, PointFormat,
};

use crate::{Result, Secrets, containers};

#[derive(Clone, Copy)]
pub struct Operation {
    pub name: &'static str,
    pub run: fn(&Secrets) -> Result<Output>,
}

pub enum Output {
    /// Bytes that must still be secret. So the taint check sees if one was released on the way.
    Secret(Vec<u8>),
    /// A signature, a public key or a verdict.
    Public,
    /// The operation does not apply to the curve.
    Skipped,
}

impl Operation {
    const fn new(name: &'static str, run: fn(&Secrets) -> Result<Output>) -> Self {
        Self { name, run }
    }

    /// The rows of [`OPERATIONS`] with these names.
    pub fn named(names: &[&str]) -> Vec<Self> {
        let find = |name: &&str| OPERATIONS.iter().find(|operation| operation.name == *name);
        names.iter().map(|name| *find(name).expect("the name is in the list")).collect()
    }
}

pub const OPERATIONS: &[Operation] = &[
    Operation::new("keygen", |s| key(SecretKey::generate_with_rng(&s.curve, &mut s.source())?)),
    Operation::new("sign", |s| {
        public(s.key.sign_with_rng(s.curve.default_hash(), &s.message, &mut s.source())?)
    }),
    Operation::new("sign deterministically", |s| sign_deterministically(s, s.curve.default_hash())),
    Operation::new("sign with a recovery id", |s| {
        let (digest, options) = (Hash::Sha256.digest(&s.message), SignOptions::new().low_s(true));
        public(s.key.sign_digest_recoverable_with_rng(&digest, &options, &mut s.source())?)
    }),
    Operation::new("ecdh", |s| secret(&s.key.diffie_hellman(&s.peer)?)),
    Operation::new("cofactor ecdh", |s| secret(&s.key.cofactor_diffie_hellman(&s.peer)?)),
    Operation::new("encrypt", |s| encrypt(s, "secant")),
    // The check stops at the key of AES-GCM, so this plaintext is not marked.
    Operation::new("decrypt", |s| decrypt(s, "secant").and(public(()))),
    Operation::new("named schemes", named_schemes),
    Operation::new("schemes with AES-GCM", gcm_schemes),
    Operation::new("key derivation", key_derivation),
    Operation::new("point * scalar", |s| point((&s.point * s.scalar())?)),
    Operation::new("point sums", |s| point(((&s.point + &s.point)? - -s.peer.as_point())?)),
    Operation::new("point comparison", |s| public(s.point == *s.peer.as_point())),
    Operation::new("point encodings", |s| {
        let decoded = Point::from_sec1(&s.curve, &s.compressed)?;
        let other = Point::from_sec1(&s.curve, &s.hybrid)?;
        secret(
            &[
                decoded.to_sec1(PointFormat::Hybrid).to_vec(),
                other.to_sec1(PointFormat::Compressed).to_vec(),
            ]
            .concat(),
        )
    }),
    Operation::new("with_generator", |s| point(s.curve.with_generator(&s.point)?.generator())),
    Operation::new("keygen on a secret base point", |s| {
        key(SecretKey::generate_with_rng(&s.mapped_curve, &mut s.source())?)
    }),
    Operation::new("keygen with a small table", |s| {
        let curve = s.mapped_curve.with_table_budget(2500);
        key(SecretKey::generate_with_rng(&curve, &mut s.source())?)
    }),
    Operation::new("integrated mapping", integrated_mapping),
    Operation::new("scalar arithmetic", |s| {
        let d = s.scalar();
        let result = (((d * d)? + d.invert()?)? - -d)?;
        black_box(result == *d);
        secret(&result.to_bytes())
    }),
    Operation::new("scalar encodings", |s| {
        let read = Scalar::from_bytes(&s.curve, &s.scalar().to_bytes())?;
        secret(&(read + Scalar::from_bytes_reduced(&s.curve, &s.draw.repeat(3)))?.to_bytes())
    }),
    Operation::new("change of basis", change_basis),
    Operation::new("nonces from each hash", |s| {
        Hash::ALL.iter().try_fold(Output::Public, |_, &hash| sign_deterministically(s, hash))
    }),
    Operation::new("write bytes", |s| {
        let mut bytes = vec![0; 200];
        let len = s.key.write_bytes(&mut bytes)?.len();
        bytes.truncate(len);
        Ok(Output::Secret(bytes))
    }),
    Operation::new("write DER", |s| write_standard(s, Encoding::Der)),
    Operation::new("write PEM", |s| write_standard(s, Encoding::Pem)),
    Operation::new("write hex", |s| write(s, EncodeOptions::new().format(Format::Bare))),
    Operation::new("write JSON", |s| write(s, EncodeOptions::new().format(Format::Json))),
    Operation::new("read bytes", |s| key(SecretKey::from_bytes(&s.curve, &s.key.to_bytes())?)),
    Operation::new("read DER", |s| read(s, s.der.as_deref())),
    Operation::new("read PEM", |s| read(s, s.pem.as_deref())),
    Operation::new("read hex", |s| read(s, Some(&s.hex))),
    Operation::new("read JSON", |s| read(s, Some(&s.json))),
    Operation::new("JWK", |s| round_trip(s, Format::Jwk, None)),
    Operation::new("OpenSSH", |s| round_trip(s, Format::OpenSsh, None)),
    // bcrypt reads its tables at addresses that depend on the passphrase, so that one is public.
    Operation::new("encrypted OpenSSH", |s| round_trip(s, Format::OpenSsh, Some(&s.message))),
    Operation::new("encrypted keys", |s| {
        round_trip(s, Format::Pkcs8, Some(&s.draw)).and(round_trip(s, Format::Sec1, Some(&s.draw)))
    }),
    Operation::new("other containers", other_containers),
    // From eight items tables are read another way, and from 24 prime curves add another way.
    Operation::new("batches", |s| if is_prime(s) { batches(s, 25, 25) } else { batches(s, 9, 2) }),
    Operation::new("a batch in lanes", batch_in_lanes),
    Operation::new("small batches", |s| {
        if is_prime(s) { batches(s, 2, 2) } else { Ok(Output::Skipped) }
    }),
    Operation::new("a batch without a table", |s| {
        let unused = s.curve.with_generator(&s.point)?;
        key(batch::generate_with_rng(&unused, 2, &mut s.source())?.remove(0))
    }),
];

/// A leak that every checker must find: a loop over the set bits of a secret.
pub const PLANTED_BRANCH: Operation = Operation::new("planted branch", |s| {
    for mut byte in s.draw.iter().copied() {
        while byte != 0 {
            byte = black_box(byte & (byte - 1));
        }
    }
    public(())
});

/// A leak that the taint and trace checks must find: a table read at a secret index.
pub const PLANTED_INDEX: Operation =
    Operation::new("planted index", |s| public(black_box(&[0u8; 256])[usize::from(s.draw[1])]));

fn sign_deterministically(s: &Secrets, hash: Hash) -> Result<Output> {
    let options = SignOptions::new().deterministic(true);
    public(s.key.sign_digest(&hash.digest(&s.message), &options)?)
}

/// The ephemeral key and the message are secret. Nothing releases the ciphertext, so it stays marked.
fn encrypt(s: &Secrets, scheme: &str) -> Result<Output> {
    let options = EciesOptions::new().scheme(scheme)?;
    secret(&s.peer.encrypt_with_rng(&s.draw, &options, &mut s.source())?)
}

/// Only the recipient's key is secret, as an attacker can make a ciphertext.
fn decrypt(s: &Secrets, scheme: &str) -> Result<Output> {
    let options = EciesOptions::new().scheme(scheme)?;
    let ciphertext =
        s.key.public_key().encrypt_with_rng(&s.message, &options, &mut s.public_source())?;
    secret(&s.key.decrypt_with(&ciphertext, &options)?)
}

/// Once the tag holds, CBC branches on its padding, which tells only the length. Memcheck cannot
/// know that, so CBC is not decrypted.
fn named_schemes(s: &Secrets) -> Result<Output> {
    let ctr = "iso18033:cipher=aes-128-ctr,cofactor=yes";
    for scheme in ["iso18033", "sec1-v1", "sec1-v2", "bc-ecies", ctr] {
        encrypt(s, scheme)?;
    }
    decrypt(s, "sec1-v1")
        .and(decrypt(s, "sec1-v2"))
        .and(decrypt(s, "bc-ecies"))
        .and(decrypt(s, ctr))
}

/// Each scheme fixes its curves, so the key is made anew. The check stops at the key of AES-GCM when
/// it decrypts.
fn gcm_schemes(s: &Secrets) -> Result<Output> {
    let mut ciphertexts = Vec::new();
    for (curve, scheme) in [
        ("P-256", "apple"),
        ("P-384", "apple:variable-iv=no"),
        ("secp256k1", "eciesjs"),
        ("secp256k1", "eciesjs:kdf-point=compressed,nonce-bytes=12"),
    ] {
        let key = SecretKey::generate_with_rng(&Curve::named(curve)?, &mut s.source())?;
        let (public, options) = (key.public_key(), EciesOptions::new().scheme(scheme)?);
        ciphertexts.extend(public.encrypt_with_rng(&s.draw, &options, &mut s.source())?);
        let known = public.encrypt_with_rng(&s.message, &options, &mut s.public_source())?;
        black_box(key.decrypt_with(&known, &options)?);
    }
    Ok(Output::Secret(ciphertexts))
}

/// With each length of AES key, and both nonces secret.
fn integrated_mapping(s: &Secrets) -> Result<Output> {
    let (bytes, mut points) = (s.draw.repeat(3), Vec::new());
    for (chip, terminal) in [(16, 16), (32, 24), (32, 32)] {
        match s.curve.with_integrated_mapping(&bytes[..chip], &bytes[1..][..terminal]) {
            Err(Error::Unsupported { .. }) => return Ok(Output::Skipped),
            mapped => points.extend_from_slice(&mapped?.generator().x()?),
        }
    }
    black_box(s.curve.with_mapped_generator(&bytes)?);
    Ok(Output::Secret(points))
}

fn key_derivation(s: &Secrets) -> Result<Output> {
    let (mut first, mut second) = ([0; 100], [0; 100]);
    kdf::x963(Hash::Sha256, &s.draw, &s.message, &mut first)?;
    kdf::hkdf(Hash::Sha512, &first, &s.message, &s.message, &mut second)?;
    secret(&second)
}

fn is_prime(s: &Secrets) -> bool {
    matches!(s.curve.field(), Field::Prime { .. })
}

/// Makes `count` keys, signs with each, and agrees with the first few.
fn batches(s: &Secrets, count: usize, agreeing: usize) -> Result<Output> {
    let keys = batch::generate_with_rng(&s.curve, count, &mut s.source())?;
    let digest = s.curve.default_hash().digest(&s.message);
    let digests = Vec::from_iter(keys.iter().map(|key| (key, &digest)));
    for signature in batch::sign_digest_with_rng(&digests, &SignOptions::new(), &mut s.source()) {
        black_box(signature?);
    }
    let pairs = keys.iter().map(|key| (key, &s.peer)).take(agreeing);
    let mut shared = batch::diffie_hellman(&Vec::from_iter(pairs));
    secret(&shared.remove(0)?)
}

/// Makes keys, and agrees with enough to fill the lanes but for one. So many keys of a prime curve are
/// made in lock-step.
fn batch_in_lanes(s: &Secrets) -> Result<Output> {
    if !matches!(s.curve.backend(), "avx512" | "twin") {
        return Ok(Output::Skipped);
    }
    let count = if is_prime(s) { 128 } else { 15 };
    let keys = batch::generate_with_rng(&s.curve, count, &mut s.source())?;
    let mut shared =
        batch::diffie_hellman(&Vec::from_iter(keys[..15].iter().map(|key| (key, &s.peer))));
    secret(&shared.remove(0)?)
}

/// The maps are the same code in both directions, so normal bases stand for all.
fn change_basis(s: &Secrets) -> Result<Output> {
    if !matches!(s.curve.field(), Field::Normal { .. }) {
        return Ok(Output::Skipped);
    }
    // The base point of a curve may be secret too.
    black_box(BasisChange::new(&s.mapped_curve, &Basis::Polynomial)?);
    let change = BasisChange::new(&s.curve, &Basis::Polynomial)?;
    key(change.secret_key(&s.key)?).and(secret(&change.element(&s.compressed[1..])?))
}

fn write(s: &Secrets, options: EncodeOptions) -> Result<Output> {
    secret(&s.key.encode(&options)?)
}

fn write_standard(s: &Secrets, encoding: Encoding) -> Result<Output> {
    if s.der.is_none() {
        return Ok(Output::Skipped);
    }
    let options = |format| EncodeOptions::new().encoding(encoding).format(format);
    write(s, options(Format::Sec1)).and(write(s, options(Format::Pkcs8)))
}

fn read(s: &Secrets, file: Option<&[u8]>) -> Result<Output> {
    let Some(file) = file else { return Ok(Output::Skipped) };
    key(SecretKey::load_with(file, &LoadOptions::new().curve(&s.curve))?)
}

/// JWK and OpenSSH hold few curves, so the key is made anew on P-256.
fn round_trip(s: &Secrets, format: Format, passphrase: Option<&[u8]>) -> Result<Output> {
    let original = SecretKey::generate_with_rng(&Curve::named("P-256")?, &mut s.source())?;
    let options = passphrase.into_iter().fold(EncodeOptions::new(), EncodeOptions::passphrase);
    let file = original.encode_with_rng(&options.format(format), &mut s.public_source())?;
    // What a secret passphrase encrypted is public. All that it decrypts is marked again.
    #[cfg(feature = "taint")]
    let file = match (format, passphrase) {
        (Format::OpenSsh, _) | (_, None) => file.to_vec(),
        _ => secant_arith::declassify(file.to_vec()),
    };
    let options = passphrase.into_iter().fold(LoadOptions::new(), LoadOptions::passphrase);
    key(SecretKey::load_with(&file, &options)?)
}

fn other_containers(s: &Secrets) -> Result<Output> {
    let curve = Curve::named("P-256")?;
    let original = SecretKey::generate_with_rng(&curve, &mut s.source())?;
    let (options, mut secrets) = (LoadOptions::new().curve(&curve), Vec::new());
    for file in containers::files(&original)? {
        secrets.extend_from_slice(&SecretKey::load_with(&file, &options)?.to_bytes());
    }
    Ok(Output::Secret(secrets))
}

fn key(key: SecretKey) -> Result<Output> {
    secret(&black_box(key).to_bytes())
}

fn point(point: Point) -> Result<Output> {
    secret(&point.to_sec1(PointFormat::Uncompressed))
}

fn secret(bytes: &[u8]) -> Result<Output> {
    Ok(Output::Secret(bytes.to_vec()))
}

fn public<T>(value: T) -> Result<Output> {
    black_box(value);
    Ok(Output::Public)
}
