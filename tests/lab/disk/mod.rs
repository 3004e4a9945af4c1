//! Persistence: the crash lab on the modelled disk, real folders, and damaged files.

mod crash_lab;
mod damage;
mod folders;
#[cfg(unix)]
mod free_play;

/// Asserts that `text` has these parts in this order, however its lines were wrapped.
#[track_caller]
fn assert_tells(text: &str, parts: &[&str]) {
    let flat = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut rest = &*flat;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} where it is due in:\n{text}")).1;
    }
}
