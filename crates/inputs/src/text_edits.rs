//! Making an input smaller when nothing is known of its layout. A validator must check each result.

use std::ops::Range;

use gridsolve_judge::{Edit, chunks};

use crate::description::{Instance, magnitude, simpler};
use crate::edits::largest_first;

/// The most numbers that are taken for counts, and the most that are made simpler.
const MAX_COUNTS: usize = 12;
const MAX_NUMBERS: usize = 200;

/// The most cuts of one block.
const MAX_CHUNKS: usize = 256;

/// The words of each line.
type Lines = Vec<Vec<String>>;

fn lines_of(case: &Instance) -> Lines {
    case.text()
        .unwrap_or_default()
        .lines()
        .map(|line| line.split(' ').map(String::from).collect())
        .collect()
}

fn edit<'a>(change: impl Fn(&mut Lines) + 'a) -> Edit<'a, Instance> {
    Edit::of_case(0, move |case: &mut Instance| {
        let mut lines = lines_of(case);
        change(&mut lines);
        *case = Instance::opaque(lines.iter().map(|words| words.join(" ") + "\n").collect());
    })
}

/// Each number with its line, and its place in that. A row of digits that starts with 0 is none.
fn numbers(lines: &Lines) -> impl Iterator<Item = (usize, usize, i64)> {
    let number = |word: &String| word.parse().ok().filter(|it: &i64| it.to_string() == *word);
    let words = lines
        .iter()
        .enumerate()
        .flat_map(|(line, words)| words.iter().enumerate().map(move |(at, word)| (line, at, word)));
    words.filter_map(move |(line, at, word)| Some((line, at, number(word)?)))
}

/// How far from simple its numbers are.
pub fn complexity(case: &Instance) -> usize {
    numbers(&lines_of(case)).map(|(.., number)| magnitude(number)).sum()
}

/// Takes out lines, words or letters. First come those that a number may count, which is then lowered too.
pub fn cuts<'a>(case: &Instance) -> Vec<Edit<'a, Instance>> {
    let lines = lines_of(case);
    let is_a_heading = |line: usize| {
        line == 0 || lines[line].len() == 1 || lines[line - 1].len() != lines[line].len()
    };
    let counts =
        numbers(&lines).filter(|&(line, at, number)| number > 0 && at < 4 && is_a_heading(line));
    let mut edits = Vec::new();
    for (line, at, count) in
        counts.map(|(line, at, count)| (line, at, count as usize)).take(MAX_COUNTS)
    {
        let later = line + 1..lines.len();
        // A block of lines starts and ends where the lines change their form.
        let is_an_edge =
            |line: usize| line == later.start || line == later.end || is_a_heading(line);
        let fits = |&start: &usize| {
            start + count <= later.end && is_an_edge(start) && is_an_edge(start + count)
        };
        let mut starts: Vec<_> = later.clone().filter(fits).take(3).collect();
        starts.extend(
            later.end.checked_sub(count).filter(|it| later.contains(it) && !starts.contains(it)),
        );
        let has_so_many = |words: &Vec<String>| {
            words.len() == count || matches!(&words[..], [word] if word.chars().count() == count)
        };
        let wide: Vec<usize> =
            later.clone().filter(|&it| count > 1 && has_so_many(&lines[it])).collect();
        for chunk in
            chunks(count).take(if starts.is_empty() && wide.is_empty() { 0 } else { MAX_CHUNKS })
        {
            // The rows alone, the columns alone, and both for a square board.
            let of_rows = starts.iter().map(|&start| (Some(start), Vec::new()));
            let of_cols = starts
                .first()
                .map(|&start| Some(start))
                .into_iter()
                .chain([None])
                .map(|start| (start, wide.clone()));
            for (start, wide) in of_rows.chain(of_cols.filter(|_| !wide.is_empty())) {
                let chunk = chunk.clone();
                edits.push((
                    1000 * chunk.len() / count,
                    edit(move |lines| {
                        lines[line][at] = (count - chunk.len()).to_string();
                        wide.iter().for_each(|&it| cut_across(&mut lines[it], chunk.clone()));
                        start.inspect(|start| {
                            drop(lines.drain(start + chunk.start..start + chunk.end))
                        });
                    }),
                ));
            }
        }
    }
    let mut edits = largest_first(edits);
    edits.extend(
        chunks(lines.len())
            .skip(1)
            .take(MAX_CHUNKS)
            .map(|chunk| edit(move |lines| drop(lines.drain(chunk.clone())))),
    );
    for (line, words) in lines.iter().enumerate().take(MAX_COUNTS) {
        let length = if let [word] = &words[..] { word.chars().count() } else { words.len() };
        edits.extend(
            chunks(length)
                .skip(1)
                .take(MAX_CHUNKS)
                .map(|chunk| edit(move |lines| cut_across(&mut lines[line], chunk.clone()))),
        );
    }
    edits
}

/// Takes words out of a line, or letters if it is one word.
fn cut_across(words: &mut Vec<String>, cut: Range<usize>) {
    match &mut words[..] {
        [word] => {
            *word = word
                .chars()
                .enumerate()
                .filter(|(at, _)| !cut.contains(at))
                .map(|(_, letter)| letter)
                .collect()
        }
        _ => drop(words.drain(cut)),
    }
}

/// Makes each number simpler.
pub fn lower_numbers<'a>(case: &Instance) -> Vec<Edit<'a, Instance>> {
    let lower = |(line, at, number): (usize, usize, i64)| {
        simpler(number).map(move |it| edit(move |lines| lines[line][at] = it.to_string()))
    };
    numbers(&lines_of(case)).take(MAX_NUMBERS).flat_map(lower).collect()
}
