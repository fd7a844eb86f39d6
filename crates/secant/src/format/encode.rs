//! Writing keys and curves.

use alloc::format;
use alloc::vec::Vec;

use base64ct::{Base64, Base64UrlUnpadded};

use super::container::{self, json, jwk, openssh, parameters, pkcs8, sec1, spki};
use super::{digits, encrypted, pem, text};
use crate::error::{Result, der_error};
use crate::{Curve, Encoding, Error, Format, PointFormat, PublicKey, RandomSource};
use crate::{SecretBytes, SecretKey, wipe};

/// How to write a key or a curve.
///
/// The default is PEM, holding PKCS#8, SPKI or EC PARAMETERS, with the curve's OID if it has one
/// and uncompressed points. Those structures cannot hold a dense polynomial, or a normal basis of
/// another type than X9.62 implies, so such a curve and its keys default to [`Format::Json`].
///
/// ```
/// # use secant::{Curve, EncodeOptions, Encoding, Format, SecretKey};
/// let key = SecretKey::generate(&Curve::named("sect283k1")?)?;
/// assert!(key.encode(&EncodeOptions::new())?.starts_with(b"-----BEGIN PRIVATE KEY-----"));
///
/// let options = EncodeOptions::new().format(Format::Sec1).encoding(Encoding::Der);
/// let der = key.encode(&options.explicit_parameters(true))?;
/// assert_eq!(SecretKey::load(&der)?.public_key(), key.public_key());
/// # Ok::<(), secant::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct EncodeOptions {
    format: Option<Format>,
    encoding: Option<Encoding>,
    pub(super) explicit_parameters: bool,
    pub(super) point_format: PointFormat,
    passphrase: Option<SecretBytes>,
}

impl EncodeOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the structure. One that cannot hold the key or curve is an error when writing.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Chooses the encoding. [`Format::Bare`] defaults to hex. JSON, JWK and OpenSSH take none.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding: Some(encoding), ..self }
    }

    /// Spells out the parameters even if the curve has a name.
    pub fn explicit_parameters(self, explicit_parameters: bool) -> Self {
        Self { explicit_parameters, ..self }
    }

    /// Chooses how points are written, the base point of explicit parameters too.
    pub fn point_format(self, point_format: PointFormat) -> Self {
        Self { point_format, ..self }
    }

    /// Encrypts a secret key. A format that cannot be encrypted is an error when writing.
    ///
    /// [`Format::Sec1`] has only OpenSSL's old scheme, in which a guess costs two MD5 hashes. Use it
    /// for programs that read nothing else.
    pub fn passphrase(self, passphrase: &[u8]) -> Self {
        Self { passphrase: Some(SecretBytes::copied(passphrase)), ..self }
    }
}

impl SecretKey {
    /// Writes the key as [`Format::Pkcs8`], [`Format::Sec1`], [`Format::OpenSsh`], [`Format::Jwk`],
    /// [`Format::Json`] or [`Format::Bare`].
    ///
    /// Only encryption needs randomness, and so the `getrandom` feature.
    pub fn encode(&self, options: &EncodeOptions) -> Result<SecretBytes> {
        self.encode_with_rng(options, &mut DefaultSource)
    }

    /// The same, with salts and IVs from the given source.
    pub fn encode_with_rng(
        &self,
        options: &EncodeOptions,
        rng: &mut dyn RandomSource,
    ) -> Result<SecretBytes> {
        wipe::behind_files(|| self.write(options, rng))
    }

    fn write(&self, options: &EncodeOptions, rng: &mut dyn RandomSource) -> Result<SecretBytes> {
        let writer = Writer::new(self.curve(), options, "a secret key", Format::Pkcs8)?;
        let (public, secret) = (self.public_key(), self.to_bytes());
        writer.require_room_for_usage(public)?;
        let point = public.to_sec1(options.point_format);
        let pkcs8 =
            || writer.der(&|parameters| pkcs8::write(parameters, public.usage, &secret, &point));
        let sec1 = || writer.der(&|parameters| sec1::write(Some(parameters), &secret, &point));

        match (writer.format, options.passphrase.as_deref(), options.encoding) {
            (_, Some([]), _) => Err(Error::unsupported("an empty passphrase")),
            (Format::Pkcs8, None, _) => writer.spell("PRIVATE KEY", pkcs8()?),
            (Format::Pkcs8, Some(passphrase), _) => {
                let der = encrypted::seal_pkcs8(&pkcs8()?, passphrase, rng)?;
                writer.spell("ENCRYPTED PRIVATE KEY", der)
            }
            (Format::Sec1, None, _) => writer.spell("EC PRIVATE KEY", sec1()?),
            (Format::Sec1, Some(passphrase), None | Some(Encoding::Pem)) => {
                let (headers, data) = encrypted::seal_pem(&sec1()?, passphrase, rng)?;
                Ok(pem::encode("EC PRIVATE KEY", &headers, &data))
            }
            (Format::OpenSsh, passphrase, None | Some(Encoding::Pem)) => {
                writer.require_plain_style()?;
                openssh::write_secret(public, &secret, passphrase, rng)
            }
            _ => writer.without_der(public, Some(secret.clone())),
        }
    }
}

impl PublicKey {
    /// Writes the key as [`Format::Spki`], [`Format::OpenSsh`], [`Format::Jwk`], [`Format::Json`] or
    /// [`Format::Bare`].
    pub fn encode(&self, options: &EncodeOptions) -> Result<Vec<u8>> {
        let writer = Writer::new(self.curve(), options, "a public key", Format::Spki)?;
        writer.require_room_for_usage(self)?;
        let file = match (writer.format, &options.passphrase, options.encoding) {
            (Format::Spki, None, _) => {
                let point = self.to_sec1(options.point_format);
                let der = writer.der(&|parameters| spki::write(parameters, self.usage, &point))?;
                writer.spell("PUBLIC KEY", der)
            }
            (Format::OpenSsh, None, None) => {
                writer.require_plain_style().and_then(|()| openssh::write_public(self))
            }
            _ => writer.without_der(self, None),
        };
        Ok(file?.to_vec())
    }
}

impl Curve {
    /// Writes the curve as [`Format::EcParameters`] or [`Format::Json`].
    pub fn encode(&self, options: &EncodeOptions) -> Result<Vec<u8>> {
        let writer = Writer::new(self, options, "a curve", Format::EcParameters)?;
        let file = match (writer.format, &options.passphrase, options.encoding) {
            (Format::EcParameters, None, _) => {
                let der = writer.der(&|parameters| Ok(SecretBytes::new(parameters.to_vec())))?;
                writer.spell("EC PARAMETERS", der)
            }
            (Format::Json, None, None) => json::write_curve(self),
            _ => Err(writer.unsupported()),
        };
        Ok(file?.to_vec())
    }
}

/// Refuses a bare key that would be read as something else. On a 112-bit curve one binary secret in
/// 700,000 is printable text, and all other cases are far rarer.
fn require_one_reading(bytes: &[u8], file: &[u8], encoding: Encoding) -> Result<()> {
    let is_misread = match encoding {
        Encoding::Binary => text::is_typed(bytes),
        Encoding::Hex => false,
        _ => digits::hex_digits(file).is_some(),
    };
    if is_misread || container::is_structure(bytes) {
        let detail = format!("bare and as {encoding}, this key looks like something else");
        return Err(Error::unsupported(format!("{detail}; choose another encoding or format")));
    }
    Ok(())
}

struct DefaultSource;

impl RandomSource for DefaultSource {
    #[cfg(feature = "getrandom")]
    fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        crate::random::System.fill(bytes)
    }

    #[cfg(not(feature = "getrandom"))]
    fn fill(&mut self, _: &mut [u8]) -> Result<()> {
        Err(Error::unsupported("encrypting needs `encode_with_rng`, or the `getrandom` feature"))
    }
}

struct Writer<'a> {
    curve: &'a Curve,
    options: &'a EncodeOptions,
    /// What is written, in words.
    kind: &'static str,
    format: Format,
}

impl<'a> Writer<'a> {
    fn new(
        curve: &'a Curve,
        options: &'a EncodeOptions,
        kind: &'static str,
        standard: Format,
    ) -> Result<Self> {
        let needs_json = parameters::obstacle(curve).is_some() && options.encoding.is_none();
        let format = options.format.unwrap_or(if needs_json { Format::Json } else { standard });
        if curve.has_secret_generator() && format != Format::Bare {
            return Err(Error::SecretGenerator);
        }
        Ok(Self { curve, options, kind, format })
    }

    fn unsupported(&self) -> Error {
        let Self { kind, format, options, .. } = self;
        let encoding =
            options.encoding.map(|encoding| format!(" as {encoding}")).unwrap_or_default();
        let encrypted = if options.passphrase.is_some() { ", encrypted" } else { "" };
        Error::unsupported(format!("{kind} in the {format} format{encoding}{encrypted}"))
    }

    /// Refuses the options that a format would otherwise have to ignore.
    fn require_plain_style(&self) -> Result<()> {
        let EncodeOptions { explicit_parameters, point_format, .. } = *self.options;
        if explicit_parameters || point_format != PointFormat::Uncompressed {
            return Err(Error::unsupported(format!(
                "the {} format has only named curves and uncompressed points",
                self.format
            )));
        }
        Ok(())
    }

    /// A restriction is never dropped on the way. A bare number is no longer the key's file.
    fn require_room_for_usage(&self, key: &PublicKey) -> Result<()> {
        let has_room = !matches!(self.format, Format::Sec1 | Format::Jwk | Format::OpenSsh);
        if has_room || !key.is_for_agreement_only() {
            return Ok(());
        }
        Err(Error::unsupported(format!(
            "the {} format cannot say that this key is for key agreement only; write PKCS#8, SPKI \
             or JSON",
            self.format
        )))
    }

    /// The formats that hold either kind of key.
    fn without_der(&self, key: &PublicKey, secret: Option<SecretBytes>) -> Result<SecretBytes> {
        let (options, point) = (self.options, key.to_sec1(self.options.point_format));
        match (self.format, &options.passphrase, options.encoding) {
            (Format::Json, None, None) => json::write_key(key, secret.as_deref(), options),
            (Format::Jwk, None, None) => {
                self.require_plain_style().and_then(|()| jwk::write(key, secret.as_deref()))
            }
            (Format::Bare, None, encoding) => {
                let bytes = secret.unwrap_or(SecretBytes::new(point));
                let encoding = encoding.unwrap_or(Encoding::Hex);
                let file = self.spell_unframed(encoding, bytes.clone())?;
                require_one_reading(&bytes, &file, encoding).map(|()| file)
            }
            _ => Err(self.unsupported()),
        }
    }

    /// `write` makes the structure around the curve's encoded parameters.
    fn der(&self, write: &dyn Fn(&[u8]) -> der::Result<SecretBytes>) -> Result<SecretBytes> {
        if let Some(field) = parameters::obstacle(self.curve) {
            let detail = format!("X9.62 has no form for {field}; write JSON instead");
            return Err(Error::unsupported(detail));
        }
        let EncodeOptions { explicit_parameters, point_format, .. } = *self.options;
        let parameters = parameters::write(self.curve, explicit_parameters, point_format);
        parameters.and_then(|parameters| write(&parameters)).map_err(der_error("the output"))
    }

    fn spell(&self, label: &str, der: SecretBytes) -> Result<SecretBytes> {
        match self.options.encoding.unwrap_or(Encoding::Pem) {
            Encoding::Pem => Ok(pem::encode(label, "", &der)),
            Encoding::Der => Ok(der),
            other => self.spell_unframed(other, der),
        }
    }

    fn spell_unframed(&self, encoding: Encoding, bytes: SecretBytes) -> Result<SecretBytes> {
        let digits = match encoding {
            Encoding::Pem | Encoding::Der => return Err(self.unsupported()),
            Encoding::Binary => return Ok(bytes),
            Encoding::Hex => digits::to_hex(&bytes),
            Encoding::Base64 => digits::to_base64::<Base64>(&bytes),
            Encoding::Base64Url => digits::to_base64::<Base64UrlUnpadded>(&bytes),
        };
        Ok(SecretBytes::new([&*digits, b"\n"].concat()))
    }
}
