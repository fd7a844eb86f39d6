//! `apple` and `eciesjs`. The Python tests run them against other implementations.

use super::*;

/// Each with the bytes that it adds to a message.
const CASES: [(&str, &str, usize); 7] = [
    ("P-256", "apple", 65 + 16),
    ("P-224", "apple:variable-iv=no,hash=sha1", 57 + 16),
    ("P-384", "apple:hash=sha384", 97 + 16),
    ("P-521", "apple:variable-iv=no", 133 + 16),
    ("secp256k1", "eciesjs", 65 + 16 + 16),
    ("secp256k1", "eciesjs:point=compressed", 33 + 16 + 16),
    ("secp256k1", "eciesjs:kdf-point=compressed,nonce-bytes=12", 65 + 12 + 16),
];

#[test]
fn messages_open_and_every_change_is_refused() {
    for (curve, name, overhead) in CASES {
        let (key, options) = (key_on(curve), scheme(name));
        let encrypt = |len| key.public_key().encrypt_with(&message(len), &options).unwrap();
        for len in [0, 1, 16, 1000] {
            assert_eq!(encrypt(len).len(), len + overhead, "{name}");
            assert_opens(&key, &encrypt(len), &options, &message(len));
        }
        let ciphertext = encrypt(3);
        let flips = (0..ciphertext.len()).map(|i| flipped(&ciphertext, i, i % 8));
        let prefixes = (1..8).map(|bits| [&[ciphertext[0] ^ bits], &ciphertext[1..]].concat());
        let cuts = (0..ciphertext.len()).map(|len| ciphertext[..len].to_vec());
        for forged in flips.chain(prefixes).chain(cuts).chain([[&ciphertext[..], &[0]].concat()]) {
            assert!(refused(&key, &forged, &options).is_empty());
        }
    }
}

#[test]
fn each_option_changes_the_ciphertext() {
    for (curve, name, others) in [
        ("P-256", "apple", &["hash=sha512", "variable-iv=no"][..]),
        ("secp256k1", "eciesjs", &["point=compressed", "kdf-point=compressed", "nonce-bytes=12"]),
    ] {
        let key = key_on(curve);
        let ciphertext = key.public_key().encrypt_with(b"m", &scheme(name)).unwrap();
        for option in others {
            refused(&key, &ciphertext, &scheme(&format!("{name}:{option}")));
        }
    }
}

#[test]
fn what_a_scheme_does_not_take_is_named() {
    for (curve, options, cause) in [
        ("secp256k1", scheme("apple"), "P-192 to P-521, not on secp256k1"),
        ("P-256", scheme("eciesjs"), "secp256k1, not on secp256r1"),
        ("P-256", scheme("apple").label(b"l"), "apple takes no label"),
        ("P-256", scheme("apple").iv(&[0; 16]), "apple takes no IV"),
        ("secp256k1", scheme("eciesjs").label(b"l"), "eciesjs takes no label"),
        ("secp256k1", scheme("eciesjs").iv(&[0; 16]), "eciesjs takes no IV"),
    ] {
        let key = key_on(curve);
        let error = key.public_key().encrypt_with(b"m", &options).unwrap_err();
        assert!(error.code() == "scheme" && error.to_string().contains(cause), "{error}");
        assert_eq!(key.decrypt_with(b"", &options).unwrap_err(), error);
    }
    for (text, cause) in [
        ("apple:cipher=xor", "the choices are hash, variable-iv"),
        ("apple:hash=sha3-256", "but not sha3-256"),
        ("eciesjs:point=hybrid", "the choices are uncompressed, compressed"),
        ("eciesjs:nonce-bytes=24", "the choices are 12, 16"),
    ] {
        assert!(
            EciesOptions::new().scheme(text).unwrap_err().to_string().ends_with(cause),
            "{text}"
        );
    }
    let too_long = vec![0; (64 << 20) + 1];
    let error = key_on("P-256").public_key().encrypt_with(&too_long, &scheme("apple")).unwrap_err();
    assert_eq!(error.code(), "unsupported");
}
