//! A compiled rule as a source of moves.

use std::sync::Arc;

use super::machine::Machine;
use super::program::Program;
use super::source::{Sink, Source};
use crate::budget::Budget;
use crate::error::Result;
use crate::theory::Flow;

pub(super) struct Interpreter {
    program: Arc<Program>,
    machine: Machine,
}

impl Interpreter {
    pub(super) fn new(program: Arc<Program>) -> Self {
        Self { machine: Machine::new(&program), program }
    }
}

impl Source for Interpreter {
    fn fields(&self) -> usize {
        self.program.fields()
    }

    fn field_bits(&self) -> u32 {
        127
    }

    fn fresh(&self) -> Self {
        Self::new(Arc::clone(&self.program))
    }

    fn size(&self) -> usize {
        self.program.constants.len()
    }

    fn each(&mut self, state: &[i128], budget: &Budget, sink: &mut impl Sink) -> Flow {
        self.machine.load(&self.program, state);
        self.program.moves.iter().try_for_each(|kind| self.machine.play(&self.program, kind, budget, sink))
    }

    fn may_split(&self) -> bool {
        self.program.may_split()
    }

    fn horizon(&self) -> u128 {
        super::horizon::of(&self.program)
    }
}
