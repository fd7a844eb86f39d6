use secant::{Curve, Hash, SecretKey, Signature};
use secant_reference::{from_hex, to_bytes};
use serde_json::Value;

use super::{TOY, json};

/// A number of the output, at the width of secp112r1.
fn bytes(number: &Value) -> Vec<u8> {
    to_bytes(&from_hex(number.as_str().unwrap().trim_start_matches("0x")), 14)
}

fn key(number: &Value) -> SecretKey {
    SecretKey::from_bytes(&Curve::named("secp112r1").unwrap(), &bytes(number)).unwrap()
}

#[test]
fn the_product_verifies_the_signature() {
    let found = json("protocol ecdsa --curve secp112r1 --coords affine-prime --method naf");
    let (key, raw) = (key(&found["d"]), [bytes(&found["r"]), bytes(&found["s"])].concat());
    let signature = Signature::from_raw(key.curve(), &raw).unwrap();
    key.public_key().verify(Hash::Sha256, b"", &signature).unwrap();
    assert_eq!(found["valid"], true);
    // Each affine operation inverts, and only verifying has a point without a table.
    let inversions = |step: &str| found[format!("{step}_counts")]["inv"].as_u64().unwrap();
    assert!(inversions("verify") > 112 && (10..56).contains(&inversions("sign")), "{found}");
}

#[test]
fn the_product_agrees_on_the_shared_secret_and_its_hash() {
    let found = json("protocol ecdh --curve secp112r1");
    let shared = key(&found["d"]).diffie_hellman(key(&found["k"]).public_key()).unwrap();
    assert_eq!(bytes(&found["x"]), shared.as_bytes());
    let hash = to_bytes(&from_hex(found["hash"].as_str().unwrap()), 32);
    assert_eq!(hash, Hash::Sha256.digest(shared.as_bytes())[..]);
}

#[test]
fn the_simplified_ecies_decrypts_on_a_textbook_curve() {
    let found = json(&format!("protocol ecies-simplified --curve {TOY}"));
    assert!(found["message"].is_string() && found["decrypted"] == found["message"], "{found}");
    assert!(found["decrypt_time_ns"]["median"].as_f64().unwrap() > 0.0);
}

/// Paar and Pelzl, "Understanding cryptography", §10.5.1.
#[test]
fn a_textbook_signature_comes_out_and_each_method_verifies_it() {
    for method in ["wnaf", "mul2-separate", "mul2-sliding", "mul2-shamir --window 3"] {
        let found = json(&format!(
            "protocol ecdsa --curve p=17,a=2,b=2,gx=5,gy=1 --key 7 --nonce 10 --digest 26 --method {method}"
        ));
        assert_eq!([&found["q"]["y"], &found["r"], &found["s"]], ["0x6", "0x7", "0x11"]);
        assert_eq!(found["valid"], true);
    }
}

#[test]
fn the_users_message_is_signed_and_encrypted() {
    let found = json("protocol ecdsa --curve secp112r1 --key 5 --message hello");
    let (key, raw) = (key(&"5".into()), [bytes(&found["r"]), bytes(&found["s"])].concat());
    let signature = Signature::from_raw(key.curve(), &raw).unwrap();
    key.public_key().verify(Hash::Sha256, b"hello", &signature).unwrap();
    // 6G = (12, 4), and 9·12 = 16 modulo 23.
    let found =
        json(&format!("protocol ecies-simplified --curve {TOY} --key 2 --nonce 3 --message 9"));
    assert_eq!([&found["e"], &found["decrypted"]], ["0x10", "0x9"]);
}
