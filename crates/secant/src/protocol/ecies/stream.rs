//! Encryption from a reader to a writer.

use alloc::vec::Vec;
use core::mem;
use std::io::{self, ErrorKind, Read, Write};

use zeroize::Zeroizing;

use super::chunked::{self, CHUNK_LEN, Chunks, TAG_LEN, TEXT_LEN};
use super::named::MAX_MESSAGE_LEN;
use crate::{EciesOptions, Error, PublicKey, RandomSource, SecretKey, memory, wipe};

type Result<T = ()> = core::result::Result<T, StreamError>;

/// More than any message or ciphertext of a named scheme: point, padding and tag add under 1 KiB.
const TOO_LONG: usize = MAX_MESSAGE_LEN + 1024;

/// Why a stream was not encrypted or decrypted to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StreamError {
    /// The reader failed.
    #[error(transparent)]
    Read(io::Error),
    /// The writer failed.
    #[error(transparent)]
    Write(io::Error),
    /// The call on a slice would have failed too, for instance with [`Error::InvalidCiphertext`].
    #[error(transparent)]
    Ecies(#[from] Error),
}

impl PublicKey {
    /// Encrypts all of `input` to `output`, in the format of [`Self::encrypt_with`].
    ///
    /// The default format holds 64 KiB at a time. A named scheme reads its whole input first.
    ///
    /// ```
    /// # use secant::{Curve, EciesOptions, SecretKey};
    /// let (key, options) = (SecretKey::generate(&Curve::named("P-384")?)?, EciesOptions::new());
    /// let (mut ciphertext, mut message) = (Vec::new(), Vec::new());
    /// key.public_key().encrypt_stream(&mut &b"message"[..], &mut ciphertext, &options)?;
    /// key.decrypt_stream(&mut &ciphertext[..], &mut message, &options)?;
    /// assert_eq!(message, b"message");
    /// # Ok::<(), secant::StreamError>(())
    /// ```
    #[cfg(feature = "getrandom")]
    pub fn encrypt_stream(
        &self,
        input: &mut dyn Read,
        output: &mut dyn Write,
        options: &EciesOptions,
    ) -> Result {
        self.encrypt_stream_with_rng(input, output, options, &mut crate::random::System)
    }

    /// The same with the given source, on which the message's secrecy rests.
    pub fn encrypt_stream_with_rng(
        &self,
        input: &mut dyn Read,
        output: &mut dyn Write,
        options: &EciesOptions,
        rng: &mut dyn RandomSource,
    ) -> Result {
        wipe::behind_files(|| {
            if let Some(scheme) = options.named(self.curve())? {
                return write(output, &scheme.encrypt(self, &read_whole(input)?, rng)?);
            }
            let (mut chunks, mut header) = Chunks::for_sender(self, &options.label, rng)?;
            let mut buffer = Zeroizing::new(memory::zeros(CHUNK_LEN)?);
            loop {
                let len = fill(input, &mut buffer[..TEXT_LEN])? + TAG_LEN;
                chunks.seal(&mut buffer[..len]);
                // The header waits for the first chunk, so an input that cannot be read gets no output.
                write(output, &mem::take(&mut header))?;
                write(output, &buffer[..len])?;
                if len < CHUNK_LEN {
                    return Ok(());
                }
            }
        })
    }
}

impl SecretKey {
    /// Decrypts all of `input` to `output`.
    ///
    /// No byte is written before its tag is checked. But after an error `output` may hold the
    /// start of the message, so act on it only after `Ok`.
    pub fn decrypt_stream(
        &self,
        input: &mut dyn Read,
        output: &mut dyn Write,
        options: &EciesOptions,
    ) -> Result {
        wipe::behind_files(|| {
            if let Some(scheme) = options.named(self.curve())? {
                return write(output, &scheme.decrypt(self, &read_whole(input)?)?);
            }
            let mut buffer = Zeroizing::new(memory::zeros(CHUNK_LEN)?);
            let len = fill(input, &mut buffer[..chunked::header_len(self.curve())])?;
            let mut chunks = Chunks::for_recipient(self, &options.label, &buffer[..len])?;
            loop {
                let len = fill(input, &mut buffer)?;
                write(output, chunks.open(&mut buffer[..len])?)?;
                if len < CHUNK_LEN {
                    return Ok(());
                }
            }
        })
    }
}

fn write(output: &mut dyn Write, bytes: &[u8]) -> Result {
    output.write_all(bytes).and_then(|()| output.flush()).map_err(StreamError::Write)
}

/// Reads until the buffer is full or the input ends, and gives the count.
fn fill(input: &mut dyn Read, buffer: &mut [u8]) -> Result<usize> {
    let mut len = 0;
    while len < buffer.len() {
        match input.read(&mut buffer[len..]) {
            Ok(0) => break,
            Ok(count) => len += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(StreamError::Read(error)),
        }
    }
    Ok(len)
}

/// Reads to the end, or until a named scheme is sure to refuse the length.
///
/// `read_to_end` would free the buffers that it outgrows without wiping them.
fn read_whole(input: &mut dyn Read) -> Result<Zeroizing<Vec<u8>>> {
    let (mut buffer, mut len) = (Zeroizing::new(Vec::new()), 0);
    while len == buffer.len() && len < TOO_LONG {
        let mut larger = Zeroizing::new(memory::zeros((4 * len).clamp(CHUNK_LEN, TOO_LONG))?);
        larger[..len].copy_from_slice(&buffer);
        buffer = larger;
        len += fill(input, &mut buffer[len..])?;
    }
    buffer.truncate(len);
    Ok(buffer)
}
