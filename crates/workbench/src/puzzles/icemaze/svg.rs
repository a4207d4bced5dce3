//! The explanation as a picture.

use grid_core::{BitBoard, Pos};
use icemaze::{Cell, Explanation, Maze, Route};

use super::summary::{headline, why_no_way_out};
use crate::explain::svg::panel::{LegendEntry, Panel, SAMPLE, swatch};
use crate::explain::svg::shapes::{badge, centre, line, mark, path, pattern, region, repeated};

const ICE: &str = "#e4f3fb";
const WITHIN_REACH: &str = "#ffe9a8";
const ROUTE: &str = "#c2410c";
const TRAP: &str = "#9f1239";
const START: &str = "#175cd3";
const EXIT: &str = "#067647";

/// The most slides that get a number. A longer route has every second, fifth or tenth numbered.
const MAX_NUMBERS: usize = 60;

pub(super) fn panel(maze: &Maze, explanation: &Explanation) -> Panel {
    let Explanation { route, stops, traps, .. } = explanation;
    let size = maze.size();
    let mut panel = Panel::new(size, size.rows.max(size.cols) > 50, &headline(explanation));
    let mut drawing = region(&BitBoard::full(size), ICE);
    match route {
        Some(route) if route.slides.len() <= 30 => {
            let times: Vec<String> =
                route.slides.iter().map(|slide| slide.time.to_string()).collect();
            panel.note(&format!("Slide by slide: {} = {}.", times.join(" + "), route.time));
        }
        Some(_) => {}
        None => {
            panel.note(&why_no_way_out(maze, stops));
            drawing += &region(&maze.ice_within_reach(stops), WITHIN_REACH);
        }
    }

    let (rocks, holes) = (maze.rocks(), maze.holes());
    drawing +=
        &(panel.grid_lines("#0002") + &draw_rocks(&panel, &rocks) + &draw_holes(holes.iter()));
    if panel.is_detailed() {
        drawing += &times(maze);
    }
    // A cross of three pixels cannot be seen until one zooms in, so there it gets a dark ground.
    let (ground, cross) = if panel.is_detailed() { ("none", TRAP) } else { (TRAP, "#fff") };
    panel.definitions.push(pattern(
        "trap",
        ground,
        &path("M3.6 3.6l3.6 3.6m0-3.6l-3.6 3.6", &line(cross, 0.9)),
    ));
    drawing += &region(traps, "url(#trap)");
    let radius = panel.at_least(3.6, 12.0);
    drawing += &route.as_ref().map_or(String::new(), |route| draw_route(&panel, route, radius));
    drawing += &(badge('T', middle(maze.start()), radius, START)
        + &badge('E', middle(maze.exit()), radius, EXIT));
    panel.board(&drawing);

    let ice = match panel.is_detailed() {
        true => (swatch(ICE) + &mark(3, (5.0, 5.0), 5.0, "#475467"), "ice and its time"),
        false => (swatch(ICE), "ice"),
    };
    let slide = path("M2 5h6", &line(ROUTE, 1.0)) + &arrowhead((10.0, 5.0), (1.0, 0.0), 3.0);
    let entries = [
        Some((badge('T', middle(SAMPLE), 4.5, START), "start")),
        Some((badge('E', middle(SAMPLE), 4.5, EXIT), "exit")),
        Some(ice),
        (!rocks.is_empty())
            .then(|| (draw_rocks(&panel, &BitBoard::full(grid_core::Size::new(1, 1))), "rock")),
        (!holes.is_empty()).then(|| (draw_holes([SAMPLE]), "hole")),
        route.is_some().then(|| (slide + &badge(1, (3.0, 5.0), 3.0, ROUTE), "slide, in order")),
        (route.is_some() && !traps.is_empty())
            .then(|| (swatch("url(#trap)"), "trap: a stop with no way out")),
        route.is_none().then(|| (swatch("url(#trap)"), "trap: wherever she can come to rest")),
        route.is_none().then(|| (swatch(WITHIN_REACH), "ice that she can safely cross")),
    ];
    panel.legend(
        entries.into_iter().flatten().map(|(sample, meaning)| LegendEntry::new(sample, meaning)),
    )
}

fn middle(pos: Pos) -> (f64, f64) {
    let (x, y) = centre(pos);
    (x as f64, y as f64)
}

fn draw_rocks(panel: &Panel, rocks: &BitBoard) -> String {
    if panel.is_detailed() {
        repeated(
            rocks,
            "m-4.3 3.8l.6-4.6 2.6-3.2 3.3.6 2 3.4.1 3.8z",
            "fill=\"#667085\" stroke=\"#39424e\" stroke-width=\".5\" stroke-linejoin=\"round\"",
        )
    } else {
        region(rocks, "#98a2b3")
    }
}

/// A line of no length with round ends is the shortest way to write a disc.
fn draw_holes(holes: impl IntoIterator<Item = Pos>) -> String {
    repeated(holes, "h0", &line("#0b1220", 7.6))
}

/// Each cell's time, in its corner so that the route does not hide it.
fn times(maze: &Maze) -> String {
    let time = |pos| match maze.get(pos)? {
        Cell::Ice(time) => {
            Some(mark(time, (middle(pos).0 - 3.4, middle(pos).1 - 3.3), 2.9, "#475467"))
        }
        _ => None,
    };
    maze.size().positions().filter_map(time).collect()
}

/// The slides as arrows. The last stops short of the exit's disc, which has this `radius`.
fn draw_route(panel: &Panel, route: &Route, radius: f64) -> String {
    let (width, head, disc) =
        (panel.at_least(1.0, 2.5), panel.at_least(3.0, 7.0), panel.at_least(2.1, 9.0));
    let mut round_numbers =
        (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    let every = round_numbers.find(|every| route.slides.len() / every <= MAX_NUMBERS).unwrap_or(1);
    let (mut outline, mut heads, mut numbers) = (String::new(), String::new(), String::new());
    let mut placed = Vec::new();
    for (number, slide) in (1..).zip(&route.slides) {
        let (from, to, (down, right)) =
            (middle(slide.from), middle(slide.to), slide.direction.offset());
        let (heading, length) =
            ((right as f64, down as f64), (to.0 - from.0).abs() + (to.1 - from.1).abs());
        let at = |along: f64| (from.0 + heading.0 * along, from.1 + heading.1 * along);
        outline += &format!("M{} {}L{} {}", from.0, from.1, to.0, to.1);

        let is_numbered = number % every == 0 || number == 1;
        let tip = if number == route.slides.len() { length - radius } else { length };
        if tip >= head && (is_numbered || length > 2.0 * head) {
            heads += &arrowhead(at(tip), heading, head);
        }
        if is_numbered {
            // On the stop that it leaves from is the last slide's arrowhead, so it goes a little way on.
            let clear = if number == 1 { radius + disc } else { 1.6 * disc };
            let (x, y) = at(clear.min(length * 0.6));
            let is_apart = |&(a, b): &(f64, f64)| (x - a).abs().max((y - b).abs()) > 1.7 * disc;
            if every == 1 || placed.iter().all(is_apart) {
                placed.push((x, y));
                numbers += &badge(number, (x, y), disc, ROUTE);
            }
        }
    }
    path(&outline, &line("#fff", 1.6 * width))
        + &path(&outline, &line(ROUTE, width))
        + &heads
        + &numbers
}

/// A triangle of this `length` with its tip at (`x`, `y`).
fn arrowhead((x, y): (f64, f64), (right, down): (f64, f64), length: f64) -> String {
    let corner =
        |side: f64| (x - length * (right + side * down), y - length * (down + side * right));
    let ((x1, y1), (x2, y2)) = (corner(0.55), corner(-0.55));
    path(&format!("M{x:.1} {y:.1}L{x1:.1} {y1:.1}L{x2:.1} {y2:.1}z"), &format!("fill=\"{ROUTE}\""))
}
