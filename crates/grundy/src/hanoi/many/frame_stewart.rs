//! The number of moves in Frame and Stewart's solution, in closed form at any size.
//!
//! With p pegs, C(t + p − 3, p − 3) of the discs move 2^t times each, for t = 0, 1, 2 and so on
//! until the discs run out. Call t the *tier* of such a disc.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};

use crate::error::{Error, Result};
use crate::hanoi::peg::Peg;
use crate::number::{MAX_NUMBER_BITS, Natural};

/// Whether the solution is known to be a shortest one.
///
/// Bousch (2014) proved it for four pegs. With any number it holds up to C(p, 2) discs, where it
/// takes 4n − 2p + 1 moves or, with fewer discs than pegs, 2n − 1: before the largest disc first
/// moves, and again after it last does, every other disc moves, and all but p − 2 of them twice.
pub(in crate::hanoi) fn is_proved(discs: &Natural, pegs: usize) -> bool {
    pegs <= 4 || *discs <= Natural::from(pegs * (pegs - 1) / 2)
}

/// The moves for a tower of any height, unless their number is past [`MAX_NUMBER_BITS`].
pub(in crate::hanoi) fn tower_moves(discs: &Natural, pegs: usize) -> Result<Natural> {
    let moves = (*discs < discs_below(MAX_NUMBER_BITS, pegs)).then(|| moves(discs, pegs));
    moves
        .filter(|moves| moves.bit_len() <= MAX_NUMBER_BITS)
        .ok_or_else(|| Error::invalid("too many discs: the number of moves is past the limit of 2^24 bits"))
}

/// The moves for a tower whose discs are all below tier [`MAX_NUMBER_BITS`].
pub(super) fn moves(discs: &Natural, pegs: usize) -> Natural {
    // The tier that is not full, found bit by bit.
    let tier = (0..MAX_NUMBER_BITS.ilog2()).rev().fold(0, |tier, bit| {
        if discs_below(tier | 1 << bit, pegs) <= *discs { tier | 1 << bit } else { tier }
    });
    // The full tiers of p pegs and of p − 1 pegs together take 2^t times the discs below tier t
    // of p − 1 pegs, so the sum telescopes.
    let full_tiers =
        (2..pegs).fold(IBig::ONE, |fewer, pegs| IBig::from(discs_below(tier, pegs) << tier) - fewer);
    full_tiers.unsigned_abs() + ((discs - discs_below(tier, pegs)) << tier)
}

/// A number of moves that suffices between any two positions.
///
/// Gather either position by carrying a growing tower from disc to disc, and carry the whole tower
/// from the one peg to the other. In a tall position every carry is reckoned at the full height.
pub(super) fn upper_bound(from: &[Peg], to: &[Peg], pegs: usize) -> Natural {
    const TALL: usize = 1000;
    let heights =
        [from, to].into_iter().flat_map(|end| (1..end.len()).filter(|&disc| end[disc - 1] != end[disc]));
    let whole = moves(&from.len().into(), pegs);
    if from.len() > TALL {
        return whole * (heights.count() + 1);
    }
    heights.fold(whole, |sum, height| sum + moves(&height.into(), pegs))
}

/// How many discs the tiers below `tier` hold: C(tier + pegs − 3, pegs − 2).
fn discs_below(tier: usize, pegs: usize) -> Natural {
    (1..pegs - 1).fold(Natural::ONE, |product, factor| product * (tier + factor - 1) / factor)
}
