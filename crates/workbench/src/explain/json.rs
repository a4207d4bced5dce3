//! Explanations as JSON. Programs rely on these fields: more may join them, but none may change.

use grid_core::Pos;
use serde::Serialize;

type Cell = [usize; 2];

fn cell(pos: Pos) -> Cell {
    [pos.row, pos.col]
}

fn cells(positions: &[Pos]) -> Vec<Cell> {
    positions.iter().copied().map(cell).collect()
}

fn line(object: &impl Serialize) -> String {
    serde_json::to_string(object).expect("plain values are always JSON")
}

#[derive(Serialize)]
struct HeistCase {
    case: u64,
    answer: usize,
    stages: Vec<Stage>,
    walk: Vec<Trip>,
    missed: Vec<Missed>,
    missing_keys: Vec<MissingKey>,
}

#[derive(Serialize)]
struct Stage {
    keys: String,
    doors: Vec<Cell>,
    documents: Vec<Cell>,
}

#[derive(Serialize)]
struct Trip {
    enter: Cell,
    moves: String,
}

#[derive(Serialize)]
struct Missed {
    at: Cell,
    reason: &'static str,
}

#[derive(Serialize)]
struct MissingKey {
    key: char,
    documents: usize,
}

pub(super) fn heist(case: u64, explanation: &heist::Explanation) -> String {
    let stage = |stage: &heist::Stage| Stage {
        keys: stage.keys.to_string(),
        doors: cells(&stage.doors),
        documents: cells(&stage.documents),
    };
    let trip = |trip: &heist::Trip| Trip {
        enter: cell(trip.enter),
        moves: trip.moves.iter().map(|step| step.letter()).collect(),
    };
    let missed = |missed: &heist::Missed| Missed {
        at: cell(missed.at),
        reason: match missed.reason {
            heist::Reason::WalledIn => "walled_in",
            heist::Reason::Locked => "locked",
        },
    };
    let missing = |missing: &heist::MissingKey| MissingKey {
        key: missing.key.letter(),
        documents: missing.documents,
    };
    line(&HeistCase {
        case,
        answer: explanation.answer,
        stages: explanation.stages.iter().map(stage).collect(),
        walk: explanation.walk.iter().map(trip).collect(),
        missed: explanation.missed.iter().map(missed).collect(),
        missing_keys: explanation.missing_keys.iter().map(missing).collect(),
    })
}

#[derive(Serialize)]
struct MazeCase {
    case: u64,
    answer: Option<u64>,
    slides: Vec<Slide>,
    traps: Vec<Cell>,
}

#[derive(Serialize)]
struct Slide {
    direction: String,
    from: Cell,
    to: Cell,
    time: u64,
}

pub(super) fn icemaze(case: u64, explanation: &icemaze::Explanation) -> String {
    let slide = |slide: &icemaze::Slide| Slide {
        direction: slide.direction.to_string(),
        from: cell(slide.from),
        to: cell(slide.to),
        time: slide.time,
    };
    line(&MazeCase {
        case,
        answer: explanation.route.as_ref().map(|route| route.time),
        slides: explanation.route.iter().flat_map(|route| &route.slides).map(slide).collect(),
        traps: explanation.traps.iter().map(cell).collect(),
    })
}
