//! Which inputs are tried on a folder's problem, and in what order.
//!
//! A mistake that first shows on a large board often cannot be cut down, so each round has larger
//! boards than the one before. The problem's own inputs join the round of their size.
//!
//! ```text
//! | bounds | quick: tiny to small | thorough: tiny to middling | large |
//! ```

use grid_core::Size;
use gridsolve_inputs::Dice;
use gridsolve_inputs::description::{Description, Design, Instance, Numbers, Wish};
use gridsolve_judge::language::Runtime;
use gridsolve_judge::{Case, DrawnInput, FamilyInfo, Problem, Result, Runs, SMALL, size_of};

use super::explorer::{Candidate, Explorer};
use super::{Folder, is_nearly_all};

/// The most cells on a board in each round, and its share of the tries in thousandths.
#[rustfmt::skip]
const ROUNDS: [(usize, usize); 15] = [
    (4, 6), (6, 8), (9, 12), (12, 16), (16, 20), (25, 25), (42, 25),
    (12, 50), (16, 90), (20, 100), (25, 100), (49, 90), (144, 110), (SMALL, 150), (2000, 150),
];

/// How often within a round the best cases so far are changed to make more.
const GENERATIONS: usize = 4;

/// The most small cases in one input, where there may be many.
const CASES_IN_A_PACK: usize = 8;

/// After this many cases it is plain whether the validator refuses nearly all.
const ENOUGH_TO_TELL: usize = 200;

const BOUNDS: FamilyInfo =
    FamilyInfo { name: "bounds", about: "a small board, with a number at its bound" };

impl Folder {
    /// The inputs of the round with this `number`, if there is one. It may have none.
    pub(super) async fn round(
        &self,
        number: usize,
        seed: u64,
        tries: usize,
        runs: &Runs,
    ) -> Result<Option<Vec<DrawnInput<Instance>>>> {
        let dice = &mut Dice::new(seed, number as u64 + 1);
        let reach =
            |rounds: usize| ROUNDS.iter().take(rounds).map(|&(area, _)| area).max().unwrap_or(0);
        let sizes = match number {
            0 => 0..0,
            _ if number <= ROUNDS.len() => reach(number - 1) + 1..reach(number) + 1,
            _ if number == ROUNDS.len() + 1 => reach(number) + 1..usize::MAX,
            _ => return self.programs.insist_on_some_answer().map(|()| None),
        };
        let is_in_round = |cases: &[Instance]| {
            sizes.contains(&cases.iter().map(Case::size).max().unwrap_or(0).max(1))
        };
        let given = self.given.iter().filter(|given| is_in_round(&given.cases));
        let mut inputs: Vec<_> = given.map(|it| input(it.cases.clone(), it.family)).collect();
        if let Some(description) =
            self.description.as_ref().filter(|_| self.programs.reference.is_some())
        {
            let mut explorer = self.explorer.take();
            let own = match number.checked_sub(1).map(|index| ROUNDS.get(index)) {
                None => {
                    explorer = Explorer::default();
                    Ok(at_bounds(description, dice))
                }
                Some(Some(&(area, share))) => {
                    let count = (tries.saturating_mul(share) / 1000).max(1);
                    self.small(description, &mut explorer, (area, count), &inputs, dice, runs).await
                }
                Some(None) => {
                    self.check_refusals(&explorer, runs).await?;
                    self.large(description, tries, dice, runs).await
                }
            };
            self.explorer.replace(explorer);
            inputs.extend(own?);
        }
        inputs.sort_by_key(|input| size_of(&input.cases));
        Ok(Some(inputs))
    }

    async fn small(
        &self,
        description: &Description,
        explorer: &mut Explorer,
        (area, count): (usize, usize),
        given: &[DrawnInput<Instance>],
        dice: &mut Dice,
        runs: &Runs,
    ) -> Result<Vec<DrawnInput<Instance>>> {
        // The first rounds may be smaller than the smallest board.
        let area =
            area.max(description.smallest_case().map_or(0, |case| case.size()) * area.min(50) / 25);
        let is_slow = |program: &usize| self.programs.list[*program].runtime() != Runtime::Native;
        let is_cheap = !self.programs.reference.iter().chain(&self.programs.validator).any(is_slow);
        let batch = (count * if is_cheap { 6 } else { 3 } / 2).div_ceil(GENERATIONS);

        let cases = given.iter().flat_map(|input| {
            input.cases.iter().map(|case| Candidate::new(case.clone(), input.family))
        });
        self.explore(description, explorer, cases.take(2 * count).collect(), runs).await?;
        explorer.pass_over();
        for _ in 0..GENERATIONS {
            let is_hopeless = explorer.refused.len() >= ENOUGH_TO_TELL
                && is_nearly_all(explorer.refused.len(), explorer.answered);
            if is_hopeless {
                self.check_refusals(explorer, runs).await?;
                break;
            }
            let candidates = explorer.propose(description, area, batch, dice);
            self.explore(description, explorer, candidates, runs).await?;
        }
        let (least, most) = description.case_count().into_inner();
        let pack = CASES_IN_A_PACK.clamp(least, most);
        let chosen = explorer.choose(if pack > 1 { 2 * count } else { count });
        Ok(chosen
            .chunks(pack)
            .map(|pack| {
                // What a case leaves behind matters whether the next is smaller or larger.
                let cases = dice.shuffled(&pack.iter().map(|it| &it.case).collect::<Vec<_>>());
                input(
                    cases.iter().copied().cycle().take(least.max(pack.len())).cloned().collect(),
                    pack[0].family,
                )
            })
            .collect())
    }

    async fn explore(
        &self,
        description: &Description,
        explorer: &mut Explorer,
        mut candidates: Vec<Candidate>,
        runs: &Runs,
    ) -> Result<()> {
        let answers_to = async |cases: Vec<&Instance>| {
            Runs::all(
                self.jobs,
                cases.into_iter().map(|it| self.answer_alone(description, it, runs)),
            )
            .await
        };
        let answers = answers_to(candidates.iter().map(|it| &it.case).collect()).await?;
        // A case is intricate if each of its blanks has another answer. They are asked a turn at a time, so
        // that their order does not depend on the number of jobs.
        let is_rare = |&at: &usize| {
            answers[at].is_some() && answers[at].as_ref() != explorer.commonest_answer()
        };
        let with_blanks = |at: usize| (at, description.blanks(&candidates[at].case));
        let mut open: Vec<_> = (0..candidates.len()).filter(is_rare).map(with_blanks).collect();
        for turn in 0.. {
            open.retain(|(at, blanks)| {
                turn < blanks.len() && (turn == 0 || candidates[*at].is_intricate)
            });
            if open.is_empty() {
                break;
            }
            let of_blanks =
                answers_to(open.iter().map(|(_, blanks)| &blanks[turn]).collect()).await?;
            for (&(at, _), answer) in open.iter().zip(of_blanks) {
                candidates[at].is_intricate = answer != answers[at];
            }
        }
        candidates.into_iter().zip(answers).for_each(|(it, answer)| explorer.note(it, answer));
        Ok(())
    }

    pub(super) async fn answer_alone(
        &self,
        description: &Description,
        case: &Instance,
        runs: &Runs,
    ) -> Result<Option<String>> {
        let cases = alone(description, case.clone());
        Ok(self.answer(&cases, &self.text(&cases), runs).await?.map(|answer| answer.output))
    }

    /// A description and a validator must have more than a few inputs in common. A layout that was only
    /// learnt need not.
    async fn check_refusals(&self, explorer: &Explorer, runs: &Runs) -> Result<()> {
        let Some((description, validator)) = self.description.as_ref().zip(self.programs.validator)
        else {
            return Ok(());
        };
        if self.is_learnt || !is_nearly_all(explorer.refused.len(), explorer.answered) {
            return Ok(());
        }
        let input = self.text(&alone(description, explorer.refused[0].clone()));
        let Some(why) = self.programs.objection(&input, runs).await? else { return Ok(()) };
        let (refused, all) = (explorer.refused.len(), explorer.refused.len() + explorer.answered);
        let what = format!(
            "refuses nearly everything: {refused} of {all} inputs that obey the description"
        );
        Err(self.programs.fault(validator, &what, &input, &why))
    }
}

/// An input of `case` and no other, as often as it must be there.
pub(super) fn alone(description: &Description, case: Instance) -> Vec<Instance> {
    vec![case; *description.case_count().start()]
}

pub(super) fn input(cases: Vec<Instance>, family: FamilyInfo) -> DrawnInput<Instance> {
    DrawnInput { is_full_size: size_of(&cases) > 10 * SMALL, cases, family }
}

/// The smallest boards, and small ones with each number at each end of its range.
fn at_bounds(description: &Description, dice: &mut Dice) -> Vec<DrawnInput<Instance>> {
    let ends = [i64::MIN, i64::MAX];
    let numbers = (0..description.number_count()).filter(|&index| !description.is_side(index));
    let each = numbers.flat_map(|index| {
        ends.map(|end| Wish { size: Size::new(2, 3), numbers: Numbers::One(index, end) })
    });
    let all = [ends, ends, ends]
        .into_iter()
        .flatten()
        .map(|end| Wish { size: Size::new(1, 1), numbers: Numbers::All(end) });
    let mut cases: Vec<Instance> = Vec::new();
    for wish in all.chain(each).filter(|_| description.is_complete()) {
        let case = description.draw(&Design::any(dice), wish);
        cases.extend(case.filter(|case| !cases.contains(case)));
    }
    cases.into_iter().map(|case| input(alone(description, case), BOUNDS)).collect()
}
