//! What Secant aims for.

use secant::Curve;

use crate::libraries::{BEST, EIGHT_WAY, LIBSECP256K1, OPENSSL};

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

impl Target {
    pub fn is_met_by(self, value: f64) -> bool {
        match self {
            Self::AtLeast(bound) => value >= bound,
            Self::AtMost(bound) => value <= bound,
        }
    }
}

/// A target for each of [`Operation::ALL`](crate::measure::Operation::ALL).
pub type Targets = [Option<Target>; 4];

pub const PREPARED: Target = Target::AtLeast(2.0);
pub const DECODING: Target = Target::AtLeast(3.0);
const NO_SLOWER: Option<Target> = Some(Target::AtLeast(1.0));
pub const BATCH: Targets = [NO_SLOWER, Some(Target::AtLeast(1.5)), NO_SLOWER, NO_SLOWER];
/// The CPU time of a batch on two threads, over that on one.
pub const TWO_THREADS_CPU: Targets = [Some(Target::AtMost(1.1)); 4];
/// Its CPU time over the time that passed: 1 if a core idles, and 2 if neither ever waits.
pub const BUSY_CORES: Targets = [Some(Target::AtLeast(1.5)); 4];
pub const PROCESS: Target = Target::AtLeast(1.0);
pub const SIGNING_MIB: Target = Target::AtMost(16.0);

/// Curves, their baseline, and the ratios for signing, verifying and ECDH.
type Row = (&'static str, &'static str, [f64; 3]);

const AGAINST_PEERS: &[Row] = &[
    ("K-163 K-233 K-283 K-409 K-571", OPENSSL, [20.0, 25.0, 15.0]),
    ("B-163 B-233 B-283 B-409 B-571", OPENSSL, [20.0, 15.0, 10.0]),
    ("c2tnb191v1 c2tnb239v1 c2pnb304w1", OPENSSL, [12.0, 10.0, 8.0]),
    ("P-192", OPENSSL, [18.0, 6.0, 6.0]),
    ("P-224", OPENSSL, [2.5, 1.7, 1.2]),
    ("P-256", BEST, [1.1, 1.1, 1.0]),
    ("P-384", BEST, [1.6, 1.25, 1.0]),
    ("P-521", BEST, [1.8, 1.25, 1.0]),
    ("secp256k1", LIBSECP256K1, [1.2, 1.0, 1.0]),
    ("brainpoolP256r1", OPENSSL, [15.0, 4.5, 4.5]),
    ("brainpoolP384r1", OPENSSL, [15.0, 3.7, 3.8]),
    ("brainpoolP512r1", OPENSSL, [11.0, 2.5, 2.8]),
];

/// The backend that the next two tables are for.
const AVX512: &str = "avx512";

/// These replace the rows above.
const AVX512_SINGLE_CALLS: &[Row] = &[
    ("P-256", BEST, [1.8, 1.35, 1.2]),
    ("P-384", BEST, [4.5, 1.7, 1.3]),
    ("P-521", BEST, [5.0, 2.2, 1.6]),
    ("brainpoolP256r1", OPENSSL, [35.0, 6.5, 6.3]),
    ("brainpoolP384r1", OPENSSL, [40.0, 5.3, 5.8]),
    ("brainpoolP512r1", OPENSSL, [40.0, 5.5, 6.0]),
    ("B-283 B-571", OPENSSL, [45.0, 30.0, 18.0]),
];

const AVX512_BATCHES: &[Row] = &[
    ("P-256", EIGHT_WAY, [1.5, 1.3, 1.2]),
    ("P-384", EIGHT_WAY, [2.0, 1.4, 1.25]),
    ("P-521", EIGHT_WAY, [1.5, 1.3, 1.1]),
    ("secp256k1", LIBSECP256K1, [6.0, 4.0, 4.0]),
    ("brainpoolP256r1", OPENSSL, [80.0, 22.0, 24.0]),
    ("brainpoolP384r1 brainpoolP512r1", OPENSSL, [80.0, 14.0, 17.0]),
    ("K-163 K-233 K-283 K-571", OPENSSL, [60.0, 55.0, 35.0]),
    ("B-233 B-283 B-571", OPENSSL, [60.0, 40.0, 25.0]),
];

/// A curve, Secant's baseline curve, and how many times as long the first may take.
const AGAINST_ITSELF: &[(&str, &str, f64)] = &[
    ("prime-256-minus3", "brainpoolP256r1", 1.1),
    ("prime-256-general", "brainpoolP256r1", 1.25),
    ("binary-239-dense", "c2tnb239v1", 2.0),
];

/// The same factor for a NIST curve in a normal basis, against its polynomial form.
const NORMAL_BASIS: f64 = 1.25;

/// The baseline of a curve that has targets, and those.
pub fn against_peers(curve: &Curve) -> Option<(&'static str, Targets)> {
    find_for_avx512(AVX512_SINGLE_CALLS, curve).or_else(|| find(AGAINST_PEERS, curve))
}

/// A batch has targets only with AVX-512, and only against its stated baseline.
pub fn in_lanes(curve: &Curve, baseline: &str) -> Targets {
    let row = find_for_avx512(AVX512_BATCHES, curve).filter(|row| row.0 == baseline);
    row.map_or([None; _], |(_, targets)| targets)
}

pub fn against_itself(name: &str, baseline: &Curve) -> Option<Targets> {
    if name.strip_suffix("-normal").is_some_and(|polynomial| is_named(baseline, polynomial)) {
        return Some(at_least([1.0 / NORMAL_BASIS; 3]));
    }
    let (.., factor) =
        AGAINST_ITSELF.iter().find(|row| row.0 == name && is_named(baseline, row.1))?;
    Some(at_least([1.0 / factor; 3]))
}

fn find(rows: &[Row], curve: &Curve) -> Option<(&'static str, Targets)> {
    let is_it = |name| is_named(curve, name);
    let (_, baseline, ratios) = rows.iter().find(|row| row.0.split(' ').any(is_it))?;
    Some((baseline, at_least(*ratios)))
}

fn find_for_avx512(rows: &[Row], curve: &Curve) -> Option<(&'static str, Targets)> {
    find(rows, curve).filter(|_| curve.backend() == AVX512)
}

fn is_named(curve: &Curve, name: &str) -> bool {
    Curve::named(name).is_ok_and(|named| named == *curve)
}

/// Key generation has no target.
fn at_least(ratios: [f64; 3]) -> Targets {
    let [sign, verify, agree] = ratios.map(|ratio| Some(Target::AtLeast(ratio)));
    [None, sign, verify, agree]
}
