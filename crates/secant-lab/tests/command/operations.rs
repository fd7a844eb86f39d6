use serde_json::json;

use super::{TOY, json, text};

#[test]
fn mul_gives_the_vector_of_skm15() {
    let found = json(
        "mul --curve P-256 --coords jacobian-chudnovsky --method wnaf --window 5 112233445566778899",
    );
    let x = "0x339150844ec15234807fe862a86be77977dbfb3ae3d96f4c22795513aeaab82f";
    let y = "0xb1c14ddfdc8ec1b2583f51e85a5eb3a155840f2034730e9b5ada38b674336a21";
    assert_eq!(found["result"], json!({ "x": x, "y": y }));
    assert_eq!(found["storage"]["points"], 8);
    assert_eq!(found["table_points"]["additions"], 7);
    assert_eq!(found["counts"]["inv"], 1);
    let time = ["low", "median", "high"].map(|key| found["time_ns"][key].as_f64().unwrap());
    assert!(time[0] > 0.0 && time.is_sorted());
}

#[test]
fn mul_counts_the_operations_on_a_textbook_curve() {
    // 30 = 2 modulo the order, and takes 4 doublings and 3 additions.
    let found =
        text(&format!("mul --curve {TOY} --coords point-affine-prime --method mul-binary-ltr 30"));
    assert!(found.contains("(7, 12)") && found.contains("3 A (0 mixed), 4 D"), "{found}");
    assert_eq!(json(&format!("mul --curve {TOY} 28"))["result"], json!(null));
}

#[test]
fn the_steps_show_each_digit_doubling_and_addition() {
    let found = text(&format!("mul --curve {TOY} --method naf --steps 7"));
    let found = Vec::from_iter(found.split_whitespace()).join(" ");
    let steps = "steps digit 1 add O + P (3, 10) -> P (3, 10) \
                 digit 0 double P (3, 10) -> 2P (7, 12) \
                 digit 0 double 2P (7, 12) -> 4P (17, 3) \
                 digit -1 double 4P (17, 3) -> 8P (13, 16) subtract 8P (13, 16) - P (3, 10) -> 7P (11, 3)";
    assert!(found.contains(steps), "{found}");
}

#[test]
fn each_method_has_steps_that_end_in_its_result() {
    let list = json("list");
    let rows = list.as_array().unwrap().iter().filter(|row| row["status"] == "built");
    let ids = rows.map(|row| row["id"].as_str().unwrap()).filter(|id| id.starts_with("mul"));
    for id in ids {
        let curve = "f=0x83,a=1,b=1,gx=0x3,gy=0x55";
        let found =
            json(&format!("mul --curve {curve} --coords affine-binary --method {id} --steps 45"));
        let steps = found["steps"].as_array().unwrap();
        assert!(steps.iter().any(|step| step["reads"].is_string()), "{id}");
        // The ladder ends on (k + 1)P for an odd k, and the x-only one has no points until it ends.
        let mut operations = steps.iter().filter(|step| step["operation"].is_string());
        match operations.nth_back(usize::from(id == "mul-ladder")) {
            Some(last) => assert_eq!(last["result"], found["result"], "{id}"),
            None => assert_eq!(id, "mul-ladder-ld"),
        }
    }
}

#[test]
fn point_gives_a_textbook_sum_and_undoes_its_compression() {
    let point = |line| json(&format!("point --curve {TOY} --coords affine-prime {line}"));
    let sum = point("add 3,10 9,7");
    assert_eq!(sum["result"], json!({ "x": "0x11", "y": "0x14" }));
    assert_eq!(["mul", "sqr", "inv"].map(|key| sum["counts"][key].clone()), [2, 1, 1]);
    assert_eq!(point("add 3,10 3,13")["result"], json!(null));
    assert_eq!(point("double 3,10")["result"], json!({ "x": "0x7", "y": "0xc" }));
    assert_eq!(point("compress 9,7")["bit"], 1);
    assert_eq!(point("decompress 9,0")["result"], json!({ "x": "0x9", "y": "0x10" }));
}

#[test]
fn basis_sends_one_to_all_ones_and_changes_back() {
    let there = json("basis --from f=0x13 --to m=4,T=1 1 2")["results"].clone();
    assert_eq!(there[0], "0xf");
    let back = json(&format!("basis --from m=4,T=1 --to f=0x13 {}", there[1].as_str().unwrap()));
    assert_eq!(back["results"], json!(["0x2"]));
}

#[test]
fn a_joint_method_takes_two_scalars_and_two_points() {
    // P = 2G and Q = G, so this is 30G.
    let found = json(&format!(
        "mul --curve {TOY} --method mul2-shamir --point 7,12 --second-point 3,10 11 8"
    ));
    assert_eq!(found["result"], json!({ "x": "0x7", "y": "0xc" }));
}

#[test]
fn the_default_second_point_gives_the_counts_of_an_unrelated_one() {
    let line = "mul --curve secp112r1 --method mul2-sliding";
    let other = &json("mul --curve secp112r1 0x9e3779b97f4a7c15")["result"];
    let [x, y] = ["x", "y"].map(|key| other[key].as_str().unwrap());
    let given = json(&format!("{line} --second-point {x},{y}"));
    assert_eq!(given["q"], *other);
    assert_eq!(json(line)["counts"], given["counts"]);
}

#[test]
fn mul_shows_the_windows_that_it_ran_with() {
    let windows = |options| json(&format!("mul --curve {TOY} {options}"))["windows"].clone();
    assert_eq!(windows("--method fixed-window"), json!([5]));
    assert_eq!(windows("--method mul2-separate --parts naf wnaf --window 3"), json!([3]));
    assert_eq!(windows("--method naf"), json!(null));
}

#[test]
fn field_gives_the_product_of_fips_197_and_a_textbook_inverse() {
    assert_eq!(json("field --field f=0x11b --word-bits 8 mul 0x57 0x83")["result"], "0xc1");
    let found = json("field --field p=23 --inv fp-inv-euclid inv 5");
    assert_eq!(found["result"], "0xe");
    assert!(found["field"].as_array().unwrap().contains(&json!("fp-inv-euclid")));
}

#[test]
fn recode_gives_the_example_of_skm15() {
    let digits = "1 0 0 0 0 1 0 0 0 7 0 0 0 0 5 0 0 0 7 0 0 0 7 0 0 0 -1 0 0 0 7";
    assert!(text("recode --method wnaf --window 4 1122334455").contains(digits));
}

#[test]
fn advice_keeps_to_the_memory_and_puts_the_fastest_first() {
    for memory in [2, 40] {
        let advice = json(&format!("advise --curve {TOY} --memory {memory}"));
        for list in ["any_base", "fixed_base"].map(|key| advice[key].as_array().unwrap()) {
            assert!(
                !list.is_empty()
                    && list.iter().all(|entry| entry["bytes"].as_u64().unwrap() <= memory)
            );
            assert!(
                list.iter().map(|entry| entry["time_ns"]["median"].as_f64().unwrap()).is_sorted()
            );
        }
    }
}

#[test]
fn the_examples_for_one_operation_run() {
    for (command, fact) in [
        ("mul", "time"),
        ("point", "counts"),
        ("field", "time"),
        ("basis", "results"),
        ("recode", "time"),
        ("protocol", "time"),
    ] {
        let help = text(&format!("{command} --help"));
        let examples =
            Vec::from_iter(help.lines().filter_map(|line| line.strip_prefix("  secant-lab ")));
        assert!(examples.len() >= 3);
        // Not every CPU has carry-less multiply.
        for example in examples.into_iter().filter(|example| !example.contains("carryless")) {
            assert!(text(example).contains(fact), "{example}");
        }
    }
}
