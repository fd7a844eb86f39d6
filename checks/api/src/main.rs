//! Prints a line for each promise that a crate's public API makes: `secant-api RUSTDOC.json`.
//!
//! A later version that prints all those lines keeps the promises.

use std::collections::BTreeSet;
use std::error::Error;
use std::{env, fs};

use rustdoc_types::{Attribute, Crate, Id, Item, ItemEnum, StructKind, VariantKind};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("usage: secant-api RUSTDOC.json")?;
    let api = public_api::Builder::from_rustdoc_json(&path).omit_blanket_impls(true).build()?;
    let index = serde_json::from_slice::<Crate>(&fs::read(&path)?)?.index;

    let mut lines = BTreeSet::new();
    for item in api.items() {
        lines.insert(without_private_tuple(&item.to_string()).to_owned());
        if let Some(members) = index.get(&item.id()).and_then(closed_members) {
            let needed = members.iter().map(|id| &index[id]).filter(|member| !has_default(member));
            let names = BTreeSet::from_iter(needed.filter_map(|member| member.name.as_ref()));
            lines.insert(format!("{item} needs exactly {names:?}"));
        }
    }
    // Neither the lack of a trait is a promise, nor a trait that stable Rust cannot name.
    lines.retain(|line| !line.contains(" !core::") && !line.contains("core::marker::Freeze"));
    lines.iter().for_each(|line| println!("{line}"));
    Ok(())
}

/// `pub struct Key(_)` and `pub struct Key` are the same to a user.
fn without_private_tuple(line: &str) -> &str {
    let (head, fields) = line.split_once('(').unwrap_or((line, ""));
    let is_private = line.starts_with("pub struct ") && fields.chars().all(|c| "_, )".contains(c));
    if is_private { head } else { line }
}

/// The members of an item that users match, build or implement whole, so that a new one breaks them.
fn closed_members(item: &Item) -> Option<&[Id]> {
    match &item.inner {
        _ if item.attrs.contains(&Attribute::NonExhaustive) => None,
        ItemEnum::Enum(inner) => Some(&inner.variants),
        ItemEnum::Trait(inner) => Some(&inner.items),
        ItemEnum::Struct(inner) => match &inner.kind {
            StructKind::Plain { fields, has_stripped_fields: false } => Some(fields),
            _ => None,
        },
        ItemEnum::Variant(inner) => match &inner.kind {
            VariantKind::Struct { fields, has_stripped_fields: false } => Some(fields),
            _ => None,
        },
        _ => None,
    }
}

fn has_default(member: &Item) -> bool {
    matches!(&member.inner, ItemEnum::Function(function) if function.has_body)
}
