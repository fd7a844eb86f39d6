//! The papers' counts of point operations and digits, found again by running the algorithms.

mod bhlm01;
mod dmpw98;
mod formulas;
mod others;

use num_bigint::BigUint;

use super::{JointMethod, Method, Storage};
use crate::curve::Curve;
use crate::field::{self, Choice, Counting, Field};
use crate::figure::Figure;
use crate::group::{Coordinates, Meter, Tally};
use crate::random::{self, Rng};
use crate::{Result, load};

/// Every figure about points and scalars, from seeded runs. It takes some seconds.
pub(crate) fn figures() -> Result<Vec<Figure>> {
    let papers = [formulas::figures, bhlm01::figures, dmpw98::figures, others::figures];
    Ok(papers.iter().map(|figures| figures()).collect::<Result<Vec<_>>>()?.concat())
}

/// A curve on its field.
struct Bench {
    curve: Curve,
    field: Box<dyn Field>,
}

impl Bench {
    fn new(name: &str) -> Result<Self> {
        let curve = load::named(name)?;
        Ok(Self { field: field::new(curve.modulus(), &Choice::default())?, curve })
    }

    /// `count` scalars from 1 to n − 1.
    fn scalars(&self, count: usize) -> Vec<BigUint> {
        let mut rng = Rng::with_seed(SEED);
        (0..count).map(|_| random::nonzero_below(&mut rng, self.curve.order())).collect()
    }

    fn metered<T>(
        &self,
        coordinates: Coordinates,
        work: impl for<'g> FnOnce(&'g Meter<'g>) -> Result<T>,
    ) -> Result<T> {
        work(&Meter::new(&self.curve, &Counting::new(&*self.field), coordinates)?)
    }

    /// The mean cost of kG, and the storage. Only a fixed-base method gets its table for free.
    fn mul(&self, coordinates: &str, method: Method, ks: &[BigUint]) -> Result<(Tally, Storage)> {
        self.metered(Coordinates::named(coordinates)?, |meter| {
            let prepare = || method.prepare(meter.group(), &meter.group().generator());
            let table = prepare()?;
            let run = |k| match method.is_fixed_base() {
                true => Ok(meter.count(|| table.mul(k)).1),
                false => meter.cost_of(|| Ok(prepare()?.mul(k))),
            };
            Ok((Tally::of(&ks.iter().map(run).collect::<Result<Vec<_>>>()?), table.storage()))
        })
    }

    /// The cost of the joint table, and the mean cost of kP + lQ from it, for `ks` in pairs.
    fn mul2(&self, coordinates: &str, method: JointMethod, ks: &[BigUint]) -> Result<[Tally; 2]> {
        self.metered(Coordinates::named(coordinates)?, |meter| {
            let (group, p) = (meter.group(), meter.group().generator());
            let q = Method::new("mul-naf").prepare(group, &p)?.mul(&self.scalars(1)[0]);
            let joint = method.prepare(group, &p)?;
            let (pair, table) = meter.count(|| joint.with(&q));
            let pair = pair?;
            let runs = ks.chunks_exact(2).map(|kl| meter.count(|| pair.mul(&kl[0], &kl[1])).1);
            Ok([Tally::of(&[table]), Tally::of(&Vec::from_iter(runs))])
        })
    }
}

const SEED: u64 = 1;

/// `count` numbers of exactly `bits` bits.
fn long_scalars(bits: usize, count: usize) -> Vec<BigUint> {
    let (mut rng, top) = (Rng::with_seed(SEED), BigUint::from(1u8) << (bits - 1));
    (0..count).map(|_| random::bits(&mut rng, bits) | &top).collect()
}

/// How much of `old` is saved by `new`, in percent.
fn gain(old: f64, new: f64) -> f64 {
    100.0 * (1.0 - new / old)
}

#[test]
fn figures_are_within_their_tolerances() {
    let figures = figures().unwrap();
    let missed = Vec::from_iter(figures.iter().filter(|figure| figure.holds() == Some(false)));
    assert!(missed.is_empty(), "{missed:#?}");
    assert_eq!(figures.iter().filter(|figure| figure.holds().is_some()).count(), 205);
}
