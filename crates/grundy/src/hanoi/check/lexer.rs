//! Cuts text into tokens as it arrives, keeping only a few kilobytes of it.
//!
//! Quotes, Markdown emphasis, bullets and emoji are dropped. Comments are cut like any text, and
//! marked.

use super::token::{Spot, Token};
use crate::error::{Error, Result};
use crate::hanoi::peg::Peg;

/// No token is cut until so many bytes follow its start, unless the text has ended.
const LOOKAHEAD: usize = 256;
/// So many bytes are kept after they are cut, for error messages to quote.
const HISTORY: usize = 4096;
const LONGEST_WORD: usize = 64;

/// What opens each kind of comment, and what closes it. A model's thinking is one too.
const COMMENTS: [(&[u8], &[u8]); 5] =
    [(b"#", b"\n"), (b"//", b"\n"), (b"/*", b"*/"), (b"<!--", b"-->"), (b"<think>", b"</think>")];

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
    /// What will close the comment that is open.
    comment: Option<&'static [u8]>,
    comment_start: Spot,
}

impl Lexer {
    pub(super) fn new(pegs: usize, discs: u32) -> Self {
        let (text, previous) = (Vec::new(), Token::Newline);
        Self {
            pegs,
            discs,
            text,
            dropped: 0,
            at: 0,
            ended: false,
            line: 1,
            previous,
            comment: None,
            comment_start: Spot::default(),
        }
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

    /// Fails if a comment is still open at the end, since it may have swallowed moves.
    pub(super) fn ensure_closed(&self) -> Result<()> {
        let Some(close) = self.comment else { return Ok(()) };
        Err(self.error(self.comment_start, format!("this comment has no `{}`", close.escape_ascii())))
    }

    pub(super) fn in_comment(&self) -> bool {
        self.comment.is_some()
    }

    /// The next token, or `None` if more text is needed.
    #[inline]
    pub(super) fn next(&mut self) -> Result<Option<(Token, Spot)>> {
        while self.at + if self.ended { 0 } else { LOOKAHEAD } < self.text.len() {
            let spot = Spot { line: self.line, byte: self.dropped + self.at as u64 };
            let first = self.text[self.at];
            let (token, length) = match first {
                b' ' => (None, 1),
                b'0'..=b'9' => self.number(),
                b'a'..=b'z' | b'A'..=b'Z' => self.word(),
                0 => return Err(self.error(spot, "this is not text: it has a NUL byte")),
                0x80.. => self.wide_character(),
                b'#' | b'/' | b'*' | b'<' | b'-' if let Some(length) = self.comment_mark(spot) => {
                    (None, length)
                }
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
                if peg(one.min(two)).index() < self.pegs && one != two && [one, two] != *b"TO" =>
            {
                Token::Pair(peg(one), peg(two))
            }
            // From the fifth peg on, such pairs may be words: "be".
            (&[one, two], _) if peg(one).max(peg(two)).index() < self.pegs.min(4) && one != two => {
                Token::Pair(peg(one), peg(two))
            }
            (word, _) => {
                let mut lower = [0; 16];
                let Some(lower) = lower.get_mut(..length) else { return (Some(Token::Word), length) };
                lower.copy_from_slice(word);
                lower.make_ascii_lowercase();
                match Token::of_word(lower, self.previous, self.pegs, self.discs) {
                    Some(Token::Word) if self.is_garbled_pair(lower) => Token::Junk,
                    token => return (token, length),
                }
            }
        };
        (Some(token), length)
    }

    /// Whether this unknown word is two letters that end a line where a move like `AC` would.
    fn is_garbled_pair(&self, word: &[u8]) -> bool {
        let (before, after) = (&self.text[..self.at], &self.text[self.at + word.len()..]);
        word.len() == 2
            && !matches!(word, b"ok" | b"hi" | b"no")
            && matches!(self.previous, Token::Newline | Token::Pair(..) | Token::Comma | Token::Semicolon)
            && !before.ends_with(b"```")
            && matches!(after[run(after, |byte| b" \t.;".contains(byte))..], [b'\r' | b'\n', ..])
    }

    /// Opens or closes a comment, and gives the length of the mark that does so.
    fn comment_mark(&mut self, spot: Spot) -> Option<usize> {
        let rest = &self.text[self.at..];
        if self.comment.is_some() {
            return self.comment.take_if(|close| rest.starts_with(close)).map(<[u8]>::len);
        }
        // Neither a heading nor the sign in `disk #1` opens one.
        if let (Token::Newline, [b'#', b'#' | b'0'..=b'9', ..])
        | (
            Token::Disc | Token::Rod | Token::Verb | Token::Step | Token::Heading,
            [b'#', b'0'..=b'9', ..],
        ) = (self.previous, rest)
        {
            return None;
        }
        let &(open, close) = COMMENTS.iter().find(|(open, _)| rest.starts_with(open))?;
        (self.comment, self.comment_start) = (Some(close), spot);
        Some(open.len())
    }

    fn symbol(&mut self) -> (Option<Token>, usize) {
        let rest = &self.text[self.at..];
        let after_space = self.at == 0 || !self.text[self.at - 1].is_ascii_alphanumeric();
        let token = match *rest {
            [b'\r', b'\n', ..] => return (None, 1),
            [b'\n' | b'\r', ..] => {
                self.line += 1;
                self.comment.take_if(|comment| *comment == b"\n");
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
            [b'#', b'#', ..] if self.previous == Token::Newline => {
                return (Some(Token::Heading), run(rest, |&byte| byte == b'#'));
            }
            // A terminal's colour code.
            [0x1B, b'[', ..] => return (None, 3 + run(&rest[2..], |byte| b"0123456789;".contains(byte))),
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
            '←' | '⇐' | '⟵' | '⬅' | '↔' | '⇄' | '−' | '０'..='９' => Some(Token::Junk),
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
        let error = Error::invalid(message).within(format_args!("line {}", spot.line)).on_line(spot.line);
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
