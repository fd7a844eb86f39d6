//! The named schemes, their options, and the strings that choose them.

use std::io::{self, Read};

use aes::Aes128;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use hmac::{Hmac, Mac};
use sha1::Sha1;

use super::*;

const LIMIT: usize = 64 << 20;

fn each_name() -> [EciesOptions; 6] {
    let with_iv = scheme("bc-ecies-sha256-aes-cbc").iv(&[7; 16]);
    [
        scheme("sec1-v1"),
        scheme("sec1-v2"),
        scheme("iso18033"),
        scheme("bc-ecies"),
        with_iv,
        scheme("suci-b"),
    ]
}

#[test]
fn every_cipher_opens_every_length_in_every_point_form() {
    let ciphers = "xor xor-legacy aes-128-cbc aes-192-cbc aes-256-cbc \
                   aes-128-ctr aes-192-ctr aes-256-ctr";
    let forms = [("compressed", 1), ("uncompressed", 2), ("hybrid", 2)];
    let keys = random_keys(&curves(), 11);
    let mut turns = keys.iter().cycle().zip(forms.iter().cycle());
    for cipher in ciphers.split_whitespace() {
        for len in [0, 1, 15, 16, 17, 32, 100, TEXT, 4 * TEXT] {
            let (key, (form, coordinates)) = turns.next().unwrap();
            let options = scheme(&format!("iso18033:cipher={cipher},point={form}")).label(b"l");
            let ciphertext = key.public_key().encrypt_with(&message(len), &options).unwrap();
            let point = 1 + coordinates * key.curve().field_bits().div_ceil(8);
            let body = if cipher.ends_with("cbc") { len / 16 * 16 + 16 } else { len };
            assert_eq!(ciphertext.len(), point + body + 32);
            assert_opens(key, &ciphertext, &options, &message(len));
        }
    }
}

#[test]
fn every_change_cut_and_addition_is_found() {
    let key = key_on("P-256");
    for options in each_name() {
        let ciphertext = key.public_key().encrypt_with(&message(17), &options).unwrap();
        assert_opens(&key, &ciphertext, &options, &message(17));
        for index in 0..ciphertext.len() {
            assert_eq!(refused(&key, &ciphertext[..index], &options), b"");
            // Bit 0 of the first byte has a test of its own.
            assert_eq!(refused(&key, &flipped(&ciphertext, index, (index + 1) % 8), &options), b"");
        }
        assert_eq!(refused(&key, &[&ciphertext[..], &[0]].concat(), &options), b"");
        assert_eq!(refused(&small_key(key.curve(), 7), &ciphertext, &options), b"");
    }
}

#[test]
fn only_a_single_hash_lets_the_point_be_negated() {
    let key = key_on("P-256");
    let negated = |options| flipped(&key.public_key().encrypt_with(b"m", options).unwrap(), 0, 0);
    let [single, suci, bound] = ["sec1-v1", "suci-b", "sec1-v1:single-hash=no"].map(scheme);
    assert_opens(&key, &negated(&single), &single, b"m");
    refused(&key, &negated(&suci), &suci);
    refused(&key, &negated(&bound), &bound);
}

#[test]
fn no_scheme_opens_the_ciphertext_of_another() {
    let mut schemes = Vec::from(each_name());
    schemes.extend([EciesOptions::new(), scheme("iso18033").label(b"l")]);
    let changes = "kdf=kdf1 hash=sha3-256 info=00 single-hash=yes cipher=aes-192-cbc mac=sha512-256 \
                   mac-key-bytes=20 tag-bytes=16 label-length=no";
    schemes.extend(changes.split_whitespace().map(|change| scheme(&format!("iso18033:{change}"))));
    let key = key_on("P-256");
    for (index, sender) in schemes.iter().enumerate() {
        let ciphertext = key.public_key().encrypt_with(b"message", sender).unwrap();
        for (other, recipient) in schemes.iter().enumerate() {
            match other == index {
                true => assert_opens(&key, &ciphertext, recipient, b"message"),
                false => assert_eq!(refused(&key, &ciphertext, recipient), b""),
            }
        }
    }
}

#[test]
fn the_cofactor_multiplies_the_ephemeral_key() {
    let key = key_on("K-233");
    let encrypt = |name, k| {
        let source = &mut Ephemeral(&small_key(key.curve(), k));
        key.public_key().encrypt_with_rng(b"message", &scheme(name), source).unwrap()
    };
    let (ciphertext, plain) = (encrypt("sec1-v1:cofactor=yes", 5), encrypt("sec1-v1", 4 * 5));
    assert_eq!(ciphertext[31..], plain[31..]);
    assert_opens(&key, &ciphertext, &scheme("sec1-v1:cofactor=yes"), b"message");
    refused(&key, &ciphertext, &scheme("sec1-v1"));
}

#[test]
fn the_counter_of_suci_wraps_at_32_bits() {
    // A search found this ephemeral key, for which the KDF gives these bytes and then ffff985c.
    let (curve, keys) =
        (named("P-256"), "12eb4b242c0571f19c67266a00b932c64cb5d68a6dd68369246ce4fe");
    let (recipient, source) = (small_key(&curve, 1), &mut Ephemeral(&small_key(&curve, 3911)));
    let zeros = vec![0; 16 * (0x1_0000 - 0x985c + 1)];
    let ciphertext = recipient.public_key().encrypt_with_rng(&zeros, &scheme("suci-b"), source);

    let mut block = [0; 16];
    block[..12].copy_from_slice(&hex(keys)[16..]);
    Aes128::new_from_slice(&hex(keys)[..16]).unwrap().encrypt_block((&mut block).into());
    assert_eq!(ciphertext.unwrap()[33 + zeros.len() - 16..][..16], block);
}

#[test]
fn spellings_of_one_scheme_agree() {
    let key = key_on("P-256");
    let encrypt = |text| {
        key.public_key().encrypt_with_rng(b"message", &scheme(text), &mut Source::new()).unwrap()
    };
    for (one, other) in [
        ("secant", " Secant "),
        ("sec1-v2", "sec1-v1:cipher=xor"),
        ("sec1-v1", "SEC-1-V1: KDF = X9.63, Hash = SHA-1"),
        ("iso18033:mac=sha512,hash=sha1", "ISO_18033:hash=sha1,mac=sha512,mac-key-bytes=64"),
        (
            "bc-ecies",
            "sec1-v1:cipher=xor,single-hash=no,point=uncompressed,mac-key-bytes=16,label-length=yes",
        ),
    ] {
        assert_eq!(encrypt(one), encrypt(other));
    }
}

#[test]
fn a_bad_scheme_says_what_is_wrong() {
    for (text, cause) in [
        ("", "unknown name \"\"; the choices are secant, sec1-v1, sec1-v2, iso18033,"),
        ("ECIES", "unknown name \"ECIES\""),
        ("secant:hash=sha1", "takes no options"),
        ("suci-b:tag-bytes=16", "takes no options"),
        ("sec1-v1:", "\"\" is not OPTION=VALUE"),
        ("sec1-v1:hash", "\"hash\" is not OPTION=VALUE"),
        ("sec1-v1:colour=red", "unknown option \"colour\"; the choices are kdf, hash,"),
        ("sec1-v1:hash=sha1,HASH=sha256", "\"HASH\" is given twice"),
        ("sec1-v1:hash=md5", "bad encryption scheme: unknown hash \"md5\""),
        ("sec1-v1:point=raw", "bad encryption scheme: unknown point format \"raw\""),
        ("sec1-v1:cipher=camellia-128-cbc", "unknown cipher"),
        ("sec1-v1:cofactor=maybe", "the choices are yes, no"),
        ("sec1-v1:info=abc", "not bytes in hex"),
        ("sec1-v1:tag-bytes=0", "not a length of 8 to 64 bytes"),
        ("sec1-v1:tag-bytes=21", "a tag made with sha1 has at most 20 bytes"),
        ("sec1-v1:mac-key-bytes=128", "not a length of 8 to 64 bytes"),
        ("sec1-v1:mac-key-bytes=99999999999999999999", "not a length"),
    ] {
        let error = EciesOptions::new().scheme(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn sec1_needs_its_version() {
    for text in ["sec1", " SEC-1 ", "sec1:cipher=xor"] {
        let error = EciesOptions::new().scheme(text).unwrap_err();
        let words = error.to_string();
        assert!(matches!(error, Error::Scheme { .. }), "{words}");
        assert!(words.contains("sec1-v2") && words.contains("sec1-v1"), "{words}");
    }
}

/// Twenty known bytes give the pad's start, which version 1 takes as the MAC key of an empty message.
#[test]
fn only_version_1_of_sec1_takes_its_mac_key_from_the_pad() {
    let key = key_on("P-256");
    for (name, is_forged) in [("sec1-v1", true), ("sec1-v2", false)] {
        let ciphertext = key.public_key().encrypt_with(&[0; 63], &scheme(name)).unwrap();
        let (point, pad) = (&ciphertext[..33], &ciphertext[33..53]);
        let tag = Hmac::<Sha1>::new_from_slice(pad).unwrap().finalize().into_bytes();
        assert_eq!(key.decrypt_with(&[point, &tag].concat(), &scheme(name)).is_ok(), is_forged);
    }
}

#[test]
fn no_option_is_silently_ignored() {
    for (curve, options, cause) in [
        ("P-256", EciesOptions::new().iv(&[0; 16]), "takes no IV"),
        ("P-256", scheme("sec1-v1").iv(&[0; 16]), "takes no IV"),
        ("P-256", scheme("suci-b").iv(&[0; 16]), "takes no IV"),
        ("P-256", scheme("suci-b").label(b"l"), "takes no label"),
        ("P-384", scheme("suci-b"), "needs a key on secp256r1, not on secp384r1"),
        ("P-256", scheme("iso18033").iv(&[0; 12]), "the IV has 12 bytes, but must have 16"),
        ("P-256", scheme("bc-ecies-sha256-aes-cbc"), "needs an IV"),
    ] {
        let key = key_on(curve);
        let error = key.public_key().encrypt_with(b"", &options).unwrap_err();
        assert!(
            matches!(error, Error::Scheme { .. }) && error.to_string().contains(cause),
            "{error}"
        );
        assert_eq!(key.decrypt_with(b"", &options).unwrap_err(), error);
    }
}

#[test]
fn longer_messages_than_64_mib_are_refused() {
    let (key, options) = (key_on("P-256"), scheme("iso18033"));
    let is_too_long = |error: &Error| matches!(error, Error::Unsupported { .. });
    let zeros = vec![0; 65 + LIMIT + 16 + 32 + 1];
    assert!(is_too_long(&key.public_key().encrypt_with(&zeros[..=LIMIT], &options).unwrap_err()));
    assert!(is_too_long(&key.decrypt_with(&zeros, &options).unwrap_err()));
    assert_eq!(key.decrypt_with(&zeros[1..], &options).unwrap_err(), Error::InvalidCiphertext);

    let mut output = Vec::new();
    let endless = key.public_key().encrypt_stream(&mut io::repeat(0), &mut output, &options);
    assert!(matches!(endless, Err(StreamError::Ecies(error)) if is_too_long(&error)));
    assert_eq!(output, b"");
}

#[test]
#[ignore = "slow"]
fn a_message_of_64_mib_opens() {
    let (key, options) = (key_on("P-521"), scheme("iso18033"));
    let (mut input, mut ciphertext) = (io::repeat(7).take(LIMIT as u64), Vec::new());
    key.public_key().encrypt_stream(&mut input, &mut ciphertext, &options).unwrap();
    assert_opens(&key, &ciphertext, &options, &vec![7; LIMIT]);
}
