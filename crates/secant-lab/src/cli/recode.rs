use serde_json::json;

use super::options::{self, CURVE, full_id};
use super::output::Facts;
use crate::curve::Curve;
use crate::recode::{Recoder, Recoding, weight};
use crate::timing::{self, job};
use crate::{BigUint, Result, load};

const EXAMPLES: &str = "\
Digits are printed highest first. The weight is the number that are not zero: a multiplier makes
about one addition for each. Only the recodings in base τ need a curve.

Examples:
  secant-lab recode 7
  secant-lab recode --method wnaf --window 4 1122334455
  secant-lab recode --method wtnaf --window 5 --curve K-163 --json 0xdeadbeef";

/// Show and time a scalar's digits
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Recode {
    /// The scalar: decimal, or hex after 0x
    #[arg(value_parser = options::number)]
    k: BigUint,

    /// The recoding, by its id in `secant-lab list`, with or without recode-
    #[arg(long, value_name = "ID", default_value = "recode-naf")]
    method: String,

    /// The window's width, where there is one [default: 4]
    #[arg(long, value_name = "W")]
    window: Option<usize>,

    #[arg(long, help = CURVE)]
    curve: Option<String>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Recode {
    pub(super) fn run(&self) -> Result<()> {
        let curve = self.curve.as_deref().map(load::open).transpose()?;
        let recoding = Recoding::named(&full_id("recode-", &self.method))?;
        let recoder = Recoder::new(recoding, self.window, curve.as_ref().and_then(Curve::ring))?;
        let digits = Vec::from_iter(recoder.digits(&self.k).into_iter().rev());

        let mut facts = Facts::default();
        facts.plain("method", recoding.id());
        facts.add(
            "digits",
            Vec::from_iter(digits.iter().map(i32::to_string)).join(" "),
            json!(digits),
        );
        facts.plain("length", digits.len());
        facts.plain("weight", weight(&digits));
        facts.time("time", timing::prompt_times(&mut [job(|_| recoder.digits(&self.k))])?[0]);
        facts.print(self.json)
    }
}
