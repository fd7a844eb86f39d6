//! The map from the papers to the code.

use crate::Error;
use crate::row::{Row, Status};

/// The rows under their headings.
pub(crate) const SECTIONS: &[(&str, &[Row])] = &[
    ("Prime field", crate::field::rows::PRIME),
    ("Binary field, polynomial basis", crate::field::rows::POLYNOMIAL),
    ("Normal basis", crate::field::rows::NORMAL),
    ("Curves and point formulas", crate::group::rows::CURVES),
    ("Scalar recoding", crate::recode::rows::RECODINGS),
    ("Point multiplication", crate::multiply::rows::MULTIPLIERS),
    ("Protocols", crate::protocol::rows::PROTOCOLS),
    ("Baselines", crate::baselines::ROWS),
    ("Comparisons", crate::report::comparisons::ROWS),
];

/// Every row.
pub(crate) fn rows() -> impl Iterator<Item = &'static Row> {
    SECTIONS.iter().flat_map(|(_, rows)| *rows)
}

/// An id that no code answers to may be a row that is not built, which has a better reason.
pub(crate) fn explain(error: Error) -> Error {
    let Error::Unknown { id, .. } = &error else { return error };
    match rows().find(|row| row.id == id).map(|row| row.status) {
        Some(Status::NotBuilt { reason }) => Error::Invalid(format!("{id} is not built: {reason}")),
        _ => error,
    }
}

#[test]
fn each_row_names_code_that_exists() {
    for row in rows().filter(|row| row.id != "ecies") {
        let Status::Built { function } = row.status else { continue };
        let (path, name) = function.rsplit_once("::").unwrap();
        let modules = path.split("::").filter(|part| part.starts_with(char::is_lowercase));
        let file =
            format!("{}/src/{}.rs", env!("CARGO_MANIFEST_DIR"), Vec::from_iter(modules).join("/"));
        let source = std::fs::read_to_string(file).expect(function);
        let words = Vec::from_iter(source.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let defines = |pair: &[&str]| pair == ["fn", name] || pair == ["struct", name];
        assert!(words.windows(2).any(defines), "{function}");
    }
}
