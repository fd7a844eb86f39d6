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
fn a_v_after_the_signature_is_the_id() {
    let dir = Sandbox::signed("secp256k1");
    let sign = "sign --key key --signature-format raw -o raw message --print-recovery-id";
    let id: u8 = dir.run(sign).text().trim().parse().unwrap();
    let recover = |v: u8, flag: &str| {
        dir.write("with-v", [dir.read("raw"), vec![v]].concat());
        dir.run(&format!("recover --curve secp256k1 --signature with-v message{flag}"))
    };
    let [right, wrong] = [id, 1 - id].map(|id| format!(" --recovery-id {id}"));
    for v in [id, 27 + id, 37 + id] {
        assert_eq!(recover(v, "").ok(), dir.read("public"));
        assert_eq!(recover(v, &right).ok(), dir.read("public"));
        recover(v, &wrong).fails(&format!("states the recovery id {id}"));
    }
    recover(31 + id, "").fails("states no recovery id");
    assert_eq!(recover(31 + id, &right).ok(), dir.read("public"));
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
