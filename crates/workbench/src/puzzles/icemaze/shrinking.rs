//! How a failing input is made simpler.

use super::IceMaze;
use crate::stress::Stress;

impl Stress for IceMaze {
    // An input is one maze, where the heist's is up to a hundred buildings.
    const TRIES: usize = 2500;
    const PATIENCE: usize = 1200;
    const SIMPLEST_FIRST: &'static [u8] = b"0R123456789H";
    const MUTATIONS: &'static [u8] = b"00129RRRH";
    const UNIQUE: &'static [u8] = b"TE";
}
