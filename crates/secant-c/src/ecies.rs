//! Encryption to a public key.

use alloc::boxed::Box;
use core::mem::MaybeUninit;

use secant::{EciesOptions, PublicKey, SecretKey};

use crate::call::{self, need, or_default};
use crate::memory::{Buffer, Bytes, Text, to_keep};
use crate::status::Status;

/// The defaults: Secant's own format, with an empty label.
#[no_mangle]
pub extern "C" fn secant_ecies_options_new(
    out: Option<&mut MaybeUninit<*mut EciesOptions>>,
) -> Status {
    call::handle(out, || Ok(EciesOptions::new()))
}

/// Frees the options.
#[no_mangle]
pub extern "C" fn secant_ecies_options_free(options: Option<Box<EciesOptions>>) {
    drop(options);
}

/// Chooses the scheme, as NAME or NAME:OPTION=VALUE,OPTION=VALUE. docs/encryption.md has them.
#[no_mangle]
pub extern "C" fn secant_ecies_options_scheme(
    options: Option<&mut EciesOptions>,
    scheme: Text,
) -> Status {
    call::set(options, |options| Ok(options.scheme(scheme.get()?)?))
}

/// Sets public bytes that the ciphertext is bound to, and opens only with.
#[no_mangle]
pub extern "C" fn secant_ecies_options_label(
    options: Option<&mut EciesOptions>,
    label: Bytes,
) -> Status {
    call::set(options, |options| Ok(options.label(to_keep(label.get()?)?)))
}

/// Sets the 16-byte IV of a named scheme with AES-CBC or AES-CTR. No scheme authenticates its IV.
#[no_mangle]
pub extern "C" fn secant_ecies_options_iv(options: Option<&mut EciesOptions>, iv: Bytes) -> Status {
    call::set(options, |options| Ok(options.iv(to_keep(iv.get()?)?)))
}

/// Encrypts a message. The ciphertext does not show who made it.
#[no_mangle]
pub extern "C" fn secant_public_key_encrypt(
    key: Option<&PublicKey>,
    message: Bytes,
    options: Option<&EciesOptions>,
    out: Option<&mut Buffer>,
) -> Status {
    call::bytes(out, || Ok(need(key)?.encrypt_with(message.get()?, &or_default(options))?))
}

/// Decrypts, with the options that encrypted. The message is shorter than the ciphertext.
#[no_mangle]
pub extern "C" fn secant_secret_key_decrypt(
    key: Option<&SecretKey>,
    ciphertext: Bytes,
    options: Option<&EciesOptions>,
    out: Option<&mut Buffer>,
) -> Status {
    call::secret(out, || Ok(need(key)?.decrypt_with(ciphertext.get()?, &or_default(options))?))
}
