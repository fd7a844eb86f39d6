//! One loaded provider, which all its objects share.

use std::ffi::CStr;
use std::fs::{File, OpenOptions};
use std::io::Write;
use std::sync::Arc;

use secant::Curve;

use crate::ffi::Libcrypto;
use crate::value::{Declared, Kind, Value};

const VERSION: &CStr =
    match CStr::from_bytes_with_nul(concat!(env!("CARGO_PKG_VERSION"), "\0").as_bytes()) {
        Ok(version) => version,
        Err(_) => unreachable!(),
    };

pub(crate) struct Provider {
    pub(crate) libcrypto: Arc<Libcrypto>,
    trace: Option<File>,
}

impl Provider {
    pub(crate) const GETTABLE: &Declared = &[
        (c"name", Kind::TextPointer),
        (c"version", Kind::TextPointer),
        (c"buildinfo", Kind::TextPointer),
        (c"status", Kind::Int),
    ];

    /// The trace is opened at once, as a server may later give up the right to. A program that may
    /// not write it runs without: a failure would also drop the rest of its configuration.
    pub(crate) fn new(libcrypto: Arc<Libcrypto>, trace: Option<&str>) -> Self {
        let open = |path| OpenOptions::new().append(true).create(true).open(path).ok();
        Self { libcrypto, trace: trace.and_then(open) }
    }

    pub(crate) fn get(name: &str, is_active: bool) -> Option<Value<'static>> {
        Some(match name {
            "name" => Value::StaticText(c"Secant"),
            "version" | "buildinfo" => Value::StaticText(VERSION),
            "status" => Value::flag(is_active),
            _ => return None,
        })
    }

    /// One write for each line, so that the lines of threads and processes do not mix.
    pub(crate) fn trace(&self, operation: &str, curve: &Curve) {
        if let Some(mut file) = self.trace.as_ref() {
            let name = crate::curves::name(curve).unwrap_or("explicit");
            // A full disk must not stop a server.
            let _ = file.write_all(format!("{operation} {name}\n").as_bytes());
        }
    }
}
