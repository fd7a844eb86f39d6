//! A secret key on P-256 in the forms that Secant reads but does not write.

use secant::{EncodeOptions, Encoding, PointFormat, SecretKey};

use crate::Result;

const PKCS7_DATA: &[u8] = b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x01";
const KEY_BAG: &[u8] = b"\x06\x0b\x2a\x86\x48\x86\xf7\x0d\x01\x0c\x0a\x01\x01";

/// Apple's, CNG's and COSE's layouts, PKCS#12, and PKCS#8 as an array in C.
pub(crate) fn files(key: &SecretKey) -> Result<[Vec<u8>; 5]> {
    let (point, secret) = (key.public_key().to_sec1(PointFormat::Uncompressed), key.to_bytes());
    let (x, y) = point[1..].split_at(32);
    let pkcs8 = |encoding| key.encode(&EncodeOptions::new().encoding(encoding));
    let hex = pkcs8(Encoding::Hex)?;
    let entries = hex.as_chunks().0.iter().flat_map(|&[high, low]| [b'0', b'x', high, low, b',']);
    Ok([
        [&point, &*secret].concat(),
        [b"ECS2\x20\0\0\0", x, y, &secret].concat(),
        [b"\xa5\x01\x02\x20\x01\x21\x58\x20", x, b"\x22\x58\x20", y, b"\x23\x58\x20", &secret]
            .concat(),
        pkcs12(&pkcs8(Encoding::Der)?),
        [b"uint8_t key[] = {", &*Vec::from_iter(entries), b"};\n"].concat(),
    ])
}

/// With no passphrase, on which PKCS#12's key derivation would branch.
fn pkcs12(pkcs8: &[u8]) -> Vec<u8> {
    let tlv = |tag: u8, content: &[u8]| [&[tag, 0x81, content.len() as u8], content].concat();
    let typed = |oid: &[u8], value: &[u8]| tlv(0x30, &[oid, &tlv(0xa0, value)].concat());
    let data = |member: &[u8]| typed(PKCS7_DATA, &tlv(4, &tlv(0x30, member)));
    tlv(0x30, &[&[2, 1, 3], &*data(&data(&typed(KEY_BAG, pkcs8)))].concat())
}
