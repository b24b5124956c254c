//! The edge file: one `from to` a line, apart by spaces, tabs, a comma or `->`, with `#` comments.

use std::io::{BufRead, Read};

use super::Graph;
use crate::budget::Budget;
use crate::error::{Error, Result, quoted, unreadable};

const LONGEST_LINE: u64 = 1 << 20;

impl Graph {
    /// Reads an edge file. With `header`, its first line is `n m`: m edges follow, on vertices
    /// numbered 1 to n, or 0 to n - 1 if one is called 0. `budget` caps the memory.
    ///
    /// ```
    /// use grundy::{Budget, Graph};
    ///
    /// let text = "3 2\n1 -> 2\n2 -> 3   # the end\n";
    /// assert!(Graph::read(text.as_bytes(), false, &Budget::new())?.first_edge_looks_like_a_header());
    /// assert!(Graph::read(text.as_bytes(), true, &Budget::new()).is_ok());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn read(mut input: impl BufRead, header: bool, budget: &Budget) -> Result<Self> {
        let (mut graph, mut counts, mut bytes) = (Self::new(), None, Vec::new());
        for line in 1u64.. {
            bytes.clear();
            let read = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
            let mut take_line = |length| match names(&bytes, length)? {
                Some(names) if header && counts.is_none() => {
                    read_counts(names).map(|read| counts = Some(read))
                }
                Some((from, to)) => graph.add_edge(from, to, budget),
                None => Ok(()),
            };
            match read {
                Ok(0) => break,
                Ok(length) => take_line(length),
                Err(error) => Err(unreadable(error)),
            }
            .map_err(|error| error.within(format!("line {line}")))?;
        }
        if let Some((vertices, edges)) = counts {
            graph.apply_header(vertices, edges, budget)?;
        }
        if graph.names.len() == 0 {
            return Err(Error::invalid("the graph has no edges"));
        }
        Ok(graph)
    }

    /// Whether the first edge could be a line `n m` that counts the vertices and the other edges.
    pub fn first_edge_looks_like_a_header(&self) -> bool {
        let number = |vertex: u32| self.name(vertex).parse::<usize>().ok();
        self.edges.first().is_some_and(|&(from, to)| {
            number(from).is_some_and(|vertices| vertices > 0 && vertices + 3 > self.names.len())
                && number(to) == Some(self.edges.len() - 1)
        })
    }

    /// Checks the counts, and adds the numbered vertices that no edge names.
    fn apply_header(&mut self, vertices: u32, edges: usize, budget: &Budget) -> Result<()> {
        if edges != self.edges.len() {
            return Err(Error::invalid(format!(
                "the header counts {edges} edges, but {} follow",
                self.edges.len()
            )));
        }
        let numbered = |vertex| self.name(vertex).parse::<u64>().is_ok();
        if (0..self.names.len() as u32).all(numbered) {
            budget.could_hold(u64::from(vertices) * 64, "the graph")?;
            let first = u64::from(self.names.find(b"0").is_none());
            for number in (first..).take(vertices as usize) {
                self.add_vertex(&number.to_string(), budget)?;
            }
        }
        if self.names.len() > vertices as usize {
            return Err(Error::invalid(format!(
                "the header counts {vertices} vertices, but the edges name others"
            )));
        }
        Ok(())
    }
}

/// The two names on a line, or `None` if it is blank.
fn names(bytes: &[u8], length: usize) -> Result<Option<(&str, &str)>> {
    if length as u64 == LONGEST_LINE {
        return Err(Error::invalid("the line is longer than the limit of 1 MiB"));
    }
    let code = &bytes[..memchr::memchr(b'#', bytes).unwrap_or(length)];
    let text = str::from_utf8(code).map_err(|_| Error::invalid("the line is not UTF-8 text"))?;
    // As in Graphviz, a semicolon may end the line.
    let text = text.trim_end().trim_end_matches(';');
    let (before, after) = text.find('>').and_then(|_| text.split_once("->")).unwrap_or((text, ""));
    let is_gap = |c: char| c.is_whitespace() || c == ',' || c == '\u{feff}';
    let mut words = before.split(is_gap).chain(after.split(is_gap)).filter(|word| !word.is_empty());
    let fault = match (words.next(), words.next(), words.next()) {
        (None, ..) if before == text => return Ok(None),
        (Some(from), Some(to), None) if !after.contains("->") => return Ok(Some((from, to))),
        (None, ..) => "no name",
        (_, None, _) => "one name",
        _ => "more than two names",
    };
    Err(Error::invalid(format!("expected an edge `from to`, but {} has {fault}", quoted(text.trim()))))
}

fn read_counts((vertices, edges): (&str, &str)) -> Result<(u32, usize)> {
    vertices.parse().ok().zip(edges.parse().ok()).ok_or_else(|| {
        Error::invalid(format!(
            "expected a header of two counts, found {}",
            quoted(&format!("{vertices} {edges}"))
        ))
    })
}
