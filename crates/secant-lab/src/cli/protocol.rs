use std::hint::black_box;

use super::options::{self, CURVE, CoordinateOptions, FieldOptions, full_id};
use super::output::Facts;
use crate::field::Counting;
use crate::group::{Group, Meter};
use crate::multiply::{JointMethod, Method};
use crate::protocol::{self, Ecdsa, unsafe_ecies};
use crate::random::Rng;
use crate::timing::{self, job};
use crate::workload::numbers_below;
use crate::{BigUint, Error, Result, load, shown};

const EXAMPLES: &str = "\
What you do not give is seeded, and all of it is printed: d and q are the key pair, and k is the
nonce or the peer's key. Never give a real key. The table for G is built beforehand, and is in no
step's cost.

Examples:
  secant-lab protocol ecdsa --curve P-192 --fixed-method fixed-window-naf --method mul2-sliding
  secant-lab protocol ecdsa --curve p=17,a=2,b=2,gx=5,gy=1 --key 7 --nonce 10 --digest 26
  secant-lab protocol ecdh --curve onb-89 --coords ld-affine --method naf
  secant-lab protocol ecies-simplified --curve p=23,a=1,b=1,gx=3,gy=10 --message 9 --json";

/// The multiplier for points other than G, also as the second half of `mul2-separate`.
const USUAL: &str = "mul-wnaf";

/// Count and time each step of a protocol
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Protocol {
    /// The protocol
    name: Name,

    #[arg(long, help = CURVE)]
    curve: String,

    /// The secret key d, from 1 to n - 1
    #[arg(long, value_name = "D", value_parser = options::number)]
    key: Option<BigUint>,

    /// The nonce k, or in ECDH the peer's secret key, from 1 to n - 1
    #[arg(long, value_name = "K", value_parser = options::number)]
    nonce: Option<BigUint>,

    /// For ECDSA, a text to hash with SHA-256 [default: none]. For ECIES, a number from 1 to p - 1
    #[arg(long)]
    message: Option<String>,

    /// For ECDSA, the number e that stands for the message, as a textbook gives it
    #[arg(long, value_name = "E", conflicts_with = "message", value_parser = options::number)]
    digest: Option<BigUint>,

    #[command(flatten)]
    system: CoordinateOptions,

    /// The multiplier for G
    #[arg(long, value_name = "ID", default_value = "mul-fixed-comb-2")]
    fixed_method: String,

    /// Its window's width [default: the paper's]
    #[arg(long, value_name = "W")]
    fixed_window: Option<usize>,

    /// The multiplier for other points. ECDSA also verifies with the mul2 methods
    #[arg(long, value_name = "ID", default_value = USUAL)]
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
        self.check(curve.order())?;
        let field = self.algorithms.field(curve.modulus())?;
        let coordinates = self.system.coordinates(&curve)?;
        let ids = [&self.fixed_method, &self.method].map(|id| full_id("mul-", id));
        let fixed = Method { window: self.fixed_window, ..Method::new(&ids[0]) };
        let id = match options::multiplier(&ids[1])? {
            "mul2-separate" => USUAL,
            id => id,
        };
        let other = Method { window: self.window, ..Method::new(id) };

        let mut facts = Facts::default();
        facts.plain("curve", curve.name());
        facts.algorithms(&field.algorithms());
        facts.plain("coordinates", coordinates.id());
        facts.plain("fixed_method", fixed.id);
        facts.plain("method", other.id);

        let (counting, mut costs) = (Counting::new(&*field), Vec::new());
        let meter = Meter::new(&curve, &counting, coordinates)?;
        self.perform(meter.group(), [fixed, other], &mut facts, &mut |_, step| {
            meter.cost_of(step).map(|cost| costs.push(cost))
        })?;

        let (group, mut times) = (Group::new(&curve, &*field, coordinates)?, Vec::new());
        self.perform(&group, [fixed, other], &mut Facts::default(), &mut |name, step| {
            times.push((name.to_owned(), timing::prompt_times(&mut [job(|_| step())])?[0]));
            Ok(())
        })?;
        for (cost, (name, time)) in costs.into_iter().zip(times) {
            facts.cost(&format!("{name}_"), cost);
            facts.time(&format!("{name}_time"), time);
        }
        facts.print(self.json)
    }

    /// No option is ever ignored.
    fn check(&self, n: &BigUint) -> Result<()> {
        for (option, scalar) in [("--key", &self.key), ("--nonce", &self.nonce)] {
            if scalar.as_ref().is_some_and(|scalar| *scalar == BigUint::ZERO || scalar >= n) {
                let last = shown(&(n - 1u8));
                return Err(Error::Invalid(format!("{option} must lie between 1 and {last}")));
            }
        }
        if self.digest.as_ref().is_some_and(|e| e.bits() > n.bits()) {
            let reason = format!("--digest is longer than n: give its leftmost {} bits", n.bits());
            return Err(Error::Invalid(reason));
        }
        let is_joint = JointMethod::IDS.contains(&self.method.as_str());
        match self.name {
            Name::Ecdsa => Ok(()),
            _ if is_joint => Err(Error::does_not_apply(&self.method, "only ECDSA has kP + lQ")),
            _ if self.digest.is_some() => Err(Error::does_not_apply("--digest", "it is for ECDSA")),
            Name::Ecdh if self.message.is_some() => {
                Err(Error::does_not_apply("--message", "ECDH has none"))
            }
            _ => Ok(()),
        }
    }

    /// Runs the protocol once, noting its numbers, and hands each step to `measure`.
    fn perform<'g>(
        &self,
        group: &'g Group<'g>,
        [fixed, other]: [Method; 2],
        facts: &mut Facts,
        measure: Measure,
    ) -> Result<()> {
        let (curve, base) = (group.curve(), fixed.prepare(group, &group.generator())?);
        let key_pair = || match &self.key {
            Some(d) => (d.clone(), base.mul(d)),
            None => protocol::key_pair(&base, &mut Rng::with_seed(2)),
        };
        let (d, q) = key_pair();
        let nonces = self.nonce.clone().map_or_else(|| numbers_below(curve.order()), |k| vec![k]);
        facts.number("d", &d);
        facts.point("q", group.affine(&q));
        measure("keygen", &|| {
            black_box(key_pair());
            Ok(())
        })?;

        match self.name {
            Name::Ecdsa => {
                let scheme = Ecdsa::new(curve)?;
                let e = self.digest.clone().unwrap_or_else(|| {
                    let message = self.message.as_deref().unwrap_or_default();
                    let digest = secant::Hash::Sha256.digest(message.as_bytes());
                    facts.plain("digest", hex(&digest));
                    scheme.truncate(&digest)
                });
                let joint = JointMethod::with_one_table(other.id, other.window)
                    .unwrap_or(JointMethod::Separate(fixed, other))
                    .prepare(group, &group.generator())?;
                let failed = || Error::Invalid("the nonce makes r or s zero".into());
                let sign = |k: &_| scheme.sign(&base, &d, &e, k).ok_or_else(failed);
                let (k, signature) = first_that_works(&nonces, sign)?;
                let verify = || scheme.verify(&joint, &q, &e, &signature);
                facts.number("e", &e);
                facts.number("k", &k);
                facts.number("r", &signature[0]);
                facts.number("s", &signature[1]);
                facts.plain("valid", verify()?);
                measure("sign", &|| sign(&k).map(drop))?;
                measure("verify", &|| verify().map(drop))
            }
            Name::Ecdh => {
                let agree = |k: &_| protocol::ecdh(group, &other, k, &q);
                let (k, x) = first_that_works(&nonces, agree)?;
                facts.number("k", &k);
                facts.number("x", &x);
                facts.plain("hash", hex(&protocol::hash_shared(curve, &x)));
                measure("agree", &|| agree(&k).map(drop))
            }
            Name::EciesSimplified => {
                let seeded = || Ok(numbers_below(&curve.modulus().size()).swap_remove(1));
                let message = &self.message.as_deref().map_or_else(seeded, options::number)?;
                let encrypt = |k: &_| unsafe_ecies::encrypt(&base, &other, &q, message, k);
                let (k, ciphertext) = first_that_works(&nonces, encrypt)?;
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

/// The first k that works, with its result. On a textbook's curve many do not.
fn first_that_works<T>(
    nonces: &[BigUint],
    step: impl Fn(&BigUint) -> Result<T>,
) -> Result<(BigUint, T)> {
    let attempt = |k: &BigUint| Ok((k.clone(), step(k)?));
    nonces.iter().map(attempt).find(Result::is_ok).unwrap_or_else(|| attempt(&nonces[0]))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
