//! The fields under test: every width, at both its ends, and every shape of modulus.

use secant_reference::{BigUint, Field, from_hex, number, power_of_two as two};

/// (k, c, d): 2^k − c and 2^k + d are the primes next to 2^k.
const AT_WORD_ENDS: [(usize, u32, u32); 10] = [
    (64, 59, 13),
    (128, 159, 51),
    (192, 237, 133),
    (256, 189, 297),
    (320, 197, 27),
    (384, 317, 231),
    (448, 203, 211),
    (512, 569, 75),
    (576, 789, 243),
    (1024, 105, 643),
];

/// The primes that have reductions of their own.
pub(crate) fn special_primes() -> Vec<BigUint> {
    vec![
        two(192) - two(64) - 1u8,
        two(224) - two(96) + 1u8,
        two(256) - two(224) + two(192) + two(96) - 1u8,
        two(384) - two(128) - two(96) + two(32) - 1u8,
        two(521) - 1u8,
        two(256) - two(32) - 977u32,
    ]
}

pub(crate) fn prime_fields() -> Vec<Field> {
    let tiny = [3, 5, 7, 13, 17, 73, 257, 65537].map(number);
    let mersenne = [61, 127, 607].map(|k| two(k) - 1u8);
    let high_two_adicity = [66, 189, 353, 534].map(|k| two(k) * 3u8 + 1u8);
    let at_word_ends = AT_WORD_ENDS.into_iter().flat_map(|(k, c, d)| [two(k) - c, two(k) + d]);
    // Lazy reduction depends on how many bits of the top word are spare.
    let shapeless = [126, 191, 253, 254, 255, 256, 300, 382, 384, 447, 512, 570, 700, 1024];
    let primes = tiny.into_iter().chain(special_primes()).chain(mersenne).chain(high_two_adicity);
    let primes = primes.chain(at_word_ends).chain(shapeless.map(shapeless_prime));
    let fields: Vec<_> = primes.map(Field::Prime).collect();
    assert_eq!(fields.len(), 55);
    fields
}

/// The first probable prime after some digits of a power of 7.
fn shapeless_prime(bits: usize) -> BigUint {
    let mut p = (number(7).pow(bits as u32) % two(bits)) | two(bits - 1);
    while (3..1000u32).any(|divisor| &p % divisor == number(0))
        || number(2).modpow(&(&p - 1u8), &p) != number(1)
    {
        p += 2u8;
    }
    p
}

const NIST: [&[usize]; 5] =
    [&[163, 7, 6, 3, 0], &[233, 74, 0], &[283, 12, 7, 5, 0], &[409, 87, 0], &[571, 10, 5, 2, 0]];

#[rustfmt::skip]
const SPARSE: [&[usize]; 32] = [
    &[2, 1, 0], &[3, 1, 0], &[4, 1, 0], &[7, 1, 0], &[10, 3, 0],
    &[63, 1, 0], &[64, 4, 3, 1, 0], &[65, 18, 0],
    &[127, 1, 0], &[128, 7, 2, 1, 0], &[129, 5, 0],
    &[191, 9, 0], &[192, 7, 2, 1, 0], &[193, 15, 0],
    &[255, 52, 0], &[256, 10, 5, 2, 0], &[257, 12, 0],
    &[320, 4, 3, 1, 0], &[321, 31, 0],
    &[384, 12, 3, 2, 0], &[385, 6, 0],
    &[448, 11, 6, 4, 0], &[449, 134, 0],
    &[512, 8, 5, 2, 0], &[513, 26, 0],
    &[576, 13, 4, 3, 0], &[577, 25, 0],
    &[1023, 7, 0], &[1024, 19, 6, 1, 0],
    // Reciprocals, whose middle terms are high. Two have the degree of a NIST polynomial.
    &[163, 160, 157, 156, 0], &[233, 159, 0], &[511, 501, 0],
];

const DENSE: [&str; 11] = [
    "187",
    "1923754d1b3a952f0c1eaacc527b6ec0b",
    "dbf7f7ed6570eb533ce77fa5cde6ddce5",
    "1484a151f843a5577e36caa3ca232d49a051c26091655ee9d",
    "778425e7690ea98380f94335c4a0bbc5d6d75c37530c7b09fdd6462227166b3",
    "1e9891352a4519416a6c12999576462503d08555537e7c5d28117d25ca2ea7b14954a50300c6e92e9",
    "e329585025f721184c7a0cda70a8b3ef3f0e558e607c47fa7600b3cca4fab2456644483066688d93492fe57a93\
     26ce87",
    "106b0d11b9011e5eb713f828ff4bd3d373302363549eee60d9885c8db5f32e5dfde69af3a8d6a2198cd39985b2\
     95c15c5ca71e4ec4ed11da1",
    "1bdd742aa51abd62344c7e8fa24f027b0c564c20a82d77717e0fe062da6c53df32d5186cb8e263c2823fcc6099\
     279e75e4f4213e8fad0e9d48df960a96d02b",
    "106d3b7f6c9a561612986520f0498f6a50ca3e685beb7821a356d56a01635d1719df0796ec248c48bd640e8e48\
     004a1ecae5deacbd265a85b6417df1a0becc723d5f60862eb3f404f",
    "168b07b7666937ff040c537141b3575173256cc8880525670545a88e629d63aa21f78d52b5367ab21c1e9b1316\
     1aea2d9d79b02c2d5d9806b453450c66f67c3fabcd67f4e669199b1e1090f1e67d94d198ac8055576005b3f365\
     7e88c9088780f93296c420b708aba302bf5c8a3143fb8c55f22ac2c3dfbeb002fec988999e467",
];

pub(crate) fn binary_fields() -> Vec<Field> {
    let sparse = NIST.into_iter().chain(SPARSE).map(Field::binary);
    let fields: Vec<_> = sparse.chain(DENSE.map(|f| Field::Binary(from_hex(f)))).collect();
    assert_eq!(fields.len(), 48);
    fields
}

pub(crate) fn all_fields() -> Vec<Field> {
    [prime_fields(), binary_fields()].concat()
}

/// Elements whose words make carries run far, as they are and in Montgomery form.
pub(crate) fn extremes(field: &Field) -> Vec<BigUint> {
    let (q, bits) = (field.size(), field.bits());
    let words = bits.div_ceil(64);
    let (ones, top) = (two(64 * words) - 1u8, two(bits - 1));
    let mut values = vec![number(0), number(1), number(2), &q - 1u8, &q - 2u8];
    values.extend([&q >> 1, (&q >> 1) + 1u8, &top - 1u8, top, &ones / 3u8, &ones / 3u8 * 2u8]);
    for boundary in [32, 64, 64 * (words / 2), 64 * (words - 1)] {
        values.extend([two(boundary), two(boundary) - 1u8, &ones >> boundary << boundary]);
    }
    values.push(ones);
    values.iter_mut().for_each(|value| *value %= &q);
    if !field.is_binary() {
        let width = if words > 9 { secant_arith::Uint::WORDS } else { words.max(2) };
        let r_inverse = field.invert(&(two(64 * width) % &q)).unwrap();
        values.extend(values.clone().iter().map(|value| field.mul(value, &r_inverse)));
    }
    values.sort();
    values.dedup();
    values
}
