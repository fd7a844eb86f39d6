//! What the tests of `secant-arith` and of `secant` share.

use std::vec::Vec;

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any};
use proptest::prop_oneof;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use secant_arith::{Cpu, PublicUint};
use secant_reference::{BigUint, Field};

/// What `new` makes on each backend that this CPU has for the field, the portable one first.
pub(crate) fn on_each_backend<T>(
    field: &Field,
    new: impl Fn(Cpu) -> T,
    backend: impl Fn(&T) -> &'static str,
) -> Vec<T> {
    let all = Cpu::detect();
    let names: &[_] = match field {
        Field::Prime(_) => &["adx"],
        Field::Binary(_) | Field::Normal(_) => &["adx,pclmulqdq", "adx,vpclmulqdq,pmull"],
    };
    let mut cpus = Vec::from([Cpu::PORTABLE]);
    cpus.extend(names.iter().map(|names| all.narrowed_to(names)));
    cpus.dedup();
    let checked = |cpu| {
        let made = new(cpu);
        assert_backend(backend(&made), cpu, field);
        made
    };
    cpus.into_iter().map(checked).collect()
}

/// The twin of the lanes, and AVX-512 if the CPU has it. Bare metal has neither.
pub(crate) fn lane_backends() -> Vec<(&'static str, Cpu)> {
    let all = [
        ("twin", Cpu::detect().narrowed_to("adx,vpclmulqdq,pmull").with_twin()),
        ("avx512", Cpu::detect()),
    ];
    all.into_iter().filter(|(_, cpu)| cpu.has_lanes()).collect()
}

/// Fails if a field ran on a backend outside `cpu`, or fell back to portable code needlessly.
fn assert_backend(backend: &str, cpu: Cpu, field: &Field) {
    // Names share features, so a backend is there if its name keeps more than its neighbour's.
    let adds = |more, fewer| cpu.narrowed_to(more) != cpu.narrowed_to(fewer);
    let has = |backend| match backend {
        "adx" => adds("adx,pclmulqdq", "pclmulqdq"),
        "pclmulqdq" => adds("adx,pclmulqdq", "adx"),
        "vpclmulqdq" => adds("vpclmulqdq", "pclmulqdq"),
        other => adds(other, "portable"),
    };
    let has_kernel = match field {
        Field::Prime(p) => has("adx") && p.bits() <= 9 * 64,
        Field::Binary(_) | Field::Normal(_) => has("pclmulqdq") || has("pmull"),
    };
    let is_right = if backend == "portable" { !has_kernel } else { has(backend) };
    assert!(is_right, "{backend} ran under {cpu:?} in {field:x?}");
}

pub(crate) fn uint(value: &BigUint) -> PublicUint {
    PublicUint::from_words(&value.to_u64_digits())
}

/// Checks a property on `cases` values, the same in every run, and shrinks one that fails.
pub(crate) fn for_all<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let result = TestRunner::new_with_rng(config, rng).run(&strategy, |value| {
        property(value);
        Ok(())
    });
    result.unwrap();
}

/// Numbers below `bound`, with many words that are all zeros or all ones.
pub(crate) fn below(bound: BigUint) -> impl Strategy<Value = BigUint> {
    let word = prop_oneof![4 => any::<u64>(), 1 => Just(0), 1 => Just(u64::MAX)];
    vec(word, bound.bits().div_ceil(64) as usize).prop_map(move |words| {
        words.into_iter().fold(BigUint::ZERO, |high, word| (high << 64) + word) % &bound
    })
}
