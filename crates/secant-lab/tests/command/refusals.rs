use super::{TOY, run};

#[test]
fn a_refusal_is_one_line_with_its_cause() {
    let cases = [
        ("", "a command is needed"),
        ("frobnicate", "frobnicate"),
        ("mul", "--curve"),
        ("mul --curve P-265", "P-265"),
        ("mul --curve p=21,a=1,b=1,gx=3,gy=10", "prime"),
        ("mul --curve P-256 --method tnaf", "Koblitz"),
        ("mul --curve P-256 --coords ld-affine", "binary curve"),
        ("mul --curve B-163 --any-a", "prime curve"),
        ("mul --curve P-256 --method quick", "mul2-shamir"),
        ("mul --curve P-256 --method fixed-moc", "not built"),
        ("mul --curve P-256 --method naf --window 4", "no window"),
        ("mul --curve P-256 --method wnaf --window 99", "99"),
        ("mul --curve P-256 --reduce reduce-p192", "reduce-p192"),
        ("mul --curve P-256 --coords jacobian-double-a3 --any-a", "a = -3"),
        ("mul --curve P-256 --method mul2-separate --parts naf naf --window 3", "no window"),
        ("mul --curve ./missing.json", "./missing.json: "),
        ("mul --curve P-256 1 2", "second scalar"),
        ("mul --curve P-256 --parts naf naf", "mul2-separate"),
        ("mul --curve P-256 --point 1,2", "not on the curve"),
        ("mul --curve P-256 12z", "12z"),
        ("field --field p=23 inv 0", "no inverse"),
        ("field --field p=23 mul 23 1", "below 23"),
        ("field --field p=23 mul 5", "two elements"),
        ("field --field f=0x11 sqr", "is reducible"),
        ("recode --method tnaf 5", "Koblitz"),
        (&format!("protocol ecdsa --curve {TOY}"), "odd prime"),
        ("protocol ecies-simplified --curve K-163", "prime curve"),
        ("protocol ecdh --curve P-192 --fixed-method fixed-moc", "not built"),
        ("protocol ecdh --curve P-192 --method naf --window 4", "no window"),
        ("protocol ecdh --curve P-192 --method mul2-sliding", "only ECDSA"),
        ("protocol ecdh --curve P-192 --message hello", "ECDH has none"),
        ("protocol ecies-simplified --curve P-192 --message hello", "hello"),
        ("protocol ecies-simplified --curve P-192 --digest 5", "for ECDSA"),
        ("protocol ecdsa --curve P-192 --message hello --digest 5", "cannot be used with"),
        (&format!("protocol ecdh --curve {TOY} --key 28"), "--key must lie between 1 and 27"),
        (&format!("protocol ecdh --curve {TOY} --nonce 0"), "--nonce must lie between 1 and 27"),
        ("protocol ecdsa --curve p=17,a=2,b=2,gx=5,gy=1 --digest 32", "leftmost 5 bits"),
        ("protocol ecdsa --curve P-192 --method quick", "mul2-sliding"),
        // 7G has x = 0.
        ("protocol ecdsa --curve p=17,a=2,b=2,gx=5,gy=1 --nonce 7", "makes r or s zero"),
        (&format!("point add --curve {TOY} 3,10"), "two points"),
        (&format!("point double --curve {TOY} 3,11"), "not on the curve"),
        (&format!("point decompress --curve {TOY} 3,10"), "X,0 or X,1"),
        (&format!("point decompress --curve {TOY} 2,0"), "no point has this x"),
        ("basis --from f=0x13 --to m=5 1", "one degree"),
        ("basis --from f=0x13 --to m=4 16", "below 16"),
        (&format!("advise --curve {TOY} --memory 1"), "the least needs 2"),
        ("advise --curve P-256 --memory lots", "lots"),
        ("report -o Cargo.toml", "Cargo.toml"),
    ];
    for (line, cause) in cases {
        let output = run(line);
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{line}: {error}");
        assert!(output.stdout.is_empty() && error.lines().count() == 1, "{line}: {error}");
        assert!(error.contains(cause), "{line}: {error}");
    }
}
