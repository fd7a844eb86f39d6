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
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use secant_arith::{Cpu, IS_BARE_METAL, Mask, Uint};
use secant_group::{BasePoint, Budget, Coordinates, FieldSpec, Shared};
use zeroize::Zeroizing;

pub use builder::CurveBuilder;
use catalogue::Entry;
pub use catalogue::curves;
pub(crate) use domain::Domain;
pub use properties::{Field, Warning};

use crate::error::Result;
use crate::hash::sha256;
use crate::wipe::Points;
use crate::{Error, wipe};

/// An elliptic curve with a base point G of prime order n.
///
/// An invalid one cannot exist. It is cheap to clone and can be shared between threads. Tables of
/// multiples of G are built after a few uses and then shared by all clones, unless
/// [`Self::with_table_budget`] says otherwise. On bare metal there are none by default.
///
/// Curves are equal when their field, equation, base point and order are, whatever their names.
#[derive(Clone)]
pub struct Curve(Shared<Inner>);

struct Inner {
    domain: Shared<Domain>,
    origin: Origin,
    budget: Budget,
    base: Box<dyn BasePoint>,
    fingerprint: Zeroizing<[u8; 32]>,
}

/// Where the base point and the seed come from.
#[derive(Clone)]
enum Origin {
    Named(&'static Entry),
    Unnamed { generator: Box<Zeroizing<Coordinates>>, seed: Option<Vec<u8>>, is_secret: bool },
}

impl Origin {
    /// `generator` is a finite point of the subgroup.
    fn unnamed(generator: &Coordinates, seed: Option<&[u8]>, is_secret: bool) -> Self {
        let generator = Box::new(Zeroizing::new(*generator));
        Self::Unnamed { generator, seed: seed.map(Vec::from), is_secret }
    }

    fn generator(&self) -> &Coordinates {
        match self {
            Self::Named(entry) => &entry.generator,
            Self::Unnamed { generator, .. } => generator,
        }
    }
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
        catalogue::by_name(name).map(|entry| (entry.curve)())
    }

    /// The names of all built-in curves.
    pub fn names() -> impl Iterator<Item = &'static str> {
        catalogue::entries().map(|entry| entry.name)
    }

    /// The name in the catalogue, or `None` if the parameters are not exactly those of a named curve.
    pub fn name(&self) -> Option<&'static str> {
        self.entry().map(|entry| entry.name)
    }

    /// The other names of a named curve.
    pub fn aliases(&self) -> &'static [&'static str] {
        self.entry().map_or(&[], |entry| entry.aliases)
    }

    /// The object identifier, in dotted form.
    pub fn oid(&self) -> Option<&'static str> {
        self.entry()?.oid
    }

    /// The seed that the coefficients are said to come from. Secant does not check it.
    pub fn seed(&self) -> Option<&[u8]> {
        match &self.0.origin {
            Origin::Named(entry) => entry.seed.as_ref().map(|seed| &seed[..]),
            Origin::Unnamed { seed, .. } => seed.as_deref(),
        }
    }

    fn entry(&self) -> Option<&'static Entry> {
        if let Origin::Named(entry) = self.0.origin { Some(entry) } else { None }
    }

    /// The named curves whose coordinates have this many bytes.
    pub(crate) fn with_field_len(len: usize) -> impl Iterator<Item = Self> {
        let fits = move |entry: &&Entry| entry.parameters.field.element_bits().div_ceil(8) == len;
        catalogue::entries().filter(fits).map(|entry| (entry.curve)())
    }

    /// An equal curve whose tables take at most this many bytes. They are built now, and never later.
    ///
    /// Tables make key generation and signing faster, and verifying a little. Zero means none, which
    /// is the default on bare metal. Keys have the tables of the curve that they were made on. A key
    /// from [`PublicKey::prepare`](crate::PublicKey::prepare) may take as many bytes again, and a
    /// curve with another base point that is made from this one takes none.
    ///
    /// ```
    /// # use secant::{Hash, SecretKey};
    /// let curve = secant::curves::secp256r1().with_table_budget(4096);
    /// let key = SecretKey::generate(&curve)?;
    /// key.public_key().verify(Hash::Sha256, b"message", &key.sign(Hash::Sha256, b"message")?)?;
    /// # Ok::<(), secant::Error>(())
    /// ```
    #[must_use]
    pub fn with_table_budget(&self, bytes: usize) -> Self {
        let Inner { domain, origin, .. } = &*self.0;
        self.wipe_behind_generator(|| {
            Self::assemble(domain.clone(), origin.clone(), Budget::Bytes(bytes))
        })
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
        let origin = Origin::unnamed(self.generator_coordinates(), self.seed(), false);
        Self::assemble(self.0.domain.clone(), origin, self.0.budget)
    }

    pub(crate) fn has_secret_generator(&self) -> bool {
        matches!(self.0.origin, Origin::Unnamed { is_secret: true, .. })
    }

    /// The same equation and order with another finite point of the subgroup as a secret G.
    pub(crate) fn with_generator_at(&self, generator: &Coordinates) -> Self {
        let origin = Origin::unnamed(generator, self.seed(), true);
        Self::identify(self.0.domain.clone(), origin, self.budget_for_others())
    }

    /// The same curve over an isomorphic field, to which `map` carries elements. It is as sound and
    /// as secret as this one. The seed is dropped, because it gives b in the old basis.
    pub(crate) fn image(&self, field: FieldSpec, map: impl Fn(&Uint) -> Uint) -> Self {
        let domain = Domain::new(self.domain().parameters.image(field, &map), Cpu::selected());
        let generator = &self.generator_coordinates().map(map);
        let origin = Origin::unnamed(generator, None, self.has_secret_generator());
        Self::identify(domain, origin, self.budget_for_others())
    }

    /// A caller who limits the tables of this curve wants none for those that are made from it.
    fn budget_for_others(&self) -> Budget {
        if self.0.budget == Budget::Earned { Budget::Earned } else { Budget::Bytes(0) }
    }

    /// This curve, as if it had been made from another, whose limit on tables then binds it too.
    pub(crate) fn made_from(&self, other: &Self) -> Self {
        match other.budget_for_others() {
            Budget::Earned => self.clone(),
            Budget::Bytes(bytes) => self.with_table_budget(bytes),
        }
    }

    /// The named curve with these parameters if there is one, else a new unnamed curve.
    fn identify(domain: Shared<Domain>, origin: Origin, budget: Budget) -> Self {
        // Whether a base point is a standard one is public: it decides the curve's name.
        let named = catalogue::by_domain(&domain.parameters)
            .find(|entry| entry.generator.equals(origin.generator()).declassify());
        match named {
            Some(entry) if budget == Budget::Earned => (entry.curve)(),
            _ => Self::assemble(domain, named.map_or(origin, Origin::Named), budget),
        }
    }

    #[cfg(not(any(target_os = "none", secant_bare_metal)))]
    #[inline(never)]
    fn once_of_entry(cell: &once_cell::race::OnceBox<Self>, entry: &'static Entry) -> Self {
        cell.get_or_init(|| Box::new(Self::of_entry(entry))).clone()
    }

    #[inline(never)]
    fn of_entry(entry: &'static Entry) -> Self {
        let domain = Domain::of_constants(&entry.parameters, entry.code, Cpu::selected());
        Self::assemble(domain, Origin::Named(entry), Budget::Earned)
    }

    #[inline(never)]
    fn assemble(domain: Shared<Domain>, origin: Origin, budget: Budget) -> Self {
        Self(Shared::new(Inner {
            base: domain.group.clone().base_point(origin.generator(), budget),
            fingerprint: fingerprint(&domain, origin.generator()),
            domain,
            origin,
            budget,
        }))
    }

    pub(crate) fn domain(&self) -> &Domain {
        &self.0.domain
    }

    pub(crate) fn generator_coordinates(&self) -> &Coordinates {
        self.0.origin.generator()
    }

    pub(crate) fn base(&self) -> &dyn BasePoint {
        &*self.0.base
    }

    /// Runs work on points and scalars that may be secret, and wipes the stack behind it.
    #[inline(always)]
    pub(crate) fn wipe_behind<T>(&self, work: impl FnOnce() -> T) -> T {
        self.wipe_behind_points(Points::One, work)
    }

    /// The same for work that multiplies only the base point, and has no other deep call.
    #[inline(always)]
    pub(crate) fn wipe_behind_base<T>(&self, work: impl FnOnce() -> T) -> T {
        self.wipe_behind_points(
            if self.base().has_table() { Points::FromTable } else { Points::One },
            work,
        )
    }

    /// The same for a batch.
    #[inline(always)]
    pub(crate) fn wipe_behind_batch<T>(&self, work: impl FnOnce() -> T) -> T {
        self.wipe_behind_points(Points::Many, work)
    }

    #[inline(always)]
    fn wipe_behind_points<T>(&self, points: Points, work: impl FnOnce() -> T) -> T {
        let Domain { parameters, has_lanes, field_bits, .. } = self.domain();
        wipe::behind_points(parameters.field.is_binary(), *has_lanes, *field_bits, points, work)
    }

    /// [`Self::wipe_behind`] for work on public values, which touches a secret only if the base point is one.
    #[inline(always)]
    pub(crate) fn wipe_behind_generator<T>(&self, work: impl FnOnce() -> T) -> T {
        if self.has_secret_generator() { self.wipe_behind(work) } else { wipe::in_own_frame(work) }
    }

    /// The same for a curve and its clones, and for no other curve that exists.
    pub(crate) fn address(&self) -> usize {
        Shared::as_ptr(&self.0).addr()
    }

    pub(crate) fn has_normal_basis(&self) -> bool {
        matches!(self.domain().parameters.field, FieldSpec::Normal(_))
    }

    /// A hash of all the parameters.
    pub(crate) fn fingerprint(&self) -> &[u8; 32] {
        &self.0.fingerprint
    }

    pub(crate) fn require_equal(&self, other: &Self) -> Result<()> {
        if self == other { Ok(()) } else { Err(self.mismatch(other)) }
    }

    #[cold]
    fn mismatch(&self, other: &Self) -> Error {
        // Formatting would take a small program 3 KiB of flash.
        let words = |curve: &Self| match IS_BARE_METAL {
            true => curve.name().unwrap_or("an unnamed curve").into(),
            false => curve.to_string(),
        };
        let (expected, mut found): (String, String) = (words(self), words(other));
        if expected == found {
            found.push_str(" with other parameters");
        }
        Error::CurveMismatch { expected, found }
    }
}

/// Deterministic signatures on unnamed curves and in normal bases depend on this, so it must never
/// change.
#[inline(never)]
fn fingerprint(domain: &Domain, generator: &Coordinates) -> Zeroizing<[u8; 32]> {
    let curve = &domain.parameters;
    let numbers =
        [&*curve.field.value(), &curve.a, &curve.b, &generator.x, &generator.y, &curve.order];
    let (mut buffer, len) = (Zeroizing::new([0; 6 * Uint::BYTES]), domain.field_len() + 1);
    for (bytes, number) in buffer.chunks_mut(len).zip(numbers) {
        number.write_be_bytes(bytes);
    }
    Zeroizing::new(sha256(&[&[curve.field.tag()], &buffer[..6 * len]]))
}

impl PartialEq for Curve {
    fn eq(&self, other: &Self) -> bool {
        let pairs = self.fingerprint().iter().zip(other.fingerprint());
        // A base point may be secret, but whether two curves are the same is not.
        Shared::ptr_eq(&self.0, &other.0)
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
