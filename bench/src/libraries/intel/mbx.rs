//! Declarations from the headers in `crypto_mb`.
//!
//! Each argument is eight pointers, one for each lane. Bytes are big-endian, and words are
//! little-endian. A null `z` means affine points, and `buffer` may be null.

use std::ffi::c_int;

use secant::Curve;

pub const LANES: usize = 8;

/// Four bits for each lane, which are zero on success.
pub type Status = u32;

type In<T> = *const [*const T; LANES];
type Out<T> = *const [*mut T; LANES];

/// The calls for one curve.
pub struct Calls {
    /// Its `MBX_ALGO`.
    algorithm: c_int,
    pub public_key: unsafe extern "C" fn(Out<u64>, Out<u64>, Out<u64>, In<u64>, *mut u8) -> Status,
    pub sign: unsafe extern "C" fn(Out<u8>, Out<u8>, In<u8>, In<u64>, In<u64>, *mut u8) -> Status,
    pub verify:
        unsafe extern "C" fn(In<u8>, In<u8>, In<u8>, In<u64>, In<u64>, In<u64>, *mut u8) -> Status,
    pub agree: unsafe extern "C" fn(Out<u8>, In<u64>, In<u64>, In<u64>, In<u64>, *mut u8) -> Status,
}

unsafe extern "C" {
    /// A mask of the numbers of lanes that this CPU can run.
    safe fn mbx_get_algo_info(algorithm: c_int) -> u64;
}

macro_rules! calls {
    ($algorithm:literal, $public_key:ident, $sign:ident, $verify:ident, $agree:ident) => {{
        unsafe extern "C" {
            fn $public_key(
                x: Out<u64>,
                y: Out<u64>,
                z: Out<u64>,
                secret: In<u64>,
                buffer: *mut u8,
            ) -> Status;
            fn $sign(
                r: Out<u8>,
                s: Out<u8>,
                digest: In<u8>,
                nonce: In<u64>,
                secret: In<u64>,
                buffer: *mut u8,
            ) -> Status;
            fn $verify(
                r: In<u8>,
                s: In<u8>,
                digest: In<u8>,
                x: In<u64>,
                y: In<u64>,
                z: In<u64>,
                buffer: *mut u8,
            ) -> Status;
            fn $agree(
                shared: Out<u8>,
                secret: In<u64>,
                x: In<u64>,
                y: In<u64>,
                z: In<u64>,
                buffer: *mut u8,
            ) -> Status;
        }
        Calls {
            algorithm: $algorithm,
            public_key: $public_key,
            sign: $sign,
            verify: $verify,
            agree: $agree,
        }
    }};
}

/// If the library has the curve, and runs it eight ways on this CPU.
pub fn calls(curve: &Curve) -> Option<Calls> {
    let calls = match curve.name()? {
        "secp256r1" => calls!(
            5,
            mbx_nistp256_ecpublic_key_mb8,
            mbx_nistp256_ecdsa_sign_mb8,
            mbx_nistp256_ecdsa_verify_mb8,
            mbx_nistp256_ecdh_mb8
        ),
        "secp384r1" => calls!(
            6,
            mbx_nistp384_ecpublic_key_mb8,
            mbx_nistp384_ecdsa_sign_mb8,
            mbx_nistp384_ecdsa_verify_mb8,
            mbx_nistp384_ecdh_mb8
        ),
        "secp521r1" => calls!(
            7,
            mbx_nistp521_ecpublic_key_mb8,
            mbx_nistp521_ecdsa_sign_mb8,
            mbx_nistp521_ecdsa_verify_mb8,
            mbx_nistp521_ecdh_mb8
        ),
        _ => return None,
    };
    (mbx_get_algo_info(calls.algorithm) & LANES as u64 != 0).then_some(calls)
}
