//! Stands in for each module whose feature is off, and says which feature that is.

/// Each function ignores its arguments and fails.
macro_rules! without {
    ($feature:literal, $module:ident { $(fn $name:ident($($argument:ty),*) -> $output:ty;)* }) => {
        #[cfg(not(feature = $feature))]
        pub(super) mod $module {
            $(pub(in crate::format) fn $name($(_: $argument),*) -> crate::error::Result<$output> {
                Err(crate::Error::unsupported(concat!("this needs the `", $feature, "` feature")))
            })*
        }
    };
}

without!("x509", certificate {
    fn spki(&[u8]) -> &[u8];
});

without!("encrypted_keys", encrypted {
    fn open_pkcs8(&[u8], Option<&[u8]>) -> crate::SecretBytes;
    fn open_pem(&crate::format::pem::Encryption, &[u8], Option<&[u8]>) -> crate::SecretBytes;
    fn seal_pkcs8(&[u8], &[u8], &mut dyn crate::RandomSource) -> crate::SecretBytes;
    fn seal_pem(&[u8], &[u8], &mut dyn crate::RandomSource)
        -> (alloc::string::String, crate::SecretBytes);
});

without!("json", json {
    fn find(&[u8]) -> crate::format::item::Items;
    fn read_key(&[u8], Option<&crate::Curve>) -> crate::format::stored::StoredKey;
    fn read_curve(&[u8], Option<&crate::Curve>) -> crate::format::stored::StoredCurve;
    fn write_key(&crate::Curve, bool, Option<&[u8]>, &[u8]) -> crate::SecretBytes;
    fn write_curve(&crate::Curve) -> crate::SecretBytes;
});

without!("json", jwk {
    fn find(&[u8]) -> crate::format::item::Items;
    fn read(&[u8]) -> crate::format::stored::StoredKey;
    fn write(&crate::PublicKey, Option<&[u8]>) -> crate::SecretBytes;
});

without!("openssh", openssh {
    fn classify(&[u8]) -> crate::format::item::Item;
    fn read(&[u8], Option<&[u8]>, crate::format::item::Kind) -> crate::format::stored::StoredKey;
    fn write_public(&crate::PublicKey) -> crate::SecretBytes;
    fn write_secret(&crate::PublicKey, &[u8], Option<&[u8]>, &mut dyn crate::RandomSource)
        -> crate::SecretBytes;
});
