//! A quick lower bound on the work of valuing a state exactly, so that no budget is burnt in vain.
//!
//! It walks a few steps by the gentlest moves. If those take about d from a field of size n, a search
//! meets n/d states or more; if they divide the field, the states may be few, and it claims nothing.

use super::options::Options;
use crate::budget::Budget;
use crate::error::Result;
use crate::theory::Moves;

const STEPS: usize = 9;
const WORK_PER_SURVEY: u64 = 1_000_000;

/// What the quickest method spends on a state, before its moves.
const LEAST_WORK_PER_STATE: f64 = 10.0;

/// A loop that a survey only samples has at least this many passes.
const LEAST_SAMPLED_MOVES: f64 = 500.0;

pub(super) fn least_work(moves: &dyn Moves, state: &[i128], budget: &Budget) -> Result<f64> {
    let options = Options::of(moves, state, WORK_PER_SURVEY, budget)?;
    let mut states = options.lines.iter().map(|line| line.count as f64).fold(1.0, f64::max);
    states = states.max(chain(moves, state, None, budget)?);
    if state.len() > 1 {
        // Fields that move one at a time reach every combination.
        let alone = (0..state.len()).map(|field| chain(moves, state, Some(field), budget));
        states = states.max(alone.product::<Result<f64>>()?);
    }
    let each = if options.complete { options.lines.len() as f64 / 4.0 } else { LEAST_SAMPLED_MOVES };
    Ok(states * (LEAST_WORK_PER_STATE + each))
}

/// About how long the slowest game is, by moves that change `only` that field if one is given.
fn chain(moves: &dyn Moves, start: &[i128], only: Option<usize>, budget: &Budget) -> Result<f64> {
    let total = |state: &[i128]| state.iter().map(|&field| field as f64).sum::<f64>();
    let fall = |from: &[i128], to: &[i128]| from.iter().zip(to).map(|(a, b)| (a - b) as f64).sum::<f64>();
    let (mut state, mut falls, mut moved) = (start.to_vec(), Vec::new(), vec![0; start.len()]);
    for _ in 0..STEPS {
        let results: Vec<Vec<i128>> = Options::of(moves, &state, WORK_PER_SURVEY, budget)?.ends().collect();
        let stays =
            |to: &[i128], field: usize| only.is_none_or(|only| only == field) || to[field] == state[field];
        let options = results.iter().flat_map(|result| result.chunks_exact(start.len()));
        let options =
            options.filter(|to| (0..to.len()).all(|field| stays(to, field)) && fall(&state, to) > 0.0);
        let Some(next) = options.min_by(|a, b| fall(&state, a).total_cmp(&fall(&state, b))) else { break };
        falls.push(fall(&state, next));
        (0..next.len())
            .filter(|&field| next[field] < state[field])
            .for_each(|field| moved[field] = start[field]);
        state = next.to_vec();
    }
    if falls.len() < STEPS {
        return Ok(1.0);
    }
    falls.sort_by(f64::total_cmp);
    Ok((total(&moved) / falls[STEPS / 2]).max(1.0))
}
