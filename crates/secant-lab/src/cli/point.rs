use super::options::{self, CURVE, CoordinateOptions, FieldOptions};
use super::output::Facts;
use crate::field::Counting;
use crate::group::Meter;
use crate::{BigUint, Error, Result, load};

const EXAMPLES: &str = "\
A point is X,Y, and may be any point of the curve. The counts leave out the return to affine
coordinates. The bit of a compressed point is the lowest of y, or of y/x on a binary curve.

Examples:
  secant-lab point add --curve p=23,a=1,b=1,gx=3,gy=10 --coords affine-prime 3,10 9,7
  secant-lab point double --curve p=23,a=1,b=1,gx=3,gy=10 3,10
  secant-lab point compress --curve p=23,a=1,b=1,gx=3,gy=10 9,7
  secant-lab point decompress --curve p=23,a=1,b=1,gx=3,gy=10 --json 9,1";

/// Run and count one operation on points
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Point {
    operation: Verb,

    /// Two points to add, or else one point, or X,BIT to decompress
    #[arg(value_name = "X,Y", required = true, value_parser = options::coordinates)]
    operands: Vec<[BigUint; 2]>,

    #[arg(long, help = CURVE)]
    curve: String,

    #[command(flatten)]
    system: CoordinateOptions,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    algorithms: FieldOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Verb {
    Add,
    Double,
    Compress,
    Decompress,
}

impl Point {
    pub(super) fn run(&self) -> Result<()> {
        let curve = load::open(&self.curve)?;
        let field = self.algorithms.field(curve.modulus())?;
        let counting = Counting::new(&*field);
        let meter = Meter::new(&curve, &counting, self.system.coordinates(&curve)?)?;
        let (g, mut facts) = (meter.group(), Facts::default());
        let point = |[x, y]: &[BigUint; 2]| g.point_of_any_order(x, y);
        facts.plain("curve", curve.name());
        facts.plain("coordinates", g.coordinates().id());

        let cost = match (self.operation, &self.operands[..]) {
            (Verb::Add, [p, q]) => {
                let (p, q) = (g.accumulator(&point(p)?), g.operand(&point(q)?));
                let (sum, cost) = meter.count(|| g.add(&p, &q));
                facts.point("result", g.affine(&sum));
                cost
            }
            (Verb::Double, [p]) => {
                let p = g.accumulator(&point(p)?);
                let (double, cost) = meter.count(|| g.double(&p));
                facts.point("result", g.affine(&double));
                cost
            }
            (Verb::Compress, [p]) => {
                let p = point(p)?;
                let (compressed, cost) = meter.count(|| g.compress(&p));
                let (x, bit) = compressed.expect("a point with coordinates is not O");
                facts.number("x", &x);
                facts.plain("bit", u8::from(bit));
                cost
            }
            (Verb::Decompress, [[_, bit]]) if bit.bits() > 1 => {
                return Err(Error::Invalid("a compressed point is X,0 or X,1".into()));
            }
            (Verb::Decompress, [[x, bit]]) => {
                let (result, cost) = meter.count(|| g.decompress(x, bit.bit(0)));
                facts.point("result", Some(result?));
                cost
            }
            (Verb::Add, _) => return Err(Error::Invalid("an addition takes two points".into())),
            _ => return Err(Error::Invalid("this operation takes one point".into())),
        };
        facts.counts("counts", cost.field);
        facts.print(self.json)
    }
}
