//! A curve with a base point.

mod builder;
mod catalogue;
pub(crate) mod coordinates;
mod domain;
pub(crate) mod field;
mod oakley;
mod primality;
mod properties;
#[cfg(all(test, feature = "std", feature = "getrandom", feature = "json"))]
mod testing;
mod validate;

use alloc::boxed::Box;
use alloc::string::ToString;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use once_cell::race::OnceBox;
use secant_arith::{Cpu, Mask, Uint};
use secant_group::{BasePoint, Coordinates, FieldSpec};
use sha2::{Digest, Sha256};
use zeroize::Zeroizing;

pub use builder::CurveBuilder;
use catalogue::Entry;
pub(crate) use domain::Domain;
pub use properties::{Field, Warning};

use crate::error::Result;
use crate::{Error, wipe};

/// An elliptic curve with a base point G of prime order n.
///
/// An invalid one cannot exist. It is cheap to clone and can be shared between threads. Tables of
/// multiples of G are built after a few uses and then shared by all clones.
///
/// Curves are equal when their field, equation, base point and order are, whatever their names.
#[derive(Clone)]
pub struct Curve(Arc<Inner>);

struct Inner {
    domain: Arc<Domain>,
    generator: Zeroizing<Coordinates>,
    base: Box<dyn BasePoint>,
    fingerprint: Zeroizing<[u8; 32]>,
    entry: Option<&'static Entry>,
    seed: Option<Vec<u8>>,
    has_secret_generator: bool,
}

impl Curve {
    /// The curve with this name, alias or dotted OID, in any case.
    ///
    /// ```
    /// # use secant::Curve;
    /// assert_eq!(Curve::named("p-256")?.name(), Some("secp256r1"));
    /// assert_eq!(Curve::named("1.3.132.0.1")?.name(), Some("sect163k1"));
    /// # Ok::<(), secant::Error>(())
    /// ```
    ///
    /// The OID of `wap-wsg-idm-ecid-wtls7` is disputed. Secant follows OpenSSL, where it has the
    /// parameters of secp160r2; the WTLS specification is reported to mean secp160r1. The two Oakley
    /// groups are refused, because their order is even.
    pub fn named(name: &str) -> Result<Self> {
        catalogue::by_name(name).map(Self::of_entry)
    }

    /// The names of all built-in curves.
    pub fn names() -> impl Iterator<Item = &'static str> {
        catalogue::entries().map(|entry| entry.name)
    }

    /// The name in the catalogue, or `None` if the parameters are not exactly those of a named curve.
    pub fn name(&self) -> Option<&'static str> {
        self.0.entry.map(|entry| entry.name)
    }

    /// The other names of a named curve.
    pub fn aliases(&self) -> &'static [&'static str] {
        self.0.entry.map_or(&[], |entry| entry.aliases)
    }

    /// The object identifier, in dotted form.
    pub fn oid(&self) -> Option<&'static str> {
        self.0.entry?.oid
    }

    /// The named curves whose coordinates have this many bytes.
    pub(crate) fn with_field_len(len: usize) -> impl Iterator<Item = Self> {
        let fits = move |entry: &&Entry| entry.field().element_bits().div_ceil(8) == len;
        catalogue::entries().filter(fits).map(Self::of_entry)
    }

    /// An equal curve whose base point is public, so that it and the keys made on it can be written
    /// to files. Only a curve from [`Self::with_generator`] needs this.
    ///
    /// ```
    /// # use secant::{Curve, EncodeOptions, Error};
    /// let curve = Curve::named("P-256")?;
    /// let mapped = curve.with_generator(&-curve.generator())?;
    /// assert_eq!(mapped.encode(&EncodeOptions::new()), Err(Error::SecretGenerator));
    /// assert_eq!(Curve::decode(&mapped.publish_generator().encode(&EncodeOptions::new())?)?, mapped);
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    pub fn publish_generator(&self) -> Self {
        if !self.has_secret_generator() {
            return self.clone();
        }
        let Inner { domain, generator, seed, .. } = &*self.0;
        Self::assemble(domain.clone(), generator, seed.clone(), None)
    }

    pub(crate) fn has_secret_generator(&self) -> bool {
        self.0.has_secret_generator
    }

    /// The same equation and order with another finite point of the subgroup as a secret G.
    pub(crate) fn with_generator_at(&self, generator: &Coordinates) -> Self {
        Self::identify(self.0.domain.clone(), generator, self.0.seed.clone()).kept_secret()
    }

    /// The same curve over an isomorphic field, to which `map` carries elements. It is as sound and
    /// as secret as this one. The seed is dropped, because it gives b in the old basis.
    pub(crate) fn image(&self, field: FieldSpec, map: impl Fn(&Uint) -> Uint) -> Self {
        let domain = Domain::new(self.domain().parameters.image(field, &map), Cpu::selected());
        let image = Self::identify(domain, &self.0.generator.map(map), None);
        if self.has_secret_generator() { image.kept_secret() } else { image }
    }

    /// Marks the base point of a curve that was just made as secret, unless it is a named curve's.
    fn kept_secret(mut self) -> Self {
        if self.name().is_none() {
            let inner = Arc::get_mut(&mut self.0).expect("a new unnamed curve has no clones");
            inner.has_secret_generator = true;
        }
        self
    }

    /// The named curve with these parameters if there is one, else a new unnamed curve.
    fn identify(domain: Arc<Domain>, generator: &Coordinates, seed: Option<Vec<u8>>) -> Self {
        // Whether a base point is a standard one is public: it decides the curve's name.
        let named = catalogue::by_domain(&domain.parameters)
            .find(|entry| entry.generator().equals(generator).declassify());
        named.map_or_else(|| Self::assemble(domain, generator, seed, None), Self::of_entry)
    }

    /// A named curve is built once, so that all its users share its tables.
    fn of_entry(entry: &'static Entry) -> Self {
        static CURVES: [OnceBox<Curve>; catalogue::LEN] = [const { OnceBox::new() }; _];
        let build = || {
            let domain = Domain::new(entry.parameters(), Cpu::selected());
            Box::new(Self::assemble(domain, &entry.generator(), entry.seed(), Some(entry)))
        };
        CURVES[entry.index()].get_or_init(build).clone()
    }

    /// `generator` is a finite point of the domain's subgroup.
    fn assemble(
        domain: Arc<Domain>,
        generator: &Coordinates,
        seed: Option<Vec<u8>>,
        entry: Option<&'static Entry>,
    ) -> Self {
        Self(Arc::new(Inner {
            base: domain.group.clone().base_point(generator),
            fingerprint: fingerprint(&domain, generator),
            generator: Zeroizing::new(*generator),
            domain,
            entry,
            seed,
            has_secret_generator: false,
        }))
    }

    pub(crate) fn domain(&self) -> &Domain {
        &self.0.domain
    }

    pub(crate) fn generator_coordinates(&self) -> &Coordinates {
        &self.0.generator
    }

    pub(crate) fn base(&self) -> &dyn BasePoint {
        &*self.0.base
    }

    /// Runs work on points and scalars that may be secret, and wipes the stack behind it.
    #[inline(always)]
    pub(crate) fn wipe_behind<T>(&self, work: impl FnOnce() -> T) -> T {
        let Domain { parameters, field_bits, .. } = self.domain();
        wipe::behind_points(parameters.field.is_binary(), *field_bits, false, work)
    }

    /// The same for work that multiplies only the base point.
    #[inline(always)]
    pub(crate) fn wipe_behind_base<T>(&self, work: impl FnOnce() -> T) -> T {
        let Domain { parameters, field_bits, .. } = self.domain();
        wipe::behind_points(
            parameters.field.is_binary(),
            *field_bits,
            self.base().has_table(),
            work,
        )
    }

    /// [`Self::wipe_behind`] for work on public values, which touches a secret only if the base point is one.
    #[inline(always)]
    pub(crate) fn wipe_behind_generator<T>(&self, work: impl FnOnce() -> T) -> T {
        if self.has_secret_generator() { self.wipe_behind(work) } else { work() }
    }

    /// The same for a curve and its clones, and for no other curve that exists.
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub(crate) fn has_normal_basis(&self) -> bool {
        matches!(self.domain().parameters.field, FieldSpec::Normal(_))
    }

    /// A hash of all the parameters.
    pub(crate) fn fingerprint(&self) -> &[u8; 32] {
        &self.0.fingerprint
    }

    pub(crate) fn require_equal(&self, other: &Self) -> Result<()> {
        if self == other {
            return Ok(());
        }
        let (expected, mut found) = (self.to_string(), other.to_string());
        if expected == found {
            found.push_str(" with other parameters");
        }
        Err(Error::CurveMismatch { expected, found })
    }
}

/// Deterministic signatures on unnamed curves and in normal bases depend on this, so it must never
/// change.
fn fingerprint(domain: &Domain, generator: &Coordinates) -> Zeroizing<[u8; 32]> {
    let curve = &domain.parameters;
    let mut hasher = Sha256::new_with_prefix([curve.field.tag()]);
    let mut buffer = Zeroizing::new([0; Uint::BYTES]);
    let bytes = &mut buffer[..domain.field_len() + 1];
    for number in
        [&*curve.field.value(), &curve.a, &curve.b, &generator.x, &generator.y, &curve.order]
    {
        number.write_be_bytes(bytes);
        hasher.update(&bytes);
    }
    Zeroizing::new(hasher.finalize().into())
}

impl PartialEq for Curve {
    fn eq(&self, other: &Self) -> bool {
        let pairs = self.fingerprint().iter().zip(other.fingerprint());
        // A base point may be secret, but whether two curves are the same is not.
        Arc::ptr_eq(&self.0, &other.0)
            || Mask::is_zero(pairs.fold(0, |any, (a, b)| any | u64::from(a ^ b))).declassify()
    }
}

impl Eq for Curve {}

/// The name, or a description such as "an unnamed 256-bit prime curve".
impl fmt::Display for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let family = if self.domain().parameters.field.is_binary() { "binary" } else { "prime" };
        match self.name() {
            Some(name) => f.pad(name),
            None => write!(f, "an unnamed {}-bit {family} curve", self.field_bits()),
        }
    }
}

impl fmt::Debug for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Curve({self})")
    }
}
