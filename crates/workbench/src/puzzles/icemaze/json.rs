//! The explanation as JSON. Programs rely on these fields: more may be added, but none may change.

use serde::Serialize;

use crate::explain::json::{Cell, cell, line};

#[derive(Serialize)]
struct Case {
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

pub(super) fn object(case: u64, explanation: &icemaze::Explanation) -> String {
    let slide = |slide: &icemaze::Slide| Slide {
        direction: slide.direction.to_string(),
        from: cell(slide.from),
        to: cell(slide.to),
        time: slide.time,
    };
    line(&Case {
        case,
        answer: explanation.route.as_ref().map(|route| route.time),
        slides: explanation.route.iter().flat_map(|route| &route.slides).map(slide).collect(),
        traps: explanation.traps.iter().map(cell).collect(),
    })
}
