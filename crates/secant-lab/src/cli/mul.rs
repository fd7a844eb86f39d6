use serde_json::json;

use super::options::{self, CURVE, CoordinateOptions, FieldOptions, full_id};
use super::output::Facts;
use super::steps::Names;
use crate::field::Counting;
use crate::group::{Group, Meter, Point};
use crate::multiply::{JointMethod, Method, Storage};
use crate::timing::{self, job};
use crate::workload::numbers_below;
use crate::{BigUint, Error, Result, load};

const EXAMPLES: &str = "\
Ids come from `secant-lab list`, and may drop their point-, mul- or recode-. Numbers are decimal, or
hex after 0x. The lines that start with \"table\" are the work that depends on P alone: a fixed base
pays it once, and any other base each time.

Examples:
  secant-lab mul --curve P-256 --coords jacobian-chudnovsky --method wnaf --window 5
  secant-lab mul --curve K-163 --method wtnaf --backend carryless 112233445566778899
  secant-lab mul --curve p=23,a=1,b=1,gx=3,gy=10 --coords affine-prime --method binary-ltr --steps 13
  secant-lab mul --curve P-192 --method mul2-shamir --window 2 --json 1234 5678
  secant-lab mul --curve P-192 --method mul2-separate --parts fixed-comb-2 wnaf 1234 5678";

/// Count and time one way to compute kP, or kP + lQ
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Mul {
    /// The scalar [default: a seeded random one]
    #[arg(value_parser = options::number)]
    k: Option<BigUint>,

    /// The second scalar, for the mul2 methods [default: a seeded random one]
    #[arg(value_parser = options::number)]
    l: Option<BigUint>,

    #[arg(long, help = CURVE)]
    curve: String,

    #[command(flatten)]
    system: CoordinateOptions,

    /// The multiplier
    #[arg(long, value_name = "ID", default_value = "mul-naf")]
    method: String,

    /// The window's width, for each part that has one [default: the paper's]
    #[arg(long, value_name = "W")]
    window: Option<usize>,

    /// The recoding, where the multiplier takes several
    #[arg(long, value_name = "ID")]
    recoding: Option<String>,

    /// For mul-sliding-naf: a table of full-width windows, not of odd multiples
    #[arg(long)]
    full_width: bool,

    /// For mul2-separate: the multipliers of P and Q [default: fixed-comb-2 wnaf]
    #[arg(long, num_args = 2, value_names = ["FOR_P", "FOR_Q"])]
    parts: Vec<String>,

    /// P [default: the base point]
    #[arg(long, value_name = "X,Y", value_parser = options::coordinates)]
    point: Option<[BigUint; 2]>,

    /// Q, for the mul2 methods [default: a seeded random multiple of P]
    #[arg(long, value_name = "X,Y", value_parser = options::coordinates)]
    second_point: Option<[BigUint; 2]>,

    /// Print each digit, doubling and addition. On a small curve each point is named as a multiple of P
    #[arg(long)]
    steps: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    algorithms: FieldOptions,
}

/// Computes the result from a table, and says what it kept.
type Prepared<'g> = Box<dyn Fn() -> Result<(Point<'g>, Storage)> + 'g>;

/// The method with its scalars.
enum Product<'a> {
    Single(Method<'a>, &'a BigUint),
    Joint(JointMethod<'a>, [&'a BigUint; 2]),
}

impl<'g> Product<'g> {
    /// The width of each window that it has.
    fn widths(&self) -> Vec<usize> {
        match *self {
            Self::Single(method, _) => Vec::from_iter(method.width()),
            Self::Joint(JointMethod::Shamir { window } | JointMethod::Sliding { window }, _) => {
                vec![window]
            }
            Self::Joint(JointMethod::Separate(p, q), _) => {
                p.width().into_iter().chain(q.width()).collect()
            }
        }
    }

    /// Does the work that depends on p alone.
    fn prepare(&self, group: &'g Group<'g>, [p, q]: [Point<'g>; 2]) -> Result<Prepared<'g>> {
        Ok(match *self {
            Self::Single(method, k) => {
                let table = method.prepare(group, &p)?;
                let storage = table.storage();
                Box::new(move || Ok((table.mul(k), storage)))
            }
            Self::Joint(method, [k, l]) => {
                let joint = method.prepare(group, &p)?;
                Box::new(move || joint.with(&q).map(|pair| (pair.mul(k, l), pair.storage())))
            }
        })
    }
}

impl Mul {
    pub(super) fn run(&self) -> Result<()> {
        let curve = load::open(&self.curve)?;
        let field = self.algorithms.field(curve.modulus())?;
        let coordinates = self.system.coordinates(&curve)?;
        let (id, random) = (full_id("mul-", &self.method), numbers_below(curve.order()));
        options::multiplier(&id)?;
        let recoding = self.recoding.as_ref().map(|id| full_id("recode-", id));
        let parts = Vec::from_iter(self.parts.iter().map(|id| full_id("mul-", id)));
        let (k, l) = (self.k.as_ref().unwrap_or(&random[0]), self.l.as_ref().unwrap_or(&random[1]));
        let method = Method {
            id: &id,
            recoding: recoding.as_deref(),
            window: self.window,
            full_width: self.full_width,
        };
        let product = match self.joint(method, &parts)? {
            Some(joint) => Product::Joint(joint, [k, l]),
            None => Product::Single(method, k),
        };

        let counting = Counting::new(&*field);
        let meter = Meter::new(&curve, &counting, coordinates)?;
        let points @ [_, q] = self.points(meter.group())?;
        let (prepared, table_cost) = meter.count(|| product.prepare(meter.group(), points));
        let (outcome, cost) = meter.count(prepared?);
        let (result, Storage { points, elements, bytes }) = outcome?;

        let mut facts = Facts::default();
        facts.plain("curve", curve.name());
        facts.algorithms(&field.algorithms());
        facts.plain("coordinates", coordinates.id());
        facts.plain("method", &id);
        let widths = product.widths();
        if !widths.is_empty() {
            let text = Vec::from_iter(widths.iter().map(usize::to_string)).join(", ");
            facts.add("windows", text, json!(widths));
        }
        facts.number("k", k);
        if let Product::Joint(..) = product {
            facts.number("l", l);
            facts.point("q", meter.group().affine(&q));
        }
        facts.point("result", meter.group().affine(&result));
        let text = format!("{bytes} bytes; points: {points}, field elements: {elements}");
        facts.add(
            "storage",
            text,
            json!({ "points": points, "elements": elements, "bytes": bytes }),
        );

        let group = Group::new(&curve, &*field, coordinates)?;
        let points = self.points(&group)?;
        let prepared = product.prepare(&group, points)?;
        if self.steps {
            let (names, group) = (
                Names::new(&group, &points[0]),
                Group::new(&curve, &*field, coordinates)?.recording(),
            );
            let prepared = product.prepare(&group, points)?;
            names.list(&mut facts, "table_steps", &group.take_steps());
            prepared()?;
            names.list(&mut facts, "steps", &group.take_steps());
        }
        let jobs = &mut [job(|_| prepared()), job(|_| product.prepare(&group, points))];
        let times = timing::prompt_times(jobs)?;
        for ((prefix, cost), time) in [("", cost), ("table_", table_cost)].into_iter().zip(times) {
            facts.cost(prefix, cost);
            facts.time(&format!("{prefix}time"), time);
        }
        facts.print(self.json)
    }

    /// The method for kP + lQ, if it is one. No option is ever ignored.
    fn joint<'a>(
        &self,
        method: Method<'a>,
        parts: &'a [String],
    ) -> Result<Option<JointMethod<'a>>> {
        let refuse = |reason| Err(Error::does_not_apply(method.id, reason));
        let part =
            |i: usize, usual| Method { id: parts.get(i).map_or(usual, String::as_str), ..method };
        let joint = match method.id {
            "mul2-separate" => {
                let mut both = [part(0, "mul-fixed-comb-2"), part(1, "mul-wnaf")];
                // If neither has a window, the option is left for them to refuse.
                if both.iter().any(Method::takes_window) {
                    both.iter_mut()
                        .filter(|part| !part.takes_window())
                        .for_each(|part| part.window = None);
                }
                JointMethod::Separate(both[0], both[1])
            }
            _ if !parts.is_empty() => return refuse("only mul2-separate takes --parts"),
            "mul2-shamir" | "mul2-sliding" if method.recoding.is_some() || method.full_width => {
                return refuse("it takes neither --recoding nor --full-width");
            }
            "mul2-shamir" | "mul2-sliding" => {
                return Ok(JointMethod::with_one_table(method.id, method.window));
            }
            _ if self.l.is_some() || self.second_point.is_some() => {
                return refuse(
                    "only mul2-shamir, mul2-sliding and mul2-separate take a second scalar or point",
                );
            }
            _ => return Ok(None),
        };
        Ok(Some(joint))
    }

    fn points<'g>(&self, group: &Group<'g>) -> Result<[Point<'g>; 2]> {
        let given = |point: &Option<[BigUint; 2]>| {
            point.as_ref().map(|[x, y]| group.point(x, y)).transpose()
        };
        let p = given(&self.point)?.unwrap_or(group.generator());
        // With a small multiple of P, a joint table would hold O, and adding that is free.
        let random =
            || group.normalize(&group.multiple(&numbers_below(group.curve().order())[2], &p));
        Ok([p, given(&self.second_point)?.unwrap_or_else(random)])
    }
}
