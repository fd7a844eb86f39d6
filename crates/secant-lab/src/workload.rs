//! The things that the commands time and count, as jobs on seeded inputs.

use num_bigint::BigUint;
use secant::{Hash, Scalar, SecretKey};

use crate::curve::Curve;
use crate::field::{Counting, Element, Field, Wide};
use crate::group::{Coordinates, Group, Meter, Point, Tally};
use crate::multiply::{JointMethod, Method, Storage};
use crate::protocol::{self, Ecdsa};
use crate::random::{self, Rng};
use crate::timing::{INPUTS, Job, job};
use crate::{Error, Result};

/// An operation in a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Add,
    Sub,
    /// 2a, the shift of SKM15.
    Twice,
    Mul,
    Sqr,
    Inv,
    Div,
    /// A product without its reduction.
    MulWide,
    SqrWide,
    Reduce,
}

/// A step of a signature scheme.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    Keygen,
    Sign,
    Verify,
}

/// A computation on a curve.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Work {
    Addition,
    Doubling,
    /// 2^k·P from affine to affine: by one formula, or by k doublings.
    DirectDoublings(usize),
    Doublings(usize),
    Decompression,
    /// kP. The time includes the table unless the method is for a fixed base.
    Multiple(Method<'static>),
    /// kP + lQ, for a fixed P.
    Joint(JointMethod<'static>),
    /// ECDSA, with a method for kG and one for kG + lQ.
    Ecdsa(Step, Method<'static>, JointMethod<'static>),
}

/// The product's counterpart of a [`Work`].
#[derive(Clone, Copy, Debug)]
pub(crate) enum Tuned {
    Multiple,
    FixedMultiple,
    Ecdsa(Step),
}

/// The same for every job, so that candidates meet the same scalars.
pub(crate) fn numbers_below(bound: &BigUint) -> Vec<BigUint> {
    let mut rng = Rng::with_seed(1);
    (0..=INPUTS).map(|_| random::nonzero_below(&mut rng, bound)).collect()
}

impl Operation {
    /// Whether it runs the field's algorithm with this id.
    pub(crate) fn runs(self, id: &str) -> bool {
        let kinds: &[&str] = match self {
            Self::Add | Self::Sub | Self::Twice => &["add"],
            Self::Mul => &["mul", "reduce"],
            Self::Sqr => &["sqr", "reduce"],
            Self::Inv | Self::Div => &["inv", "div"],
            Self::MulWide => &["mul"],
            Self::SqrWide => &["sqr"],
            Self::Reduce => &["reduce"],
        };
        id.split('-').any(|word| kinds.contains(&word))
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Add => "add",
            Self::Sub => "sub",
            Self::Twice => "twice",
            Self::Mul => "mul",
            Self::Sqr => "sqr",
            Self::Inv => "inv",
            Self::Div => "div",
            Self::MulWide => "mul-wide",
            Self::SqrWide => "sqr-wide",
            Self::Reduce => "reduce",
        }
    }

    pub(crate) fn job(self, f: &dyn Field) -> Result<Job<'_>> {
        let numbers = numbers_below(&f.modulus().size());
        let a: Vec<Element> = numbers.iter().map(|number| f.element(number)).collect();
        let refusal = || Error::does_not_apply(self.name(), "this field reduces as it multiplies");
        let (stages, mut wide) = (f.stages().ok_or_else(refusal), Wide::ZERO);
        // An operation with few branches takes its own result next, as it does in a formula. The
        // branch predictor would learn a list of inputs.
        let mut x = a[INPUTS];
        Ok(match self {
            Self::Add => job(move |i| x = f.add(&x, &a[i])),
            Self::Sub => job(move |i| x = f.sub(&x, &a[i])),
            Self::Twice => job(move |_| x = f.add(&x, &x)),
            Self::Mul => job(move |i| x = f.mul(&x, &a[i])),
            Self::Sqr => job(move |_| x = f.sqr(&x)),
            Self::Inv => job(move |i| f.inv(&a[i])),
            Self::Div => job(move |i| f.div(&a[i], &a[i + 1])),
            Self::MulWide => {
                let stages = stages?;
                job(move |i| stages.mul_wide(&a[i], &a[i + 1], &mut wide))
            }
            Self::SqrWide => {
                let stages = stages?;
                job(move |i| stages.sqr_wide(&a[i], &mut wide))
            }
            Self::Reduce => {
                let (stages, mut products) = (stages?, vec![wide; INPUTS]);
                // A reduction destroys its input, so each batch's products are made off the clock.
                Box::new(move |indices| {
                    let mut elapsed = std::time::Duration::ZERO;
                    for start in indices.clone().step_by(INPUTS) {
                        let count = INPUTS.min(indices.end - start);
                        for (i, product) in products.iter_mut().enumerate().take(count) {
                            x = f.add(&x, &a[i]);
                            stages.mul_wide(&x, &a[i], product);
                        }
                        elapsed += job(|i| stages.reduce(&mut products[i]))(0..count)?;
                    }
                    Ok(elapsed)
                })
            }
        })
    }
}

impl Work {
    pub(crate) fn job<'a>(self, group: &'a Group<'a>) -> Result<Job<'a>> {
        let (g, k) = (group.generator(), numbers_below(group.curve().order()));
        Ok(match self {
            Self::Addition | Self::Doubling => {
                let points = points(group);
                let left =
                    Vec::from_iter(points.iter().map(|p| group.double(&group.accumulator(p))));
                let right = Vec::from_iter(points.iter().map(|p| group.double(&group.operand(p))));
                match self {
                    Self::Addition => job(move |i| group.add(&left[i], &right[i + 1])),
                    _ => job(move |i| group.double(&left[i])),
                }
            }
            Self::DirectDoublings(times) => {
                let points = points(group);
                job(move |i| group.double_directly(&points[i], times))
            }
            Self::Doublings(times) => {
                let points = points(group);
                job(move |i| {
                    group.normalize(
                        &(0..times).fold(group.accumulator(&points[i]), |p, _| group.double(&p)),
                    )
                })
            }
            Self::Decompression => {
                let compressed =
                    Vec::from_iter(points(group).iter().filter_map(|p| group.compress(p)));
                checked(move |i| group.decompress(&compressed[i].0, compressed[i].1))?
            }
            Self::Multiple(method) if method.is_fixed_base() => {
                let table = method.prepare(group, &g)?;
                job(move |i| table.mul(&k[i]))
            }
            Self::Multiple(method) => checked(move |i| Ok(method.prepare(group, &g)?.mul(&k[i])))?,
            Self::Joint(method) => {
                let (joint, points) = (method.prepare(group, &g)?, points(group));
                checked(move |i| Ok(joint.with(&points[i])?.mul(&k[i], &k[i + 1])))?
            }
            Self::Ecdsa(step, fixed, joint) => ecdsa(group, step, fixed, joint, k)?,
        })
    }

    /// The tables that a multiplication keeps.
    pub(crate) fn storage(self, group: &Group) -> Result<Option<Storage>> {
        let Self::Multiple(method) = self else { return Ok(None) };
        Ok(Some(method.prepare(group, &group.generator())?.storage()))
    }

    /// Runs it on the counting field.
    pub(crate) fn tally(
        self,
        curve: &Curve,
        field: &dyn Field,
        coordinates: Coordinates,
    ) -> Result<Tally> {
        let counting = Counting::new(field);
        let meter = Meter::new(curve, &counting, coordinates)?;
        let mut job = self.job(meter.group())?;
        let costs = (0..INPUTS).map(|i| meter.cost_of(|| job(i..i + 1)));
        let tally = Tally::of(&costs.collect::<Result<Vec<_>>>()?);
        let points = self.storage(meter.group())?.map_or(0, |storage| storage.points);
        Ok(Tally { stored_points: points as f64, ..tally })
    }
}

/// 2G, 4G, 8G and so on, in affine coordinates.
fn points<'a>(group: &Group<'a>) -> Vec<Point<'a>> {
    let doubles = std::iter::successors(Some(group.generator()), |p| Some(group.double(p)));
    doubles.skip(1).take(INPUTS + 1).collect()
}

/// Tries the operation first, so that a refusal is never taken for speed.
fn checked<'a, T>(operation: impl Fn(usize) -> Result<T> + 'a) -> Result<Job<'a>> {
    operation(0)?;
    Ok(job(operation))
}

fn ecdsa<'a>(
    group: &'a Group<'a>,
    step: Step,
    fixed: Method<'static>,
    joint: JointMethod<'static>,
    nonces: Vec<BigUint>,
) -> Result<Job<'a>> {
    let (g, mut rng) = (group.generator(), Rng::with_seed(2));
    let (scheme, table) = (Ecdsa::new(group.curve())?, fixed.prepare(group, &g)?);
    let (d, q) = protocol::key_pair(&table, &mut rng);
    let digests = Vec::from_iter((0..INPUTS).map(|_| random::bits(&mut rng, 160)));
    let failed = || Error::Invalid("ECDSA refuses its own signature".into());
    match step {
        Step::Keygen => Ok(job(move |_| protocol::key_pair(&table, &mut rng))),
        Step::Sign => {
            checked(move |i| scheme.sign(&table, &d, &digests[i], &nonces[i]).ok_or_else(failed))
        }
        Step::Verify => {
            let sign =
                |i: usize| scheme.sign(&table, &d, &digests[i], &nonces[i]).ok_or_else(failed);
            let signatures = (0..INPUTS).map(sign).collect::<Result<Vec<_>>>()?;
            let joint = joint.prepare(group, &g)?;
            checked(move |i| {
                scheme
                    .verify(&joint, &q, &digests[i], &signatures[i])?
                    .then_some(())
                    .ok_or_else(failed)
            })
        }
    }
}

impl Tuned {
    pub(crate) fn job(self, curve: &Curve) -> Result<Job<'static>> {
        let (numbers, curve) = (numbers_below(curve.order()), curve.to_product()?);
        let k = Vec::from_iter(
            numbers.iter().map(|k| Scalar::from_bytes_reduced(&curve, &k.to_bytes_be())),
        );
        let key = SecretKey::generate(&curve).map_err(Error::refused)?;
        let (p, hash) = (secant::Point::mul_generator(&k[INPUTS]), Hash::Sha256);
        // The product builds its tables once a curve has been used a few times.
        let signatures =
            (0..INPUTS).map(|i| key.sign(hash, &i.to_be_bytes()).map_err(Error::refused));
        let signatures = signatures.collect::<Result<Vec<_>>>()?;
        match self {
            Self::Multiple => checked(move |i| (&p * &k[i]).map_err(Error::refused)),
            Self::FixedMultiple => Ok(job(move |i| secant::Point::mul_generator(&k[i]))),
            Self::Ecdsa(Step::Keygen) => {
                checked(move |_| SecretKey::generate(&curve).map_err(Error::refused))
            }
            Self::Ecdsa(Step::Sign) => {
                checked(move |i| key.sign(hash, &i.to_be_bytes()).map_err(Error::refused))
            }
            Self::Ecdsa(Step::Verify) => checked(move |i| {
                key.public_key()
                    .verify(hash, &i.to_be_bytes(), &signatures[i])
                    .map_err(Error::refused)
            }),
        }
    }
}
