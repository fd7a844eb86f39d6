//! The backend for x86-64 with MULX and the two carry chains of ADX.

#[rustfmt::skip]
mod kernels;

use super::arithmetic::{Arithmetic, Fp};
use super::divsteps::Divstep;
use super::montgomery::Backend;
use super::{Visitor, with_montgomery_field};
use crate::{Cpu, PublicUint, cpu};
use kernels::{P192, P224, P256, P384, P521, Secp256k1};

/// Proof that the CPU has BMI2 and ADX.
#[derive(Clone, Copy)]
pub(super) struct Adx(());

impl Backend for Adx {
    const NAME: &str = "adx";
}

impl Divstep for Adx {
    /// Conditional moves take four cycles a step, and masks about eight.
    #[inline(always)]
    fn divstep(self, [mut zeta, mut f, g]: [i64; 3]) -> [i64; 3] {
        let mut sum = g + f;
        // SAFETY: every x86-64 has these instructions, and they touch only the listed registers.
        unsafe {
            core::arch::asm!(
                "test {g:l}, 1",
                "cmovz {sum}, {g}",
                // The sign flag says that g is odd and ζ negative.
                "test {odd}, {zeta}",
                "cmovs {sum}, {difference}",
                "cmovs {f}, {g}",
                "cmovs {zeta}, {flipped}",
                g = in(reg) g,
                odd = in(reg) g << 63,
                difference = in(reg) g - f,
                flipped = in(reg) !zeta,
                sum = inout(reg) sum,
                f = inout(reg) f,
                zeta = inout(reg) zeta,
                options(pure, nomem, nostack),
            );
        }
        [zeta - 1, f, sum >> 1]
    }
}

/// A prime with kernels of its own. Their portable twin is Montgomery arithmetic for the same p.
trait SpecialPrime<const N: usize>: Arithmetic<N> {
    const P: [u64; N];

    fn new(adx: Adx) -> Self;
}

impl Adx {
    pub(super) fn new(cpu: Cpu) -> Option<Self> {
        cpu.has(cpu::ADX).then_some(Self(()))
    }
}

/// [`super::with_field`] on x86-64.
pub(super) fn with_field<V: Visitor>(p: &PublicUint, cpu: Cpu, visitor: V) -> V::Output {
    let adx = Adx::new(cpu);
    macro_rules! visit_if_equal {
        ($($prime:ident),*) => {$(
            if let Some(adx) = adx && p.eq_vartime(&PublicUint::from_words(&$prime::P)) {
                return visitor.visit(Fp::new(p, $prime::new(adx), cpu));
            }
        )*};
    }
    visit_if_equal!(P192, P224, P256, P384, P521, Secp256k1);
    with_montgomery_field(p, adx, cpu, visitor)
}
