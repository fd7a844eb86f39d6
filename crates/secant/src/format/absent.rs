//! Stands in for each module whose feature is off, and says which feature that is.

#[cfg(not(all(feature = "json", feature = "openssh")))]
fn needs(feature: &str) -> crate::Error {
    crate::Error::unsupported(alloc::format!("this needs the `{feature}` feature"))
}

/// Each function ignores its arguments and fails.
#[cfg(not(all(feature = "json", feature = "openssh")))]
macro_rules! failing {
    ($feature:literal, $(fn $name:ident($($argument:ty),*) -> $output:ty;)*) => {
        $(pub(in crate::format) fn $name($(_: $argument),*) -> crate::error::Result<$output> {
            Err(crate::format::absent::needs($feature))
        })*
    };
}

#[cfg(not(feature = "encrypted_keys"))]
pub(super) mod encrypted {
    use crate::{RandomSource, SecretBytes};

    failing! { "encrypted_keys",
        fn open_pkcs8(&[u8], Option<&[u8]>) -> SecretBytes;
        fn open_pem(&str, &[u8], &[u8], Option<&[u8]>) -> SecretBytes;
        fn seal_pkcs8(&[u8], &[u8], &mut dyn RandomSource) -> SecretBytes;
        fn seal_pem(&[u8], &[u8], &mut dyn RandomSource) -> (alloc::string::String, SecretBytes);
    }
}

#[cfg(not(feature = "openssh"))]
pub(super) mod bcrypt {
    use crate::format::container::openssh::Envelope;
    use crate::{RandomSource, SecretBytes};

    failing! { "openssh",
        fn open(&Envelope, Option<&[u8]>) -> SecretBytes;
        fn seal(&[u8], &[u8], &mut dyn RandomSource) -> (SecretBytes, SecretBytes);
    }
}

/// Without JSON's grammar, a JSON key still counts as a key that cannot be read.
#[cfg(not(feature = "json"))]
pub(super) mod members {
    use alloc::vec::Vec;
    use core::ops::Range;

    use crate::Error;
    use crate::format::{item::Item, text};

    pub(in crate::format) fn objects(text: &[u8]) -> (Vec<(Range<usize>, Item)>, Option<Error>) {
        (Vec::new(), text::find(text, b"{").map(|_| crate::format::absent::needs("json")))
    }
}

pub(super) mod containers {
    #[cfg(not(feature = "json"))]
    pub(in crate::format) mod json {
        use crate::format::item::Item;
        use crate::{Curve, EncodeOptions, PublicKey, SecretBytes};

        pub(in crate::format) fn recognise(_: &[u8], _: bool) -> Option<Item> {
            None
        }

        failing! { "json",
            fn write_key(&PublicKey, Option<&[u8]>, &EncodeOptions) -> SecretBytes;
            fn write_curve(&Curve) -> SecretBytes;
        }
    }

    #[cfg(not(feature = "json"))]
    pub(in crate::format) mod jwk {
        pub(in crate::format) use super::json::recognise;

        failing! { "json", fn write(&crate::PublicKey, Option<&[u8]>) -> crate::SecretBytes; }
    }

    #[cfg(not(feature = "encrypted_keys"))]
    pub(in crate::format) mod pkcs12 {
        use alloc::vec::Vec;

        use crate::error::Result;
        use crate::format::ber::{INTEGER, SEQUENCE, Value};
        use crate::format::{context::Context, item::Item};

        pub(in crate::format) fn recognise(
            value: Value,
            tags: &[u32],
            _: &Context,
        ) -> Result<Vec<Item>> {
            match tags {
                [INTEGER, SEQUENCE, ..] if value.first::<1>()?[0].count() == 3 => {
                    Err(crate::format::absent::needs("encrypted_keys"))
                }
                _ => Ok(Vec::new()),
            }
        }
    }
}
