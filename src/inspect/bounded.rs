//! Lists that hold only their latest items.

use std::collections::VecDeque;

/// Adds an item, and drops the oldest if there would be more than `most`.
pub fn keep<T>(kept: &mut VecDeque<T>, item: T, most: usize) {
    if kept.len() == most {
        kept.pop_front();
    }
    kept.push_back(item);
}
