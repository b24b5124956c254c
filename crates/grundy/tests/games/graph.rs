use std::collections::HashMap;

use grundy::{Budget, Game, Graph, Move, Position, Query, Solver, State, Winner};

use crate::rows;

type Tokens = Vec<u64>;

struct Board {
    vertices: u64,
    edges: Vec<(u64, u64)>,
}

impl Board {
    fn random(random: &mut fastrand::Rng) -> Self {
        let vertices = random.u64(1..=7);
        let backwards = [0, 10, 40][random.usize(..3)];
        let pairs = (0..random.u64(..3 * vertices))
            .map(|_| (random.u64(..vertices), random.u64(..vertices), random.u8(..100)));
        let edges = pairs
            .filter(|&(from, to, chance)| from > to || chance < backwards)
            .map(|(from, to, _)| (from, to));
        Self { vertices, edges: edges.collect() }
    }

    fn solver(&self, misere: bool) -> Solver {
        let (mut graph, budget) = (Graph::new(), Budget::new());
        (0..self.vertices).for_each(|vertex| graph.add_vertex(&vertex.to_string(), &budget).unwrap());
        self.edges
            .iter()
            .for_each(|(from, to)| graph.add_edge(&from.to_string(), &to.to_string(), &budget).unwrap());
        Solver::new(Game::from_graph(graph)).with_misere(misere)
    }

    fn moves(&self, tokens: &Tokens) -> Vec<Tokens> {
        let mut moves: Vec<Tokens> = Vec::new();
        for (place, &(from, to)) in
            (0..tokens.len()).flat_map(|place| self.edges.iter().map(move |edge| (place, edge)))
        {
            let after = [&tokens[..place], &[to], &tokens[place + 1..]].concat();
            if tokens[place] == from && !moves.contains(&after) {
                moves.push(after);
            }
        }
        moves
    }

    /// The winners of all positions of `count` tokens, by sweeping until nothing changes.
    fn winners(&self, count: u32, misere: bool) -> HashMap<Tokens, Winner> {
        let mut winners: HashMap<_, _> =
            rows(count, self.vertices - 1).map(|tokens| (tokens, Winner::Draw)).collect();
        loop {
            let decide = |tokens: &Tokens| {
                let after: Vec<Winner> = self.moves(tokens).iter().map(|after| winners[after]).collect();
                match after.contains(&Winner::Second) || (misere && after.is_empty()) {
                    true => Winner::First,
                    false if after.contains(&Winner::Draw) => Winner::Draw,
                    false => Winner::Second,
                }
            };
            let next: HashMap<_, _> = winners.keys().map(|tokens| (tokens.clone(), decide(tokens))).collect();
            if next == winners {
                return winners;
            }
            winners = next;
        }
    }
}

fn position(tokens: &Tokens) -> Position {
    tokens.iter().map(|token| State::vertex(&token.to_string())).collect()
}

fn after(tokens: &Tokens, made: &Move) -> Tokens {
    position(tokens)
        .after(made)
        .unwrap()
        .parts()
        .iter()
        .map(|part| part.to_string().parse().unwrap())
        .collect()
}

/// Follows the solver's moves against every reply, and fails if a position comes round again.
fn assert_the_win_ends(
    board: &Board,
    solver: &mut Solver,
    tokens: &Tokens,
    ends: &mut HashMap<Tokens, bool>,
) {
    if let Some(&ended) = ends.get(tokens) {
        return assert!(ended, "{:?} circles at {tokens:?}", board.edges);
    }
    ends.insert(tokens.clone(), false);
    if let Some(best) = solver.ask(&position(tokens), Query::new()).unwrap().best_move() {
        for reply in board.moves(&after(tokens, best)) {
            assert_the_win_ends(board, solver, &reply, ends);
        }
    }
    ends.insert(tokens.clone(), true);
}

#[test]
fn random_graphs_match_a_sweep_of_all_positions_and_every_win_ends() {
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..400 {
        let (board, count, misere) = (Board::random(&mut random), 1 + round % 3, round % 4 == 0);
        let (winners, mut solver, mut ends) =
            (board.winners(count, misere), board.solver(misere), HashMap::new());
        for tokens in rows(count, board.vertices - 1) {
            let context = format!("{:?} at {tokens:?}, misere {misere}", board.edges);
            let query = Query::new().with_all_moves(true).with_explanation(true);
            let answer = solver.ask(&position(&tokens), query).unwrap();
            assert_eq!(answer.winner(), winners[&tokens], "{context}");
            let wins: Vec<_> =
                board.moves(&tokens).into_iter().filter(|left| winners[left] == Winner::Second).collect();
            let listed: Vec<_> =
                answer.winning_moves().unwrap().iter().map(|found| after(&tokens, found)).collect();
            assert!(listed.len() == wins.len() && wins.iter().all(|left| listed.contains(left)), "{context}");
            let left = answer.best_move().map(|best| after(&tokens, best));
            match answer.winner() {
                Winner::Draw => assert_eq!(winners[&left.unwrap()], Winner::Draw, "{context}"),
                Winner::First => assert_the_win_ends(&board, &mut solver, &tokens, &mut ends),
                _ => assert_eq!(left, None, "{context}"),
            }
            assert_eq!(
                answer.best_move().is_some_and(|best| listed.contains(&after(&tokens, best))),
                !wins.is_empty()
            );
        }
    }
}

#[test]
fn the_table_marks_the_vertices_that_draw_and_lose() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..200 {
        let board = Board::random(&mut random);
        let (winners, mut solver) = (board.winners(1, false), board.solver(false));
        let table = solver.table(&[]).unwrap();
        for (vertex, value) in table.values().enumerate() {
            let winner = winners[&vec![vertex as u64]];
            assert_eq!(
                (value == Some(0), table.is_draw(vertex)),
                (winner == Winner::Second, winner == Winner::Draw)
            );
        }
    }
}

#[test]
fn a_cycle_that_the_tokens_cannot_reach_costs_nothing() {
    let edges = (0..300).flat_map(|from| (0..from).map(move |to| (from, to))).chain([(300, 300)]);
    let solver = Board { vertices: 301, edges: edges.collect() }.solver(false);
    let answer = solver.with_budget(Budget::new().with_effort(1e-6)).solve("299 298").unwrap();
    assert_eq!(answer.value(), Some(&(299u32 ^ 298).into()));
}

#[test]
fn a_long_chain_into_a_cycle_needs_no_stack() {
    let edges: String = (1..=200_000).map(|vertex| format!("{vertex} {}\n", vertex - 1)).collect();
    let graph = Graph::read((edges + "x y\ny x\n").as_bytes(), false, &Budget::new()).unwrap();
    let mut solver = Solver::new(Game::from_graph(graph));
    assert_eq!(solver.solve("200000").unwrap().winner(), Winner::Second);
    assert_eq!(solver.solve("199999 x").unwrap().winner(), Winner::Draw);
}
