//! Making a key, or only its group.

use secant::{SecretKey, wipe};
use zeroize::Zeroizing;

use crate::dhkem;
use crate::failure::Result;
use crate::ffi::Params;
use crate::group::{Description, Group};
use crate::key::{Key, Selection, Settings};
use crate::provider::Provider;
use crate::value::{Declared, Kind};

pub(crate) struct Generator {
    selection: Selection,
    template: Option<Group>,
    description: Description,
    settings: Settings,
    key_material: Option<Zeroizing<Vec<u8>>>,
}

impl Generator {
    pub(crate) const SETTABLE: &Declared = &[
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
        (c"use-cofactor-flag", Kind::Int),
        (c"group-check", Kind::Text),
        (c"dhkem-ikm", Kind::Octets),
    ];

    pub(crate) fn new(selection: Selection) -> Self {
        let (description, settings) = Default::default();
        Self { selection, template: None, description, settings, key_material: None }
    }

    pub(crate) fn set_template(&mut self, template: &Key) {
        self.template = Some(template.group.clone());
    }

    pub(crate) fn set(&mut self, params: Params) -> Result {
        self.description.set(params)?;
        for param in params {
            match param.name() {
                "use-cofactor-flag" => self.settings.uses_cofactor = param.integer_in(-1..=1)? == 1,
                "group-check" => self.settings.group_check = param.choice()?,
                "dhkem-ikm" => {
                    let bytes = Some(param.octets()?).filter(|bytes| !bytes.is_empty());
                    self.key_material = wipe::behind(|| bytes.map(|bytes| bytes.to_vec().into()));
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(crate) fn generate(&self, provider: &Provider) -> Result<Key> {
        let group = match &self.template {
            Some(template) => self.description.restyle(template.clone()),
            None => self.description.group()?,
        };
        group.check_openssl_takes_it(provider)?;
        if !self.selection.has(Selection::EITHER_KEY) {
            return Ok(Key::new(group, None, self.settings));
        }
        let secret = match &self.key_material {
            Some(material) => dhkem::derive_key(&group.curve, material)?,
            None => SecretKey::generate(&group.curve)?,
        };
        provider.trace("generate", &group.curve);
        Ok(Key::new(group, Some(secret), self.settings))
    }
}
