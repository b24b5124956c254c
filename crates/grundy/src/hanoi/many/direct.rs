//! Solutions in which each misplaced disc moves once, which no solution can beat. Time is linear.

use crate::hanoi::peg::{MAX_PEGS, Move, Peg};

/// Discs leave a peg smallest first and come largest first, so no two moves share both pegs.
const MOST_MOVES: usize = MAX_PEGS * MAX_PEGS;

/// Such a solution, if there is one.
///
/// A disc that lands stays, so it must wait until every other has left that peg and the larger ones
/// have come. A move that is possible then stays possible, so the order of trying does not matter.
pub(in crate::hanoi) fn direct_moves(from: &[Peg], to: &[Peg]) -> Option<Vec<Move>> {
    let (mut waiting, mut blocked) = (Vec::new(), [false; MAX_PEGS]);
    for (disc, (&from, &to)) in (1..).zip(from.iter().zip(to)) {
        if from == to {
            blocked[from.index()] = true;
        } else if blocked[from.index()] || blocked[to.index()] || waiting.len() == MOST_MOVES {
            return None;
        } else {
            waiting.push(Move { disc, from, to });
        }
    }
    let mut moves = Vec::new();
    while !waiting.is_empty() {
        let (mut top, mut next_to_come) = ([None; MAX_PEGS], [None; MAX_PEGS]);
        for step in &waiting {
            top[step.from.index()].get_or_insert(step.disc);
            next_to_come[step.to.index()] = Some(step.disc);
        }
        let ready = waiting.iter().position(|step| {
            let (from, to, disc) = (step.from.index(), step.to.index(), Some(step.disc));
            top[from] == disc && top[to].is_none() && next_to_come[to] == disc
        })?;
        moves.push(waiting.remove(ready));
    }
    Some(moves)
}
