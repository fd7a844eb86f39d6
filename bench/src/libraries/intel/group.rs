//! Owners for the states of libippcp, and the calls on them. The library checks the kind and the
//! size of each state that it is handed.

use std::cell::UnsafeCell;
use std::ffi::{c_int, c_void};
use std::marker::PhantomData;
use std::ptr;

use secant::Curve;

use super::ippcp::*;
use crate::Result;

fn check(status: Status) -> Result<()> {
    (status == NO_ERROR).then_some(()).ok_or_else(|| format!("libippcp's status {status}").into())
}

#[repr(align(64))]
struct Line {
    _bytes: UnsafeCell<[u8; 64]>,
}

/// Memory for a `T`, which never moves, and which the library may write to in any call.
struct State<T>(Vec<Line>, PhantomData<T>);

impl<T> State<T> {
    fn new(get_size: impl FnOnce(&mut c_int) -> Status) -> Result<Self> {
        let mut size = 0;
        check(get_size(&mut size))?;
        let lines = 0..usize::try_from(size)?.div_ceil(size_of::<Line>());
        Ok(Self(lines.map(|_| Line { _bytes: [0; 64].into() }).collect(), PhantomData))
    }

    fn get(&self) -> *mut T {
        self.0.as_ptr().cast_mut().cast()
    }
}

pub struct Number(State<BigNum>);

impl Number {
    /// Of 32 bits: enough for P-521.
    const WORDS: c_int = 18;

    pub fn zero() -> Result<Self> {
        // SAFETY: the state gets the size that the library asks for.
        unsafe {
            let state = State::new(|size| ippsBigNumGetSize(Self::WORDS, size))?;
            check(ippsBigNumInit(Self::WORDS, state.get()))?;
            Ok(Self(state))
        }
    }

    pub fn new(big_endian: &[u8]) -> Result<Self> {
        let mut number = Self::zero()?;
        number.set(big_endian)?;
        Ok(number)
    }

    pub fn set(&mut self, big_endian: &[u8]) -> Result<()> {
        let length = big_endian.len().try_into()?;
        // SAFETY: the state is set up, and the length is that of the slice.
        check(unsafe { ippsSetOctString_BN(big_endian.as_ptr(), length, self.0.get()) })
    }

    pub fn to_bytes(&self, length: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        // SAFETY: the state is set up, and the length is that of the vector.
        check(unsafe {
            ippsGetOctString_BN(bytes.as_mut_ptr(), length.try_into()?, self.0.get())
        })?;
        Ok(bytes)
    }
}

pub struct Point(State<EcPoint>);

/// A curve, with the precomputed multiples of its base point.
pub struct Group {
    ec: State<Ec>,
    /// `ec` points into it.
    _field: State<Field>,
    scratch: State<u8>,
}

impl Group {
    pub fn new(curve: &Curve) -> Option<Result<Self>> {
        type Init = unsafe extern "C" fn(*const Field, *mut Ec) -> Status;
        type Bind = unsafe extern "C" fn(*mut Ec) -> Status;

        // Chooses the code for this CPU. Without it the results would still be right.
        ippcpInit();
        let (bits, method, init, bind): (_, _, Init, Bind) = match curve.name()? {
            "secp256r1" => {
                (256, ippsGFpMethod_p256r1(), ippsGFpECInitStd256r1, ippsGFpECBindGxyTblStd256r1)
            }
            "secp384r1" => {
                (384, ippsGFpMethod_p384r1(), ippsGFpECInitStd384r1, ippsGFpECBindGxyTblStd384r1)
            }
            "secp521r1" => {
                (521, ippsGFpMethod_p521r1(), ippsGFpECInitStd521r1, ippsGFpECBindGxyTblStd521r1)
            }
            _ => return None,
        };
        // SAFETY: each state gets the size that the library asks for, and is set up before its use.
        let set_up = || unsafe {
            let field = State::new(|size| ippsGFpGetSize(bits, size))?;
            check(ippsGFpInitFixed(bits, method, field.get()))?;
            let ec = State::new(|size| ippsGFpECGetSize(field.get(), size))?;
            check(init(field.get(), ec.get()))?;
            check(bind(ec.get()))?;
            // Verifying multiplies by two scalars.
            let scratch = State::new(|size| ippsGFpECScratchBufferSize(2, ec.get(), size))?;
            Ok(Self { ec, _field: field, scratch })
        };
        Some(set_up())
    }

    pub fn infinity(&self) -> Result<Point> {
        // SAFETY: the state gets the size that the library asks for, and null coordinates are allowed.
        unsafe {
            let state = State::new(|size| ippsGFpECPointGetSize(self.ec.get(), size))?;
            check(ippsGFpECPointInit(ptr::null(), ptr::null(), state.get(), self.ec.get()))?;
            Ok(Point(state))
        }
    }

    pub fn point(&self, uncompressed: &[u8]) -> Result<Point> {
        let (x, y) = uncompressed[1..].split_at(uncompressed.len() / 2);
        let (x, y, point) = (Number::new(x)?, Number::new(y)?, self.infinity()?);
        // SAFETY: all states are set up.
        check(unsafe {
            ippsGFpECSetPointRegular(x.0.get(), y.0.get(), point.0.get(), self.ec.get())
        })?;
        Ok(point)
    }

    pub fn coordinates(&self, point: &Point, x: &mut Number, y: &mut Number) -> Result<()> {
        // SAFETY: all states are set up, and any number has room for a coordinate.
        check(unsafe {
            ippsGFpECGetPointRegular(point.0.get(), x.0.get(), y.0.get(), self.ec.get())
        })
    }

    /// A random secret key or nonce.
    pub fn draw(&self, secret: &mut Number) -> Result<()> {
        // SAFETY: both states are set up, and the supplier has no state of its own.
        check(unsafe {
            ippsGFpECPrivateKey(secret.0.get(), self.ec.get(), random_bits, ptr::null_mut())
        })
    }

    pub fn public_key(&self, secret: &Number, public: &mut Point) -> Result<()> {
        let (ec, scratch) = (self.ec.get(), self.scratch.get());
        // SAFETY: all states are set up, and the scratch memory is sized for this curve.
        check(unsafe { ippsGFpECPublicKey(secret.0.get(), public.0.get(), ec, scratch) })
    }

    pub fn sign(
        &self,
        digest: &Number,
        secret: &Number,
        nonce: &mut Number,
        r: &mut Number,
        s: &mut Number,
    ) -> Result<()> {
        let (ec, scratch) = (self.ec.get(), self.scratch.get());
        let [digest, secret, nonce, r, s] = [digest, secret, nonce, r, s].map(|n| n.0.get());
        // SAFETY: all states are set up, and the scratch memory is sized for this curve.
        check(unsafe { ippsGFpECSignDSA(digest, secret, nonce, r, s, ec, scratch) })
    }

    pub fn verify(&self, digest: &Number, public: &Point, r: &Number, s: &Number) -> Result<bool> {
        let (ec, scratch, mut result) = (self.ec.get(), self.scratch.get(), !VALID);
        let [digest, r, s] = [digest, r, s].map(|n| n.0.get());
        // SAFETY: all states are set up, and the scratch memory is sized for this curve.
        check(unsafe {
            ippsGFpECVerifyDSA(digest, public.0.get(), r, s, &mut result, ec, scratch)
        })?;
        Ok(result == VALID)
    }

    pub fn agree(&self, secret: &Number, peer: &Point, shared: &mut Number) -> Result<()> {
        let (ec, scratch) = (self.ec.get(), self.scratch.get());
        let [secret, shared] = [secret, shared].map(|n| n.0.get());
        // SAFETY: all states are set up, and the scratch memory is sized for this curve.
        check(unsafe { ippsGFpECSharedSecretDH(secret, peer.0.get(), shared, ec, scratch) })
    }
}

/// # Safety
///
/// `words` must be initialized, and have room for `bits` bits.
unsafe extern "C" fn random_bits(words: *mut u32, bits: c_int, _: *mut c_void) -> Status {
    let length = 4 * (bits as usize).div_ceil(32);
    // SAFETY: the caller has that many whole words.
    let bytes = unsafe { std::slice::from_raw_parts_mut(words.cast(), length) };
    getrandom::fill(bytes).map_or(ERROR, |()| NO_ERROR)
}
