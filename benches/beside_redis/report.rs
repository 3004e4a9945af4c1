//! Timing, and the tables that the figures are printed in.

use std::time::Instant;

use crate::Outcome;

/// Starts a Markdown table whose rows compare two figures.
pub fn heading(work: &str, first: &str, second: &str, ratio: &str) {
    println!("\n| {work} | {first} | {second} | {ratio} |\n|---|--:|--:|--:|");
}

pub fn row(work: &str, first: &str, second: &str, ratio: f64) {
    println!("| {work} | {first} | {second} | {ratio:.2} |");
}

/// A row of two durations in seconds, and how many times the first goes into the second.
pub fn times(work: &str, [first, second]: [f64; 2]) {
    row(work, &duration(first), &duration(second), second / first);
}

/// A row with a cell for each column, which holds the times for a small input and for a large one.
pub fn pairs<C: Copy, const N: usize>(
    work: &str,
    columns: [C; N],
    mut measure: impl FnMut(C, usize) -> Outcome<f64>,
) -> Outcome {
    let mut cell =
        |column| Ok(format!("{} / {}", duration(measure(column, 0)?), duration(measure(column, 1)?)));
    println!("| {work} | {} |", columns.into_iter().map(&mut cell).collect::<Outcome<Vec<_>>>()?.join(" | "));
    Ok(())
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-5 => format!("{:.2} µs", seconds * 1e6),
        ..1e-3 => format!("{:.0} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

pub fn timed(work: impl FnOnce() -> Outcome) -> Outcome<f64> {
    let began = Instant::now();
    work()?;
    Ok(began.elapsed().as_secs_f64())
}

pub fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// The median of each of two measurements. They take turns, so that a busy moment hurts both.
pub fn in_turn(rounds: usize, mut measure: impl FnMut(usize) -> Outcome<f64>) -> Outcome<[f64; 2]> {
    let mut figures = [Vec::new(), Vec::new()];
    for turn in 0..rounds * 2 {
        figures[turn % 2].push(measure(turn % 2)?);
    }
    Ok(figures.map(median))
}
