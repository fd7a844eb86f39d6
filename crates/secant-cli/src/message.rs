//! What `sign` and `verify` share: the message and its hash.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use secant::{Digest, Hash, Hasher, text};

use crate::failure::{About, Failure, Result};
use crate::input::Input;
use crate::printed;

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

    /// MESSAGE is the digest, at exactly the hash's length: in binary, hex or base64, or as
    /// sha256sum or openssl dgst prints it
    #[arg(long)]
    pub(crate) prehashed: bool,

    /// MESSAGE is a value of 1 to 64 bytes, in binary or hex, that a protocol signs without a hash
    #[arg(long, conflicts_with = "hash")]
    pub(crate) short_prehash: bool,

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

    /// The value of `--short-prehash`, if that is given.
    pub(crate) fn short_value(&self) -> Result<Option<Vec<u8>>> {
        let read = |file: &[u8]| match text::is_typed(file) {
            true => {
                text::from_hex(&text::to_utf8(file)).map(|value| value.to_vec()).ok_or_else(|| {
                    Failure::new("the value is text but not hex").cure("give it in hex")
                })
            }
            false => Ok(file.to_vec()),
        };
        self.short_prehash.then(|| self.file.decode(read)).transpose()
    }

    /// The digest, and what it takes to hash the message again.
    pub(crate) fn read(&self, default_hash: Hash) -> Result<(Digest, Replay)> {
        let hash = self.hash()?.unwrap_or(default_hash);
        if self.prehashed {
            return Ok((self.file.decode(|file| read_digest(file, hash))?, Replay::Impossible));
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

/// Text is never itself the digest, whatever its length.
pub(crate) fn read_digest(file: &[u8], hash: Hash) -> Result<Digest> {
    let is_text = text::is_typed(file);
    let fits = |bytes: &[u8]| bytes.len() == hash.digest_len();
    // A file's name may be hex too, so a printed line comes before digits alone.
    let spelled =
        || printed::value(file).filter(|value| fits(value)).or_else(|| secant::decode_text(file));
    let digest = match (is_text || !fits(file))
        .then(|| spelled().or_else(|| printed::value(file)))
        .flatten()
    {
        Some(bytes) => Digest::new(hash, &bytes).map_err(Failure::from),
        None if is_text => Err(Failure::new("the text is not one digest in hex or base64")),
        None => Digest::new(hash, file).map_err(Failure::from),
    };
    digest.map_err(|failure| {
        failure.cure(format!("give a {hash} digest alone, or name its hash with --hash"))
    })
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

    /// Which of the changes that editors and checkouts make would have to be undone for a short
    /// message to hold.
    pub(crate) fn other_text(&self, holds: impl Fn(&[u8]) -> bool) -> Option<&'static str> {
        let Self::Kept(message) = self else { return None };
        let text = str::from_utf8(message).ok()?;
        let unix = text.replace("\r\n", "\n");
        let without_end = text.strip_suffix("\r\n").or(text.strip_suffix('\n'));
        let changes = [
            ("without its final line end", without_end.unwrap_or(text)),
            ("with a final line end", &format!("{text}\n")),
            ("with LF as its line ends", &unix),
            ("with CR LF as its line ends", &unix.replace('\n', "\r\n")),
            ("without its byte-order mark", text.trim_start_matches('\u{feff}')),
        ];
        changes
            .iter()
            .find(|(_, changed)| *changed != text && holds(changed.as_bytes()))
            .map(|change| change.0)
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
