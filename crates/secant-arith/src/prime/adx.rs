//! The backend for x86-64 with MULX and the two carry chains of ADX.

#[rustfmt::skip]
mod kernels;

use alloc::boxed::Box;

use super::arithmetic::{Arithmetic, Fp};
use super::divsteps::Divstep;
use super::kernel::{Backend, Kernel};
use super::montgomery::{Modulus, Portable, Products};
use super::{Visitor, with_products};
use crate::{Cpu, PublicUint, Uint, cpu};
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

/// A kernel as data. It has no size, so the box allocates nothing.
struct AnyKernel<const N: usize>(Box<dyn Products<N>>);

impl<const N: usize> AnyKernel<N> {
    /// The CPU's kernel if it has one, and else the portable one.
    fn new(native: Option<impl Kernel<N>>) -> Self {
        Self(match native {
            Some(kernel) => Box::new(kernel),
            None => Box::new(Portable),
        })
    }
}

impl<const N: usize> Products<N> for AnyKernel<N> {
    fn backend(&self) -> &'static str {
        self.0.backend()
    }

    #[inline(always)]
    fn mul(&self, modulus: &Modulus<N>, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.0.mul(modulus, a, b)
    }

    #[inline(always)]
    fn square(&self, modulus: &Modulus<N>, a: &[u64; N]) -> [u64; N] {
        self.0.square(modulus, a)
    }
}

/// [`super::with_field_of_width`] on x86-64.
///
/// Above four words a field holds its kernel as data, so that the formulas are compiled once for both
/// kernels. A narrower product is too short to hide the indirect call, which would cost it 4%.
pub(super) fn with_field<const N: usize, V: Visitor>(
    p: &PublicUint,
    cpu: Cpu,
    visitor: V,
) -> V::Output {
    let adx = Adx::new(cpu);
    macro_rules! visit_if_equal {
        ($($prime:ident),*) => {$(
            if const { $prime::P.len() == N }
                && let Some(adx) = adx
                && p.eq_vartime(&PublicUint::from_words(&$prime::P))
            {
                return visitor.visit(Fp::new(p, $prime::new(adx), cpu));
            }
        )*};
    }
    visit_if_equal!(P192, P224, P256, P384, P521, Secp256k1);
    macro_rules! visit_width {
        (narrow: $($narrow:literal)*, wide: $($wide:literal)*) => {
            match N {
                $($narrow => match adx {
                    Some(adx) => with_products::<$narrow, V>(p, adx, cpu, visitor),
                    None => with_products::<$narrow, V>(p, Portable, cpu, visitor),
                },)*
                $($wide => with_products(p, AnyKernel::<$wide>::new(adx), cpu, visitor),)*
                _ => with_products::<{ Uint::WORDS }, V>(p, Portable, cpu, visitor),
            }
        };
    }
    visit_width!(narrow: 2 3 4, wide: 5 6 7 8 9)
}
