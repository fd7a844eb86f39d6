//! Cuts a stream into numbered lines of bounded length, and those into blocks of bounded size.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use secant::MAX_FILE_LEN;

use crate::failure::{Failure, Result};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// Enough for a block's signatures to share their inversions.
const BLOCK_LINES: usize = 128;
const BUFFER_LEN: usize = 1 << 17;

pub(super) struct Line {
    /// From 1. Blank lines count.
    pub(super) number: u64,
    /// `None` if the line was too long to keep.
    text: Option<Vec<u8>>,
}

impl Line {
    /// The text, without a byte-order mark or whitespace at its ends.
    pub(super) fn text(&self) -> Result<&[u8]> {
        let text = self.text.as_deref().ok_or_else(|| {
            Failure::new("the line is longer than 1 MiB")
                .cure("give a long message as its digest, with --prehashed")
        })?;
        // Files that were joined have marks in the middle.
        let text = text.trim_ascii();
        Ok(text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).trim_ascii_start())
    }

    /// Whether it is blank, a comment or a Markdown fence.
    fn is_filler(&self) -> bool {
        self.text().is_ok_and(|text| {
            matches!(text, [] | [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..])
        })
    }
}

pub(super) struct Block {
    /// None of them is filler.
    pub(super) lines: Vec<Line>,
    /// Where in the stream the block ends.
    pub(super) bytes_read: u64,
}

pub(super) struct Lines {
    source: BufReader<LineFeeds>,
    lines_read: u64,
    bytes_read: u64,
}

impl Lines {
    pub(super) fn new(file: File) -> Self {
        // UTF-16 with a byte-order mark becomes UTF-8, and all else stays as it is.
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(file);
        let text = LineFeeds { text, ends: None, follows_return: false };
        Self { source: BufReader::with_capacity(BUFFER_LEN, text), lines_read: 0, bytes_read: 0 }
    }

    /// Only a block's first line may need a read. That bounds the block's size, and no line waits
    /// for its successors or is lost to an error in reading them.
    pub(super) fn next_block(&mut self) -> Result<Option<Block>> {
        let Some(first) = self.next_line()? else { return Ok(None) };
        let mut lines = vec![first];
        while lines.len() < BLOCK_LINES && self.source.buffer().contains(&b'\n') {
            lines.extend(self.next_line()?);
        }
        lines.retain(|line| !line.is_filler());
        Ok(Some(Block { lines, bytes_read: self.bytes_read }))
    }

    fn next_line(&mut self) -> Result<Option<Line>> {
        let mut text = Vec::new();
        let mut len =
            (&mut self.source).take(MAX_FILE_LEN as u64 + 1).read_until(b'\n', &mut text)?;
        if len == 0 {
            return Ok(None);
        }
        let fits = len <= MAX_FILE_LEN || text.ends_with(b"\n");
        if !fits {
            len += self.source.skip_until(b'\n')?;
        }
        self.lines_read += 1;
        self.bytes_read += len as u64;
        Ok(Some(Line { number: self.lines_read, text: fits.then_some(text) }))
    }
}

/// Makes a carriage return end the line, except inside an object, where JSON may hold one.
struct LineFeeds {
    text: DecodeReaderBytes<File, Vec<u8>>,
    /// The first and the latest visible ASCII character of the line.
    ends: Option<(u8, u8)>,
    /// Whether the previous byte was such a return, so that a line feed now would count twice.
    follows_return: bool,
}

impl LineFeeds {
    fn is_inside_object(&self) -> bool {
        matches!(self.ends, Some((b'{', latest)) if latest != b'}')
    }
}

impl Read for LineFeeds {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.text.read(buffer)?;
        for byte in &mut buffer[..len] {
            let ends_line = *byte == b'\r' && !self.is_inside_object();
            if ends_line {
                *byte = b'\n';
            } else if *byte == b'\n' && self.follows_return {
                *byte = b' ';
            }
            self.follows_return = ends_line;
            if *byte == b'\n' {
                self.ends = None;
            } else if byte.is_ascii_graphic() {
                self.ends = Some((self.ends.map_or(*byte, |(first, _)| first), *byte));
            }
        }
        Ok(len)
    }
}
