//! Declarations from `ippcp.h`.

use std::ffi::{c_int, c_void};

/// Zero is success, an error is negative, and a warning is positive.
pub type Status = c_int;
pub const NO_ERROR: Status = 0;
pub const ERROR: Status = -2;

/// Of `IppECResult`.
pub const VALID: c_int = 0;

pub type BitSupplier = unsafe extern "C" fn(*mut u32, c_int, *mut c_void) -> Status;

macro_rules! opaque {
    ($($name:ident)*) => {$(
        #[repr(C)]
        pub struct $name([u8; 0]);
    )*};
}

opaque!(BigNum Method Field Element Ec EcPoint);

unsafe extern "C" {
    pub safe fn ippcpInit() -> Status;

    pub fn ippsBigNumGetSize(words: c_int, size: *mut c_int) -> Status;
    pub fn ippsBigNumInit(words: c_int, number: *mut BigNum) -> Status;
    pub fn ippsSetOctString_BN(bytes: *const u8, length: c_int, number: *mut BigNum) -> Status;
    pub fn ippsGetOctString_BN(bytes: *mut u8, length: c_int, number: *const BigNum) -> Status;

    pub safe fn ippsGFpMethod_p256r1() -> *const Method;
    pub safe fn ippsGFpMethod_p384r1() -> *const Method;
    pub safe fn ippsGFpMethod_p521r1() -> *const Method;
    pub fn ippsGFpGetSize(bits: c_int, size: *mut c_int) -> Status;
    pub fn ippsGFpInitFixed(bits: c_int, method: *const Method, field: *mut Field) -> Status;

    pub fn ippsGFpECGetSize(field: *const Field, size: *mut c_int) -> Status;
    pub fn ippsGFpECInitStd256r1(field: *const Field, ec: *mut Ec) -> Status;
    pub fn ippsGFpECInitStd384r1(field: *const Field, ec: *mut Ec) -> Status;
    pub fn ippsGFpECInitStd521r1(field: *const Field, ec: *mut Ec) -> Status;
    pub fn ippsGFpECBindGxyTblStd256r1(ec: *mut Ec) -> Status;
    pub fn ippsGFpECBindGxyTblStd384r1(ec: *mut Ec) -> Status;
    pub fn ippsGFpECBindGxyTblStd521r1(ec: *mut Ec) -> Status;
    pub fn ippsGFpECScratchBufferSize(scalars: c_int, ec: *const Ec, size: *mut c_int) -> Status;

    pub fn ippsGFpECPointGetSize(ec: *const Ec, size: *mut c_int) -> Status;
    pub fn ippsGFpECPointInit(
        x: *const Element,
        y: *const Element,
        point: *mut EcPoint,
        ec: *mut Ec,
    ) -> Status;
    pub fn ippsGFpECSetPointRegular(
        x: *const BigNum,
        y: *const BigNum,
        point: *mut EcPoint,
        ec: *mut Ec,
    ) -> Status;
    pub fn ippsGFpECGetPointRegular(
        point: *const EcPoint,
        x: *mut BigNum,
        y: *mut BigNum,
        ec: *mut Ec,
    ) -> Status;

    pub fn ippsGFpECPrivateKey(
        secret: *mut BigNum,
        ec: *mut Ec,
        supplier: BitSupplier,
        state: *mut c_void,
    ) -> Status;
    pub fn ippsGFpECPublicKey(
        secret: *const BigNum,
        public: *mut EcPoint,
        ec: *mut Ec,
        scratch: *mut u8,
    ) -> Status;
    pub fn ippsGFpECSignDSA(
        digest: *const BigNum,
        secret: *const BigNum,
        nonce: *mut BigNum,
        r: *mut BigNum,
        s: *mut BigNum,
        ec: *mut Ec,
        scratch: *mut u8,
    ) -> Status;
    pub fn ippsGFpECVerifyDSA(
        digest: *const BigNum,
        public: *const EcPoint,
        r: *const BigNum,
        s: *const BigNum,
        result: *mut c_int,
        ec: *mut Ec,
        scratch: *mut u8,
    ) -> Status;
    pub fn ippsGFpECSharedSecretDH(
        secret: *const BigNum,
        peer: *const EcPoint,
        shared: *mut BigNum,
        ec: *mut Ec,
        scratch: *mut u8,
    ) -> Status;
}
