//! Cuts text into tokens as it arrives, keeping only a few kilobytes of it.
//!
//! Quotes, Markdown emphasis, bullets and emoji are dropped. Comments (`#`, `//`, `/* */`) are cut
//! like any text, and marked.

use super::token::{Spot, Token};
use crate::error::{Error, Result};
use crate::hanoi::peg::Peg;

/// No token is cut until so many bytes follow its start, unless the text has ended.
const LOOKAHEAD: usize = 256;
/// So many bytes are kept after they are cut, for error messages to quote.
const HISTORY: usize = 4096;
const LONGEST_WORD: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Comment {
    Line,
    Block,
}

#[derive(Debug)]
pub(super) struct Lexer {
    pegs: usize,
    discs: u32,
    text: Vec<u8>,
    /// How many bytes came before `text`.
    dropped: u64,
    at: usize,
    ended: bool,
    line: u64,
    previous: Token,
    comment: Option<Comment>,
}

impl Lexer {
    pub(super) fn new(pegs: usize, discs: u32) -> Self {
        let (text, previous) = (Vec::new(), Token::Newline);
        Self { pegs, discs, text, dropped: 0, at: 0, ended: false, line: 1, previous, comment: None }
    }

    pub(super) fn feed(&mut self, bytes: &[u8]) {
        if self.at > 2 * HISTORY {
            self.text.drain(..self.at - HISTORY);
            self.dropped += (self.at - HISTORY) as u64;
            self.at = HISTORY;
        }
        self.text.extend_from_slice(bytes);
    }

    pub(super) fn end(&mut self) {
        self.feed(b"\n");
        self.ended = true;
    }

    pub(super) fn in_comment(&self) -> bool {
        self.comment.is_some()
    }

    /// The next token, or `None` if more text is needed.
    #[inline]
    pub(super) fn next(&mut self) -> Result<Option<(Token, Spot)>> {
        while self.at + if self.ended { 0 } else { LOOKAHEAD } < self.text.len() {
            let spot = Spot { line: self.line, byte: self.dropped + self.at as u64 };
            let (token, length) = match self.text[self.at] {
                b' ' => (None, 1),
                b'0'..=b'9' => self.number(),
                b'a'..=b'z' | b'A'..=b'Z' => self.word(),
                0 => return Err(self.error(spot, "this is not text: it has a NUL byte")),
                0x80.. => self.wide_character(),
                _ => self.symbol(),
            };
            self.at += length;
            if let Some(token) = token {
                self.previous = token;
                return Ok(Some((token, spot)));
            }
        }
        Ok(None)
    }

    fn number(&self) -> (Option<Token>, usize) {
        let rest = &self.text[self.at..];
        let length = run(rest, u8::is_ascii_digit);
        if let [b'.', b'0'..=b'9', ..] = rest[length..] {
            return (Some(Token::Junk), length + 1);
        }
        let add_digit = |number: u32, digit: &u8| number.checked_mul(10)?.checked_add((digit - b'0').into());
        (Some(rest[..length].iter().try_fold(0, add_digit).map_or(Token::Junk, Token::Number)), length)
    }

    fn word(&self) -> (Option<Token>, usize) {
        let rest = &self.text[self.at..];
        let mut length = run(rest, u8::is_ascii_alphabetic);
        // An apostrophe or an accented Latin letter does not end a word.
        while length < LONGEST_WORD {
            length += match rest[length..] {
                [b'\'', b'a'..=b'z', ..] | [0xC3..=0xC5, 0x80..=0xBF, ..] => 2,
                [0xE2, 0x80, 0x99, b'a'..=b'z', ..] => 4,
                [b'a'..=b'z', ..] => 1,
                _ => break,
            };
        }
        let peg = |letter: u8| Peg((letter | 0x20) - b'a');
        let token = match (&rest[..length], &rest[length..]) {
            ([b'e' | b'i'], [b'.', b'g' | b'e', b'.', ..]) => return (Some(Token::Caveat), 4),
            ([b'a'], _) => Token::SmallA,
            ([b'I'], _) if peg(b'I').index() >= self.pegs => Token::Then,
            ([b'D' | b'd'], [b'0'..=b'9', ..]) => Token::Disc,
            (&[letter], _) => Token::Letter(peg(letter)),
            (&[one @ b'A'..=b'Z', two @ b'A'..=b'Z'], _)
                if peg(one).min(peg(two)).index() < self.pegs && [one, two] != *b"TO" =>
            {
                Token::Pair(peg(one), peg(two))
            }
            (word, _) => {
                let mut lower = [0; 16];
                let Some(lower) = lower.get_mut(..length) else { return (Some(Token::Word), length) };
                lower.copy_from_slice(word);
                lower.make_ascii_lowercase();
                return (Token::of_word(lower, self.previous, self.pegs, self.discs), length);
            }
        };
        (Some(token), length)
    }

    fn symbol(&mut self) -> (Option<Token>, usize) {
        let rest = &self.text[self.at..];
        let after_space = self.at == 0 || !self.text[self.at - 1].is_ascii_alphanumeric();
        let token = match *rest {
            [b'\r', b'\n', ..] => return (None, 1),
            [b'\n' | b'\r', ..] => {
                self.line += 1;
                self.comment.take_if(|comment| *comment == Comment::Line);
                Token::Newline
            }
            [b'-' | b'=', ..] if rest[1..].starts_with(b">") || rest[1] == rest[0] => {
                let shaft = run(rest, |&byte| byte == rest[0]);
                let head = run(&rest[shaft..], |&byte| byte == b'>');
                return (Some(if head > 0 { Token::Arrow } else { Token::Dash }), shaft + head);
            }
            [b'-', b'0'..=b'9', ..] if after_space => Token::Junk,
            [b'<', b'-' | b'=', ..] => return (Some(Token::Junk), 2),
            [b'<', ..] => {
                let name = run(&rest[1..], |&byte| byte.is_ascii_lowercase() || b"/_".contains(&byte));
                let is_tag = name > 0 && rest[1 + name..].starts_with(b">");
                return if is_tag { (Some(Token::Semicolon), name + 2) } else { (Some(Token::Word), 1) };
            }
            [b'#', b'0'..=b'9', ..] if self.previous == Token::Newline => Token::Step,
            [b'#', b'0'..=b'9', ..] => return (None, 1),
            [b'#', b'#', ..] if self.previous == Token::Newline => {
                return (Some(Token::Heading), run(rest, |&byte| byte == b'#'));
            }
            [b'#', ..] | [b'/', b'/', ..] => {
                self.comment.get_or_insert(Comment::Line);
                return (None, if rest[0] == b'#' { 1 } else { 2 });
            }
            [b'/', b'*', ..] => {
                self.comment.get_or_insert(Comment::Block);
                return (None, 2);
            }
            [b'*', b'/', ..] => {
                self.comment.take_if(|comment| *comment == Comment::Block);
                return (None, 2);
            }
            [b'.', b'.', ..] => return (Some(Token::Ellipsis), run(rest, |&byte| byte == b'.')),
            [b'.' | b'!', ..] => Token::Period,
            [b'>', ..] => Token::Arrow,
            [b'-', ..] => Token::Dash,
            [b',', ..] => Token::Comma,
            [b':' | b'=', ..] => Token::Colon,
            [b'|', ..] => Token::Bar,
            [b';', ..] => Token::Semicolon,
            [b'?', ..] => Token::Junk,
            [bracket @ (b'(' | b'[' | b'{'), ..] => Token::Open(bracket),
            [b')', ..] => Token::Close(b'('),
            [b']', ..] => Token::Close(b'['),
            [b'}', ..] => Token::Close(b'{'),
            [b'^' | b'/' | b'%' | b'&' | b'@', ..] => Token::Word,
            _ => return (None, 1),
        };
        (Some(token), 1)
    }

    fn wide_character(&self) -> (Option<Token>, usize) {
        let rest = &self.text[self.at..self.text.len().min(self.at + 4)];
        let Some(character) = rest.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) else {
            return (Some(Token::Junk), 1);
        };
        let token = match character {
            '→' | '⇒' | '⇨' | '⇾' | '↦' | '⟶' | '⟹' | '⭢' | '⮕' | '►' | '▶' | '➔'..='➾' => {
                Some(Token::Arrow)
            }
            '←' | '⇐' | '⟵' | '⬅' | '↔' | '⇄' | '−' => Some(Token::Junk),
            '–' | '—' => Some(Token::Dash),
            '…' | '⋮' => Some(Token::Ellipsis),
            '│' => Some(Token::Bar),
            '：' => Some(Token::Colon),
            '，' => Some(Token::Comma),
            _ if character.is_alphabetic() => Some(Token::Word),
            _ => None,
        };
        (token, character.len_utf8())
    }

    /// An error that names the line, and shows the part of it around `spot` if that is still here.
    pub(super) fn error(&self, spot: Spot, message: impl Into<String>) -> Error {
        const CONTEXT: usize = 80;
        let error = Error::invalid(message).within(format_args!("line {}", spot.line));
        let Some(at) = spot.byte.checked_sub(self.dropped) else { return error };
        let (before, after) = self.text.split_at(at as usize);
        let on_line = |byte: &&u8| !b"\r\n\0".contains(byte);
        let before = &before[before.len() - before.iter().rev().take(CONTEXT).take_while(on_line).count()..];
        let after = &after[..after.iter().take(CONTEXT).take_while(on_line).count()];
        let (before, after) = (String::from_utf8_lossy(before), String::from_utf8_lossy(after));
        error.at(&format!("{before}{after}"), before.len()..before.len() + 1)
    }
}

/// How many bytes at the start pass the test, up to `LONGEST_WORD`.
#[inline]
fn run(bytes: &[u8], test: impl Fn(&u8) -> bool) -> usize {
    bytes.iter().take(LONGEST_WORD).take_while(|byte| test(byte)).count()
}
