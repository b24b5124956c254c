//! The classic distance to a tower, straight from letters, 64 discs at a time.
//!
//! Number the pegs modulo 3 so that the tower's is 0. A disc on peg p with goal g sends the smaller
//! discs to −p − g, whether or not p = g. So the goals are alternating suffix sums of the pegs,
//! and six shifted additions find 64 of them, with no branch and no chain from disc to disc.

use std::ops::{Add, Shr};

use crate::error::{Error, Result, quoted};
use crate::hanoi::peg::Peg;
use crate::hanoi::position::{MAX_DISCS, too_many_discs};
use crate::number::Natural;

/// The fewest moves that gather a three-peg position on `peg`, under the classic rule.
///
/// `letters` has one of `A`, `B` and `C` for each disc, in either case, smallest disc first. This is
/// the quick way to answer many positions: up to 64 discs it allocates nothing.
///
/// ```
/// use grundy::hanoi::{Peg, distance_to_tower};
///
/// assert_eq!(distance_to_tower(b"ACCBB", Peg::B)?, 7u8.into());
/// assert!(distance_to_tower(b"ABD", Peg::B).is_err());
/// # Ok::<(), grundy::Error>(())
/// ```
#[inline]
pub fn distance_to_tower(letters: &[u8], peg: Peg) -> Result<Natural> {
    if letters.len() <= 64
        && let Some((moves, _)) = gather_word(letters, peg)
    {
        return Ok(moves.into());
    }
    gather_words(letters, peg)
}

fn gather_words(letters: &[u8], peg: Peg) -> Result<Natural> {
    if letters.len() > MAX_DISCS {
        return Err(too_many_discs());
    }
    let mut words = vec![[0; 8]; letters.len().div_ceil(64).max(1)];
    let mut goal = peg;
    for (index, word) in words.iter_mut().enumerate().rev() {
        let chunk = &letters[64 * index..letters.len().min(64 * index + 64)];
        let (moves, below) = gather_word(chunk, goal).ok_or_else(|| unknown_peg(letters, peg))?;
        (*word, goal) = (moves.to_le_bytes(), below);
    }
    Ok(Natural::from_le_bytes(words.as_flattened()))
}

fn unknown_peg(letters: &[u8], peg: Peg) -> Error {
    let Some(index) = letters.iter().position(|letter| !b"ABCabc".contains(letter)) else {
        return Error::invalid(format!("there is no peg {peg}: expected A, B or C"));
    };
    let rest = String::from_utf8_lossy(&letters[index..letters.len().min(index + 4)]);
    let found = quoted(&rest[..rest.ceil_char_boundary(1)]);
    Error::invalid(format!("expected A, B or C for disc {}, found {found}", index + 1))
}

/// The moves for up to 64 discs and the goal of any smaller ones, or `None` for an unknown peg.
#[inline]
fn gather_word(letters: &[u8], goal: Peg) -> Option<(u64, Peg)> {
    const ODD: u64 = 0xAAAA_AAAA_AAAA_AAAA;
    let [a, b, c] = discs_by_peg(letters);
    if (a | b | c).trailing_ones() as usize != letters.len() {
        return None;
    }
    let (one, two) = match goal {
        Peg::A => (b, c),
        Peg::B => (c, a),
        Peg::C => (a, b),
        _ => return None,
    };
    let negated = (one ^ two) & ODD;
    let terms = Trits { one: one ^ negated, two: two ^ negated };
    let sums = [1, 2, 4, 8, 16, 32].into_iter().fold(terms, |sums, shift| sums + (sums >> shift));
    let goals = sums >> 1;
    let below = goal.0 + 2 * (sums.one & 1) as u8 + (sums.two & 1) as u8;
    Some(((goals.one ^ terms.one) | (goals.two ^ terms.two), Peg(below % 3)))
}

/// 64 numbers modulo 3, as the places that hold a 1 and those that hold a 2.
#[derive(Clone, Copy)]
struct Trits {
    one: u64,
    two: u64,
}

impl Add for Trits {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let differ = (self.one | other.two) ^ (self.two | other.one);
        Self { one: (self.two | other.two) ^ differ, two: (self.one | other.one) ^ differ }
    }
}

impl Shr<u32> for Trits {
    type Output = Self;

    #[inline]
    fn shr(self, places: u32) -> Self {
        Self { one: self.one >> places, two: self.two >> places }
    }
}

/// For each of A, B and C, the places among up to 64 letters that name it.
#[inline]
fn discs_by_peg(letters: &[u8]) -> [u64; 3] {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if letters.len() >= 16 {
        // SAFETY: this is compiled only for targets on which every CPU has SSE2.
        #[allow(unsafe_code)]
        return unsafe { discs_by_peg_sse2(letters) };
    }
    letters.iter().rfold([0; 3], |[a, b, c], letter| {
        let is = |name| u64::from(letter | 0x20 == name);
        [a << 1 | is(b'a'), b << 1 | is(b'b'), c << 1 | is(b'c')]
    })
}

/// Needs 16 letters at least, since the last loads overlap instead of running past the end.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[target_feature(enable = "sse2")]
#[inline]
fn discs_by_peg_sse2(letters: &[u8]) -> [u64; 3] {
    use std::arch::x86_64::{_mm_cmpeq_epi8, _mm_movemask_epi8, _mm_or_si128, _mm_set1_epi8};

    let mut discs = [0; 3];
    for start in [0, 16, 32, 48] {
        let start = start.min(letters.len() - 16);
        let lower = _mm_or_si128(bytemuck::pod_read_unaligned(&letters[start..][..16]), _mm_set1_epi8(0x20));
        for (discs, name) in discs.iter_mut().zip(*b"abc") {
            *discs |= (_mm_movemask_epi8(_mm_cmpeq_epi8(lower, _mm_set1_epi8(name as i8))) as u64) << start;
        }
    }
    discs
}
