//! Where this program and its libraries are mapped.

use std::ops::Range;

use secant_constant_time::Result;

pub struct Mapping {
    pub range: Range<u64>,
    pub is_code: bool,
    pub file: String,
}

/// The mappings of files, from the lowest.
pub fn files() -> Result<Vec<Mapping>> {
    let parse = |line: &str| {
        let (range, rest) = line.split_once(' ')?;
        let (start, end) = range.split_once('-')?;
        let range = u64::from_str_radix(start, 16).ok()?..u64::from_str_radix(end, 16).ok()?;
        let file = rest[rest.find('/')?..].into();
        Some(Mapping { range, is_code: rest[..4].contains('x'), file })
    };
    Ok(std::fs::read_to_string("/proc/self/maps")?.lines().filter_map(parse).collect())
}

/// The file that holds an address, and how far that is from the file's first byte.
pub fn locate(address: u64) -> Option<(String, u64)> {
    let files = files().ok()?;
    let file = &files.iter().find(|mapping| mapping.range.contains(&address))?.file;
    let first = files.iter().find(|mapping| mapping.file == *file)?;
    Some((file.clone(), address - first.range.start))
}
