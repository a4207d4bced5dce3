//! The heist on a screen: the walk step by step, the stages, and the game.

use gridsolve_judge::Palette;
use gridsolve_judge::words::count;
use heist::{Case, Explanation};

use super::summary::keys_in_words;
use super::thief::{Thief, moves_of};
use super::{svg, text};
use crate::drawing::{Page, Picture};
use crate::view::{Brush, Exhibit, Guide, Move, Spot, Tour};

/// The index of the tour of the stages.
const STAGES: usize = 1;

pub(super) const GUIDE: Guide = Guide {
    title: "The heist",
    statement: include_str!("statement.md"),
    samples: &[
        "2\n5 7\n*******\n*$A.B$*\n***.***\n*a...$*\n***.***\n0\n3 6\n*C**D*\n*$**$*\n**d**$\nc\n",
    ],
    blank: "1\n5 7\n.......\n.......\n.......\n.......\n.......\n0\n",
    tapping: "Tap a cell to step towards it. From outside, tap any way in.",
    brushes: &[
        Brush { name: "Wall", symbols: "*" },
        Brush { name: "Floor", symbols: "." },
        Brush { name: "Document", symbols: "$" },
        Brush { name: "Door", symbols: "ABCDEFGHIJKLMNOPQRSTUVWXYZ" },
        Brush { name: "Key", symbols: "abcdefghijklmnopqrstuvwxyz" },
    ],
};

pub(super) fn exhibit(number: u64, case: &Case) -> Box<dyn Exhibit> {
    let explanation = case.building.explain(case.keys);
    let route = explanation.walk.iter().flat_map(|trip| moves_of(&case.building, trip)).collect();
    Box::new(Solved { number, case: case.clone(), explanation, route })
}

struct Solved {
    number: u64,
    case: Case,
    explanation: Explanation,
    /// The explanation's walk.
    route: Vec<Move>,
}

impl Solved {
    fn thief_after(&self, moves: &[Move]) -> Result<Thief<'_>, String> {
        let mut thief = Thief::new(&self.case);
        moves.iter().try_for_each(|&next| thief.make(next))?;
        Ok(thief)
    }

    fn draw_stage(&self, index: usize, picture: &mut Picture<'_>) {
        let (building, stages) = (&self.case.building, &self.explanation.stages);
        let documents: usize = stages[..=index].iter().map(|stage| stage.documents.len()).sum();
        let title = format!(
            "Stage {} of {}: {} so far.",
            index + 1,
            stages.len(),
            count(documents, "document")
        );
        let mut page = Page::new(0, Palette::Plain);
        let note = text::stage_in_words(&mut page, building, &stages[index], stages.get(index + 1));
        svg::draw_stages(building, &self.explanation, index + 1, [&title, &note], picture);
    }

    /// What he holds, and where he is.
    fn status(&self, thief: &Thief<'_>) -> String {
        let place = thief.at.on(self.case.building.size());
        format!(
            "He is {}, with {} and {}.",
            place.map_or("outside".into(), |pos| format!("at {pos}")),
            count(thief.haul.documents.len(), "document"),
            keys_in_words(thief.haul.keys)
        )
    }
}

impl Exhibit for Solved {
    fn tours(&self) -> Vec<Tour> {
        vec![
            Tour { name: "Route", last: self.route.len() },
            Tour { name: "Stages", last: self.explanation.stages.len() - 1 },
        ]
    }

    fn draw_answer(&self, picture: &mut Picture<'_>) {
        svg::draw(self.number, &self.case.building, &self.explanation, picture);
    }

    fn draw_step(&self, tour: usize, step: usize, picture: &mut Picture<'_>) -> Option<Spot> {
        if tour == STAGES {
            self.draw_stage(step, picture);
            return None;
        }
        let thief = self.thief_after(&self.route[..step]).expect("the walk follows the rules");
        let title = match self.route.len() {
            0 => "There is nothing that he can fetch.".into(),
            all => format!("After {step} of {}.", count(all, "step")),
        };
        svg::draw_thief(&self.case.building, &thief, [&title, &self.status(&thief)], picture);
        Some(thief.at)
    }

    fn draw_game(&self, moves: &[Move], picture: &mut Picture<'_>) -> Spot {
        let thief = self.thief_after(moves).expect("each move was checked");
        let note = match (thief.haul.documents.len(), self.explanation.answer) {
            (_, 0) => "No document can be taken here.".into(),
            (taken, best) if taken == best => "Nobody can take more. Well done!".into(),
            (taken, best) => format!(
                "The best is {}, so he needs {} more.",
                count(best, "document"),
                best - taken
            ),
        };
        svg::draw_thief(&self.case.building, &thief, [&self.status(&thief), &note], picture);
        thief.at
    }

    fn check_move(&self, moves: &[Move], next: Move) -> Result<(), String> {
        self.thief_after(moves)?.make(next)
    }
}
