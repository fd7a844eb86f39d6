//! The options that choose curves and read keys.

use secant::{Curve, Error, LoadOptions, PublicKey, SecretKey, Warning};

use crate::failure::Result;
use crate::input::{Input, require_one_stdin};
use crate::output::Output;
use crate::passphrase::{self, Passphrase};
use crate::{escape, stdio};

/// The curve with this name, else the one in this file. A file can never shadow a name.
pub(crate) fn curve(argument: &Input) -> Result<Curve> {
    let name = argument.path().to_string_lossy();
    match Curve::named(&name) {
        Err(Error::UnknownCurve { .. }) if is_file(argument, &name) => {
            argument.decode(Curve::decode)
        }
        named => Ok(named?),
    }
}

/// The file that [`curve`] reads for this argument, if any.
pub(crate) fn curve_file(argument: &Input) -> Option<&Input> {
    Curve::named(&argument.path().to_string_lossy()).is_err().then_some(argument)
}

/// Whether an argument that names no curve was meant as a file.
fn is_file(argument: &Input, name: &str) -> bool {
    let is_oid = name.chars().all(|c| c.is_ascii_digit() || c == '.');
    argument.is_stdin() || argument.path().exists() || (name.contains(['.', '/', '\\']) && !is_oid)
}

/// Reads a public key with `read`. A secret key file is the user's own, so its curve counts as given.
pub(crate) fn trusting_own<T>(
    read: impl Fn(&[u8], &LoadOptions) -> Result<T, Error>,
) -> impl Fn(&[u8], &LoadOptions) -> Result<T, Error> {
    move |bytes, options| match read(bytes, options) {
        Err(Error::UnnamedCurve) => {
            let own = SecretKey::load_with(bytes, options).or(Err(Error::UnnamedCurve))?;
            read(bytes, &options.clone().curve(own.curve()))
        }
        result => result,
    }
}

/// Unlike `PublicKey::load_with`, it also takes a bare secret, as the user's own.
pub(crate) fn public_half(bytes: &[u8], options: &LoadOptions) -> Result<PublicKey, Error> {
    match trusting_own(PublicKey::load_with)(bytes, options) {
        Err(Error::Malformed { .. }) => {
            SecretKey::load_with(bytes, options).map(|key| key.public_key().clone())
        }
        result => result,
    }
}

/// Called once the work is done, so that a failure stays one line.
pub(crate) fn warn_if_weak(curve: &Curve) {
    if curve.warnings().contains(&Warning::LowSecurity) {
        let bits = curve.security_bits();
        stdio::remark(&format!(
            "secant: warning: {curve} gives about {bits} bits of security, less than 112"
        ));
    }
}

/// What the user knows of a key.
#[derive(clap::Args)]
pub(crate) struct Reading {
    /// The curve that the key must be on: a name or a parameter file. A bare key needs it, and of
    /// several keys it picks one
    #[arg(long)]
    curve: Option<Input>,

    /// Of several keys, take the one with this id: a JWK's kid, a certificate's key identifier, or
    /// another that `secant inspect` shows
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    key_id: Option<String>,

    /// The file whose first line is the passphrase of an encrypted key [default: ask the terminal]
    #[arg(long, value_name = "FILE")]
    passphrase_file: Option<Input>,
}

impl Reading {
    /// Reads the files of these options. `others` are the command's other inputs.
    pub(crate) fn open(&self, others: &[(&str, Option<&Input>)]) -> Result<Known> {
        let own = [
            ("--curve", self.curve.as_ref()),
            ("--passphrase-file", self.passphrase_file.as_ref()),
        ];
        require_one_stdin(&[others, &own].concat())?;
        let curve = self.curve.as_ref().map(curve).transpose()?;
        let options = curve.iter().fold(LoadOptions::new(), LoadOptions::curve);
        let passphrases =
            self.passphrase_file.as_ref().map_or(Ok(Vec::new()), passphrase::readings)?;
        let own = [self.curve.as_ref().and_then(curve_file), self.passphrase_file.as_ref()];
        let inputs = others.iter().map(|&(_, input)| input).chain(own).flatten().cloned().collect();
        Ok(Known { curve, options, key_id: self.key_id.clone(), passphrases, inputs })
    }
}

pub(crate) struct Known {
    pub(crate) curve: Option<Curve>,
    /// Without the id and the passphrase.
    pub(crate) options: LoadOptions,
    pub(crate) key_id: Option<String>,
    /// The readings of `--passphrase-file`.
    passphrases: Vec<Passphrase>,
    /// Every file that the command reads.
    inputs: Vec<Input>,
}

impl Known {
    /// Reads a key file with `read`, and asks for its passphrase if that is all that is missing.
    pub(crate) fn load<T>(
        &self,
        file: &Input,
        read: impl Fn(&[u8], &LoadOptions) -> Result<T, Error>,
    ) -> Result<T> {
        self.load_and_tell(file, read).map(|(found, _)| found)
    }

    /// The same, with the passphrase that served, if there was one.
    pub(crate) fn load_and_tell<T>(
        &self,
        file: &Input,
        read: impl Fn(&[u8], &LoadOptions) -> Result<T, Error>,
    ) -> Result<(T, Option<Passphrase>)> {
        let options =
            self.key_id.as_deref().into_iter().fold(self.options.clone(), LoadOptions::key_id);
        file.decode_bundle(|bytes| {
            let attempt = |passphrase: Option<&Passphrase>| {
                let options = passphrase.iter().fold(options.clone(), |all, it| all.passphrase(it));
                read(bytes, &options).map(|found| (found, passphrase.cloned()))
            };
            match (attempt(self.passphrases.first()), self.passphrases.get(1)) {
                (Err(Error::WrongPassphrase), Some(other)) => attempt(Some(other)),
                (Err(missing @ Error::PassphraseRequired), _) => {
                    let prompt = format!("Passphrase for {}: ", escape::line(&file.to_string()));
                    attempt(Some(&passphrase::ask(&prompt).ok_or(missing)?))
                }
                (result, _) => result,
            }
        })
    }

    /// Refuses an output in the place of any input.
    pub(crate) fn sparing(self, output: &Output) -> Result<Self> {
        output.spare(&self.inputs).map(|()| self)
    }
}

/// The same, with what is accepted of someone else's key.
#[derive(clap::Args)]
pub(crate) struct Trust {
    #[command(flatten)]
    reading: Reading,

    /// Accept a public key on an unnamed curve, whose author could know its secret
    #[arg(long)]
    allow_unnamed_curve: bool,
}

impl Trust {
    pub(crate) fn open(&self, others: &[(&str, Option<&Input>)]) -> Result<Known> {
        let known = self.reading.open(others)?;
        Ok(Known { options: known.options.allow_unnamed_curve(self.allow_unnamed_curve), ..known })
    }
}
