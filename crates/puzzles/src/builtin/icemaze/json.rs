//! The explanation as JSON. Programs rely on these fields: more may be added, but none may change.

use std::io::{self, Write};

use serde::Serialize;

use crate::drawing::json::{self, Cell, List, cell};

#[derive(Serialize)]
struct Object<Slides, Traps> {
    case: u64,
    answer: Option<u64>,
    slides: Slides,
    traps: Traps,
}

#[derive(Serialize)]
struct Slide {
    direction: String,
    from: Cell,
    to: Cell,
    time: u64,
}

pub(super) fn write(
    case: u64,
    explanation: &icemaze::Explanation,
    out: &mut dyn Write,
) -> io::Result<()> {
    let slide = |slide: &icemaze::Slide| Slide {
        direction: slide.direction.to_string(),
        from: cell(slide.from),
        to: cell(slide.to),
        time: slide.time,
    };
    let object = Object {
        case,
        answer: explanation.route.as_ref().map(|route| route.time),
        slides: List(explanation.route.iter().flat_map(|route| &route.slides).map(slide)),
        traps: List(explanation.traps.iter().map(cell)),
    };
    json::write(&object, out)
}
