//! Where numbers lie, with an operating system. `held_bare_metal.rs` has the same types.
//!
//! Secrets lie on the heap, so that neither a move nor a clone copies them, and the last owner wipes
//! them. Whoever makes or reads one wipes the stack. `bits` is a public bound on a number's length.

use core::ops::Deref;

use secant_arith::{MAX_FIELD_BITS, Mask, PublicUint, Uint};
use secant_group::{Coordinates, Shared};
use zeroize::{Zeroize, Zeroizing};

#[derive(Clone)]
pub(crate) struct HeldUint(Shared<Zeroizing<Uint>>);

impl HeldUint {
    pub(crate) fn new(value: &Uint, _bits: usize) -> Self {
        Self(Shared::new(Zeroizing::new(*value)))
    }

    pub(crate) fn get(&self) -> impl Deref<Target = Uint> {
        &**self.0
    }
}

#[derive(Clone)]
pub(crate) struct HeldCoordinates(Shared<Zeroizing<Coordinates>>);

impl HeldCoordinates {
    pub(crate) fn new(point: &Coordinates, _bits: usize) -> Self {
        Self(Shared::new(Zeroizing::new(*point)))
    }

    pub(crate) fn get(&self) -> impl Deref<Target = Coordinates> {
        &**self.0
    }

    pub(crate) fn is_infinity(&self) -> Mask {
        self.0.is_infinity
    }
}

/// A field element as big-endian bytes.
#[derive(Clone)]
pub(crate) struct HeldBytes(Shared<Zeroizing<Room>>, usize);

struct Room([u8; MAX_FIELD_BITS / 8]);

impl Zeroize for Room {
    /// One `memset`, where an array would be wiped a byte at a time.
    fn zeroize(&mut self) {
        self.0.fill(0);
        zeroize::optimization_barrier(&self.0);
    }
}

impl HeldBytes {
    pub(crate) fn new(value: &Uint, len: usize) -> Self {
        let mut room = Room([0; _]);
        value.write_be_bytes(&mut room.0[..len]);
        Self(Shared::new(Zeroizing::new(room)), len)
    }

    pub(crate) fn get(&self) -> &[u8] {
        &self.0.0[..self.1]
    }
}

/// A public number, which lies in its owner.
#[derive(Clone)]
pub(crate) struct HeldPublic(PublicUint);

impl HeldPublic {
    pub(crate) fn new(value: &PublicUint) -> Self {
        Self(*value)
    }

    pub(crate) fn get(&self) -> PublicUint {
        self.0
    }
}
