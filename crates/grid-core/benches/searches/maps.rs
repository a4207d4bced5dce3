//! The maps to search, and the query on each.

#[path = "../../examples/movingai/map.rs"]
#[allow(dead_code, reason = "water is not searched here")]
mod movingai;
#[path = "../../examples/movingai/scenario.rs"]
#[allow(dead_code, reason = "no error names a line here")]
mod scenario;

use std::path::Path;

use grid_core::{BitBoard, Grid, Neighbours, Pos, Size, bfs_distances, components};

const MAX_QUERIES: usize = 30;
const SIZE: Size = Size::new(512, 512);

pub(crate) struct Map {
    pub(crate) name: String,
    pub(crate) open: BitBoard,
    /// The cost of entering each cell: 1 to 9, or 0 for a wall.
    pub(crate) costs: Grid<u8>,
    /// The first cell of the largest open region, and a cell that is farthest from it.
    pub(crate) start: Pos,
    pub(crate) goal: Pos,
    /// Pairs of connected cells: those of the map's scenario file, or else random ones.
    pub(crate) queries: Vec<(Pos, Pos)>,
}

/// The Moving AI maps that `GRID_MAPS` lists, as `PATH` would; or else four maps of our own.
pub(crate) fn all() -> Vec<Map> {
    let Some(paths) = std::env::var_os("GRID_MAPS") else {
        let is_doorway = |along: usize, room: Pos| along % 16 == 1 + noise(room) % 15;
        let rooms = |Pos { row, col }| match (row % 16, col % 16) {
            (0, _) => is_doorway(col, Pos::new(row, col / 16)),
            (_, 0) => is_doorway(row, Pos::new(row / 16, col)),
            _ => true,
        };
        return vec![
            Map::new("open", BitBoard::full(SIZE)),
            Map::new("rooms", BitBoard::from_fn(SIZE, rooms)),
            Map::new("maze", maze()),
            Map::new("noise", BitBoard::from_fn(SIZE, |pos| !noise(pos).is_multiple_of(4))),
        ];
    };
    let read = |path: &Path| {
        let open =
            movingai::read(&path.to_string_lossy()).unwrap_or_else(|error| panic!("{error}")).land;
        let mut map = Map::new(&path.file_stem().unwrap_or_default().to_string_lossy(), open);
        if let Ok(queries) = scenario::read(&format!("{}.scen", path.display()), map.open.size()) {
            let spread = queries.iter().step_by(queries.len().div_ceil(MAX_QUERIES).max(1));
            map.queries = spread.map(|query| (query.start, query.goal)).collect();
        }
        map
    };
    std::env::split_paths(&paths).map(|path| read(&path)).collect()
}

impl Map {
    fn new(name: &str, open: BitBoard) -> Self {
        let regions = components(&open, Neighbours::Four);
        let largest = (0..regions.len()).max_by_key(|&label| regions.sizes()[label]);
        let start =
            largest.and_then(|label| regions.cells(label).next()).expect("a map has an open cell");
        let distances = bfs_distances(&open, Neighbours::Four, [start]);
        let (goal, _) =
            distances.iter().max_by_key(|&(_, distance)| distance).expect("a map has cells");
        let costs = Grid::from_fn(open.size(), |pos| {
            u8::from(open.contains(pos)) * (1 + noise(pos) % 9) as u8
        });
        let cells: Vec<Pos> =
            distances.iter().filter_map(|(pos, steps)| steps.and(Some(pos))).collect();
        let pick = |query, end| cells[noise(Pos::new(query, end)) % cells.len()];
        let queries = (0..MAX_QUERIES).map(|query| (pick(query, 0), pick(query, 1))).collect();
        Self { name: name.to_owned(), open, costs, start, goal, queries }
    }
}

/// A number that looks random, and is always the same for one cell.
fn noise(pos: Pos) -> usize {
    let mix = |bits: u64| (bits ^ bits >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mix(mix(mix(pos.row as u64 + 1) + pos.col as u64)) >> 40) as usize
}

/// A perfect maze with corridors one cell wide, dug depth first.
fn maze() -> BitBoard {
    let mut trail = vec![Pos::new(1, 1)];
    let mut open = BitBoard::from_cells(SIZE, trail.clone());
    while let Some(&from) = trail.last() {
        let leaps = [(-2, 0), (2, 0), (0, -2), (0, 2)]
            .into_iter()
            .filter_map(|(rows, cols)| from.offset(rows, cols));
        match leaps
            .filter(|&to| open.get(to) == Some(false))
            .min_by_key(|&to| noise(Pos::new(to.row + trail.len(), to.col)))
        {
            Some(to) => {
                open.extend([to, Pos::new((from.row + to.row) / 2, (from.col + to.col) / 2)]);
                trail.push(to);
            }
            None => drop(trail.pop()),
        }
    }
    open
}
