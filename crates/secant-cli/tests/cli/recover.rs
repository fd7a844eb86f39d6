//! `recover`, and the id that `sign` prints for it.

use crate::sandbox::Sandbox;

#[test]
fn the_signer_s_key_comes_back() {
    for (curve, form) in [("secp256k1", "der"), ("K-233", "raw"), ("c2pnb272w1", "der")] {
        let dir = Sandbox::signed(curve);
        let sign = format!("sign --key key --low-s --signature-format {form} -o signature message");
        let id = dir.run(&format!("{sign} --print-recovery-id")).text();
        let recover =
            format!("recover --curve {curve} --signature signature --recovery-id {}", id.trim());
        assert_eq!(dir.run(&format!("{recover} message")).ok(), dir.read("public"));
        assert_ne!(dir.run(&format!("{recover} key")).ok(), dir.read("public"));
    }
}

#[test]
fn faults_are_named() {
    let dir = Sandbox::signed("secp256k1");
    let recover = "recover --curve secp256k1 --signature signature --recovery-id";
    dir.run(&format!("{recover} 2 message")).is_invalid();
    dir.run(&format!("{recover} 27 message")).fails("is 0 to 3, not 27");
    dir.run(&format!("{recover} 0 --short-prehash message")).fails("drop --short-prehash");
    dir.run(&format!("{recover} 0 -o message message")).fails("would replace this input");
    dir.run("sign --key key --print-recovery-id message").fails("to a file with -o");
}
