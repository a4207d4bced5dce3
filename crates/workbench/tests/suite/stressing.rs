//! The search and the shrinker, with default settings.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use grid_core::text::Reader;
use gridsolve_workbench::puzzles;
use gridsolve_workbench::puzzles::heist::Heist;
use gridsolve_workbench::puzzles::icemaze::IceMaze;
use gridsolve_workbench::stress::{
    Counterexample, Ending, Failure, Finding, Outcome, Repeats, Request, Settings, Stress,
    TIME_LIMIT,
};

use crate::faulty::{Clock, Solver, heist, icemaze};

/// Set `STRESS_SEEDS` to try more seeds, when tuning the families or the shrinker.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("STRESS_SEEDS").map_or(3, |seeds| seeds.parse().unwrap())
}

fn settings<P: Stress>(seed: u64) -> Settings {
    Settings { seed, tries: P::TRIES, time_limit: TIME_LIMIT, jobs: 1 }
}

/// Searches, and checks that the judge could give every input that the program sees.
fn find<P: Stress>(
    settings: Settings,
    program: impl Fn(&[u8], Duration) -> Outcome + Sync,
) -> Finding {
    let session = puzzles::named(P::NAME).unwrap().stress(settings);
    session.finish_with(|Request { input, time_limit, .. }| {
        let (audit, error) = Reader::<P::Format, _>::new(&input[..]).audit();
        assert!(audit.listed().is_empty() && error.is_none(), "{}", String::from_utf8_lossy(input));
        program(input, *time_limit)
    })
}

#[track_caller]
fn counterexample(finding: Finding) -> Counterexample {
    match finding {
        Finding::Counterexample(found) => *found,
        Finding::Nothing(_) => panic!("nothing was found"),
    }
}

/// Checks that `solver` is exposed on every seed, with at most twice the cells of its smallest input.
fn assert_exposed<P: Stress>(solver: impl Solver, failure: Failure, least_cells: usize) {
    for seed in seeds() {
        let found =
            counterexample(find::<P>(settings::<P>(seed), |input, limit| solver.run(input, limit)));
        let input = String::from_utf8_lossy(&found.trial.input);
        assert!(found.trial.cells <= 2 * least_cells, "seed {seed} stuck at\n{input}");
        assert_eq!((found.failure, found.repeats.failed), (failure, found.repeats.runs));
        assert_ne!(
            solver.run(input.as_bytes(), TIME_LIMIT).stdout,
            found.trial.expected.as_bytes()
        );
    }
}

macro_rules! exposed {
    ($puzzle:ident, $module:ident: $($name:ident: $mistake:ident, $failure:ident, $cells:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_exposed::<$puzzle>($module::Mistake::$mistake, Failure::$failure, $cells);
        }
    )*};
}

exposed! { Heist, heist:
    only_floor_is_an_entrance: OnlyFloorIsAnEntrance, WrongAnswer, 4;
    only_two_edges_are_scanned: OnlyTwoEdgesAreScanned, WrongAnswer, 4;
    a_corner_counts_twice: ACornerCountsTwice, WrongAnswer, 4;
    a_border_key_is_not_picked_up: BorderKeyIsNotPickedUp, WrongAnswer, 9;
    a_held_border_key_blocks: HeldBorderKeyBlocks, WrongAnswer, 9;
    a_locked_border_door_is_passed: LockedBorderDoorIsPassed, WrongAnswer, 9;
    a_border_door_is_not_tried_again: BorderDoorIsNotTriedAgain, WrongAnswer, 9;
    no_return_to_a_door: NoReturnToADoor, WrongAnswer, 9;
    one_waiting_door_a_letter: OneWaitingDoorALetter, WrongAnswer, 9;
    the_search_jumps_to_doors: JumpsToDoors, WrongAnswer, 12;
    a_key_is_used_up: KeyIsUsedUp, WrongAnswer, 9;
    a_fixed_number_of_passes: TwoPasses, WrongAnswer, 15;
    the_letter_z_is_lost: LetterZIsLost, WrongAnswer, 9;
    only_the_first_held_key_is_read: OnlyFirstHeldKeyIsRead, WrongAnswer, 9;
    keys_last_between_cases: KeysLastBetweenCases, WrongAnswer, 13;
}

exposed! { IceMaze, icemaze:
    the_edge_stops_a_slide: EdgeStopsASlide, WrongAnswer, 4;
    a_hole_stops_a_slide: HoleStopsASlide, WrongAnswer, 6;
    a_hole_is_slid_over: HoleIsSlidOver, WrongAnswer, 6;
    a_slide_must_stop_on_the_exit: MustStopOnTheExit, WrongAnswer, 4;
    zero_means_no_way_out: ZeroMeansNoWayOut, WrongAnswer, 4;
    the_first_sight_of_the_exit: FirstSightOfTheExit, WrongAnswer, 9;
    a_worse_time_overwrites_the_exit: WorseTimeOverwritesTheExit, WrongAnswer, 8;
    breadth_first: BreadthFirst, WrongAnswer, 12;
    closed_when_queued: ClosedWhenQueued, WrongAnswer, 15;
    cells_slid_over_are_visited: CellsSlidOverAreVisited, WrongAnswer, 9;
    no_stop_on_a_cell_slid_over: NoStopOnACellSlidOver, WrongAnswer, 12;
    the_first_cell_is_charged: FirstCellIsCharged, WrongAnswer, 6;
    a_free_slide_is_dropped: FreeSlideIsDropped, WrongAnswer, 6;
    sliding_over_the_start_crashes: SlidingOverTheStartCrashes, Crash, 6;
    the_sides_are_mixed_up: SidesAreMixedUp, WrongAnswer, 6;
    a_free_loop_never_ends: FreeLoopNeverEnds, TimeOut, 8;
    infinity_is_a_million: InfinityIsAMillion, WrongAnswer, 125_000;
}

// The families and the shrinker were not tuned on these.
exposed! { Heist, heist:
    the_thief_moves_diagonally: MovesDiagonally, WrongAnswer, 9;
    the_right_edge_is_found_by_height: RightEdgeIsFoundByHeight, WrongAnswer, 12;
    zero_is_read_as_a_key: ZeroIsReadAsAKey, WrongAnswer, 9;
    the_answer_is_a_byte: AnswerIsAByte, WrongAnswer, 256;
    a_second_copy_toggles_a_key: SecondCopyTogglesAKey, WrongAnswer, 9;
}

exposed! { IceMaze, icemaze:
    the_start_acts_as_a_rock: StartActsAsARock, WrongAnswer, 6;
    time_has_sixteen_bits: TimeHasSixteenBits, WrongAnswer, 14_564;
    there_is_room_for_256_columns: RoomFor256Columns, Crash, 514;
    the_table_is_indexed_by_height: TableIsIndexedByHeight, WrongAnswer, 6;
    nine_is_no_digit: NineIsNoDigit, WrongAnswer, 6;
}

/// Checks that `sound` is cleared, and that some input costs each of `slow` five times its steps.
fn assert_cleared_and_slow_ones_shown<P: Stress, S: Solver>(sound: S, slow: &[S]) {
    for seed in seeds() {
        let worst_ratios: Vec<AtomicU64> = slow.iter().map(|_| AtomicU64::new(0)).collect();
        let finding = find::<P>(settings::<P>(seed), |input, limit| {
            let mut good = Clock::until(u64::MAX);
            sound.answer(input, &mut good).unwrap();
            // Only a large input makes slowness matter, and one is proof enough.
            for (solver, worst) in slow
                .iter()
                .zip(&worst_ratios)
                .filter(|(_, worst)| input.len() > 200_000 && worst.load(Relaxed) < 5)
            {
                let mut clock = Clock::until(5 * good.steps);
                let _stopped_or_done = solver.answer(input, &mut clock);
                worst.fetch_max(clock.steps / good.steps, Relaxed);
            }
            sound.run(input, limit)
        });
        assert!(matches!(finding, Finding::Nothing(_)), "{finding:?}");
        assert!(
            worst_ratios.iter().all(|ratio| ratio.load(Relaxed) >= 5),
            "{slow:?}: {worst_ratios:?}"
        );
    }
}

#[test]
fn a_sound_heist_solver_is_cleared_and_slow_ones_are_shown() {
    use heist::Mistake::{SearchForEachEntrance, SearchForEachKey, Sound};
    assert_cleared_and_slow_ones_shown::<Heist, _>(
        Sound,
        &[SearchForEachKey, SearchForEachEntrance],
    );
}

#[test]
fn a_sound_maze_solver_is_cleared_and_a_slow_one_is_shown() {
    use icemaze::Mistake::{EverySlideIsWalked, Sound};
    assert_cleared_and_slow_ones_shown::<IceMaze, _>(Sound, &[EverySlideIsWalked]);
}

#[test]
fn a_program_that_is_only_slow_gets_an_input_that_passes_the_full_limit() {
    let (slow, time_limit) = (heist::Mistake::SearchForEachKey, Duration::from_millis(300));
    let found = counterexample(find::<Heist>(
        Settings { time_limit, ..settings::<Heist>(1) },
        |input, limit| slow.run(input, limit),
    ));
    assert_eq!(slow.run(&found.trial.input, time_limit).ending, Ending::TimedOut);
}

#[test]
fn the_number_of_jobs_changes_nothing() {
    let solver = icemaze::Mistake::ClosedWhenQueued;
    let [alone, together] = [1, 5].map(|jobs| {
        let settings = Settings { jobs, ..settings::<IceMaze>(7) };
        let found =
            counterexample(find::<IceMaze>(settings, |input, limit| solver.run(input, limit)));
        (found.trial.input, found.origin)
    });
    assert_eq!(alone, together);
}

#[test]
fn the_extremes_are_reached_however_few_the_tries() {
    let longest_input = AtomicUsize::new(0);
    find::<IceMaze>(Settings { tries: 1, ..settings::<IceMaze>(1) }, |input, limit| {
        longest_input.fetch_max(input.len(), Relaxed);
        icemaze::Mistake::Sound.run(input, limit)
    });
    assert_eq!(longest_input.into_inner(), "500 500\n".len() + 500 * 501);
}

/// A sound solver whose third run alone ends like this.
fn with_one_hiccup(ending: Ending) -> Finding {
    let runs = AtomicUsize::new(0);
    find::<Heist>(Settings { tries: 10, ..settings::<Heist>(1) }, |input, limit| {
        let outcome = heist::Mistake::Sound.run(input, limit);
        if runs.fetch_add(1, Relaxed) == 2 {
            Outcome { ending: ending.clone(), ..outcome }
        } else {
            outcome
        }
    })
}

#[test]
fn a_failure_that_does_not_repeat_is_reported_as_such() {
    assert_eq!(
        counterexample(with_one_hiccup(Ending::Crashed("by chance".into()))).repeats,
        Repeats { failed: 0, runs: 3 }
    );
    assert!(
        matches!(with_one_hiccup(Ending::TimedOut), Finding::Nothing(tally) if tally.unrepeated_time_outs == 1)
    );
}
