//! What the readers of one file share: the caller's options, and a budget for costly work.

use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};

use super::LoadOptions;
use super::item::Kind;
use super::stored::StoredCurve;
use crate::error::Result;
use crate::{Curve, CurveBuilder, Error, ParameterError};

/// An unnamed curve costs far more to validate than a point.
const MAX_VALIDATIONS: usize = 4;
/// Each may take seconds.
const MAX_DERIVATIONS: usize = 8;

pub(super) struct Context<'a> {
    pub(super) options: &'a LoadOptions,
    pub(super) wanted: Kind,
    /// Whether an unnamed curve could be of use without being the caller's own.
    accepts_unnamed: bool,
    /// The unnamed curves that need no validation.
    sound: RefCell<Vec<Curve>>,
    validations: Cell<usize>,
    derivations: Cell<usize>,
}

impl<'a> Context<'a> {
    /// A secret key is the caller's own, and so is its curve.
    pub(super) fn new(options: &'a LoadOptions, wanted: Kind) -> Self {
        let accepts_unnamed = options.allow_unnamed_curve || wanted == Kind::SecretKey;
        let (sound, validations, derivations) = Default::default();
        Self { options, wanted, accepts_unnamed, sound, validations, derivations }
    }

    /// The passphrase, if there is one, for one key derivation.
    pub(super) fn passphrase(&self) -> Result<Option<&[u8]>> {
        let passphrase = self.options.passphrase.as_deref();
        passphrase.map_or(Ok(()), |_| self.count_derivation()).map(|()| passphrase)
    }

    pub(super) fn count_derivation(&self) -> Result<()> {
        spend(&self.derivations, MAX_DERIVATIONS, "encrypted parts")
    }

    /// Builds the curve of explicit parameters. `readings` differ only in their base point, and the
    /// first sound one counts.
    pub(super) fn curve(&self, readings: &[CurveBuilder]) -> Result<StoredCurve> {
        let mut sound = Vec::from_iter(self.options.curve.iter().cloned());
        sound.extend(self.sound.borrow().iter().cloned().chain(self.options.validated.curves()));
        // A curve that would be refused anyway is not worth validating.
        let admit = || match &self.options.curve {
            Some(curve) => Err(Error::CurveMismatch {
                expected: curve.to_string(),
                found: "an unnamed curve with other parameters".into(),
            }),
            None if !self.accepts_unnamed => Err(Error::UnnamedCurve),
            None => spend(&self.validations, MAX_VALIDATIONS, "different unnamed curves"),
        };
        let curve = readings[0].build_knowing(&sound, &admit).or_else(|error| match error {
            Error::InvalidParameters(ParameterError::Generator(_)) => {
                let build = |other: &CurveBuilder| other.build_knowing(&sound, &|| Ok(())).ok();
                readings[1..].iter().find_map(build).ok_or(error)
            }
            _ => Err(error),
        })?;
        if curve.name().is_none() {
            self.options.validated.remember(&curve);
            let mut own = self.sound.borrow_mut();
            if own.len() < MAX_VALIDATIONS && !sound.contains(&curve) {
                own.push(curve.clone());
            }
        }
        Ok(StoredCurve { curve, is_explicit: true })
    }
}

fn spend(count: &Cell<usize>, most: usize, things: &str) -> Result<()> {
    count.update(|count| count + 1);
    match count.get() <= most {
        true => Ok(()),
        false => Err(Error::unsupported(format!("a file with more than {most} {things}"))),
    }
}
