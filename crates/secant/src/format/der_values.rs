//! What the modules of DER structures share.

use der::Encode;
use der::asn1::ObjectIdentifier;

use crate::SecretBytes;

pub(super) const fn oid(dotted: &str) -> ObjectIdentifier {
    ObjectIdentifier::new_unwrap(dotted)
}

/// `Encode::to_der` allocates the exact length once, so it leaves no unwiped copy.
pub(super) fn to_der(value: &impl Encode) -> der::Result<SecretBytes> {
    value.to_der().map(SecretBytes::new)
}
