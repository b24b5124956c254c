//! Seeded random rules: wild ones, and ones aimed at each fast path and its near misses.

use fastrand::Rng;

use crate::naive::{Clause, Expr, Goal, Rule, Set};

const OPERATORS: [&str; 18] =
    ["+", "-", "+", "-", "*", "*", "/", "//", "%", "%", "**", "&", "|", "xor", "<<", ">>", "and", "or"];
const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
/// The edges of the float tricks, of 32-bit lanes, of words and of the language's integers.
const EDGES: [i128; 10] =
    [31, 46_341, 1 << 22, (1 << 31) - 1, 1 << 31, 1 << 32, 1 << 63, 1 << 64, 1 << 126, i128::MAX];

pub(crate) struct Random(pub(crate) Rng);

pub(crate) fn name(name: &'static str) -> Expr {
    Expr::Name(name)
}

pub(crate) fn infix(left: Expr, operator: &'static str, right: Expr) -> Expr {
    Expr::Infix(left.into(), operator, right.into())
}

fn compare(left: Expr, operator: &'static str, right: Expr) -> Expr {
    Expr::Chain(left.into(), vec![(operator, right)])
}

fn minus(left: Expr, right: Expr) -> Expr {
    infix(left, "-", right)
}

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    pub(crate) fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.0.usize(..items.len())].clone()
    }

    fn number(&mut self, range: std::ops::RangeInclusive<i128>) -> Expr {
        Expr::Number(self.0.i128(range))
    }

    pub(crate) fn expr(&mut self, names: &[&'static str], depth: u32) -> Expr {
        let next = |random: &mut Self| random.expr(names, depth - 1);
        match if depth == 0 { self.0.u8(..6) } else { self.0.u8(3..24) } {
            0..=3 => name(self.pick(names)),
            4 if self.0.u8(..4) == 0 => Expr::Number(self.pick(&EDGES)),
            4 | 5 => self.number(0..=9),
            6 | 7 => Expr::Prefix(self.pick(&["-", "-", "+", "~", "not "]), next(self).into()),
            8 | 9 => {
                let links = (0..self.0.u8(1..3)).map(|_| (self.pick(&COMPARISONS), next(self))).collect();
                Expr::Chain(next(self).into(), links)
            }
            10 => {
                Expr::In(next(self).into(), self.pick(&["in", "not in"]), self.set(names, depth - 1).into())
            }
            11 | 12 => Expr::Call(self.pick(&["abs", "isqrt", "popcount", "is_prime"]), vec![next(self)]),
            13 | 14 => {
                Expr::Call(self.pick(&["min", "max", "gcd", "gcd", "ilog"]), vec![next(self), next(self)])
            }
            _ => infix(next(self), self.pick(&OPERATORS), next(self)),
        }
    }

    fn set(&mut self, names: &[&'static str], depth: u32) -> Set {
        match self.0.u8(..6) {
            0 => Set::Listed((0..self.0.u8(..4)).map(|_| self.expr(names, depth)).collect()),
            1 | 2 => Set::Of(
                self.pick(&["divisors", "prime_factors", "primes", "digits"]),
                self.expr(names, depth),
            ),
            3 => Set::Range(self.expr(names, depth), self.expr(names, depth)),
            _ => Set::Range(self.number(0..=2), self.expr(names, depth)),
        }
    }

    /// A value that is usually below `field`, so that most games end.
    fn smaller(&mut self, field: &'static str, names: &[&'static str]) -> Expr {
        let any = self.expr(names, 2);
        match self.0.u8(..8) {
            0 => any,
            1..=3 => infix(any, "%", name(field)),
            _ => minus(minus(name(field), Expr::Number(1)), Expr::Call("abs", vec![any])),
        }
    }

    /// Any rule at all.
    pub(crate) fn wild(&mut self, fields: &'static [&'static str]) -> Rule {
        let kind = |random: &mut Self| {
            let (mut names, field) = (fields.to_vec(), random.pick(fields));
            let mut clauses = Vec::from_iter((random.0.u8(..8) > 0).then(|| Clause::If(name(field))));
            for variable in ["k", "j"].into_iter().take(random.0.usize(..3)) {
                clauses.push(Clause::For(variable, random.set(&names, 1)));
                names.push(variable);
                clauses.extend(random.0.bool().then(|| Clause::If(random.expr(&names, 2))));
            }
            let state = |random: &mut Self, names: &[&'static str]| -> Vec<Expr> {
                fields
                    .iter()
                    .map(|&each| if each == field { random.smaller(each, names) } else { name(each) })
                    .collect()
            };
            let goal = match random.0.u8(..10) {
                0 => {
                    clauses.push(Clause::If(compare(
                        infix(random.expr(&names, 1), "%", Expr::Number(7)),
                        "==",
                        Expr::Number(3),
                    )));
                    Goal::Win
                }
                1 | 2 => Goal::Sum((0..random.0.u8(..4)).map(|_| state(random, &names)).collect()),
                3 => Goal::Copies(state(random, &names), random.expr(&names, 1)),
                4 => Goal::Each(state(random, &[field, "x"]), vec![Clause::For("x", random.set(&names, 0))]),
                _ => Goal::One(state(random, &names)),
            };
            (goal, clauses)
        };
        Rule { names: fields, moves: (0..self.0.u8(1..4)).map(|_| kind(self)).collect() }
    }

    /// An end of a run that stays, creeps or jumps as `field` grows.
    fn end(&mut self, field: &'static str) -> Expr {
        let (field, small) = (name(field), self.number(2..=5));
        match self.0.u8(..7) {
            0 => field,
            1 => self.number(20..=90),
            2 => infix(field.clone(), "/", infix(infix(field, "%", small), "+", Expr::Number(1))),
            3 => infix(field, "%", self.number(40..=99)),
            4 => minus(field.clone(), infix(field, "/", small)),
            _ => infix(field, "/", small),
        }
    }

    fn condition_on_k(&mut self, field: &'static str) -> Clause {
        let (k, small) = (name("k"), self.number(1..=4));
        let left = match self.0.u8(..6) {
            0 => infix(k.clone(), "*", k),
            1 => infix(minus(k, self.number(0..=2)), "**", small),
            2 => infix(infix(k.clone(), "*", infix(k, "+", small)), "/", Expr::Number(2)),
            3 => infix(k, "%", small),
            _ => infix(small, "*", k),
        };
        Clause::If(compare(left, self.pick(&COMPARISONS), self.end(field)))
    }

    /// Runs of options and of splits, fixed takes, and wins among them.
    pub(crate) fn runs(&mut self, fields: &'static [&'static str]) -> Rule {
        let kind = |random: &mut Self| {
            let (field, k) = (random.pick(fields), name("k"));
            let first = if random.0.u8(..3) > 0 {
                random.number(1..=3)
            } else {
                infix(random.end(field), "+", Expr::Number(1))
            };
            let mut clauses = vec![Clause::For("k", Set::Range(first, random.end(field)))];
            clauses.extend((0..random.pick(&[0, 0, 0, 1, 2])).map(|_| random.condition_on_k(field)));
            let multiple = infix(name(field), "%", random.number(2..=30));
            let take = match random.0.u8(..12) {
                0 => return (Goal::Win, vec![Clause::If(compare(multiple, "==", Expr::Number(1)))]),
                1 => infix(k.clone(), "*", random.number(2..=3)),
                2 => infix(k.clone(), "*", k.clone()),
                3 => infix(infix(k.clone(), "*", k.clone()), "%", random.number(50..=500)),
                4 => {
                    clauses[0] = Clause::For("k", Set::Of("primes", random.end(field)));
                    k.clone()
                }
                5 => {
                    clauses.insert(0, Clause::If(multiple));
                    k.clone()
                }
                _ => k.clone(),
            };
            // Only a later field may grow, so that the game ends.
            let state = |random: &mut Self, own: Expr| -> Vec<Expr> {
                let other = |random: &mut Self, each| match random.0.u8(..8) {
                    0 | 1 => minus(name(each), name("k")),
                    2 if each > field => name("k"),
                    _ => name(each),
                };
                fields
                    .iter()
                    .map(|&each| if each == field { own.clone() } else { other(random, each) })
                    .collect()
            };
            let rest = state(random, minus(name(field), take));
            if random.0.u8(..5) > 0 {
                return (Goal::One(rest), clauses);
            }
            clauses.push(Clause::If(compare(k.clone(), "<", name(field))));
            (Goal::Sum(vec![state(random, k), rest]), clauses)
        };
        Rule { names: fields, moves: (0..self.0.u8(1..4)).map(|_| kind(self)).collect() }
    }

    /// A take-and-break game in some disguise, or a rule that is one slip away from being one.
    pub(crate) fn take_and_break(&mut self) -> Rule {
        let kind = |random: &mut Self| {
            let (n, k, a, b) = (name("n"), name("k"), name("a"), name("b"));
            let takes = match random.0.u8(..4) {
                0 => Set::Range(random.number(1..=2), random.number(1..=4)),
                1 => Set::Range(Expr::Number(1), Expr::Call("min", vec![n.clone(), random.number(1..=3)])),
                _ => Set::Listed((0..random.0.u8(1..3)).map(|_| random.number(1..=6)).collect()),
            };
            let (rest, mut clauses) = (minus(n.clone(), k.clone()), vec![Clause::For("k", takes)]);
            let mut up_to = |random: &mut Self, variable, whole: Expr| {
                let (margin, slip) = (random.pick(&[0, 0, 0, 1, 1, 1, 2]), random.pick(&[0, 0, 0, 0, 0, 1]));
                let last = match random.0.u8(..3) {
                    0 => {
                        infix(minus(whole, Expr::Number(slip)), "/", Expr::Number(random.pick(&[2, 2, 2, 3])))
                    }
                    _ => minus(whole, Expr::Number(margin + slip)),
                };
                clauses.push(Clause::For(variable, Set::Range(Expr::Number(margin), last)));
            };
            let parts = match random.0.u8(..10) {
                0..=3 => vec![rest],
                4 => vec![Expr::Number(random.pick(&[0, 0, 1])), rest],
                5..=7 => {
                    up_to(random, "a", rest.clone());
                    vec![a.clone(), minus(rest, a.clone())]
                }
                8 => {
                    up_to(random, "a", rest.clone());
                    up_to(random, "b", minus(rest.clone(), a.clone()));
                    vec![a.clone(), b.clone(), minus(minus(rest, a.clone()), b)]
                }
                _ => {
                    clauses.push(Clause::If(compare(n.clone(), "==", k.clone())));
                    Vec::new()
                }
            };
            if random.0.u8(..4) == 0 {
                let sides = [&parts[..], &[n, k, random.number(0..=3), random.number(0..=12)]].concat();
                clauses.push(Clause::If(compare(
                    random.pick(&sides),
                    random.pick(&COMPARISONS),
                    random.pick(&sides),
                )));
            }
            (Goal::Sum(parts.into_iter().map(|part| vec![part]).collect()), clauses)
        };
        Rule { names: &["n"], moves: (0..self.pick(&[1, 1, 2, 3])).map(|_| kind(self)).collect() }
    }
}
