//! What `sign` and `verify` share: the message and its hash.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use secant::{Curve, Digest, Hash, Hasher};

use crate::failure::{About, Failure, Result};
use crate::hex::binary_or_hex;
use crate::input::Input;

/// A message of up to this length is kept, so that even one from a pipe can be hashed again.
const KEPT_LEN: u64 = 1 << 22;

/// Those worth reading a long file again for, or trying in a batch.
pub(crate) const COMMON_HASHES: [Hash; 5] =
    [Hash::Sha256, Hash::Sha384, Hash::Sha512, Hash::Sha1, Hash::Sha224];

#[derive(clap::Args)]
pub(crate) struct Message {
    /// sha1, sha224, sha256, sha384, sha512, sha512-224, sha512-256, or sha3-224 to sha3-512
    /// [default: sha256 for orders of up to 256 bits, sha384 up to 384, else sha512]
    #[arg(long, value_name = "NAME")]
    hash: Option<String>,

    /// MESSAGE is the digest, in binary or hex, at exactly the hash's length
    #[arg(long)]
    prehashed: bool,

    /// The file with the message; - is standard input
    #[arg(value_name = "MESSAGE", default_value = "-")]
    pub(crate) file: Input,
}

impl Message {
    /// This argument, for [`require_one_stdin`](crate::input::require_one_stdin).
    pub(crate) fn input(&self) -> (&str, Option<&Input>) {
        ("the message", Some(&self.file))
    }

    pub(crate) fn has_default_hash(&self) -> bool {
        self.hash.is_none()
    }

    /// The hash that the user named.
    pub(crate) fn hash(&self) -> Result<Option<Hash>> {
        Ok(self.hash.as_deref().map(str::parse).transpose()?)
    }

    pub(crate) fn digest(&self, curve: &Curve) -> Result<Digest> {
        self.read(curve).map(|(digest, _)| digest)
    }

    /// The digest, and what it takes to hash the message again.
    pub(crate) fn read(&self, curve: &Curve) -> Result<(Digest, Replay)> {
        let hash = self.hash()?.unwrap_or(curve.default_hash());
        if self.prehashed {
            let digest = self.file.decode(|bytes| {
                Digest::new(hash, &binary_or_hex(bytes)).map_err(|error| {
                    let cure = format!("give a {hash} digest alone, or name its hash with --hash");
                    Failure::from(error).cure(cure)
                })
            });
            return Ok((digest?, Replay::Impossible));
        }
        let (mut file, mut head) = (self.file.open()?, Vec::new());
        let start = file.stream_position();
        (&file).take(KEPT_LEN).read_to_end(&mut head).about(&self.file)?;
        if (head.len() as u64) < KEPT_LEN {
            return Ok((hash.digest(&head), Replay::Kept(head)));
        }
        let digest = stream(hash, head.chain(&file)).about(&self.file)?;
        Ok((digest, start.map_or(Replay::Impossible, |start| Replay::File(file, start))))
    }
}

pub(crate) enum Replay {
    Kept(Vec<u8>),
    /// With the place where the message starts.
    File(File, u64),
    Impossible,
}

impl Replay {
    /// The first hash but `tried` under which the message `holds`.
    pub(crate) fn other_hash(&self, tried: Hash, holds: impl Fn(&Digest) -> bool) -> Option<Hash> {
        let hashes = if matches!(self, Self::Kept(_)) { Hash::ALL } else { &COMMON_HASHES };
        let mut others = hashes.iter().copied().filter(|&hash| hash != tried);
        others.find(|&hash| self.digest(hash).is_some_and(|digest| holds(&digest)))
    }

    fn digest(&self, hash: Hash) -> Option<Digest> {
        match *self {
            Self::Kept(ref message) => Some(hash.digest(message)),
            Self::File(ref file, start) => {
                let mut file = file;
                file.seek(SeekFrom::Start(start)).and_then(|_| stream(hash, file)).ok()
            }
            Self::Impossible => None,
        }
    }
}

fn stream(hash: Hash, message: impl Read) -> io::Result<Digest> {
    let mut hasher = Hasher::new(hash);
    io::copy(&mut BufReader::with_capacity(1 << 16, message), &mut hasher)?;
    Ok(hasher.finish())
}
