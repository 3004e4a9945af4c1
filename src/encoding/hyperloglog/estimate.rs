//! From registers to a count, by Otmar Ertl's estimator ("New cardinality estimation algorithms for
//! HyperLogLog sketches", 2017).
//!
//! At heart it is a harmonic mean of 2^register. Registers that are still empty, or already full,
//! say less than the others, and σ and τ stand in for them. The order of the arithmetic is Redis's,
//! so that the rounding is too.

use super::{REGISTERS, RUN_BITS, dense};

/// How many registers hold each value.
pub type Histogram = [u32; 1 << dense::REGISTER_BITS];

/// 1 / (2 ln 2).
const ALPHA: f64 = std::f64::consts::LOG2_E / 2.0;

pub fn estimate(histogram: &Histogram) -> u64 {
    let (registers, full) = (REGISTERS as f64, RUN_BITS as usize + 1);
    let mut sum = registers * tau((registers - f64::from(histogram[full])) / registers);
    for count in histogram[1..full].iter().rev() {
        sum = (sum + f64::from(*count)) * 0.5;
    }
    sum += registers * sigma(f64::from(histogram[0]) / registers);
    // Only forged registers can overflow, and Redis then answers with this bit alone.
    ((ALPHA * registers * registers / sum).round() as u64).min(1 << 63)
}

fn sigma(mut x: f64) -> f64 {
    if x == 1.0 {
        return f64::INFINITY;
    }
    let (mut sum, mut weight) = (x, 1.0);
    loop {
        x *= x;
        let next = sum + x * weight;
        if next == sum {
            return sum;
        }
        (sum, weight) = (next, weight * 2.0);
    }
}

fn tau(mut x: f64) -> f64 {
    if x == 0.0 || x == 1.0 {
        return 0.0;
    }
    let (mut sum, mut weight) = (1.0 - x, 0.5);
    loop {
        x = x.sqrt();
        let next = sum - (1.0 - x) * (1.0 - x) * weight;
        if next == sum {
            return sum / 3.0;
        }
        (sum, weight) = (next, weight * 0.5);
    }
}
