//! What the manual promises of a mark, on many descriptions and seeds.

use gridsolve_judge::grading::{Mark, Work};
use gridsolve_judge::testing::Entry;
use gridsolve_judge::{Ending, Outcome, ProgramId, Request, Settings};
use gridsolve_problems::Purpose;
use serde_json::Value;

use crate::planted::folder::{open, prepare};

/// The ranges of the sides, of a further number and of the cells, and any line about cases. Some leave
/// a group of tests empty.
const SHAPES: [[&str; 4]; 8] = [
    ["1..30", "1..9", "0..1", ""],
    ["1..1", "1..10^9", "0..1", ""],
    ["1..4", "1..9", "0..1", ""],
    ["1..8", "1..10^9", "0..10^6", ""],
    ["8..8", "1..9", "0..1", ""],
    ["6..40", "100..10^9", "0..9", ""],
    ["1..3", "1..10^6", "0..1", "input.cases = '1..1000'"],
    ["2..20", "0..1", "-1..1", "input.cases = '1..5'"],
];

/// What a program makes of the numbers of an input. The right answer is their sum.
type Program = fn(&[i64]) -> Option<i64>;

const RIGHT: Program = |numbers| Some(numbers.iter().sum());

/// Each runs out of time on some inputs that are not small.
const SLOW: [Program; 3] = [
    |numbers| RIGHT(numbers).filter(|_| numbers.iter().all(|&it| it < 100_000)),
    |numbers| RIGHT(numbers).filter(|_| numbers.len() < 600),
    |numbers| RIGHT(numbers).filter(|_| numbers.iter().all(|&it| it <= 200)),
];

/// The second is wrong on few inputs, and the third is slow as well.
const WRONG: [Program; 3] = [
    |numbers| RIGHT(numbers).map(|sum| sum + sum % 2),
    |numbers| RIGHT(numbers).map(|sum| sum + i64::from(sum % 5 == 0)),
    |numbers| SLOW[0](numbers).map(|sum| sum + sum % 2),
];

fn run(program: Program, request: &Request) -> Outcome {
    let text = String::from_utf8_lossy(&request.input);
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let answer = match request.program {
        ProgramId::JUDGED => program(&numbers),
        _ => RIGHT(&numbers),
    };
    match answer {
        Some(sum) => {
            Outcome { stdout: sum.to_string().into(), exit_code: Some(0), ..Outcome::default() }
        }
        None => Outcome { ending: Ending::OutOfTime, ..Outcome::default() },
    }
}

#[test]
fn a_slow_program_gets_at_least_half_a_wrong_one_less_and_test_agrees() {
    for ([sides, number, cells, cases], seed) in
        SHAPES.into_iter().flat_map(|it| (0..6).map(move |seed| (it, seed)))
    {
        let description = format!(
            "reference = 'right.cpp'\ninput.lines = ['N M K', 'board']\n{cases}\n\
             numbers = {{ N = '{sides}', M = '{sides}', K = '{number}' }}\n\
             board = {{ rows = 'N', cols = 'M', values = '{cells}' }}"
        );
        let [(exam, limits), (tests, _)] = [Purpose::Grade, Purpose::Test].map(|purpose| {
            prepare(open(&description, purpose).unwrap(), seed, |it| run(RIGHT, it))
        });

        let score = |program: Program| {
            let run = |request: &Request| run(program, request);
            let work = Work::Graded(
                exam.grade(Settings { seed, tries: 200, limits, jobs: 1 })
                    .finish_with(run)
                    .unwrap()
                    .into(),
            );
            let mark =
                Mark { student: String::new(), program: String::new(), remarks: Vec::new(), work };
            let row = serde_json::to_value(mark.line("50,30,20".parse().unwrap(), str::to_owned))
                .unwrap();
            let results = Ok(tests.test(limits, 1).finish_with(run).unwrap());
            let verdict =
                serde_json::to_value(Entry { program: String::new(), results }.verdict()).unwrap();
            (
                row["score"].as_f64().unwrap(),
                [row["verdict"].clone(), verdict],
                format!("{description}\n{seed}: {row}"),
            )
        };
        let (points, verdicts, context) = score(RIGHT);
        assert!(points == 100.0 && verdicts == ["accepted"; 2].map(Value::from), "{context}");
        for (points, [graded, tested], context) in SLOW.map(score) {
            // Only `grade` goes on to search, so only it may find the one input that is too much.
            assert!(points >= 50.0 && (graded == tested || tested == "accepted"), "{context}");
        }
        for (points, [graded, _], context) in WRONG.map(score) {
            assert!(points < 50.0 && graded == "wrong_answer", "{context}");
        }
        assert_eq!(score(WRONG[0]).1, ["wrong_answer"; 2].map(Value::from));
        assert_eq!(score(|_| None).0, 0.0);
    }
}
