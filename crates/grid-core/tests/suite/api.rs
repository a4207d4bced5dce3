//! The traits that programs may rely on.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;

use grid_core::*;

fn is_shareable<T: Clone + Debug + Send + Sync>() {}
fn is_a_value<T: Clone + Debug + Eq + Hash + Send + Sync>() {}
fn is_an_error<T: Error + Send + Sync + 'static>() {}

#[test]
fn types_have_the_common_traits() {
    is_a_value::<(Pos, Size, Direction, Neighbours, BitBoard, Grid<u8>, Components, Path, Visit)>();
    is_a_value::<(text::Place, text::Warning, text::ErrorKind<()>)>();
    is_shareable::<(Flood, Bfs, Search, MonotoneQueue<u8, u8>, Cells<'_>)>();
    is_a_value::<LabelBoard>();
    is_shareable::<LabelFlood<'_>>();
    is_an_error::<GridError>();
    is_an_error::<SearchError>();
    is_an_error::<text::ReadError<GridError>>();
    assert_eq!(Pos::default(), Pos::from((0, 0)));
    assert_eq!((BitBoard::default().size(), Grid::<u8>::default().size()), Default::default());
}
