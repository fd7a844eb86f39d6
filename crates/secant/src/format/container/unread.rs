//! Files that people bring and Secant does not read, each with its name and, if any, its cure.

use alloc::format;
use alloc::vec::Vec;

use secant_arith::Mask;

use super::Found;
use crate::Error;
use crate::error::Result;
use crate::format::ber::{INTEGER, OID, SEQUENCE, Value};
use crate::format::context::Context;
use crate::format::item::{Item, Kind};
use crate::format::text::{WHITESPACE, any, has_prefix, lines, starts_with, trim};
use crate::protocol::CIPHERTEXT_START;

/// JKS and JCEKS.
const JAVA_KEYSTORES: [&[u8]; 2] = [b"\xfe\xed\xfe\xed\0\0\0", b"\xce\xce\xce\xce\0\0\0"];
const SECURITY_OBJECT: u32 = 0x77;
const CMS: [&str; 2] = ["1.2.840.113549.1.7.", "1.2.840.113549.1.9.16.1."];
const SIGNED_DATA: &str = "1.2.840.113549.1.7.2";
const MASTER_LIST: &str = "2.23.136.1.1.2";

pub(super) fn is_marked(bytes: &[u8]) -> Mask {
    any(JAVA_KEYSTORES, |magic| has_prefix(bytes, magic)) | has_prefix(bytes, CIPHERTEXT_START)
}

pub(super) fn in_binary(bytes: &[u8]) -> Found {
    if bytes.starts_with(CIPHERTEXT_START) {
        let fault = Error::WrongKind { expected: "a key", found: "a ciphertext" };
        return Ok([Item::refused(Kind::Other, fault)].into());
    }
    let cure = "keytool -importkeystore -srckeystore FILE -destkeystore NEW -deststoretype pkcs12";
    Err(Error::unsupported(format!("a Java keystore; `{cure}` converts it")))
}

pub(in crate::format) fn refuse_putty(text: &[u8]) -> Result<()> {
    let cure = "`puttygen FILE -O private-openssh -o NEW` converts it";
    lines(text)
        .find(|(_, line)| starts_with(trim(line, WHITESPACE), b"PuTTY-User-Key-File"))
        .map_or(Ok(()), |_| Err(Error::unsupported(format!("a PuTTY key; {cure}"))))
}

pub(super) fn in_ber(value: Value, tags: &[u32], _: &Context) -> Found {
    let foreign = |words| Ok([Item::foreign(Kind::SecretKey, words)].into());
    match (value.tag, tags) {
        (SECURITY_OBJECT, _) => Err(Error::unsupported(format!(
            "a passport's security object; `tail -c +{} FILE | openssl pkcs7 -inform DER \
             -print_certs` takes out its signer's certificate",
            1 + value.content.as_ptr().addr() - value.whole.as_ptr().addr()
        ))),
        (SEQUENCE, [OID, 0xa0]) => cms(value),
        (SEQUENCE, [INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, INTEGER, ..]) => {
            foreign("an RSA key")
        }
        (SEQUENCE, [INTEGER, INTEGER, INTEGER, ..]) => foreign("a DSA or DH key"),
        _ => Ok(Vec::new()),
    }
}

fn cms(value: Value) -> Found {
    let [kind, content] = value.first()?;
    let kind = kind.oid()?;
    if kind != SIGNED_DATA {
        let is_cms = CMS.iter().any(|start| kind.starts_with(start));
        return if is_cms {
            Err(Error::unsupported("a CMS or PKCS#7 message"))
        } else {
            Ok(Vec::new())
        };
    }
    let [_version, _hashes, payload] = content.first::<1>()?[0].first()?;
    Err(Error::unsupported(match &*payload.first::<1>()?[0].oid()? {
        // Its own certificates are only its signer's. The list is what they signed.
        MASTER_LIST => {
            "a CSCA master list; `openssl cms -verify -noverify -inform DER -in FILE -out NEW` \
             takes out the list, which is read, but does not check who signed it"
        }
        _ => {
            "a CMS or PKCS#7 file; `openssl pkcs7 -print_certs -in FILE`, with `-inform DER` if it \
             is binary, takes out its certificates"
        }
    }))
}
