//! Factoring, and counting primes: by a sieve up to 2^24, and in O(n^(3/4)) beyond.

use std::sync::OnceLock;

use crate::budget::{Budget, Metered};
use crate::error::Result;

/// Each prime of `n` with its exponent; none for 0 and 1.
pub(super) fn factors(n: u64, budget: &Budget) -> Result<impl Iterator<Item = (u64, u64)>> {
    // Pollard's method takes about the fourth root of n steps at worst, and far fewer as a rule.
    budget.spend(150 + n.isqrt().isqrt())?;
    let found = machine_factor::factorize(n.max(2));
    let len = if n < 2 { 0 } else { found.len };
    Ok((0..len).map(move |index| (found.factors[index], found.powers[index].into())))
}

/// How many primes are at most `n`.
pub(super) fn count(n: u64, budget: &Budget) -> Result<u64> {
    const LIMITS: [usize; 3] = [1 << 16, 1 << 20, 1 << 24];
    static SIEVES: [OnceLock<Vec<u32>>; 3] = [const { OnceLock::new() }; 3];
    match LIMITS.iter().zip(&SIEVES).find(|&(&limit, _)| n < limit as u64) {
        Some((&limit, sieved)) => {
            Ok(sieved.get_or_init(|| sieve(limit)).partition_point(|&prime| u64::from(prime) <= n) as u64)
        }
        None => count_by_quotients(n, budget),
    }
}

fn sieve(limit: usize) -> Vec<u32> {
    let mut composite = vec![false; limit / 2];
    let mut primes = vec![2];
    for odd in (3..limit).step_by(2) {
        if !composite[odd / 2] {
            primes.push(odd as u32);
            (odd.saturating_mul(odd) / 2..limit / 2).step_by(odd).for_each(|half| composite[half] = true);
        }
    }
    primes
}

/// Sieves only the counts at the quotients of `n`: `small[v]` up to v, and `large[d]` up to n/d.
fn count_by_quotients(n: u64, budget: &Budget) -> Result<u64> {
    let root = n.isqrt();
    budget.spend(2 * root * root.isqrt())?;
    let mut small = Metered::<u64>::zeroed(root as usize + 1, "counting primes", budget)?;
    let mut large = Metered::<u64>::zeroed(root as usize + 1, "counting primes", budget)?;
    for v in 1..=root {
        (small[v as usize], large[v as usize]) = (v - 1, n / v - 1);
    }
    for p in 2..=root {
        let below = small[p as usize - 1];
        if small[p as usize] == below {
            continue;
        }
        for d in 1..=root.min(n / (p * p)) {
            let left = if d * p <= root { large[(d * p) as usize] } else { small[(n / (d * p)) as usize] };
            large[d as usize] -= left - below;
        }
        for v in (p * p..=root).rev() {
            small[v as usize] -= small[(v / p) as usize] - below;
        }
    }
    Ok(large[1])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_of_counting_agree() {
        let budget = Budget::new();
        for n in (2..3000).chain([65_535, 65_537, 999_983]) {
            assert_eq!(count(n, &budget).unwrap(), count_by_quotients(n, &budget).unwrap(), "{n}");
        }
        assert_eq!(count(1_000_000_000, &budget).unwrap(), 50_847_534);
    }
}
