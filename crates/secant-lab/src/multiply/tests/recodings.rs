use num_bigint::{BigInt, BigUint};

use crate::load;
use crate::random::{self, Rng};
use crate::recode::signed::{koyama_tsuruoka, morain_olivos, naf, naf_3k, slide, wnaf};
use crate::recode::{MAX_WINDOW, Recoder, Recoding, weight};

fn scalars() -> impl Iterator<Item = BigUint> {
    let mut rng = Rng::with_seed(1);
    let ones = [31, 32, 33, 64, 192].map(|bits: u8| (BigUint::from(1u8) << bits) - 1u8);
    (0..1100u16)
        .map(BigUint::from)
        .chain(ones)
        .chain((0..20).map(move |_| random::bits(&mut rng, 200)))
}

fn value(digits: &[i32], shift: usize) -> BigInt {
    digits.iter().rfold(BigInt::ZERO, |high, digit| (high << shift) + digit)
}

#[test]
fn digits_spell_the_scalar_and_stay_in_range() {
    for recoding in Recoding::ALL {
        for window in [None, Some(1), Some(2), Some(5), Some(MAX_WINDOW)] {
            let Ok(recoder) = Recoder::new(recoding, window, None) else {
                assert!(window.is_some() || matches!(recoding, Recoding::Tnaf | Recoding::Wtnaf));
                continue;
            };
            let is_base_2 = matches!(recoding, Recoding::Wnaf | Recoding::MiyajiOnoCohen);
            let shift = if is_base_2 { 1 } else { recoder.w };
            for k in scalars() {
                let digits = recoder.digits(&k);
                assert_eq!(value(&digits, shift), k.into(), "{recoder:?}");
                assert!(
                    digits.iter().all(|d| d.unsigned_abs() as usize <= recoder.largest_digit())
                );
                assert_ne!(digits.last(), Some(&0));
            }
        }
    }
}

#[test]
fn signed_bits_have_the_least_weight() {
    for k in scalars() {
        let digits = naf(&k);
        assert_eq!((naf_3k(&k), morain_olivos(&k)), (digits.clone(), digits.clone()));
        assert_eq!(weight(&koyama_tsuruoka(&k)), weight(&digits), "{k}");
        for w in 2..=6 {
            assert!(wnaf(&k, w).windows(w).all(|places| weight(places) <= 1));
        }
    }
}

#[test]
fn windows_spell_the_scalar_and_fit_their_tables() {
    for recoding in [Recoding::Naf, Recoding::KoyamaTsuruoka] {
        let recoder = Recoder::new(recoding, None, None).unwrap();
        for (k, w) in scalars().flat_map(|k| (1..=6).map(move |w| (k.clone(), w))) {
            let [windows] = slide([recoder.digits(&k)], w, false);
            assert_eq!(value(&windows, 1), k.into());
            let fits = |size: u32| size % 2 == 1 && size as usize <= recoding.largest_window(w);
            assert!(windows.iter().all(|window| *window == 0 || fits(window.unsigned_abs())));
        }
    }
}

#[test]
fn the_papers_examples_come_out() {
    let mut digits = wnaf(&1122334455u32.into(), 4);
    digits.reverse();
    let skm15 = [
        1, 0, 0, 0, 0, 1, 0, 0, 0, 7, 0, 0, 0, 0, 5, 0, 0, 0, 7, 0, 0, 0, 7, 0, 0, 0, -1, 0, 0, 0,
        7,
    ];
    assert_eq!(digits, skm15);
    assert_eq!(naf_3k(&0b111100u8.into()), [0, 0, -1, 0, 0, 0, 1]);
    // SKM15 would drop the last digit, and BHLM01 would not take the sign of the first.
    assert_eq!(wnaf(&15u8.into(), 4), [-1, 0, 0, 0, 1]);
    // The NAF would rewrite both pairs of ones.
    assert_eq!(koyama_tsuruoka(&0b1110_0011u8.into()), [1, 1, 0, 0, 0, -1, 0, 0, 1]);
}

#[test]
fn expansions_in_base_tau_are_short_and_sparse() {
    for name in ["K-163", "K-233"] {
        let (curve, mut rng) = (load::named(name).unwrap(), Rng::with_seed(1));
        for w in 2..=MAX_WINDOW {
            let recoder = Recoder::new(Recoding::Wtnaf, Some(w), curve.ring()).unwrap();
            assert!(recoder.digits(curve.order()).is_empty());
            for _ in 0..5 {
                let digits = recoder.digits(&random::bits(&mut rng, 300));
                assert!(digits.len() <= curve.modulus().bits() + 4, "{name}, w = {w}");
                assert!(digits.windows(w).all(|places| weight(places) <= 1));
            }
        }
    }
}
