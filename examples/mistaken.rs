//! A solution to the ice maze with one common mistake, to try `gridsolve stress` on.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let rows: Vec<&[u8]> = input.split_whitespace().skip(2).map(str::as_bytes).collect();
    println!("{}", least_time(&rows).unwrap_or(-1));
}

fn least_time(rows: &[&[u8]]) -> Option<i64> {
    let cell = |(row, col): (isize, isize)| rows.get(row as usize)?.get(col as usize).copied();
    let row = rows.iter().position(|row| row.contains(&b'T'))?;
    let start = (row as isize, rows[row].iter().position(|&cell| cell == b'T')? as isize);

    let (mut heap, mut settled) = (BinaryHeap::from([Reverse((0, start))]), HashSet::new());
    while let Some(Reverse((time, from))) = heap.pop() {
        if !settled.insert(from) {
            continue;
        }
        for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            let (mut at, mut time) = (from, time);
            loop {
                let next = (at.0 + down, at.1 + right);
                match cell(next) {
                    None | Some(b'H') => break,
                    Some(b'R') => break heap.push(Reverse((time, at))),
                    // The mistake: a later slide may still get there sooner.
                    Some(b'E') => return Some(time),
                    Some(b'T') => at = next,
                    Some(digit) => (at, time) = (next, time + i64::from(digit - b'0')),
                }
            }
        }
    }
    None
}
