//! A judge's input as a stream of tokens, in memory that grows with the longest token alone.
//!
//! Numbers of up to 16 digits are read eight digits at a time. Lines are counted only when the
//! buffer is refilled or an error needs one.

use std::fmt::Display;

use grundy::{Error, Natural, Result};

use crate::source::Source;

const CHUNK: usize = 1 << 16;

/// Room for a tower of 10^7 discs, which is longer than any number.
const LONGEST_TOKEN: usize = 10_000_000;

/// What a token should be: its name in errors, and the judge's limits on it.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub(crate) name: &'static str,
    pub(crate) least: u64,
    pub(crate) most: u64,
}

pub(super) struct Tokens {
    source: Source,
    strict: bool,
    buffer: Vec<u8>,
    /// The unread input is `buffer[at..end]`.
    at: usize,
    end: usize,
    /// Where the last token that [`Self::next`] gave starts.
    start: usize,
    exhausted: bool,
    /// The lines that ended before the start of the buffer.
    lines_before: u64,
}

impl Tokens {
    pub(super) fn new(source: Source, strict: bool) -> Self {
        Self {
            source,
            strict,
            buffer: vec![0; CHUNK],
            at: 0,
            end: 0,
            start: 0,
            exhausted: false,
            lines_before: 0,
        }
    }

    pub(super) fn is_strict(&self) -> bool {
        self.strict
    }

    /// The next token if it is a short number within the limits in force. Otherwise no token is read.
    #[inline(always)]
    pub(super) fn short_number(&mut self, field: Field) -> Option<u64> {
        loop {
            let [separator, bytes @ ..]: &[u8; 18] = self.buffer[..self.end].get(self.at..)?.first_chunk()?;
            let (number, digits) = leading_digits(bytes.first_chunk()?);
            if !is_space(*separator) || !is_space(*bytes.get(digits)?) {
                return None;
            }
            if digits > 0 && self.strict && !(field.least..=field.most).contains(&number) {
                return None;
            }
            self.at += 1 + digits;
            if digits > 0 {
                return Some(number);
            }
        }
    }

    /// The next token as a number of any size.
    pub(super) fn number(&mut self, field: Field) -> Result<Natural> {
        if let Some(number) = self.short_number(field) {
            return Ok(number.into());
        }
        let strict = self.strict;
        let Some(token) = self.next()? else {
            return Err(self.error(format!("expected {}, found the end of the input", field.name)));
        };
        let text = String::from_utf8_lossy(token);
        let number = grundy::parse_number(&text);
        let (name, least, most) = (field.name, field.least, field.most);
        let allowed = |number: &Natural| {
            token.iter().all(u8::is_ascii_digit)
                && u64::try_from(number).is_ok_and(|n| (least..=most).contains(&n))
        };
        match number {
            Ok(number) if !strict || allowed(&number) => Ok(number),
            Ok(_) => Err(self.unexpected(format!("{name}, in digits from {least} to {most}"))),
            Err(error) => Err(self.error(format!("expected {name}, but {error}"))),
        }
    }

    /// The next token as the count of what follows. No input could hold more than 2^64 of anything.
    pub(super) fn count(&mut self, field: Field) -> Result<u64> {
        let count = self.number(field)?;
        u64::try_from(count).map_err(|_| self.unexpected(format!("{} below 2^64", field.name)))
    }

    /// The next token, or `None` at the end of the input.
    #[inline]
    pub(super) fn next(&mut self) -> Result<Option<&[u8]>> {
        let mut length = 0;
        loop {
            if length == 0 {
                self.at += self.buffer[self.at..self.end].iter().take_while(|&&byte| is_space(byte)).count();
            }
            length += token_length(&self.buffer[self.at + length..self.end]);
            if self.at + length < self.end || self.exhausted {
                self.start = self.at;
                self.at += length;
                return Ok((length > 0).then(|| &self.buffer[self.start..self.at]));
            }
            // Refilling may blank a space of up to three bytes that began in the token so far.
            length = length.saturating_sub(2);
            self.refill()?;
        }
    }

    /// Refuses any further token.
    pub(super) fn finish(&mut self, after: impl Display) -> Result<()> {
        match self.next()? {
            None => Ok(()),
            Some(_) => Err(self.unexpected(format!("the end of the input after {after}"))),
        }
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        let kept = self.end - self.at;
        if kept > LONGEST_TOKEN {
            return Err(self.error("a token is too long: the limits are 2^24 bits and 10^7 discs"));
        }
        self.lines_before = self.line() - 1;
        if self.at > 0 {
            self.buffer.copy_within(self.at..self.end, 0);
        }
        self.buffer.resize(self.buffer.len().max(kept + CHUNK), 0);
        let read = self.source.fill(&mut self.buffer[kept..kept + CHUNK])?;
        (self.start, self.at, self.end, self.exhausted) = (0, 0, kept + read, read == 0);
        blank_wide_spaces(&mut self.buffer[kept.saturating_sub(2)..self.end]);
        Ok(())
    }

    fn line(&self) -> u64 {
        self.lines_before + 1 + memchr::memchr_iter(b'\n', &self.buffer[..self.at]).count() as u64
    }

    /// An error on the line of the last token.
    pub(super) fn error(&self, message: impl Display) -> Error {
        self.place(Error::invalid(message.to_string()))
    }

    pub(super) fn place(&self, error: Error) -> Error {
        error.within(format!("{}, line {}", self.source, self.line()))
    }

    /// An error that shows the token that [`Self::next`] gave last.
    pub(super) fn unexpected(&self, wanted: impl Display) -> Error {
        const MOST_SHOWN: usize = 70;
        let token = &self.buffer[self.start..self.at];
        let shown = String::from_utf8_lossy(&token[..token.len().min(MOST_SHOWN)]);
        let more = if token.len() > MOST_SHOWN { "..." } else { "" };
        self.error(format!("expected {wanted}, found `{}{more}`", shown.escape_debug()))
    }
}

#[inline]
fn is_space(byte: u8) -> bool {
    const SPACES: u64 = 1 << b' ' | 1 << b'\t' | 1 << b'\n' | 1 << 0x0b | 1 << 0x0c | 1 << b'\r';
    byte <= b' ' && SPACES >> byte & 1 == 1
}

const ONES: u64 = u64::from_le_bytes([1; 8]);
const HIGH_BITS: u64 = 0x80 * ONES;

/// How many bytes come before the first space.
#[inline]
fn token_length(bytes: &[u8]) -> usize {
    let mut length = 0;
    for word in bytes.as_chunks().0 {
        // The lowest mark is on the first byte that is at most a space; borrows only reach later ones.
        let word = u64::from_le_bytes(*word);
        let marks = word.wrapping_sub(0x21 * ONES) & !word & HIGH_BITS;
        length += marks.trailing_zeros() as usize / 8;
        if marks != 0 {
            break;
        }
    }
    length + bytes[length..].iter().take_while(|&&byte| !is_space(byte)).count()
}

/// The value and the count of the digits at the start of 16 bytes.
#[inline]
fn leading_digits(bytes: &[u8; 16]) -> (u64, usize) {
    const EACH: u128 = u128::from_le_bytes([1; 16]);
    let digits = u128::from_le_bytes(*bytes) ^ (u128::from(b'0') * EACH);
    // Adding 0x76 lifts 10 and above into the high bit. A carry only spoils bytes past a non-digit.
    let count = ((digits.wrapping_add(0x76 * EACH) | digits) & (0x80 * EACH)).trailing_zeros() / 8;
    let aligned = digits.wrapping_shl(128 - 8 * count);
    (
        eight_digits(aligned as u64)
            .wrapping_mul(100_000_000)
            .wrapping_add(eight_digits((aligned >> 64) as u64)),
        count as usize,
    )
}

/// Eight digit values, the most significant in the lowest byte, by joining neighbours three times.
#[inline]
fn eight_digits(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// Overwrites no-break and other Unicode spaces, and stray byte-order marks, with plain spaces.
fn blank_wide_spaces(bytes: &mut [u8]) {
    if bytes.is_ascii() {
        return;
    }
    for start in 0..bytes.len() {
        let length = match bytes[start] {
            0xc2 => 2,
            0xe1..=0xef => 3,
            _ => continue,
        };
        if let Some(character) = bytes.get_mut(start..start + length)
            && str::from_utf8(character)
                .is_ok_and(|text| text.trim().is_empty() || ["\u{feff}", "\u{200b}"].contains(&text))
        {
            character.fill(b' ');
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, Read};

    use super::*;

    /// Hands out its bytes a few at a time, so that tokens and spaces fall across refills.
    struct Trickle(Vec<u8>, usize);

    impl Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let length = self.1.min(self.0.len()).min(buffer.len());
            buffer[..length].copy_from_slice(&self.0[..length]);
            self.0.drain(..length);
            Ok(length)
        }
    }

    #[test]
    fn numbers_of_every_length_and_spacing_match_the_plain_parser() {
        let field = Field { name: "a number", least: 0, most: 0 };
        let spaces = [" ", "\n", "\r\n", "\t", "  \n\n ", "\u{a0}", "\u{202f}", " \u{feff}"];
        let mut random = fastrand::Rng::with_seed(3);
        for step in [1, 2, 3, 7, 40, CHUNK] {
            let words: Vec<String> =
                (0..2000).map(|_| (0..random.usize(1..24)).map(|_| random.digit(10)).collect()).collect();
            let text: String =
                words.iter().flat_map(|word| [word, spaces[random.usize(..spaces.len())]]).collect();
            let lines = text.matches('\n').count() as u64 + 1;
            let mut tokens = Tokens::new(Source::new("text".into(), Trickle(text.into(), step)), false);
            for word in words {
                assert_eq!(tokens.number(field).unwrap(), word.parse::<Natural>().unwrap());
            }
            assert_eq!(tokens.next().unwrap(), None);
            assert_eq!(tokens.line(), lines);
        }
    }

    #[test]
    fn every_byte_but_a_digit_ends_the_digits() {
        for place in 0..16 {
            for byte in (0..=u8::MAX).filter(|byte| !byte.is_ascii_digit()) {
                let mut bytes = *b"9876543210987654";
                bytes[place] = byte;
                let (number, count) = leading_digits(&bytes);
                assert_eq!(count, place);
                assert!(place == 0 || number.to_string().as_bytes() == &bytes[..place]);
            }
        }
    }
}
