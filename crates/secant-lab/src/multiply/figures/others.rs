//! The figures on Koblitz curves, and SKM15's on whole multiplications.

use super::{Bench, gain, long_scalars};
use crate::Result;
use crate::figure::Figure;
use crate::figure::Tolerance::{Absolute, Between, Exact, Percent};
use crate::multiply::Method;
use crate::recode::{self, Recoder, Recoding};

pub(super) fn figures() -> Result<Vec<Figure>> {
    Ok([koblitz()?, skm15()?].concat())
}

fn koblitz() -> Result<Vec<Figure>> {
    let bench = Bench::new("K-163")?;
    let ks = bench.scalars(500);
    let weight = |recoding, window| {
        let recoder = Recoder::new(recoding, window, bench.curve.ring())?;
        Ok(ks.iter().map(|k| recode::weight(&recoder.digits(k)) as f64).sum::<f64>()
            / ks.len() as f64)
    };
    let (name, ours) = ("Weight of the τNAF, m = 163", weight(Recoding::Tnaf, None)?);
    let mut figures = vec![Figure::counted("DMPW98 §7", name, 163.0 / 3.0, ours, Percent(2.0))];
    for (w, paper) in [(4, 32.6), (5, 27.2), (6, 23.3)] {
        let name = format!("Weight of the width-{w} τNAF, m = 163");
        let ours = weight(Recoding::Wtnaf, Some(w))?;
        figures.push(Figure::counted("WSS03 §3.2", name, paper, ours, Percent(2.0)));
    }
    for (w, paper) in [(5, 120.0), (6, 336.0), (7, 896.0)] {
        // 2^(w−2) − 1 + m/(w + 1) additions, times a common denominator.
        let additions = |v: usize, m| (((1 << (v - 2)) - 1) * (v + 1) + m) * w * (w + 1) / (v + 1);
        let ours = (0..).take_while(|&m| additions(w, m) > additions(w - 1, m)).count();
        let name = format!("Degree from which the width-{w} τNAF is best");
        figures.push(Figure::counted("WSS03 §3.2", name, paper, ours as f64, Exact).model());
    }
    Ok(figures)
}

fn skm15() -> Result<Vec<Figure>> {
    // SKM15 doubles as if a were not −3.
    let (source, jacobian) = ("SKM15 §IV", "point-jacobian-double");
    let (p384, wnaf) = (Bench::new("P-384")?, Method::new("mul-wnaf").window(6));
    let (_, table) = p384.mul(jacobian, wnaf, &p384.scalars(1))?;

    let (bench, ks) = (Bench::new("P-256")?, long_scalars(256, 50));
    let (binary, _) = bench.mul(jacobian, Method::new("mul-binary-ltr"), &ks)?;
    let (ladder, _) = bench.mul(jacobian, Method::new("mul-ladder"), &ks)?;
    let extra = |unit: &str, ours: f64, within| {
        Figure::counted(
            source,
            format!("Ladder over binary, % of {unit} (paper: 30 to 40)"),
            None,
            ours,
            within,
        )
    };
    Ok(vec![
        Figure::counted(
            source,
            "Bits in a Jacobian table, w = 6, P-384",
            18432.0,
            8.0 * table.bytes as f64,
            Exact,
        ),
        extra("A + D", -gain(binary.operations(), ladder.operations()), Absolute(3.0))
            .corrected(33.0, "two operations a bit against one and a half"),
        // Three points either side of the 42 to 44% that Table II's costs give.
        extra("M + S", -gain(binary.products(), ladder.products()), Between(39.0, 47.0)),
    ])
}
