//! The keys on a passport's chip (ICAO Doc 9303, parts 10 and 11).

use alloc::string::ToString;
use alloc::vec::Vec;

use super::{Found, spki};
use crate::format::ber::{INTEGER, OID, SEQUENCE, SET, Value};
use crate::format::context::Context;
use crate::format::item::{Item, Kind};
use crate::{Error, Format};

/// The keys for chip authentication, among other security infos.
const GROUP_14: u32 = 0x6e;
/// The key for active authentication.
const GROUP_15: u32 = 0x6f;
/// BSI's id-PK, under which are DH and ECDH.
const PUBLIC_KEY_INFO: &str = "0.4.0.127.0.7.2.2.1.";

pub(super) fn recognise(value: Value, tags: &[u32], _: &Context) -> Found {
    match (value.tag, tags) {
        (GROUP_15, [SEQUENCE]) => {
            Ok([spki::item(value.first::<1>()?[0], Format::DataGroup)].into())
        }
        (GROUP_14, [SET]) => chip_keys(value.first::<1>()?[0]),
        _ => Ok(Vec::new()),
    }
}

fn chip_keys(infos: Value) -> Found {
    let mut items = Vec::new();
    for info in infos.fields()? {
        if let [protocol, key, ref id @ ..] = info.fields()?[..]
            && protocol.tag == OID
            && protocol.oid()?.starts_with(PUBLIC_KEY_INFO)
        {
            let ids = id.iter().filter(|id| id.tag == INTEGER).map(|id| id.count().to_string());
            items.push(Item { ids: ids.collect(), ..spki::item(key, Format::DataGroup) });
        }
    }
    if items.is_empty() {
        let fault = Error::unsupported("this data group 14 has no key for chip authentication");
        items.push(Item::refused(Kind::Other, fault));
    }
    Ok(items)
}
