//! A named curve as the source writes it, and as the compiler stores it.

use secant_arith::PublicUint;
use secant_group::basis::{NormalBasis, polynomial};
use secant_group::{Code, Coordinates, FieldSpec, Parameters};

use crate::Curve;

/// Numbers are hex digits. The tests validate every row, so building one does not.
pub(super) struct Row {
    pub(super) name: &'static str,
    pub(super) aliases: &'static [&'static str],
    pub(super) oid: Option<&'static str>,
    pub(super) field: FieldRow,
    pub(super) a: &'static str,
    pub(super) b: &'static str,
    pub(super) gx: &'static str,
    pub(super) gy: &'static str,
    pub(super) n: &'static str,
    pub(super) h: &'static str,
    pub(super) seed: Option<&'static str>,
}

pub(super) enum FieldRow {
    Prime(&'static str),
    /// The exponents of the polynomial.
    Binary(&'static [usize]),
    /// The degree and the type.
    Normal {
        m: usize,
        t: usize,
    },
}

/// A row, parsed by the compiler. A device reads its numbers from flash, and keeps no copy.
pub(in crate::curve) struct Entry {
    pub(in crate::curve) name: &'static str,
    pub(in crate::curve) aliases: &'static [&'static str],
    pub(in crate::curve) oid: Option<&'static str>,
    pub(in crate::curve) parameters: Parameters,
    pub(in crate::curve) generator: Coordinates,
    pub(in crate::curve) seed: Option<[u8; SEED_LEN]>,
    pub(in crate::curve) code: Code,
    /// Its function in [`crate::curves`].
    pub(in crate::curve) curve: fn() -> Curve,
}

/// Every published seed is as long as a SHA-1 digest.
const SEED_LEN: usize = 20;

impl Row {
    pub(super) const fn parse(&self, curve: fn() -> Curve) -> Entry {
        const fn number(hex: &'static str) -> PublicUint {
            PublicUint::constant(hex)
        }
        let field = match self.field {
            FieldRow::Prime(p) => FieldSpec::Prime(number(p)),
            FieldRow::Binary(exponents) => FieldSpec::Binary(polynomial(exponents)),
            FieldRow::Normal { m, t } => FieldSpec::Normal(NormalBasis::constant(m, t)),
        };
        let (order, cofactor) = (number(self.n), number(self.h));
        let parameters =
            Parameters { field, a: number(self.a), b: number(self.b), order, cofactor };
        Entry {
            name: self.name,
            aliases: self.aliases,
            oid: self.oid,
            parameters,
            generator: Coordinates::finite(*number(self.gx).as_uint(), *number(self.gy).as_uint()),
            seed: if let Some(hex) = self.seed { Some(seed(hex)) } else { None },
            code: Code::of(&parameters),
            curve,
        }
    }
}

const fn seed(hex: &'static str) -> [u8; SEED_LEN] {
    assert!(hex.len() == 2 * SEED_LEN);
    let (number, mut bytes, mut i) = (PublicUint::constant(hex), [0; SEED_LEN], 0);
    while i < SEED_LEN {
        bytes[SEED_LEN - 1 - i] = number.as_uint().words()[i / 8].to_le_bytes()[i % 8];
        i += 1;
    }
    bytes
}

/// Defines a function for each row, and `ENTRIES`. A function links only its own row and code.
macro_rules! catalogue {
    ($($function:ident { name: $name:literal, $($fields:tt)* })*) => {
        /// The named curves, each as a function.
        ///
        /// `curves::secp256r1()` is the curve that [`Curve::named`](crate::Curve::named) gives for that
        /// name. A program that calls it links the code for that one curve, where `Curve::named` links all.
        ///
        /// ```
        /// # use secant::Curve;
        /// assert_eq!(secant::curves::brainpoolp256r1(), Curve::named("brainpoolP256r1")?);
        /// # Ok::<(), secant::Error>(())
        /// ```
        pub mod curves {
            use crate::Curve;

            $(#[doc = concat!("The curve `", $name, "`.")]
            pub fn $function() -> Curve {
                // It is built once, so that all its users share its tables.
                #[cfg(not(any(target_os = "none", secant_bare_metal)))]
                return {
                    static CURVE: once_cell::race::OnceBox<Curve> = once_cell::race::OnceBox::new();
                    Curve::once_of_entry(&CURVE, &super::parsed::$function)
                };
                #[cfg(any(target_os = "none", secant_bare_metal))]
                Curve::of_entry(&super::parsed::$function)
            })*
        }

        #[expect(non_upper_case_globals, reason = "each has the name of its function")]
        mod parsed {
            use super::super::row::{Entry, FieldRow, Row};

            $(pub(super) static $function: Entry =
                Row { name: $name, $($fields)* }.parse(super::curves::$function);)*
        }

        /// Gives a macro the names in [`curves`], for the C library. It is not public API.
        #[doc(hidden)]
        #[macro_export]
        macro_rules! with_curve_functions {
            ($callback:ident) => { $callback!($($function)*); };
        }

        pub(super) static ENTRIES: &[&super::Entry] = &[$(&parsed::$function),*];
    };
}
pub(super) use catalogue;
