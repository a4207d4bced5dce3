//! The explanation as a picture.

use grid_core::{BitBoard, Size};
use heist::{Building, Cell, Explanation, Key, Reason};

use super::summary::{headline, inwards, keys_in_words, steps};
use crate::explain::svg::panel::{LegendEntry, Panel, SAMPLE, swatch};
use crate::explain::svg::shapes::{
    badge, centre, line, mark, path, pattern, region, repeated, symbol,
};
use crate::words::{count, listed};

const WALL: &str = "#39424e";
const WALK: &str = "#175cd3";
const MISSED: &str = "#c01f1f";
const TINTS: [&str; 6] = ["#fff4cc", "#d3f2dc", "#d6e8ff", "#f9dcec", "#ffe0c2", "#e2dcfb"];
const KEY_COLOURS: [&str; 7] =
    ["#c2410c", "#7e22ce", "#0f766e", "#be185d", "#4d7c0f", "#0369a1", "#854d0e"];

/// A sheet of paper with a folded corner, around the middle of a cell.
const SHEET: &str = "M-2.7-3.5h3.6l1.8 1.8v5.2h-5.4z";

pub(super) fn panel(number: u64, building: &Building, explanation: &Explanation) -> Panel {
    let size = building.size();
    let mut panel = Panel::new(size, true, &headline(number, explanation));
    if !explanation.missing_keys.is_empty() {
        let gains = explanation
            .missing_keys
            .iter()
            .map(|missing| format!("{} (+{})", missing.key, missing.documents));
        panel.note(&format!(
            "Each of these keys, held from the start, would bring more documents: {}.",
            listed(gains)
        ));
    }

    let mut drawing = floors(&mut panel, size, explanation);
    drawing += &(panel.grid_lines("#0002")
        + &region(&building.walls(), WALL)
        + &walk(&panel, size, explanation));
    let mut items = building.to_grid().map(|&cell| Item::of(cell));
    explanation
        .missed
        .iter()
        .for_each(|missed| items[missed.at] = Some(Item::Missed(missed.reason)));
    let mut kinds = Vec::new();
    for (pos, item) in items.iter().filter_map(|(pos, item)| Some((pos, (*item)?))) {
        drawing += &symbol(&item.id(), pos);
        if !kinds.contains(&item) {
            kinds.push(item);
        }
    }
    panel.board(&drawing);
    panel.definitions.extend(
        kinds.iter().map(|item| format!("<g id=\"{}\">\n{}</g>\n", item.id(), item.drawing())),
    );
    panel.legend(legend(explanation, &kinds))
}

/// The floor, tinted and numbered by the stage that first reaches it.
fn floors(panel: &mut Panel, size: Size, explanation: &Explanation) -> String {
    let mut floors = vec![BitBoard::new(size); explanation.stages.len()];
    size.positions()
        .filter_map(|pos| Some((pos, explanation.stage_at(pos)?)))
        .for_each(|(pos, stage)| floors[stage].set(pos, true));

    panel.definitions.push(pattern(
        "unreached",
        "#f2f4f7",
        &path("M0 5L5 0M0 10L10 0M5 10L10 5", &line("#c4cad4", 0.3)),
    ));
    let mut drawing = repeated(
        [SAMPLE],
        &format!("m-5-5h{0}0v{1}0h-{0}0z", size.cols, size.rows),
        "fill=\"url(#unreached)\"",
    );
    for (stage, floor) in floors.iter().enumerate() {
        let number = mark(stage + 1, (if stage < 9 { 1.2 } else { 1.8 }, 1.4), 2.2, "#667085");
        panel.definitions.push(pattern(
            &format!("stage{stage}"),
            TINTS[stage % TINTS.len()],
            &number,
        ));
        drawing += &region(floor, &format!("url(#stage{stage})"));
    }
    drawing
}

/// The walk as a line, and at each entrance the number of the first trip to use it.
fn walk(panel: &Panel, size: Size, explanation: &Explanation) -> String {
    let (mut outline, mut entrances) = (String::new(), String::new());
    let (mut walked, mut entered) = (BitBoard::new(size), BitBoard::new(size));
    let radius = panel.at_least(2.2, 6.0);
    for (number, trip) in (1..).zip(&explanation.walk) {
        // Every way is walked out and back, and often more than once. It is drawn the first time.
        for (from, step) in steps(trip).filter(|&(from, step)| {
            from.step(step).is_some_and(|to| to != trip.enter && walked.insert(to))
        }) {
            let ((x, y), (down, right)) = (centre(from), step.offset());
            outline += &format!("M{x} {y}l{} {}", 10 * right, 10 * down);
        }
        if entered.insert(trip.enter) {
            let ((x, y), (down, right)) = (centre(trip.enter), inwards(size, trip.enter).offset());
            outline += &format!("M{x} {y}l{} {}", -6 * right, -6 * down);
            let outside =
                |middle: usize, inwards: isize| middle as f64 - (5.3 + radius) * inwards as f64;
            entrances += &badge(number, (outside(x, right), outside(y, down)), radius, WALK);
        }
    }
    path(&outline, &line(WALK, panel.at_least(0.9, 1.5))) + &entrances
}

fn legend(explanation: &Explanation, kinds: &[Item]) -> Vec<LegendEntry> {
    let mut entries = vec![LegendEntry::new(swatch(WALL), "wall")];
    let first = |is_wanted: fn(&Item) -> bool| {
        kinds.iter().copied().filter(is_wanted).min_by_key(|item| item.id())
    };
    let items = [
        (first(|item| matches!(item, Item::Door(_))), "door"),
        (first(|item| matches!(item, Item::Key(_))), "key to the doors of its letter"),
        (first(|item| *item == Item::Taken), "document taken"),
        (first(|item| *item == Item::Missed(Reason::Locked)), "locked away"),
        (first(|item| *item == Item::Missed(Reason::WalledIn)), "walled in"),
    ];
    entries.extend(items.into_iter().filter_map(|(item, meaning)| {
        Some(LegendEntry::new(symbol(&item?.id(), SAMPLE), meaning))
    }));
    if !explanation.walk.is_empty() {
        let sample = path("M3 5h7", &line(WALK, 0.9)) + &badge(1, (3.0, 5.0), 3.0, WALK);
        entries.push(LegendEntry::new(
            sample,
            format!("his walk, in {}", count(explanation.walk.len(), "trip")),
        ));
    }
    for (index, stage) in explanation.stages.iter().enumerate() {
        let meaning = format!("stage {}: {}", index + 1, keys_in_words(stage.keys));
        entries.push(LegendEntry::new(
            swatch(TINTS[index % TINTS.len()]) + &mark(index + 1, (5.0, 5.0), 5.0, "#475467"),
            meaning,
        ));
    }
    entries.push(LegendEntry::new(swatch("url(#unreached)"), "never reached"));
    entries
}

/// What can stand on a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Door(Key),
    Key(Key),
    Taken,
    Missed(Reason),
}

impl Item {
    fn of(cell: Cell) -> Option<Self> {
        match cell {
            Cell::Door(key) => Some(Self::Door(key)),
            Cell::Key(key) => Some(Self::Key(key)),
            Cell::Document => Some(Self::Taken),
            Cell::Floor | Cell::Wall => None,
        }
    }

    fn id(self) -> String {
        match self {
            Self::Door(key) => format!("door-{key}"),
            Self::Key(key) => format!("key-{key}"),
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
            Self::Taken => sheet("#067647") + &mark('$', (0.0, 0.2), 5.0, "#067647"),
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
