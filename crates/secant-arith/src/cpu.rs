//! Which kernels may run on this CPU.

use core::sync::atomic::{AtomicU16, Ordering};

pub(crate) const ADX: u16 = 1;
pub(crate) const PCLMULQDQ: u16 = 2;
pub(crate) const VPCLMULQDQ: u16 = 4;
pub(crate) const PMULL: u16 = 8;
pub(crate) const AVX2: u16 = 16;
/// These two select no kernel. They say which registers there are to wipe.
#[cfg(target_arch = "x86_64")]
pub(crate) const AVX: u16 = 32;
#[cfg(target_arch = "x86_64")]
pub(crate) const AVX512: u16 = 64;
/// AVX-512 with its parts DQ, IFMA and VPCLMULQDQ.
pub(crate) const IFMA: u16 = 128;
/// The portable twin of the lanes. It is never detected, and only the feature `twin` can ask for it.
pub(crate) const TWIN: u16 = 256;

/// Each backend with what it uses if it can. AVX2 scans tables, and VPCLMULQDQ leaves single
/// products to PCLMULQDQ.
const NAMES: [(&str, u16); 6] = [
    ("adx", ADX | AVX2),
    ("pclmulqdq", PCLMULQDQ | AVX2),
    ("vpclmulqdq", VPCLMULQDQ | PCLMULQDQ | AVX2),
    ("avx512", IFMA | ADX | VPCLMULQDQ | PCLMULQDQ | AVX2),
    ("pmull", PMULL),
    ("twin", TWIN),
];

/// A set of backends, all of which this CPU can run.
///
/// Only detection can put a real backend in a set. The `unsafe` kernels rely on that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu(u16);

impl Cpu {
    /// Portable code only.
    pub const PORTABLE: Self = Self(0);

    /// Every backend that the CPU has.
    pub fn detect() -> Self {
        // CPUID traps under a hypervisor, so ask once.
        const UNKNOWN: u16 = u16::MAX;
        static DETECTED: AtomicU16 = AtomicU16::new(UNKNOWN);
        if DETECTED.load(Ordering::Relaxed) == UNKNOWN {
            // Narrow words have no backend. A simulated device still has its registers to wipe.
            let kernels = NAMES.iter().fold(0, |set, (_, flags)| set | flags);
            let found = if cfg!(narrow_words) { query() & !kernels } else { query() };
            DETECTED.store(found, Ordering::Relaxed);
        }
        Self(DETECTED.load(Ordering::Relaxed))
    }

    /// The detected backends, narrowed by `SECANT_BACKEND` where there is an environment.
    pub fn selected() -> Self {
        #[cfg(feature = "std")]
        if let Some(names) = std::env::var_os("SECANT_BACKEND").filter(|names| !names.is_empty()) {
            // Valgrind hides ADX from CPUID but can run it, so the taint check's build trusts the list.
            let available = if cfg!(secant_taint) { Self(u16::MAX) } else { Self::detect() };
            #[cfg(feature = "twin")]
            let available = available.with_twin();
            return available.narrowed_to(&names.to_string_lossy());
        }
        Self::detect()
    }

    /// The same with lanes on their portable twin, which every CPU can run.
    #[cfg(feature = "twin")]
    pub fn with_twin(self) -> Self {
        Self(self.0 | TWIN)
    }

    /// Whether fields of up to [`MAX_LANE_BITS`](crate::MAX_LANE_BITS) have lanes.
    #[inline]
    pub fn has_lanes(self) -> bool {
        crate::HAS_LANES && self.0 & (IFMA | TWIN) != 0
    }

    /// Keeps only the backends in a comma-separated list. Portable code always stays.
    pub fn narrowed_to(self, names: &str) -> Self {
        let listed = |name| names.split(',').any(|entry| entry.trim().eq_ignore_ascii_case(name));
        let kept = NAMES.iter().filter(|(name, _)| listed(name));
        Self(self.0 & kept.fold(0, |set, (_, flag)| set | flag))
    }

    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64", not(target_os = "none")))]
    pub(crate) fn has(self, backend: u16) -> bool {
        self.0 & backend != 0
    }
}

#[cfg(target_arch = "x86_64")]
fn query() -> u16 {
    use core::arch::x86_64::{__cpuid, __cpuid_count};

    let has = |register: u32, bit: u32| register >> bit & 1 == 1;
    let basic = __cpuid(1).ecx;
    let extended = (__cpuid(0).eax >= 7).then(|| __cpuid_count(7, 0));
    let (ebx, ecx) = extended.map_or((0, 0), |leaf| (leaf.ebx, leaf.ecx));
    let (bmi2, adx, avx2, vpclmulqdq) = (has(ebx, 8), has(ebx, 19), has(ebx, 5), has(ecx, 10));
    let (pclmulqdq, osxsave, avx) = (has(basic, 1), has(basic, 27), has(basic, 28));
    let mut saved_state = 0u32;
    if osxsave {
        // SAFETY: OSXSAVE says that XGETBV may run. It only reads a control register.
        unsafe {
            core::arch::asm!("xgetbv", in("ecx") 0, out("eax") saved_state, out("edx") _, options(nomem, nostack));
        }
    }
    let avx = avx && saved_state & 0x06 == 0x06;
    let avx2 = avx && avx2;
    let avx512vl = avx && has(ebx, 16) && has(ebx, 31) && saved_state & 0xe0 == 0xe0;
    // Lanes need their intrinsics inlined and their loops unrolled, or they are slow and their frames deep.
    let (dq, ifma, fma, f16c) = (has(ebx, 17), has(ebx, 21), has(basic, 12), has(basic, 29));
    let implied = avx2 && fma && f16c && pclmulqdq;
    let ifma = avx512vl && dq && ifma && vpclmulqdq && implied && cfg!(optimized_for_speed);
    (u16::from(bmi2 && adx) * ADX)
        | (u16::from(ifma) * IFMA)
        | (u16::from(avx) * AVX)
        | (u16::from(avx512vl) * AVX512)
        | (u16::from(avx2) * AVX2)
        | (u16::from(pclmulqdq) * PCLMULQDQ)
        | (u16::from(pclmulqdq && vpclmulqdq && avx2) * VPCLMULQDQ)
}

#[cfg(target_arch = "aarch64")]
fn query() -> u16 {
    // Rust's "aes" includes PMULL. Without the system to ask, only the target can promise it.
    #[cfg(feature = "std")]
    let has_pmull = std::arch::is_aarch64_feature_detected!("aes");
    #[cfg(not(feature = "std"))]
    let has_pmull = cfg!(target_feature = "aes");
    u16::from(has_pmull) * PMULL
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
fn query() -> u16 {
    0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_narrows_and_never_widens() {
        let both = Cpu(ADX | PCLMULQDQ);
        assert_eq!(both.narrowed_to("portable"), Cpu::PORTABLE);
        assert_eq!(both.narrowed_to("no-such-backend"), Cpu::PORTABLE);
        assert_eq!(both.narrowed_to("ADX"), Cpu(ADX));
        assert_eq!(both.narrowed_to("pclmulqdq, adx"), both);
        assert_eq!(Cpu(PCLMULQDQ).narrowed_to("adx"), Cpu::PORTABLE);
        assert_eq!(both.narrowed_to("vpclmulqdq"), Cpu(PCLMULQDQ));
    }
}
