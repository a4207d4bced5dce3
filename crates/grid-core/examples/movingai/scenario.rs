//! Reading the queries of a Moving AI scenario.

use std::error::Error;
use std::fs;

use grid_core::{Pos, Size};

pub(crate) struct Query {
    /// Its line in the file, from 1.
    pub(crate) line: usize,
    pub(crate) start: Pos,
    pub(crate) goal: Pos,
}

/// The queries in the file `path`, which must be for a map of `size`.
pub(crate) fn read(path: &str, size: Size) -> Result<Vec<Query>, Box<dyn Error>> {
    let text = fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    let queries = lines.filter(|(_, text)| !text.trim().is_empty() && !text.starts_with("version"));
    let query = |(line, text): (usize, &str)| {
        // The map's name may have spaces in it, so the fields count from the end. The last is the length.
        let numbers =
            text.split_whitespace().rev().skip(1).take(6).map_while(|word| word.parse().ok());
        let [goal_y, goal_x, start_y, start_x, height, width] = numbers.collect::<Vec<_>>()[..]
        else {
            return Err(
                format!("{path}:{line}: expected a size, a start, a goal and a length").into()
            );
        };
        match Size::new(height, width) {
            other if other != size => {
                Err(format!("{path}:{line}: this is for a map of {other}, but the map is {size}")
                    .into())
            }
            _ => Ok(Query {
                line,
                start: Pos::new(start_y, start_x),
                goal: Pos::new(goal_y, goal_x),
            }),
        }
    };
    queries.map(query).collect()
}
