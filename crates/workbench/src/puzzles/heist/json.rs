//! The explanation as JSON. Programs rely on these fields: more may be added, but none may change.

use serde::Serialize;

use crate::explain::json::{Cell, cell, cells, line};

#[derive(Serialize)]
struct Case {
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

pub(super) fn object(case: u64, explanation: &heist::Explanation) -> String {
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
    line(&Case {
        case,
        answer: explanation.answer,
        stages: explanation.stages.iter().map(stage).collect(),
        walk: explanation.walk.iter().map(trip).collect(),
        missed: explanation.missed.iter().map(missed).collect(),
        missing_keys: explanation.missing_keys.iter().map(missing).collect(),
    })
}
