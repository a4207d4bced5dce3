//! Large inputs, in which limits and slowness show.
//!
//! Few of them can be run, and most roles for the cells make a dull board. So many designs are tried
//! on a middling board, and those with the largest answers are drawn again at full size.

use std::iter;

use grid_core::Size;
use gridsolve_inputs::Dice;
use gridsolve_inputs::description::{Description, Design, Instance, Numbers, PATTERNS, THIN, Wish};
use gridsolve_judge::{Case, DrawnInput, FamilyInfo, Result, Runs, SMALL};

use super::Folder;
use super::explorer::fresh;
use super::plan::{alone, input};

/// The board on which designs are compared.
const MODEL: Size = Size::new(15, 15);

/// How many designs of a family are compared, and of the corridor, whose roles must all be right.
const DESIGNS: usize = 16;
const CORRIDOR_DESIGNS: usize = 96;

/// The most cells in an input of many cases.
const MAX_CELLS_OF_MANY: usize = 1_000_000;

const MANY: FamilyInfo = FamilyInfo { name: "many", about: "as many cases as there may be" };

/// How much an answer suggests a long route, or a large sum: its largest number.
fn magnitude(answer: &str) -> u128 {
    let numbers = answer.split(|symbol: char| !symbol.is_ascii_digit());
    numbers.filter_map(|number| number.parse().ok()).max().unwrap_or(0)
}

impl Folder {
    pub(super) async fn large(
        &self,
        description: &Description,
        tries: usize,
        dice: &mut Dice,
        runs: &Runs,
    ) -> Result<Vec<DrawnInput<Instance>>> {
        if !description.is_complete() {
            return Ok(Vec::new());
        }
        let (largest, is_thorough) = (description.largest_allowed(), tries >= 200);
        let mut wishes: Vec<(Design, Wish, FamilyInfo)> = Vec::new();
        let mut ranked = self.best_designs(description, dice, runs).await?;
        for (place, (design, numbers)) in ranked.iter().cloned().enumerate() {
            // A limit in a program is found soon after it only if the sizes grow slowly.
            let growth = match place {
                0 if is_thorough => 1.4,
                0..4 => 6.0,
                _ => 100.0,
            };
            let family = design.family.info;
            wishes.extend(
                sizes_up_to(largest, growth)
                    .map(|size| (design.clone(), Wish { size, numbers }, family)),
            );
        }
        ranked.truncate(if is_thorough { 3 } else { 1 });
        for (design, numbers) in ranked {
            let thin = [1, 3]
                .into_iter()
                .flat_map(|side| [Size::new(side, usize::MAX), Size::new(usize::MAX, side)]);
            let thin = thin.filter_map(|size| description.nearest_size(size));
            wishes.extend(thin.map(|size| (design.clone(), Wish { size, numbers }, THIN)));
        }
        let mut inputs: Vec<DrawnInput<Instance>> = Vec::new();
        for (design, wish, family) in wishes {
            let case = description
                .draw(&design, wish)
                .filter(|case| inputs.iter().all(|it| it.cases[0] != *case));
            inputs.extend(
                case.filter(|case| {
                    case.size() * description.case_count().start()
                        <= gridsolve_inputs::description::MAX_CELLS
                })
                .map(|case| input(alone(description, case), family)),
            );
        }
        inputs.extend(self.many_cases(description, dice, runs).await?);
        Ok(inputs)
    }

    /// The best design of each family, the best of all first, and then that one with extreme numbers.
    async fn best_designs(
        &self,
        description: &Description,
        dice: &mut Dice,
        runs: &Runs,
    ) -> Result<Vec<(Design, Numbers)>> {
        let mut best = Vec::new();
        for family in &PATTERNS {
            let count = if family.info.name == "corridor" { CORRIDOR_DESIGNS } else { DESIGNS };
            let designs = (0..count).map(|_| Design { family, dice: dice.fork() });
            let models: Vec<_> = designs
                .filter_map(|design| Some((description.draw(&design, MODEL.into())?, design)))
                .collect();
            let answers = Runs::all(
                self.jobs,
                models.iter().map(|(case, _)| self.answer_alone(description, case, runs)),
            )
            .await?;
            let scored = iter::zip(answers, models)
                .filter_map(|(answer, (_, design))| Some((magnitude(&answer?), design)));
            best.extend(scored.max_by_key(|&(score, _)| score));
        }
        best.sort_by_key(|&(score, _)| u128::MAX - score);
        let mut ranked: Vec<_> =
            best.into_iter().map(|(_, design)| (design, Numbers::Any)).collect();
        let extreme = ranked.iter().take(3).flat_map(|(design, _)| {
            [i64::MIN, i64::MAX].map(|end| (design.clone(), Numbers::All(end)))
        });
        ranked.extend(extreme.collect::<Vec<_>>());
        Ok(ranked)
    }

    /// As many small cases as there may be.
    async fn many_cases(
        &self,
        description: &Description,
        dice: &mut Dice,
        runs: &Runs,
    ) -> Result<Option<DrawnInput<Instance>>> {
        let (least, most) = description.case_count().into_inner();
        let area = description.smallest_case().map_or(0, |case| case.size()).max(25);
        let cases: Vec<_> = (0..40)
            .filter(|_| most > 1)
            .filter_map(|_| Some(fresh(description, area, dice)?.case))
            .collect();
        let answers = Runs::all(
            self.jobs,
            cases.iter().map(|case| self.answer_alone(description, case, runs)),
        )
        .await?;
        let legal: Vec<_> =
            iter::zip(cases, answers).filter_map(|(case, answer)| answer.map(|_| case)).collect();
        let count = most.min(MAX_CELLS_OF_MANY / area).max(least);
        Ok((!legal.is_empty())
            .then(|| input(legal.into_iter().cycle().take(count).collect(), MANY)))
    }
}

/// `largest`, and sizes of the same shape with ever fewer cells, by the factor `growth`.
fn sizes_up_to(largest: Size, growth: f64) -> impl Iterator<Item = Size> {
    let scales = iter::successors(Some(1.0), move |scale| Some(scale / growth.sqrt()));
    let side = |side: usize, scale: f64| ((side as f64 * scale) as usize).max(1);
    let sizes =
        scales.map(move |scale| Size::new(side(largest.rows, scale), side(largest.cols, scale)));
    sizes
        .take_while(move |&size| size == largest || size.area() > SMALL)
        .take(if largest.area() > SMALL { 40 } else { 1 })
}
