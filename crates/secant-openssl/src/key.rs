//! OpenSSL's EC key: a group, perhaps with a public or a secret key, and a few settings.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use secant::{Error, PointFormat, PublicKey, Scalar, SecretKey};

use crate::curves;
use crate::failure::{Failure, Reason, Result};
use crate::ffi::Params;
use crate::group::Group;
use crate::provider::Provider;
use crate::value::{Choice, Declared, Kind, Named, Value};

/// The parts of a key that a call is about.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Selection(std::ffi::c_int);

impl Selection {
    pub(crate) const SECRET: Self = Self(0x01);
    pub(crate) const PUBLIC: Self = Self(0x02);
    pub(crate) const EITHER_KEY: Self = Self(0x03);
    pub(crate) const GROUP: Self = Self(0x04);
    pub(crate) const SETTINGS: Self = Self(0x80);
    pub(crate) const ALL: Self = Self(0x87);

    pub(crate) fn has(self, parts: Self) -> bool {
        self.0 & parts.0 != 0
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum GroupCheck {
    #[default]
    Sound,
    Named,
    Nist,
}

impl Choice for GroupCheck {
    const WORDS: &[(&str, Self)] =
        &[("default", Self::Sound), ("named", Self::Named), ("named-nist", Self::Nist)];
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Settings {
    pub(crate) point_format: PointFormat,
    pub(crate) group_check: GroupCheck,
    pub(crate) uses_cofactor: bool,
    pub(crate) omits_public: bool,
}

/// What OpenSSL holds a pointer to.
#[derive(Clone, Default)]
pub(crate) enum Slot {
    #[default]
    Empty,
    Filled(Key),
    /// Something that OpenSSL would import and a safety rule forbids. If the import failed, OpenSSL
    /// would drop the error and use the key with its own code. So each use fails instead.
    Refused(Failure),
}

#[derive(Clone)]
pub(crate) struct Key {
    pub(crate) group: Group,
    /// With a secret key, it is that key's.
    public: Option<PublicKey>,
    secret: Option<SecretKey>,
    settings: Settings,
    is_lent: Lent,
}

/// Whether a key was exported whole, as it is for another provider's use. OpenSSL keeps that copy
/// and never renews it, so a new point would be ignored there. A clone has no such copy.
#[derive(Default)]
struct Lent(AtomicBool);

impl Clone for Lent {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Slot {
    pub(crate) fn key(&self) -> Result<&Key> {
        match self {
            Self::Filled(key) => Ok(key),
            Self::Empty => Err(no_curve()),
            Self::Refused(failure) => Err(failure.clone()),
        }
    }

    pub(crate) fn key_mut(&mut self) -> Result<&mut Key> {
        match self {
            Self::Filled(key) => Ok(key),
            Self::Empty => Err(no_curve()),
            Self::Refused(failure) => Err(failure.clone()),
        }
    }

    pub(crate) fn import(
        provider: &Provider,
        selection: Selection,
        params: Params,
    ) -> Result<Self> {
        match Key::import(provider, selection, params) {
            Ok(key) => Ok(Self::Filled(key)),
            Err(failure) if failure.is_stricter_than_openssl() => Ok(Self::Refused(failure)),
            Err(failure) => Err(failure),
        }
    }

    pub(crate) fn has(&self, selection: Selection) -> bool {
        match self {
            Self::Empty => {
                !selection.has(Selection::GROUP) && !selection.has(Selection::EITHER_KEY)
            }
            Self::Filled(key) => {
                (key.public.is_some() || !selection.has(Selection::PUBLIC))
                    && (key.secret.is_some() || !selection.has(Selection::SECRET))
            }
            // So that the caller goes on to the call that gives the reason.
            Self::Refused(_) => true,
        }
    }

    pub(crate) fn duplicate(&self, selection: Selection) -> Result<Self> {
        let Self::Filled(key) = self else { return Ok(self.clone()) };
        require_group(selection)?;
        Ok(Self::Filled(Key {
            group: key.group.clone(),
            public: key.public.clone().filter(|_| selection.has(Selection::PUBLIC)),
            secret: key.secret.clone().filter(|_| selection.has(Selection::SECRET)),
            settings: if selection.has(Selection::SETTINGS) {
                key.settings
            } else {
                <_>::default()
            },
            is_lent: Lent::default(),
        }))
    }
}

impl Key {
    pub(crate) const IMPORTABLE: &Declared = Self::GETTABLE.split_at(17).0;
    pub(crate) const GETTABLE: &Declared = &[
        (c"group", Kind::Text),
        (c"encoding", Kind::Text),
        (c"point-format", Kind::Text),
        (c"field-type", Kind::Text),
        (c"p", Kind::Number),
        (c"a", Kind::Number),
        (c"b", Kind::Number),
        (c"generator", Kind::Octets),
        (c"order", Kind::Number),
        (c"cofactor", Kind::Number),
        (c"seed", Kind::Octets),
        (c"decoded-from-explicit", Kind::Int),
        (c"pub", Kind::Octets),
        (c"priv", Kind::Number),
        (c"use-cofactor-flag", Kind::Int),
        (c"include-public", Kind::Int),
        (c"group-check", Kind::Text),
        // The rest follow from those, and cannot be imported.
        (c"bits", Kind::Int),
        (c"security-bits", Kind::Int),
        (c"security-category", Kind::Int),
        (c"max-size", Kind::Int),
        (c"default-digest", Kind::Text),
        (c"encoded-pub-key", Kind::Octets),
        (c"qx", Kind::Number),
        (c"qy", Kind::Number),
        (c"field-degree", Kind::Int),
        (c"m", Kind::Int),
        (c"basis-type", Kind::Text),
        (c"tp", Kind::Int),
        (c"k1", Kind::Int),
        (c"k2", Kind::Int),
        (c"k3", Kind::Int),
    ];
    pub(crate) const SETTABLE: &Declared = &[
        (c"encoded-pub-key", Kind::Octets),
        (c"encoding", Kind::Text),
        (c"point-format", Kind::Text),
        (c"seed", Kind::Octets),
        (c"use-cofactor-flag", Kind::Int),
        (c"include-public", Kind::Int),
        (c"group-check", Kind::Text),
    ];

    pub(crate) fn new(group: Group, secret: Option<SecretKey>, settings: Settings) -> Self {
        let public = secret.as_ref().map(|secret| secret.public_key().clone());
        Self { group, public, secret, settings, is_lent: Lent::default() }
    }

    fn import(provider: &Provider, selection: Selection, params: Params) -> Result<Self> {
        require_group(selection)?;
        let mut key = Self::new(Group::import(params)?, None, Settings::default());
        key.group.check_openssl_takes_it(provider)?;
        let curve = &key.group.curve;
        if let Some(point) = params.find("pub").filter(|_| selection.has(Selection::EITHER_KEY)) {
            key.public = Some(PublicKey::from_sec1(curve, point.octets()?)?);
        }
        if let Some(d) = params.find("priv").filter(|_| selection.has(Selection::SECRET)) {
            let secret = SecretKey::from_scalar(&Scalar::from_bytes(curve, &d.secret_number()?)?)?;
            if key.public.as_ref().is_some_and(|public| public != secret.public_key()) {
                return Err(Error::KeyMismatch.into());
            }
            key.public = Some(secret.public_key().clone());
            key.secret = Some(secret);
        }
        if selection.has(Selection::SETTINGS) {
            key.set_settings(params)?;
        }
        Ok(key)
    }

    /// From all the parameters of a key that OpenSSL has just read.
    pub(crate) fn decoded(provider: &Provider, params: Params, has_seed: bool) -> Result<Self> {
        let mut key = Self::import(provider, Selection::ALL, params)?;
        if !has_seed {
            key.group.drop_seed();
        }
        // An import gives the key the group's point format, where a file can have one for each.
        if let Some(own) = params.into_iter().filter(|param| param.name() == "point-format").last()
        {
            key.settings.point_format = own.choice()?;
        }
        Ok(key)
    }

    pub(crate) fn export(&self, selection: Selection) -> Result<Vec<Named<'_>>> {
        require_group(selection)?;
        if selection.has(Selection::SECRET) {
            self.is_lent.0.store(true, Relaxed);
        }
        let mut values = self.group.export();
        // OpenSSL imports one format for both the base point and the key.
        let has_point = self.public.is_some() && selection.has(Selection::EITHER_KEY);
        let format =
            if has_point { self.settings.point_format } else { self.group.generator_format };
        values.extend(format.value().map(|format| (c"point-format", format)));
        for (name, part) in [
            (c"pub", Selection::EITHER_KEY),
            (c"priv", Selection::SECRET),
            (c"use-cofactor-flag", Selection::SETTINGS),
            (c"include-public", Selection::SETTINGS),
            (c"group-check", Selection::SETTINGS),
        ] {
            if selection.has(part) {
                values.extend(self.get(&name.to_string_lossy())?.map(|value| (name, value)));
            }
        }
        Ok(values)
    }

    pub(crate) fn get(&self, name: &str) -> Result<Option<Value<'_>>> {
        let (public, settings) = (self.public.as_ref(), self.settings);
        let coordinate = |bytes: secant::SecretBytes| Value::Number(bytes.to_vec());
        Ok(match name {
            "encoded-pub-key" => {
                Some(Value::Octets(self.public()?.to_sec1(PointFormat::Uncompressed)))
            }
            "pub" => public.map(|key| Value::Octets(key.to_sec1(settings.point_format))),
            "qx" => public.map(|key| key.as_point().x()).transpose()?.map(coordinate),
            "qy" => public.map(|key| key.as_point().y()).transpose()?.map(coordinate),
            "priv" => self.secret.as_ref().map(|key| Value::Secret(key.to_bytes())),
            "point-format" => settings.point_format.value(),
            "group-check" => settings.group_check.value(),
            "use-cofactor-flag" => Some(Value::flag(self.uses_cofactor())),
            "include-public" => settings.omits_public.then_some(Value::Int(0)),
            _ => self.group.get(name),
        })
    }

    pub(crate) fn set(&mut self, params: Params) -> Result {
        self.group.set(params)?;
        if let Some(param) = params.find("encoded-pub-key") {
            let point = param.octets()?;
            let public = PublicKey::from_sec1(&self.group.curve, point)?;
            if *self.is_lent.0.get_mut() && self.public.as_ref().is_some_and(|old| *old != public) {
                let text =
                    "OpenSSL may hold a copy with the old point: make a new key for this one";
                return Err(Reason::NotSupported.because(text));
            }
            // Programs make a peer's key by overwriting the point in a copy of their own.
            self.secret.take_if(|secret| *secret.public_key() != public);
            self.public = Some(public);
            self.settings.point_format = crate::group::format_of(point);
        }
        self.set_settings(params)
    }

    fn set_settings(&mut self, params: Params) -> Result {
        let settings = &mut self.settings;
        if let Some(param) = params.find("point-format") {
            settings.point_format = param.choice()?;
            self.group.generator_format = settings.point_format;
        }
        for param in params {
            match param.name() {
                "use-cofactor-flag" => settings.uses_cofactor = param.integer_in(0..=1)? == 1,
                "include-public" => settings.omits_public = param.integer::<i32>()? == 0,
                "group-check" => settings.group_check = param.choice()?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Whatever exists here is sound, so this asks only whether the parts are there.
    pub(crate) fn validate(&self, selection: Selection) -> Result {
        let (curve, is_named) = (&self.group.curve, self.group.name.is_some());
        let lacks = match self.settings.group_check {
            GroupCheck::Named if !is_named => Some("a name"),
            GroupCheck::Nist if !is_named || !curves::is_nist(curve) => Some("a name from NIST"),
            _ => None,
        };
        if let Some(name) = lacks.filter(|_| selection.has(Selection::GROUP)) {
            return Err(Reason::InvalidCurve.because(format!("group-check demands {name}")));
        }
        if selection.has(Selection::PUBLIC) {
            self.public()?;
        }
        if selection.has(Selection::SECRET) {
            self.secret()?;
        }
        Ok(())
    }

    pub(crate) fn matches(&self, other: &Self, selection: Selection) -> bool {
        let same_keys = match (&self.public, &other.public, &self.secret, &other.secret) {
            (Some(ours), Some(theirs), ..) if selection.has(Selection::PUBLIC) => ours == theirs,
            // Secret keys are equal if their public keys are.
            (.., Some(ours), Some(theirs)) if selection.has(Selection::SECRET) => {
                ours.public_key() == theirs.public_key()
            }
            _ => !selection.has(Selection::EITHER_KEY),
        };
        same_keys && (self.group.curve == other.group.curve || !selection.has(Selection::GROUP))
    }

    pub(crate) fn public(&self) -> Result<&PublicKey> {
        self.public.as_ref().ok_or_else(|| Reason::MissingKey.because("there is no public key"))
    }

    pub(crate) fn secret(&self) -> Result<&SecretKey> {
        self.secret.as_ref().ok_or_else(|| Reason::MissingKey.because("there is no private key"))
    }

    /// OpenSSL ignores the flag where the cofactor is 1.
    pub(crate) fn uses_cofactor(&self) -> bool {
        self.settings.uses_cofactor && self.group.curve.cofactor() != [1]
    }
}

fn no_curve() -> Failure {
    Reason::NoCurve.because("the key has no curve")
}

fn require_group(selection: Selection) -> Result {
    let refusal = || Reason::NoCurve.because("a key cannot be selected without its curve");
    selection.has(Selection::GROUP).then_some(()).ok_or_else(refusal)
}
