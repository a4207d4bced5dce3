//! Checking a route against the rules.

use alloc::vec::Vec;
use core::fmt;

use grid_core::{Direction, Pos};

use crate::{Cell, Maze, Route, Slide};

/// The first slide of a route that breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct RouteError {
    /// The index of the slide. If the route ends too soon, it is the number of slides.
    pub slide: usize,
    /// The hole, or else the last cell that she is on.
    pub at: Pos,
    /// The rule.
    pub kind: RouteErrorKind,
}

/// The rule that a route breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RouteErrorKind {
    /// She slides into a hole.
    Hole,
    /// She slides off the board.
    Edge,
    /// A rock is right in front of her, so she cannot slide that way.
    Blocked,
    /// She has reached the exit already.
    AfterExit,
    /// The directions end before she reaches the exit.
    StopsShort,
}

impl fmt::Display for RouteError {
    /// Slides count from 1 here.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (slide, at) = (self.slide + 1, self.at);
        match self.kind {
            RouteErrorKind::Hole => write!(f, "slide {slide} ends in the hole at {at}"),
            RouteErrorKind::Edge => write!(f, "slide {slide} leaves the board at {at}"),
            RouteErrorKind::Blocked => write!(f, "slide {slide} is blocked by a rock next to {at}"),
            RouteErrorKind::AfterExit => write!(f, "slide {slide} comes after the exit"),
            RouteErrorKind::StopsShort => write!(f, "the route stops at {at}, before the exit"),
        }
    }
}

impl core::error::Error for RouteError {}

impl Maze {
    /// Slides from the start in each of `directions`, and returns the route with its time. Takes time
    /// in proportion to the cells slid over.
    ///
    /// # Errors
    ///
    /// The first slide that breaks a rule, or a route that does not end on the exit.
    ///
    /// ```
    /// use icemaze::{Direction::*, Maze};
    ///
    /// let maze: Maze = "T12R\nH0E0".parse()?;
    /// assert_eq!(maze.replay([Right, Down])?.time, 3);
    /// assert_eq!(maze.replay([Down]).unwrap_err().to_string(), "slide 1 ends in the hole at (1, 0)");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(
        &self,
        directions: impl IntoIterator<Item = Direction>,
    ) -> Result<Route, RouteError> {
        let directions = directions.into_iter();
        // An endless iterator claims any length.
        let expected = directions.size_hint().0.min(self.size().area());
        let mut route = Route { time: 0, slides: Vec::with_capacity(expected) };
        let mut at = self.start();
        for (index, direction) in directions.enumerate() {
            let slide = self.slide(index, at, direction)?;
            route.time += slide.time;
            route.slides.push(slide);
            at = slide.to;
        }
        if at != self.exit() {
            return Err(RouteError {
                slide: route.slides.len(),
                at,
                kind: RouteErrorKind::StopsShort,
            });
        }
        Ok(route)
    }

    /// Follows the slide that has `index` in its route.
    #[doc(hidden)]
    pub fn slide(
        &self,
        index: usize,
        from: Pos,
        direction: Direction,
    ) -> Result<Slide, RouteError> {
        let error = |at, kind| RouteError { slide: index, at, kind };
        if from == self.exit() {
            return Err(error(from, RouteErrorKind::AfterExit));
        }
        let mut slide = Slide { direction, from, to: from, time: 0 };
        loop {
            let next = self
                .size()
                .step(slide.to, direction)
                .ok_or(error(slide.to, RouteErrorKind::Edge))?;
            match self.get(next) {
                Some(Cell::Hole) => return Err(error(next, RouteErrorKind::Hole)),
                Some(Cell::Rock) if slide.to == from => {
                    return Err(error(from, RouteErrorKind::Blocked));
                }
                Some(Cell::Rock) => return Ok(slide),
                Some(Cell::Exit) => return Ok(Slide { to: next, ..slide }),
                Some(Cell::Ice(time)) => slide.time += u64::from(time),
                Some(Cell::Start) | None => {}
            }
            slide.to = next;
        }
    }
}
