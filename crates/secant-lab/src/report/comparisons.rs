//! The comparisons that the papers make or propose, each as tables.

mod binary_fields;
pub(super) mod coordinates;
mod devices;
mod families;
mod methods;
mod prime_fields;

use serde::Serialize;

use super::setup::Lab;
use super::table::Table;
use crate::row::Row;

#[derive(Serialize)]
pub(crate) struct Comparison {
    pub(crate) id: &'static str,
    pub(crate) what: &'static str,
    pub(crate) tables: Vec<Table>,
}

/// Defines the inventory's rows and the function that runs them, so that the two cannot disagree.
macro_rules! comparisons {
    ($($id:literal, $file:ident::$function:ident, $what:literal, $source:literal $(, $feature:literal)?;)*) => {
        pub(crate) const ROWS: &[Row] = &[
            $(Row::built(
                $id,
                $what,
                $source,
                concat!("report::comparisons::", stringify!($file), "::", stringify!($function)),
            )$(.with_feature($feature))?,)*
        ];

        pub(super) fn all(lab: Lab) -> Vec<Comparison> {
            vec![$(Comparison { id: $id, what: $what, tables: $file::$function(lab) }),*]
        }
    };
}

comparisons! {
    "cmp-security-levels", families::security_levels, "Key sizes of like strength", "BHLM01 Table 1; SKM15 §I; DMPW98 §6";
    "cmp-fp-ops", prime_fields::operations, "Operations in prime fields", "BHLM01 Table 4; DMPW98 Table 1; SKM15 Table I";
    "cmp-reduction", prime_fields::reductions, "Solinas, Barrett and Montgomery reduction", "BHLM01 Tables 4, 11; DMPW98 §3.1";
    "cmp-portable-vs-asm", prime_fields::assembly, "Portable code against assembly", "BHLM01 Tables 4, 8, 11";
    "cmp-coords-prime", coordinates::prime, "Coordinates on prime curves", "BHLM01 Table 5; DMPW98 §3.4; SKM15 Tables II, III";
    "cmp-coords-binary", coordinates::binary, "Coordinates on binary curves", "Lin04 Table 2; DMPW98 §4.3";
    "cmp-mul-methods", methods::multipliers, "Methods for kP", "BHLM01 Tables 7, 8; SKM15 Table IV";
    "cmp-fixed-base", methods::fixed_base, "Storage against speed for a fixed base", "BHLM01 Table 6; DMPW98 §5.3";
    "cmp-recodings", methods::recodings, "Recodings and their best windows", "DMPW98 §5.2; BHLM01 §5.1; WSS03 §3.2";
    "cmp-curve-families", families::curves, "Prime, binary and Koblitz curves", "BHLM01 Tables 9, 10; DMPW98 Tables 1, 2; WSS03 Table 4";
    "cmp-profile", prime_fields::profile, "Where the time of kP goes", "BHLM01 Table 12";
    "cmp-trinomials", binary_fields::trinomials, "The trinomial's effect on inversion", "DMPW98 §4.3, Tables 1, 2";
    "cmp-signatures", families::signatures, "ECDSA against RSA and DSA", "DMPW98 Table 2; BHLM01 §8", "baselines";
    "cmp-comb-karatsuba", binary_fields::comb_and_karatsuba, "The comb against Karatsuba", "WSS03 Tables 2, 4";
    "cmp-karatsuba-factors", binary_fields::karatsuba_factors, "Which ways Karatsuba should split", "WSS03 §3.1";
    "cmp-window-reduction", binary_fields::window_reduction, "Reduction by a dense polynomial", "WSS03 §3.1";
    "cmp-word-size", binary_fields::word_sizes, "32-bit against 64-bit words", "WSS03 Tables 2, 4";
    "cmp-ntl", binary_fields::ntl, "Binary fields against NTL", "WSS03 Table 3", "baselines";
    "cmp-generic-vs-fixed", binary_fields::generic_and_fixed, "Run-time fields against specialised code", "WSS03 §4";
    "cmp-bases", binary_fields::bases, "Polynomial against normal bases", "DMPW98 §4.1";
    "cmp-onb-ecdh", coordinates::normal_basis_exchange, "ECDH in optimal normal bases", "Lin04 Figure 1";
    "cmp-multi-double", coordinates::direct_doubling, "Direct repeated doubling", "DMPW98 §7";
    "cmp-mixed-coords", coordinates::mixes, "Every mix of coordinates", "SKM15 §V";
    "cmp-constrained", devices::constrained, "Small processors", "BHLM01 §8; SKM15 §V";
}

/// A column whose heading is not its value.
#[derive(Clone, Copy)]
struct Column<T>(&'static str, T);

impl<T> std::fmt::Display for Column<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0)
    }
}

/// A column for a number, such as "w = 4".
#[derive(Clone, Copy)]
struct Numbered(&'static str, usize);

impl std::fmt::Display for Numbered {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} = {}", self.0, self.1)
    }
}

fn numbered(letter: &'static str, values: impl IntoIterator<Item = usize>) -> Vec<Numbered> {
    values.into_iter().map(|value| Numbered(letter, value)).collect()
}
