//! The story of a heist.

use anstyle::{AnsiColor, Style};
use grid_core::{BitBoard, Direction, Grid};
use heist::{Building, Cell, Explanation, Reason, Stage, Trip};

use super::Page;
use super::board::{FAINT, Square, arrow, in_ring, ringed};
use crate::explain::summary::{heist_headline, inwards, keys_in_words, steps};
use crate::words::{count, listed};

const WALK: Style = AnsiColor::Cyan.on_default().bold();
const TAKEN: Style = AnsiColor::Green.on_default().bold();
const MISSED: Style = AnsiColor::Red.on_default().bold();
const LETTER: Style = AnsiColor::Yellow.on_default().bold();

/// The most moves of one trip that are spelled out.
const MOST_MOVES: usize = 200;

pub(in crate::explain) fn tell(
    number: u64,
    building: &Building,
    explanation: &Explanation,
    page: &mut Page,
) {
    page.heading(&heist_headline(number, explanation));
    let missed = |reason| explanation.missed.iter().filter(move |missed| missed.reason == reason);
    if page.board(building.size(), 2, || squares(building, explanation)) {
        let has_walk = !explanation.walk.is_empty();
        page.legend(&[
            (true, "*", FAINT, "wall"),
            (true, ".", Style::new(), "floor"),
            (true, "A", LETTER, "door"),
            (true, "a", LETTER, "key"),
            (explanation.answer > 0, "$", TAKEN, "document taken"),
            (missed(Reason::Locked).next().is_some(), "?", MISSED, "document locked away"),
            (missed(Reason::WalledIn).next().is_some(), "!", MISSED, "document walled in"),
            (has_walk, "-|+", WALK, "his walk"),
            (has_walk, "v^<>", WALK, "a way in"),
        ]);
    }

    page.heading("Stages");
    page.numbered(&explanation.stages, |page, index, stage| {
        stage_in_words(page, building, stage, explanation.stages.get(index + 1))
    });
    if !explanation.walk.is_empty() {
        page.heading("A walk (U up, D down, L left, R right)");
        page.numbered(&explanation.walk, |page, _, trip| trip_in_words(page, trip));
    }
    if !explanation.missed.is_empty() {
        page.heading("Missed");
        for (reason, why) in [
            (Reason::Locked, "behind doors that stay locked"),
            (Reason::WalledIn, "walled in, whatever keys he holds"),
        ] {
            if let documents @ 1.. = missed(reason).count() {
                let places = page.some(missed(reason).map(|missed| missed.at));
                page.sentence("  ", &format!("{} {why}: {places}.", count(documents, "document")));
            }
        }
    }
    if missed(Reason::Locked).next().is_some() {
        page.heading("Missing keys");
        for missing in &explanation.missing_keys {
            let gain = count(missing.documents, "more document");
            page.sentence(
                "  ",
                &format!("With key {} from the start, he would take {gain}.", missing.key),
            );
        }
        if explanation.missing_keys.is_empty() {
            page.sentence("  ", "No single key would help: he needs two or more.");
        }
    }
}

fn stage_in_words(
    page: &mut Page,
    building: &Building,
    stage: &Stage,
    next: Option<&Stage>,
) -> String {
    let mut deeds = Vec::new();
    if !stage.doors.is_empty() {
        let doors =
            stage.doors.iter().filter_map(|&pos| Some(format!("{} at {pos}", building.get(pos)?)));
        deeds.push(format!("He opens {}.", page.some(doors)));
    }
    if !stage.documents.is_empty() {
        let places = page.some(stage.documents.iter());
        deeds.push(format!("He takes {} at {places}.", count(stage.documents.len(), "document")));
    }
    deeds.extend(next.map(|next| format!("He finds {}.", keys_in_words(next.keys))));
    if deeds.is_empty() {
        deeds.push("He reaches no new door, document or key.".into());
    }
    format!("With {}: {}", keys_in_words(stage.keys), deeds.join(" "))
}

fn trip_in_words(page: &mut Page, Trip { enter, moves }: &Trip) -> String {
    if moves.is_empty() {
        return format!("Step in and out at {enter}.");
    }
    let groups = moves[..moves.len().min(MOST_MOVES)].chunks(5);
    let groups: Vec<String> =
        groups.map(|group| group.iter().map(|step| step.letter()).collect()).collect();
    let rest = (moves.len() > MOST_MOVES).then(|| count(moves.len() - MOST_MOVES, "more move"));
    page.is_abridged |= rest.is_some();
    format!("Enter at {enter}, and go {}.", listed([groups.join(" ")].into_iter().chain(rest)))
}

fn squares(building: &Building, explanation: &Explanation) -> Grid<Square> {
    let size = building.size();
    // The cells from which the walk goes on to the right, and downwards, or comes back from there.
    let (mut right, mut down) = (BitBoard::new(size), BitBoard::new(size));
    for (from, step) in explanation.walk.iter().flat_map(steps) {
        let first = from.step(step).map_or(from, |to| to.min(from));
        if matches!(step, Direction::Left | Direction::Right) { &mut right } else { &mut down }
            .set(first, true);
    }
    let across = right.shifted(Direction::Right, 1) | &right;
    let along = down.shifted(Direction::Down, 1) | &down;

    let mut squares = ringed(size, |pos| {
        let glyph = match (
            building.get(pos).unwrap_or_default(),
            across.contains(pos),
            along.contains(pos),
        ) {
            (Cell::Floor, true, true) => ('+', WALK),
            (Cell::Floor, true, false) => ('-', WALK),
            (Cell::Floor, false, true) => ('|', WALK),
            (Cell::Floor, ..) => ('.', Style::new()),
            (Cell::Wall, ..) => ('*', FAINT),
            (Cell::Document, ..) => ('$', TAKEN),
            (letter, ..) => (letter.to_char(), LETTER),
        };
        Square {
            beside: (if right.contains(pos) { '-' } else { ' ' }, WALK),
            ..Square::plain(glyph)
        }
    });
    for missed in &explanation.missed {
        squares[in_ring(missed.at)] =
            Square::plain((if missed.reason == Reason::Locked { '?' } else { '!' }, MISSED));
    }
    for trip in &explanation.walk {
        let way_in = inwards(size, trip.enter);
        if let Some(outside) = in_ring(trip.enter).step(way_in.opposite()) {
            squares[outside] = Square::plain((arrow(way_in), WALK));
        }
    }
    squares
}
