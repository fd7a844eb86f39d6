use super::{json, text};

fn ids(filter: impl Fn(&serde_json::Value) -> bool) -> Vec<String> {
    let list = json("list");
    let rows = list.as_array().unwrap().iter().filter(|row| filter(row));
    let mut ids = Vec::from_iter(rows.map(|row| row["id"].as_str().unwrap().to_owned()));
    ids.sort();
    ids
}

/// The list comes from the papers, apart from the code, so that no row is lost or renamed unnoticed.
#[test]
fn the_ids_are_exactly_those_of_the_papers_inventory() {
    let mut expected = Vec::from_iter(include_str!("inventory.txt").lines());
    expected.sort_unstable();
    assert_eq!(ids(|_| true), expected);
}

#[test]
fn only_two_rows_are_not_built_and_each_says_why() {
    let missing = ["mul-fixed-bgmw-advanced", "mul-fixed-moc"];
    assert_eq!(ids(|row| row["status"] != "built"), missing);
    assert_eq!(ids(|row| row["status"] == "not built" && row["reason"].is_string()), missing);
    assert_eq!(ids(|row| !row["function"].is_string()), missing);
}

#[test]
fn a_row_that_only_renames_another_says_so() {
    let twins = [
        "f2m-mul-karatsuba-small",
        "mul-fixed-window-tnaf",
        "mul-sliding-moc",
        "recode-miyaji-ono-cohen",
    ];
    let all = ids(|_| true);
    assert_eq!(ids(|row| all.iter().any(|id| row["same_as"] == **id)), twins);
    assert!(text("list").contains("the same as mul-wnaf of width w + 1"));
}

#[test]
fn the_baselines_are_built_whether_or_not_their_feature_is_on() {
    let built = ids(|row| row["feature"] == "baselines" && row["status"] == "built");
    assert_eq!(built, ["cmp-ntl", "cmp-signatures", "dsa-signature", "rsa-signature"]);
}

#[test]
fn the_text_has_every_row() {
    let list = text("list");
    for id in ids(|_| true) {
        assert!(list.contains(&format!("\n  {id} ")), "{id}");
    }
}
