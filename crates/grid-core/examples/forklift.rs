//! A forklift pays 1 to drive a cell and 4 to turn: a search whose nodes have a heading.

use grid_core::{Direction, Grid, Pos, dijkstra, moves_from_fn};

const WAREHOUSE: &str = "\
S..#......
.#...####.
.#.#....#.
.#.####.#.
......#..G";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut map = Grid::from_text(WAREHOUSE, Some)?;
    let start = map.position(|&cell| cell == 'S').ok_or("no start")?;

    let moves = moves_from_fn(map.size(), |(pos, heading): (Pos, Direction)| {
        let ahead = map.size().step(pos, heading).filter(|&next| map[next] != '#');
        let turns =
            [heading.turn_left(), heading.turn_right()].map(|turned| ((pos, turned), 4_u32));
        ahead.map(|next| ((next, heading), 1)).into_iter().chain(turns)
    });
    let path = dijkstra(&moves, [(start, Direction::Right)], |(pos, _)| map[pos] == 'G')?
        .ok_or("no path")?;
    drop(moves);

    for (pos, heading) in path.nodes {
        map[pos] = heading.letter();
    }
    println!("{map}\ncost {}", path.cost);
    Ok(())
}
