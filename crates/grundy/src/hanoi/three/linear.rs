//! The linear rule: all 3^n positions lie on one path, from the tower on A to the tower on C.
//!
//! A position is the reflected ternary Gray code of its place on that path, so every question
//! costs one change of radix, which is quasi-linear.

use crate::hanoi::peg::Peg;
use crate::number::Natural;

pub(super) fn gathering(pegs: &[Peg], goal: Peg) -> Natural {
    let (here, there) = (place(pegs), place_of_middle(pegs.len()) * goal.0);
    if here < there { there - here } else { here - there }
}

pub(super) fn transfer(discs: usize, from: Peg, to: Peg) -> Natural {
    place_of_middle(discs) * from.0.abs_diff(to.0)
}

pub(super) fn within_transfer(tower: &mut [Peg], from: Peg, to: Peg, made: &Natural) {
    let start = place_of_middle(tower.len()) * from.0;
    let place = if from < to { start + made } else { start - made };
    let digits = place.in_radix(3).to_string();
    tower.fill(Peg::A);
    for (peg, digit) in tower.iter_mut().zip(digits.bytes().rev()) {
        *peg = Peg(digit - b'0');
    }
    let mut reflect = reflector();
    tower.iter_mut().rev().for_each(|peg| peg.0 = reflect(peg.0));
}

/// The place of the tower on B. That of the tower on C is twice as much.
fn place_of_middle(discs: usize) -> Natural {
    Natural::from(3u8).pow(discs) >> 1
}

fn place(pegs: &[Peg]) -> Natural {
    let mut reflect = reflector();
    let digits: String = pegs.iter().rev().map(|peg| char::from(b'0' + reflect(peg.0))).collect();
    // Only the empty string, for no discs, is not a number.
    Natural::from_str_radix(&digits, 3).unwrap_or_default()
}

/// Turns pegs into digits, or digits into pegs, from the largest disc down: while a disc rests on
/// B, the smaller ones travel backwards.
fn reflector() -> impl FnMut(u8) -> u8 {
    let mut backwards = false;
    move |digit| {
        backwards ^= digit == 1;
        if backwards { 2 - digit } else { digit }
    }
}
