//! A game map with doors: a guard's way to the treasure, as the doors open one by one.

use grid_core::{BitBoard, Grid, GridError, OctileMap, OctileSearch};

const LEVEL: &str = "\
G....#.....
.....+...$.
.....#.....
.#####.###.
.....+.....";

fn main() -> Result<(), GridError> {
    let level = Grid::from_text(LEVEL, Some)?;
    let find = |wanted| level.position(|&cell| cell == wanted).expect("it is in the level");
    let (guard, treasure) = (find('G'), find('$'));
    let doors = BitBoard::from_fn(level.size(), |pos| level[pos] == '+');

    let mut map = OctileMap::new(&BitBoard::from_text(LEVEL, |cell| !"#+".contains(cell))?);
    let mut search = OctileSearch::new();
    assert_eq!(search.path(&map, guard, treasure), None);
    for door in doors.iter().collect::<Vec<_>>().into_iter().rev() {
        map.set(door, true);
        let path = search.path(&map, guard, treasure).expect("an open door lets the guard through");
        let mut picture = level.clone();
        path.cells().for_each(|pos| picture[pos] = '*');
        println!(
            "With the door at {door} open, the way is {:.2} long:\n{picture}\n",
            path.length()
        );
    }
    Ok(())
}
