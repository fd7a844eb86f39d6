use std::hint::black_box;

use super::options::{CURVE, CoordinateOptions, FieldOptions, full_id};
use super::output::Facts;
use crate::field::Counting;
use crate::group::{Group, Meter};
use crate::multiply::{JointMethod, Method};
use crate::protocol::{self, Ecdsa, unsafe_ecies};
use crate::random::Rng;
use crate::timing::{self, job};
use crate::workload::numbers_below;
use crate::{BigUint, Error, Result, load};

const EXAMPLES: &str = "\
Keys, nonces and messages are seeded, and all of them are printed: d and q are the key pair, and k
is the nonce or the peer's key. The table for G is built beforehand, and is in no step's cost.

Examples:
  secant-lab protocol ecdsa --curve P-192 --fixed-method fixed-window --method wnaf --window 5
  secant-lab protocol ecdh --curve onb-89 --coords ld-affine --method naf
  secant-lab protocol ecies-simplified --curve p=23,a=1,b=1,gx=3,gy=10 --json";

/// Count and time each step of a protocol
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Protocol {
    /// The protocol
    name: Name,

    #[arg(long, help = CURVE)]
    curve: String,

    #[command(flatten)]
    system: CoordinateOptions,

    /// The multiplier for G
    #[arg(long, value_name = "ID", default_value = "mul-fixed-comb-2")]
    fixed_method: String,

    /// Its window's width [default: the paper's]
    #[arg(long, value_name = "W")]
    fixed_window: Option<usize>,

    /// The multiplier for other points
    #[arg(long, value_name = "ID", default_value = "mul-wnaf")]
    method: String,

    /// Its window's width [default: the paper's]
    #[arg(long, value_name = "W")]
    window: Option<usize>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    algorithms: FieldOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Name {
    /// Sign and verify
    Ecdsa,
    /// Agree on x, and hash it with SHA-256
    Ecdh,
    /// Encrypt and decrypt. UNSAFE: anyone can alter the message
    EciesSimplified,
}

/// Counts or times the step with this name.
type Measure<'a> = &'a mut dyn FnMut(&str, &dyn Fn() -> Result<()>) -> Result<()>;

impl Protocol {
    pub(super) fn run(&self) -> Result<()> {
        let curve = load::open(&self.curve)?;
        let field = self.algorithms.field(curve.modulus())?;
        let coordinates = self.system.coordinates(&curve)?;
        let ids = [&self.fixed_method, &self.method].map(|id| full_id("mul-", id));
        let fixed = Method { window: self.fixed_window, ..Method::new(&ids[0]) };
        let other = Method { window: self.window, ..Method::new(&ids[1]) };

        let mut facts = Facts::default();
        facts.plain("curve", curve.name());
        facts.algorithms(&field.algorithms());
        facts.plain("coordinates", coordinates.id());
        facts.plain("fixed_method", fixed.id);
        facts.plain("method", other.id);

        let (counting, mut costs) = (Counting::new(&*field), Vec::new());
        let meter = Meter::new(&curve, &counting, coordinates)?;
        self.name.perform(meter.group(), [fixed, other], &mut facts, &mut |_, step| {
            meter.cost_of(step).map(|cost| costs.push(cost))
        })?;

        let (group, mut times) = (Group::new(&curve, &*field, coordinates)?, Vec::new());
        self.name.perform(&group, [fixed, other], &mut Facts::default(), &mut |name, step| {
            times.push((name.to_owned(), timing::prompt_times(&mut [job(|_| step())])?[0]));
            Ok(())
        })?;
        for (cost, (name, time)) in costs.into_iter().zip(times) {
            facts.cost(&format!("{name}_"), cost);
            facts.time(&format!("{name}_time"), time);
        }
        facts.print(self.json)
    }
}

impl Name {
    /// Runs the protocol once, noting its numbers, and hands each step to `measure`.
    fn perform<'g>(
        self,
        group: &'g Group<'g>,
        [fixed, other]: [Method; 2],
        facts: &mut Facts,
        measure: Measure,
    ) -> Result<()> {
        let (curve, base) = (group.curve(), fixed.prepare(group, &group.generator())?);
        let key_pair = || protocol::key_pair(&base, &mut Rng::with_seed(2));
        let (d, q) = key_pair();
        facts.number("d", &d);
        facts.point("q", group.affine(&q));
        measure("keygen", &|| {
            black_box(key_pair());
            Ok(())
        })?;

        match self {
            Self::Ecdsa => {
                let (scheme, digest) = (Ecdsa::new(curve)?, secant::Hash::Sha256.digest(b""));
                let joint =
                    JointMethod::Separate(fixed, other).prepare(group, &group.generator())?;
                let failed = || Error::Invalid("each nonce makes r or s zero".into());
                let sign = |k: &_| scheme.sign(&base, &d, &digest, k).ok_or_else(failed);
                let (k, signature) = first_nonce(curve.order(), sign)?;
                let verify = || scheme.verify(&joint, &q, &digest, &signature);
                facts.plain("digest", hex(&digest));
                facts.number("k", &k);
                facts.number("r", &signature[0]);
                facts.number("s", &signature[1]);
                facts.plain("valid", verify()?);
                measure("sign", &|| sign(&k).map(drop))?;
                measure("verify", &|| verify().map(drop))
            }
            Self::Ecdh => {
                let agree = |k: &_| protocol::ecdh(group, &other, k, &q);
                let (k, x) = first_nonce(curve.order(), agree)?;
                facts.number("k", &k);
                facts.number("x", &x);
                facts.plain("hash", hex(&protocol::hash_shared(curve, &x)));
                measure("agree", &|| agree(&k).map(drop))
            }
            Self::EciesSimplified => {
                let message = &numbers_below(&curve.modulus().size())[1];
                let encrypt = |k: &_| unsafe_ecies::encrypt(&base, &other, &q, message, k);
                let (k, ciphertext) = first_nonce(curve.order(), encrypt)?;
                let decrypt = || unsafe_ecies::decrypt(group, &other, &d, &ciphertext);
                facts.number("message", message);
                facts.number("k", &k);
                facts.number("e", &ciphertext.e);
                facts.point("c", group.affine(&ciphertext.c));
                facts.number("decrypted", &decrypt()?);
                measure("encrypt", &|| encrypt(&k).map(drop))?;
                measure("decrypt", &|| decrypt().map(drop))
            }
        }
    }
}

/// The first seeded k that works, with its result. On a textbook's curve many do not.
fn first_nonce<T>(n: &BigUint, step: impl Fn(&BigUint) -> Result<T>) -> Result<(BigUint, T)> {
    let (nonces, attempt) = (numbers_below(n), |k: &BigUint| Ok((k.clone(), step(k)?)));
    nonces.iter().map(attempt).find(Result::is_ok).unwrap_or_else(|| attempt(&nonces[0]))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
