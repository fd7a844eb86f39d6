use super::options::{self, FIELD, FieldOptions};
use super::output::Facts;
use crate::field::{Counting, Field as _};
use crate::timing;
use crate::workload::{Operation, numbers_below};
use crate::{BigUint, Error, Result};

const EXAMPLES: &str = "\
Numbers are decimal, or hex after 0x. Bit i of a polynomial is the coefficient of x^i. The time is
for random operands.

Examples:
  secant-lab field --field p=23 inv 5
  secant-lab field --field f=0x11b mul 0x57 0x83
  secant-lab field --field P-256 --reduce reduce-barrett --word-bits 32 mul
  secant-lab field --field m=191 --json inv";

/// Run and time one field operation
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Field {
    operation: Verb,

    /// One or two elements [default: seeded random ones]
    #[arg(value_name = "ELEMENT", value_parser = options::number)]
    operands: Vec<BigUint>,

    #[arg(long, alias = "curve", help = FIELD)]
    field: String,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    algorithms: FieldOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Verb {
    Add,
    Sub,
    Mul,
    Sqr,
    Inv,
    Div,
}

impl Field {
    pub(super) fn run(&self) -> Result<()> {
        let modulus = options::modulus(&self.field)?;
        let field = self.algorithms.field(&modulus)?;
        let numbers = self.operands(&modulus.size())?;
        let (a, b) = (&field.element(&numbers[0]), &field.element(&numbers[numbers.len() - 1]));
        let f = Counting::new(&*field);
        let (operation, result) = match self.operation {
            Verb::Inv | Verb::Div if f.is_zero(b) => {
                return Err(Error::Invalid("0 has no inverse".into()));
            }
            Verb::Add => (Operation::Add, f.add(a, b)),
            Verb::Sub => (Operation::Sub, f.sub(a, b)),
            Verb::Mul => (Operation::Mul, f.mul(a, b)),
            Verb::Sqr => (Operation::Sqr, f.sqr(a)),
            Verb::Inv => (Operation::Inv, f.inv(a)),
            Verb::Div => (Operation::Div, f.div(a, b)),
        };

        let mut facts = Facts::default();
        facts.algorithms(&field.algorithms());
        ["a", "b"].into_iter().zip(&numbers).for_each(|(name, number)| facts.number(name, number));
        facts.number("result", &field.value(&result));
        facts.counts("counts", f.counts());
        facts.plain("table_bytes", field.table_bytes());
        facts.time("time", timing::prompt_times(&mut [operation.job(&*field)?])?[0]);
        facts.print(self.json)
    }

    fn operands(&self, size: &BigUint) -> Result<Vec<BigUint>> {
        let is_unary = matches!(self.operation, Verb::Sqr | Verb::Inv);
        let (count, words) = if is_unary { (1, "one element") } else { (2, "two elements") };
        if self.operands.is_empty() {
            Ok(numbers_below(size)[..count].to_vec())
        } else if self.operands.len() != count {
            Err(Error::Invalid(format!("this operation takes {words}, or none for random ones")))
        } else {
            options::require_elements(&self.operands, size)?;
            Ok(self.operands.clone())
        }
    }
}
