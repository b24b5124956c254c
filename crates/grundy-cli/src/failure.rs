//! How a run ends: the exit status, and the message on stderr.

use std::io::{self, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use grundy::{Error, ErrorKind};

pub(crate) type Result<T = (), E = Failure> = std::result::Result<T, E>;

/// Any end but a plain answer.
#[derive(Debug)]
pub(crate) enum Failure {
    /// A check found a fault, and has reported it.
    Fault,
    /// The reader of the output has gone, which is no error.
    ClosedPipe,
    /// Bad input, or no answer within the budget.
    Error(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// For errors in writing the output. Readers name their file instead: see `Source::unreadable`.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Error::invalid(format!("cannot write the output: {error}")).into(),
        }
    }
}

impl Failure {
    /// Prints what there is to say, and gives the exit status.
    pub(crate) fn report(&self, effort: f64) -> ExitCode {
        match self {
            Self::ClosedPipe => ExitCode::SUCCESS,
            Self::Fault => ExitCode::from(1),
            Self::Error(error) => {
                print(describe(error, Some(effort)));
                ExitCode::from(if error.kind() == ErrorKind::Invalid { 2 } else { 3 })
            }
        }
    }
}

/// Prints an error that does not end the run.
pub(crate) fn show(error: &Error) {
    print(describe(error, None));
}

/// An error with a caret under its place, and the flag that would help beyond `effort`.
fn describe(error: &Error, effort: Option<f64>) -> Group<'_> {
    let level = match error.kind() {
        ErrorKind::Invalid => Level::ERROR,
        _ => Level::WARNING.with_name("unknown"),
    };
    let mut group = Group::with_title(level.primary_title(error.to_string()));
    if let Some((text, span)) = error.place() {
        let first_line = error.line().map_or(1, |line| line as usize);
        group = group.element(
            Snippet::source(text).line_start(first_line).annotation(AnnotationKind::Primary.span(span)),
        );
    }
    let more_effort = effort.map_or("a higher --effort allows more work".into(), |effort| {
        format!("--effort {} allows ten times the work", (10.0 * effort) as f32)
    });
    let flag = match error.kind() {
        ErrorKind::OutOfWork => Some(more_effort.as_str()),
        ErrorKind::OutOfMemory => Some("--max-memory SIZE raises the cap, as in --max-memory 16G"),
        ErrorKind::Unproved => Some("--guess answers from this pattern, and labels the answer a guess"),
        _ => None,
    };
    let notes = error.notes().map(|note| Level::NOTE.message(note));
    let helps = error.help().into_iter().chain(flag).map(|help| Level::HELP.message(help.to_owned()));
    group.elements(notes.chain(helps))
}

/// Prints a warning on stderr.
pub(crate) fn warn(message: &str) {
    print(Group::with_title(Level::WARNING.primary_title(message)));
}

fn print(group: Group<'_>) {
    crate::progress::clear();
    // With stderr gone there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}
