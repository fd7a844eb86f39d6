//! Text files as editors, shells and other programs leave them.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn any_text_form_survives_editors() {
    let dir = Sandbox::new();
    for form in ["pkcs8", "json", "json --explicit", "hex"] {
        let text = dir.run(&format!("keygen --curve K-233 --format {form}")).text();
        let public_key = |file: &[u8]| {
            dir.write("key", file);
            dir.run("pubkey key --curve K-233").ok()
        };
        let expected = public_key(text.as_bytes());
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for variant in [
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.into_bytes(),
            format!("```text\n{text}```\n").into(),
            format!("# The meter's key\r\n  // of 2024\r\n{text}# The end").into(),
            format!("\n\n  {}", text.replace('\n', " \n  ")).into(),
        ] {
            assert_eq!(public_key(&variant), expected, "{}", variant.escape_ascii());
        }
    }
}

#[test]
fn pem_survives_being_a_string() {
    let dir = Sandbox::signed("P-256");
    let pem = dir.text("key");
    for variant in [
        format!("KEY=\"{}\"", pem.replace('\n', "\\n")),
        json!({ "key": pem.replace('\n', "\r\n") }).to_string().replace('/', "\\/"),
        pem.replace('\n', " "),
    ] {
        dir.write("variant", variant);
        assert_eq!(dir.run("pubkey variant").ok(), dir.read("public"));
    }
}

#[test]
fn json_counts_and_keywords_are_read_as_meant() {
    let dir = Sandbox::new();
    let key = dir.run("keygen --curve K-163 --format json --explicit").json();
    let inspect = |member: &str, value| {
        let mut key = key.clone();
        *key.pointer_mut(member).unwrap() = value;
        dir.write("key", key.to_string());
        dir.run("inspect key --json")
    };
    for (member, value) in [
        ("/version", json!("1")),
        ("/curve/field/m", json!(163.0)),
        ("/curve/field/poly", json!(["163", 7.0, 6, 3, 0])),
        ("/curve/field/type", json!(" Binary ")),
        ("/curve/field/basis", json!("POLYNOMIAL ")),
    ] {
        assert_eq!(inspect(member, value).json()["curve"], "sect163k1");
    }
    inspect("/curve/field/m", json!(163.5)).fails("\"m\" must be a whole number");
    inspect("/curve/field/poly", json!([163, null, 0])).fails("must be a list of exponents");
    inspect("/curve/field/basis", json!("dual")).fails("\"basis\" other than \"polynomial\"");
    inspect("/curve/field/basis", json!("normal")).fails("\"poly\" must be left out");

    dir.write("key", "# A comment\n{\n\"version\": 1,\n}");
    dir.run("inspect key").fails("JSON: key must be a string at line 4");
}
