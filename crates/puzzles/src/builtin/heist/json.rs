//! The explanation as JSON. Programs rely on these fields: more may be added, but none may change.

use std::io::{self, Write};

use serde::Serialize;

use crate::drawing::json::{self, Cell, List, cell, cells};

#[derive(Serialize)]
struct Object<Stages, Walk, Missed, MissingKeys> {
    case: u64,
    answer: usize,
    stages: Stages,
    walk: Walk,
    missed: Missed,
    missing_keys: MissingKeys,
}

#[derive(Serialize)]
struct Stage<Cells> {
    keys: String,
    doors: Cells,
    documents: Cells,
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

pub(super) fn write(
    case: u64,
    explanation: &heist::Explanation,
    out: &mut dyn Write,
) -> io::Result<()> {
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
    let object = Object {
        case,
        answer: explanation.answer,
        stages: List(explanation.stages.iter().map(|stage| Stage {
            keys: stage.keys.to_string(),
            doors: cells(&stage.doors),
            documents: cells(&stage.documents),
        })),
        walk: List(explanation.walk.iter().map(trip)),
        missed: List(explanation.missed.iter().map(missed)),
        missing_keys: List(explanation.missing_keys.iter().map(missing)),
    };
    json::write(&object, out)
}
