use std::cell::RefCell;
use std::ffi::OsString;

use secant::{Error, Hash, PublicKey, SecretKey, kdf};
use zeroize::Zeroizing;

use crate::failure::{Failure, Result};
use crate::hex::{Hex, text_or_hex};
use crate::input::Input;
use crate::keys::{self, Trust};
use crate::output;

const EXAMPLES: &str = "\
The peer must be on the curve of --key, so an unnamed curve or a peer in bare hex needs no option.
--key-id picks the peer's key, or your own if its file has several.
The raw secret is not uniform: add --kdf to get bytes that can be used as a key.

Examples:
  secant derive --key key.pem --peer public.pem
  secant derive --key key.pem --peer point.hex --cofactor
  secant derive --key key.pem --peer public.pem --kdf hkdf --length 16 --info 'session key'";

/// Agree on a secret with ECDH, and print it in hex
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Derive {
    /// Your secret key
    #[arg(long)]
    key: Input,

    /// The other party's public key
    #[arg(long, value_name = "PUBLIC")]
    peer: Input,

    /// Multiply by the cofactor, as NIST SP 800-56A does
    #[arg(long)]
    cofactor: bool,

    #[command(flatten)]
    derivation: Derivation,

    #[command(flatten)]
    trust: Trust,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kdf {
    Hkdf,
    X963,
}

#[derive(clap::Args)]
struct Derivation {
    /// Print a key made from the secret, by HKDF (RFC 5869) or the KDF of ANSI X9.63
    #[arg(long, value_name = "NAME", ignore_case = true)]
    kdf: Option<Kdf>,

    /// The KDF's hash [default: sha256]
    #[arg(long, value_name = "NAME", requires = "kdf")]
    hash: Option<String>,

    /// The key's length [default: 32]
    #[arg(long, value_name = "BYTES", requires = "kdf", value_parser = clap::value_parser!(u16).range(1..))]
    length: Option<u16>,

    /// What the key is for: HKDF's info, or the SharedInfo of X9.63
    #[arg(long, value_name = "TEXT", requires = "kdf")]
    info: Option<OsString>,

    /// The same in hex
    #[arg(long, value_name = "HEX", requires = "kdf", conflicts_with = "info")]
    info_hex: Option<Hex>,

    /// HKDF's salt
    #[arg(long, value_name = "HEX", requires = "kdf")]
    salt: Option<Hex>,
}

impl Derivation {
    /// The key, or without `--kdf` the secret itself.
    fn apply(&self, secret: &[u8]) -> Result<Zeroizing<Vec<u8>>> {
        let Some(function) = self.kdf else { return Ok(Zeroizing::new(secret.to_vec())) };
        let hash = self.hash.as_deref().map_or(Ok(Hash::Sha256), str::parse)?;
        let info = text_or_hex(&self.info, &self.info_hex);
        let mut key = Zeroizing::new(vec![0; self.length.unwrap_or(32).into()]);
        match (function, self.salt.as_deref()) {
            (Kdf::Hkdf, salt) => kdf::hkdf(hash, secret, salt.unwrap_or_default(), info, &mut key)?,
            (Kdf::X963, None) => kdf::x963(hash, secret, info, &mut key)?,
            (Kdf::X963, Some(_)) => {
                return Err(Failure::new("the X9.63 KDF takes no salt").cure("use --info-hex"));
            }
        }
        Ok(key)
    }
}

impl Derive {
    pub(super) fn run(&self) -> Result {
        let inputs = [("--key", Some(&self.key)), ("--peer", Some(&self.peer))];
        let mut known = self.trust.open(&inputs)?;
        // The id picks the user's own key if that needs it, and otherwise the peer's.
        let id = RefCell::new(known.key_id.take());
        let key = known.load(&self.key, |bytes, options| {
            let given = id.borrow().clone();
            match (SecretKey::load_with(bytes, options), given) {
                (Err(Error::Ambiguous { .. }), Some(given)) => {
                    SecretKey::load_with(bytes, &options.clone().key_id(&given))
                        .inspect(|_| drop(id.take()))
                }
                (result, _) => result,
            }
        })?;
        known.key_id = id.take();
        let peer = known.load(&self.peer, |bytes, options| {
            // The key's curve serves for the peer, but only the user's own choice picks one of several.
            match PublicKey::load_with(bytes, &options.clone().allow_unnamed_curve(true)) {
                Ok(peer) if peer.curve() == key.curve() => Ok(peer),
                Err(several @ (Error::Ambiguous { .. } | Error::KeyMismatch)) => Err(several),
                _ => PublicKey::load_with(bytes, &options.clone().curve(key.curve())),
            }
        })?;
        let secret = match self.cofactor {
            true => key.cofactor_diffie_hellman(&peer)?,
            false => key.diffie_hellman(&peer)?,
        };
        let secret = self.derivation.apply(&secret)?;

        // The digits fill all but the last byte.
        let mut line = Zeroizing::new(vec![b'\n'; 2 * secret.len() + 1]);
        base16ct::lower::encode(&secret, &mut line).map_err(Failure::new)?;
        output::print_secret(&line)?;
        keys::warn_if_weak(key.curve());
        Ok(())
    }
}
