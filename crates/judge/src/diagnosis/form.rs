//! Failures that are about the form of the output, and not about the answer.

use crate::comparison::{is_real, lines_of, number};
use crate::language::{Language, Symptom};
use crate::words::{cut_to, escaped};
use crate::{
    Attempt, CrashKind, Examiner, Hint, HintKind, Phrase, Result, Searchable, Trial, Verdict, tr,
};

const NEVER_READS: Phrase = Phrase(
    "The program never reads its input. It must read standard input, not a file, \
     and print to standard output.",
);

/// The hint on a `trial` whose answer may be right, or was never given.
pub(crate) async fn form_of_the_output<P: Searchable>(
    examiner: &mut Examiner<'_, P>,
    trial: &Trial,
) -> Result<Option<Hint>> {
    let stderr = String::from_utf8_lossy(&trial.outcome.stderr);
    if trial.outcome.left_input_unread && Symptom::MissingFile.is_in(&stderr) {
        return Ok(Some(Hint::new(HintKind::IgnoresInput, NEVER_READS)));
    }
    match trial.verdict() {
        Verdict::Crash => Ok(exit_code(trial, &stderr)),
        Verdict::WrongAnswer | Verdict::OutputLimit => {
            let checks = [spacing, last_digits, number_format, unset_letter, none_returned];
            match dead_thread(&stderr).or_else(|| checks.iter().find_map(|check| check(trial))) {
                None => form_of_every_output(examiner, trial).await,
                hint => Ok(hint),
            }
        }
        _ => Ok(None),
    }
}

fn exit_code(trial: &Trial, stderr: &str) -> Option<Hint> {
    // On Windows a crash has a code too, far below 0.
    let code = trial.outcome.exit_code.filter(|&code| code >= -0xffff)?;
    let has_only_exited =
        trial.outcome.crash_kind() == Some(CrashKind::Other) && !Symptom::Fault.is_in(stderr);
    let text = match trial.expected_words().next().is_some() && trial.has_right_words() {
        true => tr!(
            "The answer is right, but the program ends with exit code {code}, and it must be 0. The usual cause \
             is `exit({code})`, or a `main` in C or C++ that does not return 0.",
            code
        ),
        false if stderr.is_empty() && code < 128 => tr!(
            "The program ends with exit code {code}, and it must be 0 whatever the answer is. The usual cause \
             is `exit({code})`, or `return {code}` in `main`.",
            code
        ),
        false => return None,
    };
    has_only_exited.then(|| Hint::new(HintKind::ExitCode, text))
}

/// Java names the exception on the line that tells of the thread, and Python after the traceback.
fn dead_thread(stderr: &str) -> Option<Hint> {
    let mut lines = stderr.lines().skip_while(|line| !Symptom::DeadThread.is_in(line));
    let first = lines.next()?;
    let is_outside_the_traceback =
        |line: &&str| !line.starts_with([' ', '\t']) && !line.starts_with("Traceback");
    let exception = first
        .split_once("\" ")
        .map(|(_, named)| named)
        .or_else(|| lines.find(is_outside_the_traceback))?;
    let text = tr!(
        "A thread of the program ended with an exception, although the exit code is 0:\n  {exception}",
        exception = cut_to(exception, 200)
    );
    Some(Hint::new(HintKind::ExitCode, text))
}

fn spacing(trial: &Trial) -> Option<Hint> {
    let (printed, right) = (lines_of(&trial.outcome.stdout), lines_of(trial.expected.as_bytes()));
    let index = printed.iter().zip(&right).position(|(printed, right)| printed != right)?;
    let [printed, right] =
        [printed, right].map(|it| cut_to(&String::from_utf8_lossy(it[index]), 30));
    let text = tr!(
        "The words are right, but the spaces or line ends between them are not, and here they count. \
         Line {line} is\n  `{printed}`, and must be\n  `{right}`.",
        line = index + 1,
        printed,
        right
    );
    trial.has_right_words().then(|| Hint::new(HintKind::Spacing, text))
}

/// Real numbers that are right as far as the shorter of each pair goes, where no tolerance is stated.
fn last_digits(trial: &Trial) -> Option<Hint> {
    let pairs = || trial.printed_words().zip(trial.expected_words()).filter(|(a, b)| a != b);
    let is_close = |(printed, right): (&[u8], &[u8])| {
        let decimals = |word: &[u8]| word.iter().skip_while(|&&it| it != b'.').skip(1).count();
        let last_place = 0.1_f64.powi(decimals(printed).min(decimals(right)).clamp(2, 9) as i32);
        let error = number(printed).zip(number(right)).map(|(a, b)| (a - b).abs());
        is_real(right) && error.is_some_and(|error| error < 1.5 * last_place)
    };
    let (printed, right) = pairs().next()?;
    let [printed, right] = [printed, right].map(|it| cut_to(&String::from_utf8_lossy(it), 40));
    let text = tr!(
        "It prints `{printed}` for `{right}`, so only the last digits differ. The problem states no \
         tolerance, so they are compared as text. If its statement allows an error, write that into \
         problem.toml, as in `tolerance = 1e-6`. If not, round to as many digits as the right answer has.",
        printed,
        right
    );
    let is_complete = trial.printed_words().count() == trial.expected_words().count();
    let is_undecided = trial.has_one_answer && trial.comparison.tolerance.is_none();
    (is_undecided && is_complete && pairs().all(is_close))
        .then(|| Hint::new(HintKind::NumberFormat, text))
}

fn number_format(trial: &Trial) -> Option<Hint> {
    let output = String::from_utf8_lossy(&trial.outcome.stdout);
    let is_invisible =
        |symbol: char| symbol.is_control() || matches!(symbol, '\u{feff}' | '\u{200b}' | '\u{a0}');
    let visible: String =
        output.chars().filter(|&it| it.is_ascii_whitespace() || !is_invisible(it)).collect();
    let (printed, right) =
        (visible.split_ascii_whitespace(), trial.expected.split_ascii_whitespace());
    if printed.clone().count() != right.clone().count()
        || !printed.clone().zip(right.clone()).all(is_the_same_number)
    {
        return None;
    }
    let text = match (
        output.chars().find(|&it| !it.is_ascii_whitespace() && is_invisible(it)),
        printed.zip(right).find(|(a, b)| a != b),
    ) {
        (_, Some((printed, right))) => tr!(
            "The value is right, but it is written as `{printed}`, and must be `{right}`. The judge compares text.",
            printed = cut_to(printed, 40),
            right = cut_to(right, 40)
        ),
        (Some(invisible), None) => {
            let symbol = escaped(&invisible.to_string());
            match invisible {
                '\u{feff}' => tr!(
                    "The answer is right, but the output also has a byte order mark, `{symbol}`, which cannot be seen.",
                    symbol
                ),
                '\0' => tr!(
                    "The answer is right, but the output also has a NUL, `{symbol}`, which cannot be seen.",
                    symbol
                ),
                _ => tr!(
                    "The answer is right, but the output also has the character `{symbol}`, which cannot be seen.",
                    symbol
                ),
            }
        }
        (None, None) => return None,
    };
    Some(Hint::new(HintKind::NumberFormat, text))
}

fn unset_letter(trial: &Trial) -> Option<Hint> {
    let text = Phrase(
        "The output has a NUL, `\\0`. The usual cause is a `char` that is printed but was never given a value: \
         it does not start as a space.",
    );
    let has_chars =
        trial.outcome.language.is_some_and(|it| it.is_c_or_cpp() || it == Language::Java);
    (has_chars && trial.outcome.stdout.contains(&0)).then(|| Hint::new(HintKind::Pattern, text))
}

fn none_returned(trial: &Trial) -> Option<Hint> {
    let text = Phrase(
        "It prints `None`. The usual cause is a function that reaches its end without a `return`.",
    );
    let is_python = trial.outcome.language == Some(Language::Python);
    let is_in_place = trial.printed_words().count() == trial.expected_words().count();
    (is_python
        && is_in_place
        && trial.printed_words().any(|it| it == b"None")
        && !trial.expected_words().any(|it| it.eq_ignore_ascii_case(b"None")))
    .then(|| Hint::new(HintKind::Pattern, text))
}

/// Digits are compared, since two large numbers can be the same float.
fn is_the_same_number((printed, right): (&str, &str)) -> bool {
    fn digits(number: &str) -> Option<(bool, &str, &str)> {
        let unsigned = number.strip_prefix(['+', '-']).unwrap_or(number);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let is_a_number = !whole.is_empty()
            && whole.bytes().chain(fraction.bytes()).all(|it| it.is_ascii_digit());
        is_a_number.then(|| {
            (number.starts_with('-'), whole.trim_start_matches('0'), fraction.trim_end_matches('0'))
        })
    }
    printed == right || digits(printed).is_some_and(|printed| Some(printed) == digits(right))
}

/// One way in which all of a program's output can be in the wrong form.
struct Form {
    kind: HintKind,
    /// Whether a trial fits, given the trial that first failed.
    fits: fn(trial: &Trial, first: &Trial) -> bool,
    text: Phrase,
}

const FORMS: [Form; 6] = [
    Form {
        kind: HintKind::IgnoresInput,
        fits: |trial, first| {
            // Not every way of reading can be seen, so the output must not depend on the input either.
            let is_unrelated = trial.outcome.stdout == first.outcome.stdout
                || trial.printed_words().count() > 100 * trial.cases;
            trial.outcome.left_input_unread && is_unrelated
        },
        text: NEVER_READS,
    },
    Form {
        kind: HintKind::IgnoresInput,
        fits: |trial, _| trial.printed_words().next().is_none(),
        text: Phrase(
            "The program prints nothing. The usual causes are an answer that does not go to standard \
             output, and a buffer that is not flushed.",
        ),
    },
    Form {
        kind: HintKind::MissingNewline,
        fits: |trial, first| {
            let is_run_together =
                |it: &Trial| it.printed_words().flatten().eq(it.expected_words().flatten());
            // Another mistake may change the values.
            let has_fewer_words = trial.printed_words().count() < trial.expected_words().count();
            is_run_together(trial) || (has_fewer_words && is_run_together(first))
        },
        text: Phrase(
            "On this input the answers are right, but they are run together. Print a space or a line end after each one, as the statement asks.",
        ),
    },
    Form {
        kind: HintKind::ExtraOutput,
        fits: |trial, _| {
            trial.printed_words().count() == trial.expected_words().count()
                && has_answers_among_other_text(trial)
        },
        text: Phrase(
            "The right answer is there, but other characters stand right beside it. Compare the output with the form that the statement asks for.",
        ),
    },
    Form {
        kind: HintKind::ExtraOutput,
        fits: |trial, _| {
            trial.expected_words().next().is_some() && has_answers_among_other_text(trial)
        },
        text: Phrase(
            "The right answer is there, but among other text. The usual causes are a prompt, an answer that is \
             printed twice, and debugging output, which belongs on standard error.",
        ),
    },
    Form {
        kind: HintKind::ExtraOutput,
        fits: |trial, _| {
            trial.has_one_answer
                && trial.printed_words().count() > 2 * trial.expected_words().count()
        },
        text: Phrase(
            "The program prints far more than an answer, on this input and others. The usual cause is \
             debugging output, which belongs on standard error.",
        ),
    },
];

/// A guess from one wrong output can be chance, so it must also fit inputs with other answers. A few may
/// show another mistake as well.
async fn form_of_every_output<P: Searchable>(
    examiner: &mut Examiner<'_, P>,
    first: &Trial,
) -> Result<Option<Hint>> {
    let mut forms = FORMS.iter().filter(|form| (form.fits)(first, first)).peekable();
    let mut others = Vec::new();
    if forms.peek().is_some() {
        let keep = |sample: Attempt<P::Case>| {
            let is_stopped = sample.verdict() == Verdict::TimeLimit;
            others.extend(Some(sample.trial).filter(Trial::was_judged));
            is_stopped.then_some(())
        };
        examiner.find_map(examiner.problem.varied_inputs(), examiner.limits, keep).await?;
    }
    let holds = |form: &&Form| {
        let misfits = others.iter().filter(|it| !(form.fits)(it, first)).count();
        let allowed = if form.kind == HintKind::ExtraOutput { others.len() / 4 } else { 0 };
        !others.is_empty() && misfits <= allowed
    };
    Ok(forms.find(holds).map(|form| Hint::new(form.kind, form.text)))
}

/// Whether the output has the right words in their order: each alone, or as a number inside a word.
fn has_answers_among_other_text(trial: &Trial) -> bool {
    let mut pieces = trial.printed_words().flat_map(|word| {
        let numbers = word.split(|byte| !byte.is_ascii_digit() && !b"-.".contains(byte));
        let numbers = numbers.map(|number| number.strip_suffix(b".").unwrap_or(number));
        let after_a_prompt = word.rsplitn(2, |byte| b":?>=".contains(byte)).take(1);
        let texts = after_a_prompt.map(move |rest| if rest.is_empty() { word } else { rest });
        texts.filter(|it| number(it).is_none()).chain(numbers)
    });
    trial.expected_words().all(|right| pieces.any(|it| trial.comparison.is_same_word(right, it)))
}
