//! Text from a file or stdin, as UTF-8 with line feeds, however it was saved.

use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use grundy::{Error, Result};

/// An open input. UTF-16 is decoded and a byte-order mark dropped, and a lone carriage return
/// becomes a line feed. Other bytes pass as they are.
pub(crate) struct Source {
    name: String,
    reader: Box<dyn Read>,
}

impl Source {
    /// Opens a file, or stdin for `None` or `-`.
    pub(crate) fn open(path: Option<&Path>) -> Result<Self> {
        match path.filter(|&path| path != Path::new("-")) {
            // Looking for a byte-order mark would keep a short typed line waiting.
            None if io::stdin().is_terminal() => {
                Ok(Self { name: "stdin".into(), reader: Box::new(io::stdin().lock()) })
            }
            None => Ok(Self::new("stdin".into(), io::stdin().lock())),
            Some(path) => {
                let name = path.display().to_string();
                let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
                Ok(Self::new(name, file))
            }
        }
    }

    pub(crate) fn new(name: String, bytes: impl Read + 'static) -> Self {
        let marked = Marked { bytes, start: None };
        let decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(marked);
        Self { name, reader: Box::new(LineFeeds { text: decoder, after_return: false }) }
    }

    /// Reads some more into `buffer`, and says how much: 0 at the end.
    pub(crate) fn fill(&mut self, buffer: &mut [u8]) -> Result<usize> {
        loop {
            match self.reader.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                read => return read.map_err(|error| unreadable(&self.name, &error)),
            }
        }
    }

    /// The whole text, or an error as soon as it proves longer than `limit` bytes.
    /// Bytes that are not UTF-8 become U+FFFD, which is harmless in a comment and an error elsewhere.
    pub(crate) fn into_text(self, limit: u64) -> Result<String> {
        let mut bytes = Vec::new();
        let read = self.reader.take(limit.saturating_add(1)).read_to_end(&mut bytes);
        if read.map_err(|error| unreadable(&self.name, &error))? as u64 > limit {
            return Err(Error::invalid(format!(
                "{} is longer than the limit of {} MiB",
                self.name,
                limit >> 20
            )));
        }
        Ok(String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer)
    }
}

/// Bytes with a byte-order mark put in front, if a zero in the first two shows UTF-16 that lacks one.
struct Marked<R> {
    bytes: R,
    start: Option<Cursor<Vec<u8>>>,
}

impl<R: Read> Read for Marked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = match &mut self.start {
            Some(start) => start,
            none => {
                let mut first = Vec::new();
                self.bytes.by_ref().take(2).read_to_end(&mut first)?;
                let mark: &[u8] = match first[..] {
                    [1..0x80, 0] => &[0xff, 0xfe],
                    [0, 1..0x80] => &[0xfe, 0xff],
                    _ => &[],
                };
                none.insert(Cursor::new([mark, &first].concat()))
            }
        };
        start.chain(&mut self.bytes).read(buffer)
    }
}

struct LineFeeds<R> {
    text: R,
    /// Whether the last read ended in a carriage return, which has been counted as the line's end.
    after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut length = self.text.read(buffer)?;
        if std::mem::take(&mut self.after_return) && buffer[..length].starts_with(b"\n") {
            buffer.copy_within(1..length, 0);
            length = if length > 1 { length - 1 } else { self.text.read(buffer)? };
        }
        let mut rest = &mut buffer[..length];
        while let Some(place) = memchr::memchr(b'\r', rest) {
            self.after_return = place + 1 == rest.len();
            if rest.get(place + 1) != Some(&b'\n') {
                rest[place] = b'\n';
            }
            rest = &mut rest[place + 1..];
        }
        Ok(length)
    }
}

/// The name of the file, or `stdin`.
impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

pub(crate) fn unreadable(name: &str, error: &io::Error) -> Error {
    Error::invalid(format!("cannot read {name}: {error}"))
}
