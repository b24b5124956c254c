//! Splits position notation into words and brackets, holding one word at a time.

use std::io::{self, BufRead};

use crate::error::{Error, Result, quoted, unreadable};

/// Room for a run whose two ends both have the most digits that a number may have.
const LONGEST_WORD: usize = 11 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A number, a run or a name; its text is [`Lexer::word`].
    Word,
    OpenTuple,
    CloseTuple,
    End,
}

/// Square brackets only group, so they are checked here and never handed on.
#[derive(Debug)]
pub(super) struct Lexer<R> {
    input: R,
    /// Whether words are names, in which brackets are ordinary characters.
    names: bool,
    word: Vec<u8>,
    /// The line that is being read, and that of the last token.
    line: u64,
    token_line: u64,
    open_lists: usize,
    in_tuple: bool,
    /// The words so far of a chain like `12,345,678`, which may be one number or several.
    thousands: String,
    /// Whether the last word was followed directly by a comma.
    after_comma: bool,
}

impl<R: BufRead> Lexer<R> {
    pub(super) fn new(input: R, names: bool) -> Self {
        Self {
            input,
            names,
            word: Vec::new(),
            line: 1,
            token_line: 1,
            open_lists: 0,
            in_tuple: false,
            thousands: String::new(),
            after_comma: false,
        }
    }

    pub(super) fn token_line(&self) -> u64 {
        self.token_line
    }

    pub(super) fn word(&self) -> Result<&str> {
        str::from_utf8(&self.word).map_err(|_| {
            Error::invalid(format!("{} is not UTF-8 text", quoted(&String::from_utf8_lossy(&self.word))))
        })
    }

    /// The next token, if it is digits that fit a word and stand between spaces, as most do.
    #[inline]
    pub(super) fn plain_number(&mut self) -> Option<u64> {
        let buffer = self.input.fill_buf().ok().filter(|_| !self.after_comma)?;
        let spaces = buffer.iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        let (mut number, mut end) = (0, spaces);
        while end < spaces + 19 && buffer.get(end)?.is_ascii_digit() {
            number = 10 * number + u64::from(buffer[end] - b'0');
            end += 1;
        }
        buffer.get(end).filter(|byte| byte.is_ascii_whitespace())?;
        self.line += buffer[..spaces].iter().filter(|&&byte| byte == b'\n').count() as u64;
        self.token_line = self.line;
        self.input.consume(end);
        Some(number)
    }

    pub(super) fn next(&mut self) -> Result<Token> {
        loop {
            let Some(byte) = self.peek()? else {
                self.end_chain()?;
                return match (self.in_tuple, self.open_lists) {
                    (false, 0) => Ok(Token::End),
                    (true, _) => Err(Error::invalid("a `(` is never closed")),
                    (false, _) => Err(Error::invalid("a `[` is never closed")),
                };
            };
            let opens_list = byte == b'[' && (!self.names || self.open_lists == 0);
            if !opens_list && !self.ends_word(byte) {
                self.read_word()?;
                if self.word.is_empty() {
                    self.end_chain()?;
                    continue;
                }
                self.token_line = self.line;
                self.follow_chain()?;
                return Ok(Token::Word);
            }
            self.end_chain()?;
            self.input.consume(1);
            match byte {
                b'\n' => self.line += 1,
                b'#' => self.skip_comment()?,
                b'[' | b']' | b'(' | b')' => {
                    self.token_line = self.line;
                    if let Some(token) = self.bracket(byte)? {
                        return Ok(token);
                    }
                }
                _ => {}
            }
        }
    }

    fn bracket(&mut self, byte: u8) -> Result<Option<Token>> {
        match (byte, self.in_tuple) {
            (b'[', false) => self.open_lists += 1,
            (b']', false) if self.open_lists > 0 => self.open_lists -= 1,
            (b'(', false) | (b')', true) => {
                self.in_tuple = !self.in_tuple;
                return Ok(Some(if self.in_tuple { Token::OpenTuple } else { Token::CloseTuple }));
            }
            (_, true) => {
                return Err(Error::invalid(format!("expected a number or `)`, found `{}`", byte as char)));
            }
            (_, false) => return Err(Error::invalid(format!("this `{}` closes nothing", byte as char))),
        }
        Ok(None)
    }

    fn ends_word(&self, byte: u8) -> bool {
        match byte {
            b' ' | b'\t'..=b'\r' | b',' | b'#' => true,
            b'(' | b')' | b'[' => !self.names,
            b']' => !self.names || self.open_lists > 0,
            _ => false,
        }
    }

    /// Reads up to a separator. The word is empty if a Unicode space came first.
    fn read_word(&mut self) -> Result<()> {
        self.word.clear();
        while let Some(byte) = self.peek()? {
            if self.ends_word(byte) {
                break;
            }
            let buffer = self.input.fill_buf().map_err(unreadable)?;
            let length = buffer.iter().take_while(|byte| byte.is_ascii_digit()).count().max(1);
            self.word.extend_from_slice(&buffer[..length]);
            self.input.consume(length);
            if !byte.is_ascii()
                && let Some(length) = final_space(&self.word)
            {
                self.word.truncate(self.word.len() - length);
                break;
            }
            if self.word.len() > LONGEST_WORD {
                return Err(Error::invalid(
                    "a number is too large: the limit is 2^24 bits, about five million digits",
                ));
            }
        }
        Ok(())
    }

    /// Watches for commas that may separate thousands rather than heaps.
    fn follow_chain(&mut self) -> Result<()> {
        let continues = self.after_comma;
        self.after_comma = !self.names && self.peek()? == Some(b',');
        if self.after_comma {
            self.input.consume(1);
        }
        let digits = self.word.iter().all(u8::is_ascii_digit);
        let is_group = continues && digits && self.word.len() == 3;
        let bracketed = self.in_tuple || self.open_lists > 0;
        if is_group && !self.thousands.is_empty() {
            if self.thousands.len() < 64 {
                self.thousands = format!("{},{}", self.thousands, self.word()?);
            }
            if self.word[0] == b'0' {
                return Err(self.ambiguous());
            }
            if bracketed {
                self.thousands = self.word()?.to_owned();
            }
        } else if is_group && self.word[0] == b'0' {
            self.thousands = format!("...,{}", self.word()?);
            return Err(self.ambiguous());
        } else if self.after_comma
            && !continues
            && self.word.rsplit(|&byte| byte == b'.').next().is_some_and(is_leading_group)
        {
            self.thousands = self.word()?.to_owned();
        } else {
            self.thousands.clear();
        }
        if self.after_comma { Ok(()) } else { self.end_chain() }
    }

    fn end_chain(&mut self) -> Result<()> {
        if self.thousands.contains(',') {
            return Err(self.ambiguous());
        }
        self.thousands.clear();
        self.after_comma = false;
        Ok(())
    }

    fn ambiguous(&self) -> Error {
        let chain = &self.thousands;
        let (one, several) = (chain.replace(',', "_"), chain.replace(',', " "));
        Error::invalid(format!("{} could be one heap or several", quoted(chain))).with_help(format!(
            "write {} for one, or {} for several",
            quoted(&one),
            quoted(&several)
        ))
    }

    fn skip_comment(&mut self) -> Result<()> {
        self.input.skip_until(b'\n').map_err(unreadable)?;
        self.line += 1;
        Ok(())
    }

    fn peek(&mut self) -> Result<Option<u8>> {
        loop {
            match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                read => return Ok(read.map_err(unreadable)?.first().copied()),
            }
        }
    }
}

fn is_leading_group(digits: &[u8]) -> bool {
    matches!(digits, [b'1'..=b'9', rest @ ..] if rest.len() < 3 && rest.iter().all(u8::is_ascii_digit))
}

/// The length of the last character, if it is a space beyond ASCII or a stray byte-order mark.
fn final_space(bytes: &[u8]) -> Option<usize> {
    (2..=3).find(|&length| {
        let tail = bytes.len().checked_sub(length).and_then(|start| str::from_utf8(&bytes[start..]).ok());
        tail.is_some_and(|tail| tail.chars().all(|c| c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}'))
    })
}
