//! Ways to write a scalar. Digits come lowest first, and the last is not zero.

pub(crate) mod rows;
pub(crate) mod signed;
pub(crate) mod tau;

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use crate::choose::choose;
use crate::{Error, Result};

/// The widest window. Tables grow as 2^w.
pub(crate) const MAX_WINDOW: usize = 12;

/// A way to write a scalar. The base is 2 unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Recoding {
    /// The non-adjacent form, from k mod 4.
    Naf,
    /// The same digits, from 3k − k.
    Naf3k,
    /// The same digits, from an automaton.
    MorainOlivos,
    /// Odd digits below 2^(w−1) in size, at most one in any w places.
    Wnaf,
    /// Digits 0 and ±1, with longer runs of zeros than the NAF has.
    KoyamaTsuruoka,
    /// Odd digits below 2^w in size, at most one in any w + 1 places.
    MiyajiOnoCohen,
    /// Unsigned digits in base 2^w. With w = 1 these are the bits.
    Radix,
    /// The NAF in base 2^w.
    RadixNaf,
    /// Digits of size at most 2^(w−1) in base 2^w.
    RadixSigned,
    /// The NAF in base τ.
    Tnaf,
    /// The width-w NAF in base τ. The digit u stands for α_u, the least element ≡ u mod τ^w.
    Wtnaf,
}

impl Recoding {
    /// Every recoding.
    pub(crate) const ALL: [Self; 11] = [
        Self::Naf,
        Self::Naf3k,
        Self::MorainOlivos,
        Self::Wnaf,
        Self::KoyamaTsuruoka,
        Self::MiyajiOnoCohen,
        Self::Radix,
        Self::RadixNaf,
        Self::RadixSigned,
        Self::Tnaf,
        Self::Wtnaf,
    ];

    /// Its id in the inventory.
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Naf => "recode-naf",
            Self::Naf3k => "recode-naf-3k",
            Self::MorainOlivos => "recode-morain-olivos",
            Self::Wnaf => "recode-wnaf",
            Self::KoyamaTsuruoka => "recode-koyama-tsuruoka",
            Self::MiyajiOnoCohen => "recode-miyaji-ono-cohen",
            Self::Radix => "recode-radix",
            Self::RadixNaf => "recode-radix-naf",
            Self::RadixSigned => "recode-radix-signed",
            Self::Tnaf => "recode-tnaf",
            Self::Wtnaf => "recode-wtnaf",
        }
    }

    /// The recoding with this id.
    pub(crate) fn named(id: &str) -> Result<Self> {
        choose("recoding", id, &Self::ALL, |recoding| recoding.id()).copied()
    }

    /// Whether it has a width.
    pub(crate) fn takes_window(self) -> bool {
        !matches!(
            self,
            Self::Naf | Self::Naf3k | Self::MorainOlivos | Self::KoyamaTsuruoka | Self::Tnaf
        )
    }

    /// The largest number that w consecutive digits of a recoding in 0 and ±1 can spell.
    pub(crate) fn largest_window(self, w: usize) -> usize {
        match self {
            Self::Naf | Self::Naf3k | Self::MorainOlivos | Self::RadixNaf => (2 << w) / 3,
            // Three ones in a row are always rewritten.
            Self::KoyamaTsuruoka if w >= 3 => (1 << w) - 2,
            _ => (1 << w) - 1,
        }
    }
}

/// A recoding with its width and, in base τ, its ring.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recoder<'c> {
    pub(crate) recoding: Recoding,
    pub(crate) w: usize,
    ring: Option<&'c tau::Ring>,
}

impl<'c> Recoder<'c> {
    /// The width defaults to 4. Only the recodings in base τ need the ring of a curve.
    pub(crate) fn new(
        recoding: Recoding,
        window: Option<usize>,
        ring: Option<&'c tau::Ring>,
    ) -> Result<Self> {
        let id = recoding.id();
        let w = match recoding {
            _ if window.is_some() && !recoding.takes_window() => {
                return Err(Error::does_not_apply(id, "it has no window"));
            }
            Recoding::Wnaf | Recoding::Wtnaf => width(id, window.unwrap_or(4), 2..=MAX_WINDOW)?,
            Recoding::Tnaf => 2,
            _ if recoding.takes_window() => width(id, window.unwrap_or(4), 1..=MAX_WINDOW)?,
            _ => 1,
        };
        if matches!(recoding, Recoding::Tnaf | Recoding::Wtnaf) && ring.is_none() {
            let reason = "it needs a Koblitz curve (binary, a = 0 or 1, b = 1) with an odd n";
            return Err(Error::does_not_apply(id, reason));
        }
        Ok(Self { recoding, w, ring })
    }

    /// The digits of k, lowest first.
    pub(crate) fn digits(&self, k: &BigUint) -> Vec<i32> {
        match self.recoding {
            Recoding::Naf => signed::naf(k),
            Recoding::Naf3k => signed::naf_3k(k),
            Recoding::MorainOlivos => signed::morain_olivos(k),
            Recoding::Wnaf => signed::wnaf(k, self.w),
            Recoding::KoyamaTsuruoka => signed::koyama_tsuruoka(k),
            Recoding::MiyajiOnoCohen => signed::miyaji_ono_cohen(k, self.w),
            Recoding::Radix => signed::radix(k, self.w),
            Recoding::RadixNaf => signed::radix_naf(k, self.w),
            Recoding::RadixSigned => signed::radix_signed(k, self.w),
            Recoding::Tnaf | Recoding::Wtnaf => self.ring().wtnaf(k, self.w),
        }
    }

    /// No digit is larger than this in size.
    pub(crate) fn largest_digit(&self) -> usize {
        match self.recoding {
            Recoding::Wnaf | Recoding::Tnaf | Recoding::Wtnaf => (1 << (self.w - 1)) - 1,
            Recoding::RadixSigned => 1 << (self.w - 1),
            recoding => recoding.largest_window(self.w),
        }
    }

    pub(crate) fn ring(&self) -> &'c tau::Ring {
        self.ring.expect("`new` gives a recoding in base τ its ring")
    }
}

/// `w`, if the algorithm `id` allows it.
pub(crate) fn width(id: &str, w: usize, allowed: RangeInclusive<usize>) -> Result<usize> {
    if allowed.contains(&w) {
        return Ok(w);
    }
    let (least, most) = allowed.into_inner();
    Err(Error::does_not_apply(id, format!("the window is {w}, and must be {least} to {most}")))
}

/// How many digits are not zero. A multiplier makes about one addition for each.
pub(crate) fn weight(digits: &[i32]) -> usize {
    digits.iter().filter(|&&digit| digit != 0).count()
}
