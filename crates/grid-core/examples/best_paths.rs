//! A reindeer pays 1 to step and 1,000 to turn: every best path through a maze, from one search.

use grid_core::{Direction, Grid, Pos, dijkstra_paths, moves_from_fn};

const MAZE: &str = "\
......#...E
.####.#.##.
........##.
.#.###.###.
S..#.......";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let maze = Grid::from_text(MAZE, Some)?;
    let start = maze.position(|&cell| cell == 'S').ok_or("no start")?;

    let moves = moves_from_fn(maze.size(), |(pos, heading): (Pos, Direction)| {
        let ahead = maze.size().step(pos, heading).filter(|&next| maze[next] != '#');
        let turns = [heading.turn_left(), heading.turn_right()].map(|to| ((pos, to), 1000_u32));
        ahead.map(|next| ((next, heading), 1)).into_iter().chain(turns)
    });
    let paths = dijkstra_paths(&moves, [(start, Direction::Right)])?;

    // The end counts with any heading, and the cheapest headings make the best paths.
    let is_end = |(pos, _)| maze[pos] == 'E';
    let cost = paths.best_path(is_end).ok_or("no path")?.cost;
    let count = paths.count_best_paths(is_end)?;
    let cells = paths.cells_on_best_paths(is_end);

    let picture =
        Grid::from_fn(maze.size(), |pos| if cells.contains(pos) { 'O' } else { maze[pos] });
    println!("{picture}\n{count} paths cost {cost}, and cover {} cells", cells.count());
    Ok(())
}
