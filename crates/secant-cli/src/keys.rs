//! The options that choose curves and read keys.

use secant::{Curve, Error, LoadOptions, PublicKey, Warning};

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

pub(crate) fn load_options(curve: Option<&Curve>, allow_unnamed_curve: bool) -> LoadOptions {
    let options = LoadOptions::new().allow_unnamed_curve(allow_unnamed_curve);
    curve.into_iter().fold(options, LoadOptions::curve)
}

/// Reads a key file with `read`, and asks for its passphrase if that is all that is missing.
pub(crate) fn load<T>(
    file: &Input,
    options: &LoadOptions,
    read: impl Fn(&[u8], &LoadOptions) -> Result<T, Error>,
) -> Result<T> {
    load_and_tell(file, options, read).map(|(found, _)| found)
}

/// The same, with the passphrase if it had to be asked for.
pub(crate) fn load_and_tell<T>(
    file: &Input,
    options: &LoadOptions,
    read: impl Fn(&[u8], &LoadOptions) -> Result<T, Error>,
) -> Result<(T, Option<Passphrase>)> {
    file.decode(|bytes| match read(bytes, options) {
        Err(missing @ Error::PassphraseRequired) => {
            let prompt = format!("Passphrase for {}: ", escape::line(&file.to_string()));
            let typed = passphrase::ask(&prompt).ok_or(missing)?;
            read(bytes, &options.clone().passphrase(&typed)).map(|found| (found, Some(typed)))
        }
        result => result.map(|found| (found, None)),
    })
}

/// Unlike `PublicKey::load_with`, it takes a secret key as the user's own, even a bare one.
pub(crate) fn public_half(bytes: &[u8], options: &LoadOptions) -> Result<PublicKey, Error> {
    match secant::inspect(bytes, options).map(|found| found.content().public_key().cloned()) {
        Ok(Some(key)) => Ok(key),
        // This says what is there in place of a key, and finds a public half that is in the clear.
        Ok(None) | Err(Error::PassphraseRequired) => PublicKey::load_with(bytes, options),
        Err(error) => Err(error),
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
    /// The curve that the key must be on: a name or a parameter file. A bare key needs it
    #[arg(long)]
    curve: Option<Input>,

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
        let mut options = load_options(curve.as_ref(), false);
        let passphrase = self.passphrase_file.as_ref().map(passphrase::read).transpose()?;
        if let Some(passphrase) = &passphrase {
            options = options.passphrase(passphrase);
        }
        let own = [self.curve.as_ref().and_then(curve_file), self.passphrase_file.as_ref()];
        let inputs = others.iter().map(|&(_, input)| input).chain(own).flatten().cloned().collect();
        Ok(Known { curve, options, passphrase, inputs })
    }
}

pub(crate) struct Known {
    pub(crate) curve: Option<Curve>,
    pub(crate) options: LoadOptions,
    /// That of `--passphrase-file`.
    pub(crate) passphrase: Option<Passphrase>,
    /// Every file that the command reads.
    inputs: Vec<Input>,
}

impl Known {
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
    pub(crate) allow_unnamed_curve: bool,
}

impl Trust {
    pub(crate) fn open(&self, others: &[(&str, Option<&Input>)]) -> Result<Known> {
        let known = self.reading.open(others)?;
        Ok(Known { options: known.options.allow_unnamed_curve(self.allow_unnamed_curve), ..known })
    }
}
