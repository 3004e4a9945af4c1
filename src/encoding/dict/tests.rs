use std::collections::BTreeSet;

use proptest::prelude::*;
use rand::SeedableRng;

use super::*;
use crate::base::Bytes;

fn set(dict: &mut Dict<Bytes>, key: &Bytes, present: bool) -> bool {
    let found = dict.lookup(key);
    match (found, present) {
        (None, true) => drop(dict.add(key.clone())),
        (Some(id), false) => drop(dict.remove(id)),
        _ => {}
    }
    found.is_some()
}

fn numbers(count: u32, seed: u64) -> Dict<Bytes> {
    let mut dict = Dict::new(seed);
    (0..count).for_each(|number| _ = set(&mut dict, &Bytes::decimal(number), true));
    dict
}

#[test]
fn the_table_doubles_at_the_5th_9th_and_17th_entry() {
    assert_eq!([4, 5, 8, 9, 16, 17].map(|count| numbers(count, 1).buckets()), [4, 8, 8, 16, 16, 32]);
}

#[test]
fn the_cursor_counts_with_its_bits_reversed() {
    let mut dict = numbers(8, 1);
    (0..8).for_each(|_| dict.step_rehash());
    let cursors = std::iter::successors(Some(0), |cursor| Some(dict.scan(*cursor, |_| {})));
    assert_eq!(cursors.take(9).collect::<Vec<_>>(), [0, 4, 2, 6, 1, 5, 3, 7, 0]);
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn it_behaves_as_a_set(seed: u64, steps in prop::collection::vec((0..150u32, 0..10usize), 0..900)) {
        let (mut dict, mut model) = (Dict::new(seed), BTreeSet::new());
        let mut rng = crate::base::Rng::seed_from_u64(seed);
        for (turn, (number, luck)) in steps.into_iter().enumerate() {
            let (key, present) = (Bytes::decimal(number), luck > turn / 30);
            let was_there = if present { !model.insert(key.clone()) } else { model.remove(&key) };
            prop_assert_eq!(set(&mut dict, &key, present), was_there);
            prop_assert!(dict.random(&mut rng).map_or(model.is_empty(), |id| model.contains(&dict[id])));
        }
        for most in [10, 60, 150] {
            let some: BTreeSet<_> = dict.some(most, |_| true).map(|id| dict[id].clone()).collect();
            prop_assert!(some.is_subset(&model) && some.len() <= most);
            prop_assert!(model.len() > most || some == model);
        }
        let mut entries: Vec<_> = dict.iter().map(|(_, key)| key.clone()).collect();
        entries.sort();
        prop_assert_eq!(entries, Vec::from_iter(model));
    }

    #[test]
    fn a_scan_misses_nothing_across_resizes(seed: u64, start in 10..300u32, growing: bool, pace in 1..12u32) {
        let mut dict = numbers(start, seed);
        let mut others = if growing { start..400 } else { 10..start };
        let (mut cursor, mut seen) = (0, BTreeSet::new());
        loop {
            cursor = dict.scan(cursor, |id| _ = seen.insert(dict[id].clone()));
            if cursor == 0 {
                break;
            }
            for number in others.by_ref().take(pace as usize) {
                set(&mut dict, &Bytes::decimal(number), growing);
            }
        }
        prop_assert!((0..10).all(|number| seen.contains(&Bytes::decimal(number))));
    }
}
