//! A prepared key gives the verdicts of the plain one.

use secant::{Error, Scalar, Signature, batch};

use crate::fixtures::*;

#[test]
fn prepared_keys_agree_with_plain_ones() {
    for curve in curves() {
        let [zero, one] = [0, 1].map(|n| Scalar::from_u64(&curve, n));
        // The points G, −G and 2G, and any other.
        let mut keys = Vec::from([1, -1, 2].map(|d| small_key(&curve, d)));
        keys.extend(random_keys(std::slice::from_ref(&curve), 1));
        for key in keys {
            let mut cases: Vec<(Vec<u8>, Signature, _)> = Vec::new();
            let invalid = Err(Error::InvalidSignature);
            for i in 0..16 {
                let signature = sign(&key, &digest(i));
                cases.push((digest(i).to_vec(), signature.clone(), Ok(())));
                cases.push((digest(i + 1).to_vec(), signature, invalid.clone()));
            }
            for (r, s) in [(&zero, &one), (&one, &zero), (&one, &one), (&-&one, &-&one)] {
                cases.push((digest(0).to_vec(), signature(r, s), invalid.clone()));
            }
            cases.extend(exceptional_claims(&key).map(|(e, s)| (e, s, invalid.clone())));
            cases.push((vec![0; 32], signature(&one, &one), Err(Error::ZeroDigest)));

            let (plain, prepared) = (key.public_key(), key.public_key().prepare());
            assert_eq!(prepared, *plain);
            for (digest, signature, expected) in &cases {
                let both = [(plain, &**digest, signature), (&prepared, &**digest, signature)];
                let mut verdicts = batch::verify_prehash(&both);
                verdicts.extend(both.map(|(key, ..)| key.verify_prehash(digest, signature)));
                assert_eq!(verdicts, vec![expected.clone(); 4], "{key:?}, {signature:?}");
            }
        }
    }
}
