//! Leaks that the check must find, one for each way in which it can find one.

use std::arch::asm;

use secant::Curve;
use secant_constant_time::{Operation, Output, PLANTED_BRANCH, PLANTED_INDEX, Result};

use crate::compare::{Fault, Verdict, compare_secrets};

pub fn require_all_found(curve: &Curve) -> Result<()> {
    let mut leaks = vec![
        (PLANTED_BRANCH, Fault::Branch),
        (PLANTED_INDEX, Fault::Address),
        (COUNT, Fault::Address),
        (SEARCH, Fault::Address),
    ];
    if is_x86_feature_detected!("avx512f") {
        leaks.extend([(MASK, Fault::Address), (GATHER, Fault::Refused)]);
    }
    for (leak, expected) in leaks {
        match compare_secrets(curve, &leak, false)? {
            Verdict::Failed { fault, .. } if fault == expected => {}
            other => return Err(format!("the {} was missed: {other}", leak.name).into()),
        }
    }
    Ok(())
}

const COUNT: Operation = Operation {
    name: "planted count",
    run: |s| {
        let (mut bytes, count) = ([0u8; 256], usize::from(s.draw[1]));
        // SAFETY: this writes fewer than 256 bytes.
        unsafe {
            asm!("rep stosb", inout("rdi") &raw mut bytes => _, inout("rcx") count => _, in("al") 0u8)
        };
        Ok(Output::Public)
    },
};

const SEARCH: Operation = Operation {
    name: "planted search",
    run: |s| {
        let (start, count) = (s.draw.as_ptr(), s.draw.len());
        // SAFETY: this reads only the draw.
        unsafe {
            asm!("repne scasb", inout("rdi") start => _, inout("rcx") count => _, in("al") 0u8)
        };
        Ok(Output::Public)
    },
};

const MASK: Operation = Operation {
    name: "planted mask",
    run: |s| {
        // SAFETY: the CPU has AVX-512, and this reads only the array.
        unsafe {
            asm!(
                "kmovw k3, {mask:e}",
                "vmovdqu64 zmm0 {{k3}}, [{table}]",
                mask = in(reg) u32::from(s.draw[1]),
                table = in(reg) &[0u64; 8],
                clobber_abi("C"),
            )
        };
        Ok(Output::Public)
    },
};

const GATHER: Operation = Operation {
    name: "planted gather",
    run: |_| {
        // SAFETY: the CPU has AVX-512, and the empty mask reads nothing.
        unsafe {
            asm!("kxorw k1, k1, k1", "vpgatherqq zmm0 {{k1}}, [rsp + zmm1]", clobber_abi("C"))
        };
        Ok(Output::Public)
    },
};
