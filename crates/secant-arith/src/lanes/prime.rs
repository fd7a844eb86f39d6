//! The lanes of a prime field: the kernel for each width, and the way to and from one lane.

use alloc::boxed::Box;
use alloc::sync::Arc;

use super::kernel::{Kernel, PrimeKernel, each_group, each_limb};
use super::montgomery::{Form, General, Limbs, Montgomery, P256, P384, P521, Secp256k1};
use super::simd::{LIMB_BITS, Simd};
use super::{Backend, Circuit, LaneField, Lanes, PrimeLanes, Register, Round, SLOTS, Slots, limbs};
use crate::prime::SinglePrimeField;
use crate::{Cpu, HAS_LANES, PublicUint, Uint};

/// Code that is generic over the lanes of prime fields.
pub trait Visitor {
    /// What the code returns.
    type Output;

    /// Runs the code. There is a circuit where it is faster than one product at a time.
    fn visit<const L: usize>(
        self,
        field: PrimeLanes<L>,
        circuit: Option<Arc<dyn Circuit>>,
    ) -> Self::Output;
}

/// Gives `visitor` the lanes of a field of `N` words, if it has at most nine and `cpu` has lanes.
pub fn with_prime_lanes<const N: usize, V: Visitor>(
    single: Arc<impl SinglePrimeField + ?Sized>,
    cpu: Cpu,
    visitor: V,
) -> Option<V::Output> {
    macro_rules! visit {
        ($($words:pat => $form:ident in $limbs:literal,)*) => {$(
            if const { HAS_LANES && matches!(N, $words) }
                && let Some(backend) = Backend::of(cpu)
                && <$form as Form<$limbs>>::serves(&single.modulus())
            {
                let constants = Constants::new(&*single, $limbs);
                let (kernel, circuit) = on_backend!(backend, simd => erase::<_, $form, $limbs>(simd, &constants));
                let circuit = circuit.filter(|_| $limbs != 5 || !single.is_special());
                return Some(visitor.visit(LaneField::new(kernel, backend, single), circuit));
            }
        )*};
    }
    with_each_form!(visit);
    None
}

/// One lane holds a as a·r, for an r of its own. A product by `inward` or `outward` changes the form.
struct Constants {
    p: PublicUint,
    /// R²/r.
    inward: Uint,
    /// r.
    outward: Uint,
}

impl Constants {
    #[cold]
    #[inline(never)]
    fn new(f: &(impl SinglePrimeField + ?Sized), limbs: usize) -> Self {
        let (r, mut one) =
            (f.reduce(Uint::ZERO.with_bit(limbs * LIMB_BITS as usize).words()), [0; _]);
        one[0] = 1;
        let inward = f.value(&f.mul(&f.square(&r), &f.read_words(&one)));
        Self { p: f.modulus(), inward, outward: Uint::from_words(&f.words(&f.one())) }
    }
}

#[cold]
fn erase<S: Simd, F: Form<L>, const L: usize>(
    simd: S,
    constants: &Constants,
) -> (Box<dyn PrimeKernel<L>>, Option<Arc<dyn Circuit>>) {
    let new = || Prime::<S, F, L>::new(simd, constants);
    // Up to five limbs it loses to most kernels of one lane. The twin has one for toy groups to test.
    if const { L > 5 || L == 5 && F::DIGITS.is_none() || S::IS_TWIN } {
        return (Box::new(new()), Some(Arc::new(new())));
    }
    (Box::new(new()), None)
}

/// A number in each lane, unconverted.
#[inline(never)]
fn splat<const L: usize>(value: &Uint) -> Lanes<2, L> {
    Lanes([limbs::split(value.words()).map(|limb| Register([limb; 8])); 2])
}

struct Prime<S, F, const L: usize> {
    m: Montgomery<S, F, L>,
    inward: Lanes<2, L>,
    outward: Lanes<2, L>,
}

/// A method that applies the operation of the same name to each group.
macro_rules! for_each_group {
    ($($method:ident($($operand:ident),*);)*) => {$(
        #[inline(never)]
        fn $method(&self, groups: usize, $($operand: &Lanes<2, L>),*) -> Lanes<2, L> {
            let m = &self.m;
            each_group!(m.simd; g in 0..groups => m.store(m.$method($(m.load(&$operand.0[g])),*)))
        }
    )*};
}

impl<S: Simd, F: Form<L>, const L: usize> Kernel<2, L> for Prime<S, F, L> {
    for_each_group! {
        add(a, b);
        sub(a, b);
        mul(a, b);
        canonical(a);
    }

    fn square(&self, groups: usize, a: &Lanes<2, L>, count: usize) -> Lanes<2, L> {
        let m = &self.m;
        each_group!(m.simd; g in 0..groups => {
            let mut power = m.load(&a.0[g]);
            for _ in 0..count {
                power = m.square(power);
            }
            m.store(power)
        })
    }

    fn import<'a>(&self, count: usize, words: &dyn Fn(usize) -> &'a [u64]) -> Lanes<2, L> {
        let mut raw = Lanes::ZERO;
        for lane in 0..count {
            limbs::set_lane(&mut raw.0[lane / 8], lane, words(lane));
        }
        self.mul(count.div_ceil(8), &raw, &self.inward)
    }

    fn export(&self, count: usize, a: &Lanes<2, L>, write: &mut dyn FnMut(usize, &[u64])) {
        let scaled = self.mul(count.div_ceil(8), a, &self.outward);
        let raw = self.canonical(count.div_ceil(8), &scaled);
        for lane in 0..count {
            write(lane, &limbs::lane(&raw.0[lane / 8], lane));
        }
    }
}

impl<S: Simd, F: Form<L>, const L: usize> PrimeKernel<L> for Prime<S, F, L> {
    for_each_group! {
        half(a);
    }
}

impl<S: Simd, F: Form<L>, const L: usize> Prime<S, F, L> {
    #[cold]
    #[inline(never)]
    fn new(simd: S, Constants { p, inward, outward }: &Constants) -> Self {
        Self { m: Montgomery::new(simd, p), inward: splat(inward), outward: splat(outward) }
    }

    fn group(slots: &Slots) -> &[Register; L] {
        slots.0.first_chunk().expect("slots fit the widest field")
    }

    fn group_mut(slots: &mut Slots) -> &mut [Register; L] {
        slots.0.first_chunk_mut().expect("slots fit the widest field")
    }

    #[inline(always)]
    fn pick(&self, places: &Register, state: Limbs<S, L>, operands: &Slots) -> Limbs<S, L> {
        let s = self.m.simd;
        each_limb!(state[0]; j in 0..L => s.permute(s.load(places), [state[j], s.load(&operands.0[j])]))
    }
}

impl<S: Simd, F: Form<L>, const L: usize> Circuit for Prime<S, F, L> {
    fn set(&self, raw: &mut Slots, slot: usize, words: &[u64]) {
        limbs::set_lane(Self::group_mut(raw), slot, words);
    }

    fn convert(&self, raw: &Slots, out: &mut Slots) {
        *Self::group_mut(out) = self.mul(1, &Lanes([*Self::group(raw); 2]), &self.inward).0[0];
    }

    /// The state keeps its carries, as each factor runs its own.
    fn run(&self, state: &mut Slots, operands: &Slots, rounds: &[Round], times: usize) {
        let m = &self.m;
        m.simd.enter(
            Self::group_mut(state),
            #[inline(always)]
            move |group| {
                let mut state = m.load(group);
                for Round([a, b, c, d]) in rounds.iter().cycle().take(times * rounds.len()) {
                    let left =
                        m.loose_sub(self.pick(a, state, operands), self.pick(b, state, operands));
                    let right =
                        m.loose_sub(self.pick(c, state, operands), self.pick(d, state, operands));
                    state = m.loose_mul(left, right);
                }
                *group = m.store(state);
            },
        );
    }

    fn get(&self, state: &Slots, write: &mut dyn FnMut(usize, &[u64])) {
        let (m, state) = (&self.m, Self::group(state));
        self.export(
            SLOTS,
            &each_group!(m.simd; _g in 0..1 => m.store(m.settled(m.load(state)))),
            write,
        );
    }
}
