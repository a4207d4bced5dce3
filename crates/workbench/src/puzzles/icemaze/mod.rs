//! The ice maze.

mod families;
mod json;
mod mistakes;
mod shrinking;
mod summary;
mod svg;
mod text;
mod view;

use std::io::{self, Write};
use std::time::Duration;

use icemaze::{Maze, judge};

use crate::Puzzle;
use crate::explain::{Explain, Page, Picture};
use crate::judge::JudgeLimits;

/// The ice maze: sliding at a cost.
#[derive(Clone, Copy, Debug)]
pub struct IceMaze;

impl Puzzle for IceMaze {
    type Format = judge::IceMaze;
    type Case = Maze;

    const NAME: &'static str = "icemaze";
    const NUMBER: &'static str = "20926";
    const LIMITS: JudgeLimits =
        JudgeLimits { time: Duration::from_secs(1), megabytes: 1024, has_language_bonus: false };
    const ABOUT: &'static str = "Print the least time to the exit of the maze, or -1";
    const SIZE_LINE: &'static str = "an ice maze starts with its width, then its height";

    fn answer(maze: &Maze) -> String {
        judge::output(maze.solve())
    }
}

impl Explain for IceMaze {
    fn text(_: u64, maze: &Maze, page: &mut Page) {
        text::write(maze, &maze.explain(), page);
    }

    fn bare_text(_: u64, maze: &Maze, page: &mut Page) {
        text::write_bare(maze, page);
    }

    fn json(number: u64, maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
        json::write(number, &maze.explain(), out)
    }

    fn draw(_: u64, maze: &Maze, picture: &mut Picture<'_>) {
        svg::draw(maze, &maze.explain(), picture);
    }

    fn draw_bare(_: u64, maze: &Maze, picture: &mut Picture<'_>) {
        svg::draw_bare(maze, picture);
    }
}
