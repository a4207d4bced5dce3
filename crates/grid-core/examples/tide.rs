//! The sea rises a metre at a time: a flood that resumes, and the islands that it leaves.

use grid_core::{BitBoard, Flood, Grid, GridError, Neighbours, components};

const HEIGHTS: &str = "\
0001111000000
0133332112210
1344443224421
1340043224521
1344443112210
0122221000000";

fn main() -> Result<(), GridError> {
    let heights = Grid::from_text(HEIGHTS, |c| c.to_digit(10))?;
    let size = heights.size();
    let mut sea = Flood::new(BitBoard::new(size), Neighbours::Four);
    for level in 0..5 {
        sea.open(size.positions().filter(|&pos| heights[pos] == level));
        sea.pour(&BitBoard::border(size));

        // The crater stays dry until the sea gets over its rim.
        let land = sea.reached().complement();
        let islands = components(&land, Neighbours::Four);
        println!("At {level} m the islands have {:?} cells:\n{land}\n", islands.sizes());
    }
    Ok(())
}
