use std::fs;
use std::process::Command;

use serde_json::Value;

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

#[test]
#[ignore = "needs libntl-dev, a C++ compiler, ADX and carry-less multiply"]
fn a_report_judges_every_conclusion_and_fills_every_table() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("new folder");
    let mut command = Command::new(env!("CARGO_BIN_EXE_secant-lab"));
    let output = command.args(["report", "--quick", "-o"]).arg(&folder).output().unwrap();
    let progress = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && progress.contains("pass 2 of"), "{progress}");
    let verdicts = String::from_utf8(output.stdout).unwrap();
    assert!(verdicts.lines().count() == 29 && !verdicts.contains("not measured"), "{verdicts}");

    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    assert!(fs::read_to_string(folder.join("index.html")).unwrap().contains("OpenSSL: RSA"));
    let report: Value =
        serde_json::from_slice(&fs::read(folder.join("report.json")).unwrap()).unwrap();
    assert_eq!(items(&report["comparisons"]).count(), 24);
    let keys = "verdict size parts/0/ratio parts/0/paper parts/0/measured/median parts/0/threshold/holds_from \
                parts/0/verdict with_64_bit_words/verdict with_carryless/verdict settings/algorithms/0";
    for key in keys.split(' ') {
        let value = report["conclusions"][10].pointer(&format!("/{key}"));
        assert!(value.is_some(), "{key}");
    }
    // SKM15's own break-even points, and no inversion in a comparison of reductions.
    let break_even =
        items(&report["crossover"]["break_even"]).map(|it| format!("{:.2}", it.as_f64().unwrap()));
    assert_eq!(Vec::from_iter(break_even), ["6.67", "8.33"]);
    let algorithms = Vec::from_iter(items(&report["conclusions"][11]["settings"]["algorithms"]));
    assert_eq!(algorithms, ["fp-mul-schoolbook", "reduce-barrett", "reduce-montgomery"]);
    let tables = items(&report["comparisons"]).flat_map(|comparison| items(&comparison["tables"]));
    for row in tables.flat_map(|table| items(&table["rows"])) {
        // BHLM01 has Karatsuba's method for the three smaller primes only.
        let measured = if row["label"] == "M, Karatsuba" { 3 } else { usize::MAX };
        assert!(
            items(&row["cells"]).take(measured).all(|cell| cell["median"].is_number()),
            "{row}"
        );
    }
    assert!(items(&report["figures"]).any(|figure| figure["holds"] == true));
    assert!(items(&report["figures"]).all(|figure| figure["holds"] != false));
}
