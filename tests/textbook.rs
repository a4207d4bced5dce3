//! The solutions that a good student would write. They share no code with ours, so tests check
//! answers against them, and benchmarks race them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

type Words<'a> = std::str::SplitAsciiWhitespace<'a>;

fn number(words: &mut Words<'_>) -> usize {
    words.next().unwrap().parse().unwrap()
}

/// The next `rows` rows as one array inside a frame of `fill`, so that a neighbour is an addition.
fn framed(words: &mut Words<'_>, rows: usize, stride: usize, fill: u8) -> Vec<u8> {
    let mut cells = vec![fill; (rows + 2) * stride];
    for (row, text) in (1..=rows).zip(words) {
        cells[row * stride + 1..][..text.len()].copy_from_slice(text.as_bytes());
    }
    cells
}

/// One breadth-first search from outside, in which locked doors wait for their keys.
pub(crate) fn heist(input: &str) -> String {
    let (mut words, mut output) = (input.split_ascii_whitespace(), String::new());
    for _ in 0..number(&mut words) {
        let (rows, stride) = (number(&mut words), number(&mut words) + 2);
        let mut cells = framed(&mut words, rows, stride, b'.');
        let mut held = [false; 128];
        words.next().unwrap().bytes().for_each(|key| held[usize::from(key)] = true);

        let (mut waiting, mut queue, mut documents) =
            (vec![Vec::new(); 128], VecDeque::from([0_usize]), 0);
        while let Some(at) = queue.pop_front() {
            for to in [at.wrapping_sub(stride), at.wrapping_sub(1), at + 1, at + stride] {
                let Some(cell) = cells.get_mut(to).filter(|cell| **cell != b'*') else { continue };
                let (cell, letter) =
                    (*cell, usize::from(std::mem::replace(cell, b'*').to_ascii_lowercase()));
                if cell.is_ascii_uppercase() && !held[letter] {
                    waiting[letter].push(to);
                    continue;
                }
                if cell.is_ascii_lowercase() {
                    held[letter] = true;
                    queue.extend(waiting[letter].drain(..));
                }
                documents += usize::from(cell == b'$');
                queue.push_back(to);
            }
        }
        output += &format!("{documents}\n");
    }
    output
}

/// Dijkstra's search with a binary heap, walking each slide.
pub(crate) fn icemaze(input: &str) -> String {
    let mut words = input.split_ascii_whitespace();
    let (stride, rows) = (number(&mut words) + 2, number(&mut words));
    let cells = framed(&mut words, rows, stride, b'H');
    let start = cells.iter().position(|&cell| cell == b'T').unwrap();
    let (mut best, mut heap) =
        (vec![u64::MAX; cells.len()], BinaryHeap::from([Reverse((0, start))]));
    while let Some(Reverse((time, from))) = heap.pop() {
        if cells[from] == b'E' {
            return format!("{time}\n");
        }
        if time > best[from] {
            continue;
        }
        for step in [-(stride as isize), -1, 1, stride as isize] {
            let (mut at, mut time) = (from, time);
            while !matches!(cells[at], b'E' | b'H') && cells[at.wrapping_add_signed(step)] != b'R' {
                at = at.wrapping_add_signed(step);
                time += char::from(cells[at]).to_digit(10).map_or(0, u64::from);
            }
            if cells[at] != b'H' && time < best[at] {
                best[at] = time;
                heap.push(Reverse((time, at)));
            }
        }
    }
    "-1\n".into()
}
