//! OpenSSL's domain parameters: a curve, and how it is to be written.

use secant::{Curve, Field, PointFormat};

use crate::curves::{self, Numbers};
use crate::failure::{Failure, Reason, Result};
use crate::ffi::Params;
use crate::provider::Provider;
use crate::value::{Choice, Named, Value};

const PRIME_FIELD: &str = "prime-field";
const BINARY_FIELD: &str = "characteristic-two-field";

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Named,
    Explicit,
}

impl Choice for Encoding {
    const WORDS: &[(&str, Self)] = &[("named_curve", Self::Named), ("explicit", Self::Explicit)];
}

#[derive(Clone, Copy, PartialEq)]
enum FieldType {
    Prime,
    Binary,
}

impl Choice for FieldType {
    const WORDS: &[(&str, Self)] = &[(PRIME_FIELD, Self::Prime), (BINARY_FIELD, Self::Binary)];
}

#[derive(Clone)]
pub(crate) struct Group {
    pub(crate) curve: Curve,
    pub(crate) name: Option<&'static str>,
    pub(crate) generator_format: PointFormat,
    encoding: Encoding,
    /// Empty if there is none.
    seed: Vec<u8>,
    was_explicit: bool,
}

/// What a caller has said of a group so far.
#[derive(Default)]
pub(crate) struct Description {
    name: Option<String>,
    field_type: Option<FieldType>,
    p: Option<Vec<u8>>,
    a: Option<Vec<u8>>,
    b: Option<Vec<u8>>,
    generator: Option<Vec<u8>>,
    order: Option<Vec<u8>>,
    cofactor: Option<Vec<u8>>,
    seed: Option<Vec<u8>>,
    encoding: Option<Encoding>,
    generator_format: Option<PointFormat>,
}

impl Description {
    pub(crate) fn set(&mut self, params: Params) -> Result {
        for param in params {
            match param.name() {
                "group" => self.name = Some(param.text()?.to_owned()),
                "field-type" => self.field_type = Some(param.choice()?),
                "p" => self.p = Some(param.number_vartime()?),
                "a" => self.a = Some(param.number_vartime()?),
                "b" => self.b = Some(param.number_vartime()?),
                "generator" => self.generator = Some(param.octets()?.to_vec()),
                "order" => self.order = Some(param.number_vartime()?),
                "cofactor" => self.cofactor = Some(param.number_vartime()?),
                "seed" => self.seed = Some(param.octets()?.to_vec()),
                "encoding" => self.encoding = Some(param.choice()?),
                // OpenSSL exports two, of which the group's is the first.
                "point-format" => {
                    self.generator_format =
                        params.find("point-format").map(|first| first.choice()).transpose()?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A name overrides any numbers.
    pub(crate) fn group(&self) -> Result<Group> {
        let Some(name) = &self.name else { return self.explicit_group() };
        let curve = curves::named(name)?;
        Ok(self.restyle(Group {
            name: curves::name(&curve),
            generator_format: PointFormat::Uncompressed,
            encoding: Encoding::Named,
            seed: curves::seed(&curve),
            was_explicit: false,
            curve,
        }))
    }

    /// The same curve, to be written as this description says.
    pub(crate) fn restyle(&self, group: Group) -> Group {
        Group {
            generator_format: self.generator_format.unwrap_or(group.generator_format),
            encoding: self.encoding.unwrap_or(group.encoding),
            ..group
        }
    }

    fn explicit_group(&self) -> Result<Group> {
        let numbers = self.numbers()?;
        let curve = numbers.curve_vartime()?;
        let name = curves::name(&curve);
        let seed = match (name, &self.seed) {
            (_, None) => Vec::new(),
            // OpenSSL replaces whatever seed came with a named curve's numbers by its own.
            (Some(_), Some(_)) => curves::seed(&curve),
            (None, Some(seed)) => seed.clone(),
        };
        if name.is_none() && self.encoding == Some(Encoding::Named) {
            return Err(Reason::BadParameter.because("a curve without a name must be explicit"));
        }
        let generator_format =
            if name.is_some() { PointFormat::Uncompressed } else { format_of(&numbers.generator) };
        let encoding = Encoding::Explicit;
        Ok(Group { curve, name, generator_format, encoding, seed, was_explicit: true })
    }

    fn numbers(&self) -> Result<Numbers> {
        let missing = |name| Reason::NoCurve.because(format!("neither group nor {name} is set"));
        let need = |name, number: &Option<Vec<u8>>| number.clone().ok_or_else(|| missing(name));
        Ok(Numbers {
            is_binary: self.field_type.ok_or_else(|| missing("field-type"))? == FieldType::Binary,
            p: need("p", &self.p)?,
            a: need("a", &self.a)?,
            b: need("b", &self.b)?,
            generator: need("generator", &self.generator)?,
            order: need("order", &self.order)?,
            cofactor: self.cofactor.clone(),
        })
    }
}

impl Group {
    pub(crate) fn import(params: Params) -> Result<Self> {
        let mut description = Description::default();
        description.set(params)?;
        let mut group = description.group()?;
        if description.name.is_some() {
            group.seed = description.seed.unwrap_or(group.seed);
            if let Some(flag) = params.find("decoded-from-explicit") {
                group.was_explicit = flag.integer::<i32>()? != 0;
            }
        }
        Ok(group)
    }

    pub(crate) fn set(&mut self, params: Params) -> Result {
        for param in params {
            match param.name() {
                "encoding" => self.encoding = param.choice()?,
                "point-format" => self.generator_format = param.choice()?,
                "seed" => self.seed = param.octets()?.to_vec(),
                _ => {}
            }
        }
        Ok(())
    }

    pub(crate) fn drop_seed(&mut self) {
        self.seed.clear();
    }

    pub(crate) fn get(&self, name: &str) -> Option<Value<'_>> {
        let curve = &self.curve;
        Some(match name {
            "group" => Value::Text(self.name?),
            "encoding" => self.encoding.value()?,
            "decoded-from-explicit" => Value::flag(self.was_explicit),
            "field-type" if matches!(curve.field(), Field::Prime { .. }) => {
                Value::Text(PRIME_FIELD)
            }
            "field-type" => Value::Text(BINARY_FIELD),
            "field-degree" => Value::count(curve.field_bits()),
            "p" => Value::Number(curves::modulus(curve)?),
            "a" => Value::Number(curve.a()),
            "b" => Value::Number(curve.b()),
            "generator" => Value::Octets(curve.generator().to_sec1(self.generator_format).to_vec()),
            "order" => Value::Number(curve.order()),
            "cofactor" => Value::Number(curve.cofactor()),
            "seed" if !self.seed.is_empty() => Value::Octets(self.seed.clone()),
            "bits" => Value::count(curve.order_bits()),
            "security-bits" => Value::count(security_level(curve)),
            // That of NIST's post-quantum scale.
            "security-category" => Value::Int(0),
            "max-size" => Value::count(crate::ecdsa::longest_signature(curve)),
            "default-digest" => Value::Text("SHA256"),
            "m" | "basis-type" | "tp" | "k1" | "k2" | "k3" => basis(curve, name)?,
            _ => return None,
        })
    }

    /// What another provider needs to make the same group.
    pub(crate) fn export(&self) -> Vec<Named<'_>> {
        let identity: &[_] = match self.name {
            Some(_) => &[c"group"],
            None => {
                &[c"field-type", c"p", c"a", c"b", c"generator", c"order", c"cofactor", c"seed"]
            }
        };
        let names = [c"encoding", c"decoded-from-explicit"].iter().chain(identity);
        let mut values =
            Vec::from_iter(names.filter_map(|&name| Some((name, self.get(name.to_str().ok()?)?))));
        if self.name.is_some() && curves::seed(&self.curve) != self.seed {
            values.push((c"seed", Value::Octets(self.seed.clone())));
        }
        values
    }

    /// The provider admits no curve that OpenSSL would not: version 4 takes none without a name,
    /// and no version a field of over 661 bits, or a polynomial of over five terms.
    pub(crate) fn check_openssl_takes_it(&self, provider: &Provider) -> Result {
        if self.name.is_some() || provider.libcrypto.takes_group(&self.export()) {
            return Ok(());
        }
        Err(Reason::InvalidCurve.because("this OpenSSL does not accept the unnamed curve"))
    }

    /// Why an export was turned down. OpenSSL's encoders for EC refuse SM2 and give no reason.
    pub(crate) fn not_taken(&self) -> Failure {
        Reason::NotSupported.because(match self.name {
            Some("SM2") => "OpenSSL takes a key on SM2 only if it is made with the algorithm SM2",
            _ => "the key was exported, but its receiver did not take it",
        })
    }
}

/// The format that a valid point is in.
pub(crate) fn format_of(point: &[u8]) -> PointFormat {
    match point.first() {
        Some(2 | 3) => PointFormat::Compressed,
        Some(6 | 7) => PointFormat::Hybrid,
        _ => PointFormat::Uncompressed,
    }
}

/// OpenSSL rounds down to the levels of NIST SP 800-57.
fn security_level(curve: &Curve) -> usize {
    let bits = curve.security_bits();
    [256, 192, 128, 112, 80].into_iter().find(|&level| level <= bits).unwrap_or(bits)
}

/// X9.62's description of a binary field.
fn basis(curve: &Curve, name: &str) -> Option<Value<'static>> {
    let Field::Binary { exponents, .. } = curve.field() else { return None };
    Some(match (name, &exponents[..]) {
        ("basis-type", [_, _, _]) => Value::Text("tpBasis"),
        ("basis-type", [_, _, _, _, _]) => Value::Text("ppBasis"),
        ("m", &[exponent, ..])
        | ("tp", &[_, exponent, _])
        | ("k3", &[_, exponent, _, _, _])
        | ("k2", &[_, _, exponent, _, _])
        | ("k1", &[_, _, _, exponent, _]) => Value::count(exponent),
        _ => return None,
    })
}
