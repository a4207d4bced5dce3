//! The explanation as a picture.

use grid_core::{BitBoard, Pos, Size};
use heist::{Building, Case, Cell, Explanation, Key, Reason};

use super::summary::{headline, inwards, keys_in_words, question, steps};
use crate::explain::Picture;
use crate::explain::svg::panel::{LegendEntry, Panel, SAMPLE, swatch};
use crate::explain::svg::shapes::{badge, centre, line, mark, path, pattern, symbol};
use crate::words::{count, listed};

const WALL: &str = "#39424e";
const WALK: &str = "#175cd3";
const MISSED: &str = "#c01f1f";
const KEY_COLOURS: [&str; 7] =
    ["#c2410c", "#7e22ce", "#0f766e", "#be185d", "#4d7c0f", "#0369a1", "#854d0e"];

/// A sheet of paper with a folded corner, around the middle of a cell.
const SHEET: &str = "M-2.7-3.5h3.6l1.8 1.8v5.2h-5.4z";

pub(super) fn draw(
    number: u64,
    building: &Building,
    explanation: &Explanation,
    picture: &mut Picture<'_>,
) {
    let size = building.size();
    let mut panel = Panel::new(picture, size, true, &headline(number, explanation));
    if !explanation.missing_keys.is_empty() {
        let gains =
            explanation.missing_keys.iter().map(|it| format!("{} (+{})", it.key, it.documents));
        let gains = listed(gains);
        panel.note(&format!(
            "Each of these keys, held from the start, would bring more documents: {gains}."
        ));
    }
    panel.begin_board();
    draw_floors(&mut panel, size, explanation);
    draw_walls(&mut panel, building);
    draw_walk(&mut panel, size, explanation);
    // Both lists are in reading order.
    let mut missed = explanation.missed.iter().peekable();
    let document =
        |pos| missed.next_if(|it| it.at == pos).map_or(Item::Taken, |it| Item::Missed(it.reason));
    let mut legend = draw_items(&mut panel, building, document);

    if !explanation.walk.is_empty() {
        let sample = path("M3 5h7", &line(WALK, 0.9)) + &badge(1, (3.0, 5.0), 3.0, WALK);
        legend.push(LegendEntry::new(
            sample,
            format!("his walk, in {}", count(explanation.walk.len(), "trip")),
        ));
    }
    for (index, stage) in explanation.stages.iter().enumerate() {
        let sample = swatch(&tint(index)) + &mark(index + 1, (5.0, 5.0), 5.0, "#475467");
        legend.push(LegendEntry::new(
            sample,
            format!("stage {}: {}", index + 1, keys_in_words(stage.keys)),
        ));
    }
    legend.push(LegendEntry::new(swatch("url(#unreached)"), "never reached"));
    panel.legend(legend);
}

pub(super) fn draw_bare(number: u64, Case { building, keys }: &Case, picture: &mut Picture<'_>) {
    let mut panel = Panel::new(picture, building.size(), false, &question(number, *keys));
    panel.begin_board();
    draw_walls(&mut panel, building);
    let legend = draw_items(&mut panel, building, |_| Item::Document);
    panel.legend(legend);
}

/// A stage's colour. Each turns the hue by the golden angle, so that all 27 differ, and neighbours most.
fn tint(stage: usize) -> String {
    format!("hsl({},85%,{}%)", (48 + stage * 275 / 2) % 360, [90, 84, 93][stage / 5 % 3])
}

/// The floor, tinted and numbered by the stage that first reaches it.
fn draw_floors(panel: &mut Panel<'_, '_>, size: Size, explanation: &Explanation) {
    let hatching = path("M0 5L5 0M0 10L10 0M5 10L10 5", &line("#c4cad4", 0.3));
    panel.define(pattern("unreached", "#f2f4f7", &hatching));
    panel.fill(
        &BitBoard::from_fn(size, |pos| explanation.stage_at(pos).is_none()),
        "url(#unreached)",
    );
    for stage in 0..explanation.stages.len() {
        let number = mark(stage + 1, (if stage < 9 { 1.1 } else { 1.7 }, 1.3), 2.1, "#667085");
        panel.define(pattern(&format!("stage{stage}"), &tint(stage), &number));
        let floor = BitBoard::from_fn(size, |pos| explanation.stage_at(pos) == Some(stage));
        panel.fill(&floor, &format!("url(#stage{stage})"));
    }
}

fn draw_walls(panel: &mut Panel<'_, '_>, building: &Building) {
    panel.draw_grid_lines();
    panel.fill(&building.walls(), WALL);
}

/// The walk as a line, and at each entrance the number of the first trip to use it.
fn draw_walk(panel: &mut Panel<'_, '_>, size: Size, explanation: &Explanation) {
    let first_trips = || {
        let mut entered = BitBoard::new(size);
        (1_usize..).zip(&explanation.walk).filter(move |(_, trip)| entered.insert(trip.enter))
    };
    let piece = |from: Pos, (down, right): (isize, isize), units: isize| {
        let (x, y) = centre(from);
        format!("M{x} {y}l{} {}", units * right, units * down)
    };
    // Every way is walked out and back, and often more than once. It is drawn the first time.
    let mut walked = BitBoard::from_cells(size, explanation.walk.iter().map(|trip| trip.enter));
    let steps = explanation.walk.iter().flat_map(steps);
    let new_steps =
        steps.filter(|&(from, step)| from.step(step).is_some_and(|to| walked.insert(to)));
    let ways_in =
        first_trips().map(|(_, trip)| piece(trip.enter, inwards(size, trip.enter).offset(), -6));
    let outline = new_steps.map(|(from, step)| piece(from, step.offset(), 10)).chain(ways_in);
    // On a large board the walk is nearly everywhere, and must not outshine what stands on it.
    let opacity = if size.rows.max(size.cols) > 40 { 0.45 } else { 1.0 };
    panel.draw_path(
        outline,
        &format!("{} opacity=\"{opacity}\"", line(WALK, panel.at_least(0.9, 1.0))),
    );

    let radius = panel.at_least(2.2, 6.0);
    for (number, trip) in first_trips() {
        let ((x, y), (down, right)) = (centre(trip.enter), inwards(size, trip.enter).offset());
        let outside =
            |middle: usize, inwards: isize| middle as f64 - (5.3 + radius) * inwards as f64;
        panel.draw(badge(number, (outside(x, right), outside(y, down)), radius, WALK));
    }
}

/// Draws the doors, keys and documents, and returns the legend for the board.
fn draw_items(
    panel: &mut Panel<'_, '_>,
    building: &Building,
    mut document: impl FnMut(Pos) -> Item,
) -> Vec<LegendEntry> {
    let mut kinds = Vec::new();
    for pos in building.size().positions() {
        let item = match building.get(pos) {
            Some(Cell::Door(key)) => Item::Door(key),
            Some(Cell::Key(key)) => Item::Key(key),
            Some(Cell::Document) => document(pos),
            _ => continue,
        };
        panel.draw(symbol(&item.id(), pos));
        if !kinds.contains(&item) {
            kinds.push(item);
            // A little small, and down to the right, to stay clear of the stage's number.
            let place = "translate(.4 .6) scale(.84)";
            panel.define(format!(
                "<g id=\"{}\" transform=\"{place}\">\n{}</g>\n",
                item.id(),
                item.drawing()
            ));
        }
    }
    kinds.sort_by_key(|item| (item.meaning(), item.id()));
    kinds.dedup_by_key(|item| item.meaning());
    let items =
        kinds.iter().map(|item| LegendEntry::new(symbol(&item.id(), SAMPLE), item.meaning()));
    [LegendEntry::new(swatch(WALL), "wall")].into_iter().chain(items).collect()
}

/// What can stand on a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Door(Key),
    Key(Key),
    /// A document, on a board that does not show the answer.
    Document,
    Taken,
    Missed(Reason),
}

impl Item {
    fn meaning(self) -> &'static str {
        match self {
            Self::Door(_) => "door",
            Self::Key(_) => "key to the doors of its letter",
            Self::Document => "document",
            Self::Taken => "document taken",
            Self::Missed(Reason::Locked) => "document locked away",
            Self::Missed(Reason::WalledIn) => "document walled in",
        }
    }

    fn id(self) -> String {
        match self {
            Self::Door(key) => format!("door-{key}"),
            Self::Key(key) => format!("key-{key}"),
            Self::Document => "document".into(),
            Self::Taken => "taken".into(),
            Self::Missed(Reason::Locked) => "locked".into(),
            Self::Missed(Reason::WalledIn) => "walled".into(),
        }
    }

    /// Its drawing, around the middle of a cell. A door and its key share a letter and a colour.
    fn drawing(self) -> String {
        let colour = |key: Key| KEY_COLOURS[key.index() % KEY_COLOURS.len()];
        let sheet = |edge| {
            path(
                SHEET,
                &format!(
                    "fill=\"#fff\" stroke=\"{edge}\" stroke-width=\".6\" stroke-linejoin=\"round\""
                ),
            )
        };
        match self {
            Self::Door(key) => {
                let arch = path(
                    "M-3.6 4.4v-5.2a3.6 3.6 0 0 1 7.2 0v5.2z",
                    &format!("fill=\"{}\"", colour(key)),
                );
                arch + &mark(key.door_letter(), (0.0, 0.6), 5.5, "#fff")
            }
            Self::Key(key) => {
                let shaft = path("M0 .4h4v1.8M2.5 .4v1.4", &line(colour(key), 1.0));
                shaft + &badge(key, (-1.5, 0.4), 3.0, colour(key))
            }
            Self::Document | Self::Taken => {
                sheet("#067647") + &mark('$', (0.0, 0.2), 5.0, "#067647")
            }
            Self::Missed(Reason::Locked) => {
                let body = path("M-1.7-.1h3.4v2.6h-3.4z", &format!("fill=\"{MISSED}\""));
                sheet(MISSED) + &body + &path("M-1 0v-.8a1 1 0 0 1 2 0v.8", &line(MISSED, 0.6))
            }
            Self::Missed(Reason::WalledIn) => {
                sheet(MISSED) + &path("M-1.4-1l2.8 2.8m0-2.8l-2.8 2.8", &line(MISSED, 0.8))
            }
        }
    }
}
