//! The options that choose how keys and curves are written.

use secant::{EncodeOptions, Encoding, Format, PointFormat, SecretKey};

use crate::failure::{Failure, Result};
use crate::output::{Output, Payload};
use crate::passphrase::{NewPassphrase, Passphrase};
use crate::{choices, stdio};

#[derive(clap::Args)]
pub(crate) struct Style {
    /// Write binary DER rather than PEM
    #[arg(long, conflicts_with = "encoding")]
    der: bool,

    /// How the bytes are written [default: pem, or hex for a bare key]
    #[arg(long, value_name = "NAME", value_parser = choices::encodings())]
    encoding: Option<Encoding>,

    /// How points are written
    #[arg(long, value_name = "FORM", default_value = "uncompressed")]
    #[arg(value_parser = choices::point_formats())]
    point_format: PointFormat,
}

impl Style {
    pub(crate) fn encoding(&self) -> Option<Encoding> {
        self.encoding.or(self.der.then_some(Encoding::Der))
    }

    /// Without a format the library picks the standard one, or JSON where that cannot hold the curve.
    pub(crate) fn options(&self, format: Option<Format>, explicit: bool) -> Result<EncodeOptions> {
        let lacks_der =
            |f: &Format| matches!(f, Format::Json | Format::Jwk | Format::OpenSsh | Format::Bare);
        if let Some(format) = format.filter(|format| self.der && lacks_der(format)) {
            return Err(Failure::new(format!("the {format} format is not DER")).cure("drop --der"));
        }
        if explicit && format == Some(Format::Bare) {
            return Err(
                Failure::new("a bare key holds no curve parameters").cure("drop --explicit")
            );
        }
        let options =
            EncodeOptions::new().explicit_parameters(explicit).point_format(self.point_format);
        let options = format.into_iter().fold(options, EncodeOptions::format);
        Ok(self.encoding().into_iter().fold(options, EncodeOptions::encoding))
    }

    /// Public bytes that were encoded in this style.
    pub(crate) fn payload<'a>(&self, bytes: &'a [u8]) -> Payload<'a> {
        let is_binary = matches!(self.encoding(), Some(Encoding::Der | Encoding::Binary));
        Payload { bytes, is_secret: false, is_binary }
    }
}

/// Unlike an exported curve, a key names its curve unless asked not to.
#[derive(clap::Args)]
pub(crate) struct KeyStyle {
    /// Spell out the parameters of a named curve
    #[arg(long)]
    explicit: bool,

    #[command(flatten)]
    style: Style,
}

impl KeyStyle {
    pub(crate) fn encoding(&self) -> Option<Encoding> {
        self.style.encoding()
    }

    pub(crate) fn options(&self, format: Option<Format>) -> Result<EncodeOptions> {
        self.style.options(format, self.explicit)
    }

    pub(crate) fn payload<'a>(&self, bytes: &'a [u8]) -> Payload<'a> {
        self.style.payload(bytes)
    }

    /// Without a new passphrase, the key is encrypted under the one that is `kept`, if any.
    pub(crate) fn write_secret_key(
        &self,
        key: &SecretKey,
        format: Option<Format>,
        new: &NewPassphrase,
        kept: Option<&Passphrase>,
        output: &Output,
    ) -> Result {
        let (plain, new) = (self.options(format)?, new.get()?);
        let passphrase = new.as_ref().or(kept);
        let options = passphrase.iter().fold(plain.clone(), |options, it| options.passphrase(it));
        let bytes = key.encode(&options).map_err(|error| match Failure::from(error) {
            failure if new.is_none() && key.encode(&plain).is_ok() => {
                failure.cure("the key was encrypted, so add --no-encrypt to write it in the clear")
            }
            failure => failure,
        })?;
        output.write(Payload { is_secret: true, ..self.payload(&bytes) })?;
        if passphrase.is_some() && format == Some(Format::Sec1) {
            stdio::remark(
                "secant: warning: SEC 1's encryption hardly slows guessing; prefer pkcs8",
            );
        }
        Ok(())
    }
}
