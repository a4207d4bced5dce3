//! How a failing input is made simpler.

use grid_core::Grid;

use super::IceMaze;
use super::families::as_maze;
use crate::stress::Stress;

impl Stress for IceMaze {
    // An input is one maze, where the heist's is up to a hundred buildings.
    const TRIES: usize = 590;
    const PATIENCE: usize = 240;
    const SIMPLEST_FIRST: &'static [u8] = b"0R123456789H";
    const MUTATIONS: &'static [u8] = b"00129RRRH";
    const UNIQUE: &'static [u8] = b"TE";

    fn demands(cells: &Grid<u8>) -> Vec<usize> {
        let explanation = as_maze(cells).explain();
        let slides = explanation.route.iter().flat_map(|route| &route.slides);
        let times = slides.clone().map(|slide| slide.time as usize);
        vec![
            explanation.stops.count(),
            slides.count(),
            times.clone().sum(),
            times.max().unwrap_or(0),
        ]
    }
}
