//! The classic rule: a count of moves has one binary digit for each disc. Linear time.

use dashu_int::ops::BitTest;

use super::goal_below;
use crate::hanoi::peg::{Peg, Rule};
use crate::number::Natural;

/// A disc off its goal costs one move and a transfer of the `d` smaller ones: 2^d in all.
pub(super) fn gathering(pegs: &[Peg], mut goal: Peg) -> Natural {
    let mut bytes = vec![0u8; pegs.len().div_ceil(8)];
    for (disc, &peg) in pegs.iter().enumerate().rev() {
        bytes[disc / 8] |= u8::from(peg != goal) << (disc % 8);
        goal = goal_below(Rule::Classic, peg, goal);
    }
    Natural::from_le_bytes(&bytes)
}

pub(super) fn transfer(discs: usize) -> Natural {
    (Natural::ONE << discs) - 1u8
}

/// Each bit of `made` says whether its disc has crossed yet.
pub(super) fn within_transfer(tower: &mut [Peg], mut from: Peg, mut to: Peg, made: &Natural) {
    for (disc, peg) in tower.iter_mut().enumerate().rev() {
        let spare = from.third(to);
        (*peg, from, to) = if made.bit(disc) { (to, spare, to) } else { (from, from, spare) };
    }
}
