//! Rules as trees, with the plainest possible interpreter. It shares no code with the library.

use std::collections::{BTreeSet, HashMap};
use std::fmt::{self, Display};

use dashu_int::IBig;

use crate::common::{Fields, Outcome};

#[derive(Clone, Debug)]
pub(crate) enum Expr {
    Number(i128),
    Name(&'static str),
    Prefix(&'static str, Box<Expr>),
    Infix(Box<Expr>, &'static str, Box<Expr>),
    Chain(Box<Expr>, Vec<(&'static str, Expr)>),
    In(Box<Expr>, &'static str, Box<Set>),
    Call(&'static str, Vec<Expr>),
}

#[derive(Clone, Debug)]
pub(crate) enum Set {
    Range(Expr, Expr),
    Listed(Vec<Expr>),
    Of(&'static str, Expr),
}

#[derive(Clone, Debug)]
pub(crate) enum Clause {
    For(&'static str, Set),
    If(Expr),
}

#[derive(Clone, Debug)]
pub(crate) enum Goal {
    Win,
    One(Vec<Expr>),
    Sum(Vec<Vec<Expr>>),
    Copies(Vec<Expr>, Expr),
    Each(Vec<Expr>, Vec<Clause>),
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) names: &'static [&'static str],
    pub(crate) moves: Vec<(Goal, Vec<Clause>)>,
}

/// Why the interpreter has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// An arithmetic fault or a cycle.
    Invalid,
    /// Too much for it.
    TooLong,
}

type Result<T> = std::result::Result<T, Failure>;
type Scope = Vec<(&'static str, i128)>;

const LONGEST_LOOP: i128 = 5000;

fn precedence(operator: &str) -> usize {
    let levels: [&[&str]; 12] = [
        &["or"],
        &["and"],
        &["not "],
        &["<"],
        &["|"],
        &["xor"],
        &["&"],
        &["<<", ">>"],
        &["+", "-"],
        &["*", "/", "//", "%"],
        &["sign"],
        &["**"],
    ];
    levels.iter().position(|level| level.contains(&operator)).unwrap()
}

fn joined<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(", ")
}

impl Expr {
    /// The text, with only the parentheses that Python needs.
    fn written(&self, loosest: usize) -> String {
        let (own, text) = match self {
            Self::Number(value) => (usize::MAX, value.to_string()),
            Self::Name(name) => (usize::MAX, name.to_string()),
            Self::Call(name, arguments) => {
                (usize::MAX, format!("{name}({})", joined(arguments, Self::to_string)))
            }
            Self::Prefix(operator, operand) => {
                let own = precedence(if *operator == "not " { operator } else { "sign" });
                (own, format!("{operator}{}", operand.written(own)))
            }
            Self::Infix(left, operator, right) => {
                let own = precedence(operator);
                let sides = if *operator == "**" { (own + 1, own - 1) } else { (own, own + 1) };
                (own, format!("{} {operator} {}", left.written(sides.0), right.written(sides.1)))
            }
            Self::Chain(first, links) => {
                let links: String =
                    links.iter().map(|(operator, next)| format!(" {operator} {}", next.written(4))).collect();
                (precedence("<"), first.written(4) + &links)
            }
            Self::In(item, operator, set) => {
                (precedence("<"), format!("{} {operator} {set}", item.written(4)))
            }
        };
        if own < loosest { format!("({text})") } else { text }
    }

    pub(crate) fn value(&self, scope: &Scope) -> Result<i128> {
        Ok(match self {
            Self::Number(value) => *value,
            Self::Name(name) => scope.iter().rfind(|known| known.0 == *name).unwrap().1,
            Self::Prefix("not ", operand) => (operand.value(scope)? == 0).into(),
            Self::Prefix("~", operand) => !operand.value(scope)?,
            Self::Prefix(sign, operand) => arithmetic(0, sign, operand.value(scope)?)?,
            Self::Infix(left, operator, right) => match (left.value(scope)?, *operator) {
                (0, "and") => 0,
                (left, "or") if left != 0 => left,
                (_, "and" | "or") => right.value(scope)?,
                (left, _) => arithmetic(left, operator, right.value(scope)?)?,
            },
            Self::Chain(first, links) => {
                let mut left = first.value(scope)?;
                for (operator, next) in links {
                    let right = next.value(scope)?;
                    let symbol = ['<', '=', '>'][(left.cmp(&right) as i8 + 1) as usize];
                    if !(if *operator == "!=" { symbol != '=' } else { operator.contains(symbol) }) {
                        return Ok(0);
                    }
                    left = right;
                }
                1
            }
            Self::In(item, operator, set) => {
                let item = item.value(scope)?;
                (set.members(scope)?.contains(&item) == (*operator == "in")).into()
            }
            Self::Call(name, arguments) => call(
                name,
                &arguments.iter().map(|argument| argument.value(scope)).collect::<Result<Vec<_>>>()?,
            )?,
        })
    }
}

/// Computes without limit, and then asks whether the result fits.
fn arithmetic(left: i128, operator: &str, right: i128) -> Result<i128> {
    let (a, b) = (IBig::from(left), IBig::from(right));
    let floor = || if &a % &b != IBig::ZERO && (left < 0) != (right < 0) { &a / &b - 1 } else { &a / &b };
    // Past 200, only the parity of an exponent or shift can matter.
    let small = right.clamp(0, 200 + (right & 1)) as usize;
    let exact: IBig = match operator {
        "/" | "//" | "%" if right == 0 => return Err(Failure::Invalid),
        "**" | "<<" | ">>" if right < 0 => return Err(Failure::Invalid),
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" | "//" => floor(),
        "%" => &a - floor() * &b,
        "**" => a.pow(small),
        "<<" => a << small,
        ">>" => a >> small,
        "&" => a & b,
        "|" => a | b,
        _ => a ^ b,
    };
    exact.try_into().map_err(|_| Failure::Invalid)
}

fn is_prime(number: i128) -> bool {
    number > 1 && (2..).take_while(|divisor| divisor * divisor <= number).all(|divisor| number % divisor != 0)
}

fn call(name: &str, arguments: &[i128]) -> Result<i128> {
    fn gcd(a: u128, b: u128) -> u128 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let fit = |value: u128| value.try_into().map_err(|_| Failure::Invalid);
    Ok(match (name, arguments) {
        ("min", _) => *arguments.iter().min().unwrap(),
        ("max", _) => *arguments.iter().max().unwrap(),
        ("gcd", &[a, b]) => fit(gcd(a.unsigned_abs(), b.unsigned_abs()))?,
        ("abs", &[a]) => fit(a.unsigned_abs())?,
        ("isqrt", &[a]) if a >= 0 => a.isqrt(),
        ("popcount", &[a]) => format!("{:b}", a.unsigned_abs()).matches('1').count() as i128,
        ("is_prime", &[a]) if a > 1 << 30 => return Err(Failure::TooLong),
        ("is_prime", &[a]) => is_prime(a).into(),
        ("ilog", &[a, base]) if a >= 0 && base >= 2 => {
            std::iter::successors(Some(a / base), |rest| Some(rest / base))
                .take_while(|&rest| rest > 0)
                .count() as i128
        }
        _ => return Err(Failure::Invalid),
    })
}

impl Set {
    fn members(&self, scope: &Scope) -> Result<BTreeSet<i128>> {
        let range = |first: i128, last: i128| {
            if last.saturating_sub(first) > LONGEST_LOOP { Err(Failure::TooLong) } else { Ok(first..=last) }
        };
        Ok(match self {
            Self::Range(first, last) => range(first.value(scope)?, last.value(scope)?)?.collect(),
            Self::Listed(items) => items.iter().map(|item| item.value(scope)).collect::<Result<_>>()?,
            Self::Of(name, argument) => match (*name, argument.value(scope)?) {
                (_, ..0) => BTreeSet::new(),
                ("digits", n) => n.to_string().bytes().map(|digit| (digit - b'0').into()).collect(),
                ("divisors", n) => range(1, n)?.filter(|d| n % d == 0).collect(),
                ("primes", n) => range(1, n)?.filter(|&p| is_prime(p)).collect(),
                (_, n) => range(1, n)?.filter(|&p| n % p == 0 && is_prime(p)).collect(),
            },
        })
    }
}

/// Runs clauses until `body` returns true, and says whether it did.
fn any(
    clauses: &[Clause],
    scope: &mut Scope,
    body: &mut dyn FnMut(&mut Scope) -> Result<bool>,
) -> Result<bool> {
    match clauses.split_first() {
        None => body(scope),
        Some((Clause::If(test), rest)) => Ok(test.value(scope)? != 0 && any(rest, scope, body)?),
        Some((Clause::For(name, set), rest)) => {
            for member in set.members(scope)? {
                scope.push((name, member));
                let found = any(rest, scope, body);
                scope.pop();
                if found? {
                    return Ok(true);
                }
            }
            Ok(false)
        }
    }
}

impl Goal {
    fn states(&self, scope: &mut Scope) -> Result<Vec<Vec<i128>>> {
        let state = |fields: &[Expr], scope: &Scope| fields.iter().map(|field| field.value(scope)).collect();
        Ok(match self {
            Self::Win => Vec::new(),
            Self::One(fields) => vec![state(fields, scope)?],
            Self::Sum(states) => states.iter().map(|fields| state(fields, scope)).collect::<Result<_>>()?,
            Self::Copies(fields, count) => match (state(fields, scope)?, count.value(scope)?) {
                (_, LONGEST_LOOP..) => return Err(Failure::TooLong),
                (state, count) => vec![state; count.max(0) as usize],
            },
            Self::Each(fields, clauses) => {
                let mut states = Vec::new();
                any(clauses, scope, &mut |scope| {
                    state(fields, scope).map(|state| states.push(state)).map(|()| false)
                })?;
                states
            }
        })
    }
}

impl Rule {
    fn scope(&self, state: &[u64]) -> Scope {
        self.names.iter().copied().zip(state.iter().map(|&field| field.into())).collect()
    }

    fn wins(&self, state: &[u64]) -> Result<bool> {
        for (_, clauses) in self.moves.iter().filter(|(goal, _)| matches!(goal, Goal::Win)) {
            if any(clauses, &mut self.scope(state), &mut |_| Ok(true))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn results(&self, state: &[u64]) -> Result<Vec<Vec<Fields>>> {
        let mut results = Vec::new();
        for (goal, clauses) in self.moves.iter().filter(|(goal, _)| !matches!(goal, Goal::Win)) {
            any(clauses, &mut self.scope(state), &mut |scope| {
                let states = goal.states(scope)?;
                if states.iter().flatten().all(|&field| field >= 0) {
                    if states.iter().flatten().any(|&field| field > LONGEST_LOOP) {
                        return Err(Failure::TooLong);
                    }
                    results.push(
                        states
                            .iter()
                            .map(|state| state.iter().map(|&field| field as u64).collect())
                            .collect(),
                    );
                }
                Ok(false)
            })?;
        }
        Ok(results)
    }

    pub(crate) fn outcomes(&self, state: &[u64]) -> Result<Vec<Outcome>> {
        let win = self.wins(state)?.then_some(None);
        Ok(self.results(state)?.into_iter().map(Some).chain(win).collect())
    }
}

/// Nim-values by plain recursion.
pub(crate) struct Values<'a> {
    rule: &'a Rule,
    known: HashMap<Fields, Result<Option<u64>>>,
    depth: usize,
}

impl<'a> Values<'a> {
    pub(crate) fn new(rule: &'a Rule) -> Self {
        Self { rule, known: HashMap::new(), depth: 0 }
    }

    pub(crate) fn of(&mut self, state: &[u64]) -> Result<Option<u64>> {
        if let Some(&known) = self.known.get(state) {
            return known;
        }
        if self.depth > 500 || self.known.len() > 20_000 {
            return Err(Failure::TooLong);
        }
        // Meeting this state again before it has a value is a cycle.
        self.known.insert(state.to_vec(), Err(Failure::Invalid));
        self.depth += 1;
        let value = self.compute(state);
        self.depth -= 1;
        self.known.insert(state.to_vec(), value);
        value
    }

    fn compute(&mut self, state: &[u64]) -> Result<Option<u64>> {
        if self.rule.wins(state)? {
            return Ok(None);
        }
        let mut options = Vec::new();
        for result in self.rule.results(state)? {
            options.extend(
                result
                    .iter()
                    .try_fold(Some(0), |sum, part| Ok(sum.zip(self.of(part)?).map(|(a, b)| a ^ b)))?,
            );
        }
        Ok(Some(crate::mex(options)))
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written(0))
    }
}

impl Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Range(first, last) => write!(f, "{}..{}", first.written(4), last.written(4)),
            Self::Listed(items) => write!(f, "{{{}}}", joined(items, Expr::to_string)),
            Self::Of(name, argument) => write!(f, "{name}({argument})"),
        }
    }
}

impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = |fields: &Vec<Expr>| match &fields[..] {
            [only] => only.to_string(),
            _ => format!("({})", joined(fields, Expr::to_string)),
        };
        let clause = |clause: &Clause| match clause {
            Clause::For(name, set) => format!(" for {name} in {set}"),
            Clause::If(test) => format!(" if {test}"),
        };
        let all = |clauses: &[Clause]| clauses.iter().map(clause).collect::<String>();
        for (goal, clauses) in &self.moves {
            let goal = match goal {
                Goal::Win => "win".into(),
                Goal::One(fields) => state(fields),
                Goal::Sum(states) => format!("[{}]", joined(states, state)),
                Goal::Copies(fields, count) => format!("[{}] * {}", state(fields), count.written(10)),
                Goal::Each(fields, clauses) => format!("[{}{}]", state(fields), all(clauses)),
            };
            write!(f, "({}) -> {goal}{}; ", self.names.join(", "), all(clauses))?;
        }
        Ok(())
    }
}
