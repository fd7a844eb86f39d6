use serde_json::json;

use super::options::{self, FIELD};
use super::output::Facts;
use crate::field::BasisChange;
use crate::{BigUint, Result, shown};

const EXAMPLES: &str = "\
Bit i of a polynomial is the coefficient of x^i. In a normal basis the coefficient of β is the highest
bit. Sums and products are kept, and changing back gives the first number again. There are m such
maps, so a book's may differ from this one.

Examples:
  secant-lab basis --from f=0x13 --to m=4,T=1 1 2 4
  secant-lab basis --from m=4,T=1 --to f=0x13 15
  secant-lab basis --from c2tnb191v1 --to c2tnb191v1-k71 --json 0x1234";

/// Write elements of a binary field in another basis
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Basis {
    /// The elements, in the first basis
    #[arg(value_name = "ELEMENT", required = true, value_parser = options::number)]
    elements: Vec<BigUint>,

    #[arg(long, value_name = "FIELD", help = FIELD)]
    from: String,

    /// The same field in another basis
    #[arg(long, value_name = "FIELD")]
    to: String,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Basis {
    pub(super) fn run(&self) -> Result<()> {
        let (from, to) = (options::modulus(&self.from)?, options::modulus(&self.to)?);
        let change = BasisChange::new(&from, &to)?;
        options::require_elements(&self.elements, &from.size())?;
        let images = Vec::from_iter(self.elements.iter().map(|a| change.apply(a)));
        let pairs = self.elements.iter().zip(&images);
        let lines = Vec::from_iter(pairs.map(|(a, b)| format!("{} -> {}", shown(a), shown(b))));

        let mut facts = Facts::default();
        let hex = Vec::from_iter(images.iter().map(|image| format!("{image:#x}")));
        facts.add("results", lines.join("\n"), json!(hex));
        facts.print(self.json)
    }
}
