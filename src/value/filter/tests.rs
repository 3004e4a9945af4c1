//! The filters against a plain list of what was added, and against theory.

use proptest::prelude::*;

use crate::value::cuckoo::Shape;
use crate::value::filter::{Filter, NoRoom};
use crate::value::{Bloom, Cuckoo, DataType, TestEnv};

const STRANGERS: usize = 50_000;

fn item(prefix: &str, number: usize) -> Vec<u8> {
    format!("{prefix}:{number}").into_bytes()
}

/// Asks about items that were never added, and holds the rate to four standard deviations of theory.
fn assert_rate(name: &str, filter: &impl Filter, theory: f64) {
    let mut lent = TestEnv::new(0);
    let hits =
        (0..STRANGERS).filter(|number| filter.may_contain(&item("stranger", *number), &mut lent.env()));
    let measured = hits.count() as f64 / STRANGERS as f64;
    println!(
        "{name}: {} bytes, measured {:.3}%, theory {:.3}%",
        filter.cell_bytes(),
        measured * 100.0,
        theory * 100.0
    );
    assert!((measured - theory).abs() < 4.0 * (theory * (1.0 - theory) / STRANGERS as f64).sqrt(), "{name}");
}

#[test]
fn bloom_false_positives_follow_theory() {
    let cases = [
        (0.1, 10_000, None),
        (0.01, 10_000, None),
        (0.001, 10_000, None),
        (0.01, 10_000, Some(2)),
        (0.01, 1000, Some(2)),
    ];
    for (error, capacity, expansion) in cases {
        let (mut bloom, mut lent) = (Bloom::new(capacity, error, expansion).unwrap(), TestEnv::new(0));
        for number in 0..10_000 {
            bloom.add(&item("user", number), &mut lent.env()).unwrap();
        }
        let name = format!("Bloom {error} {capacity} {expansion:?}, {} layers", bloom.layers().len());
        assert_rate(&name, &bloom, bloom.expected_error());
        if let [layer] = bloom.layers() {
            let hashes = f64::from(layer.hashes);
            let textbook = (1.0 - (-hashes * 10_000.0 / layer.bits() as f64).exp()).powf(hashes);
            assert!((bloom.expected_error() / textbook - 1.0).abs() < 0.02, "{name}");
        }
    }
}

#[test]
fn cuckoo_false_positives_follow_theory() {
    for (capacity, bucket_size) in [(32_768, 1), (16_384, 2), (16_384, 4), (4096, 2)] {
        let mut cuckoo = Cuckoo::new(capacity, Shape { bucket_size, ..Shape::default() }).unwrap();
        let mut lent = TestEnv::new(0);
        (0..10_000).for_each(|number| cuckoo.add(&item("user", number), &mut lent.env()).unwrap());
        // Two buckets hold this many fingerprints in all the layers, and each matches once in 255.
        let compared = 2.0 * cuckoo.size() as f64 / cuckoo.bucket_count(0) as f64;
        let name = format!("cuckoo {capacity} {bucket_size}, {} layers", cuckoo.layer_count());
        assert_rate(&name, &cuckoo, 1.0 - (254.0 / 255.0f64).powf(compared));
    }
}

/// A saved filter loads as it was. Cut or changed, it is refused or still works.
fn assert_loads<F: Filter>(filter: &F, at: usize, byte: u8, use_it: impl Fn(F)) {
    let (mut header, layers) = parts(filter);
    let at = at % header.len();
    assert_eq!(parts(&F::from_parts(&header, &layers).unwrap()), parts(filter));
    assert!(F::from_parts(&header[..at], &layers).is_none());
    assert!(F::from_parts(&header, &layers[1..]).is_none());
    header[at] = byte;
    F::from_parts(&header, &layers).into_iter().for_each(use_it);
}

fn parts(filter: &impl Filter) -> (Vec<u8>, Vec<Vec<u8>>) {
    (filter.header(), filter.layer_bytes().collect())
}

proptest! {
    #![proptest_config(crate::seeded(96))]

    #[test]
    fn a_bloom_filter_never_forgets(
        (capacity, error, expansion) in (1..40u64, 0.0001..0.25, prop::option::of(1..4u32)),
        (count, at, byte) in (0..100usize, any::<usize>(), any::<u8>()),
    ) {
        let (mut bloom, mut lent) = (Bloom::new(capacity, error, expansion).unwrap(), TestEnv::new(0));
        let (env, mut added, blank) = (&mut lent.env(), Vec::new(), bloom.clone());
        for item in (0..count).map(|number| item("user", number)) {
            let seemed_there = bloom.may_contain(&item, env);
            match bloom.add(&item, env) {
                Ok(is_new) => {
                    prop_assert_eq!(is_new, !seemed_there);
                    added.push(item);
                }
                Err(why) => prop_assert_eq!((why, expansion, bloom.size() as u64), (NoRoom::Full, None, capacity)),
            }
        }
        prop_assert!(added.iter().all(|item| bloom.may_contain(item, env) && !blank.may_contain(item, env)));
        assert_loads(&bloom, at, byte, |mut loaded| {
            let added = loaded.add(b"late", &mut TestEnv::new(0).env());
            assert_eq!(added.is_ok(), loaded.may_contain(b"late", &mut TestEnv::new(0).env()));
        });
    }

    #[test]
    fn a_cuckoo_filter_keeps_every_copy_until_it_is_deleted(
        (capacity, bucket_size, max_kicks, expansion) in (8..40u64, 1..5u8, 1..30u16, 0..3u16),
        steps in prop::collection::vec((0..10u8, 0..50usize), 0..100),
        (at, byte) in (any::<usize>(), any::<u8>()),
    ) {
        let mut cuckoo = Cuckoo::new(capacity, Shape { bucket_size, max_kicks, expansion }).unwrap();
        let (mut lent, mut held) = (TestEnv::new(0), Vec::new());
        let env = &mut lent.env();
        for (step, number) in steps {
            match step {
                0 => cuckoo.compact(true, env),
                1..4 if !held.is_empty() => prop_assert!(cuckoo.remove(&item("user", held.swap_remove(number % held.len())), env)),
                _ => {
                    let before = cuckoo.clone();
                    match cuckoo.add(&item("user", number), env) {
                        Ok(()) => held.push(number),
                        Err(_) => prop_assert_eq!((expansion, parts(&cuckoo)), (0, parts(&before))),
                    }
                }
            }
        }
        for number in &held {
            prop_assert!(cuckoo.count(&item("user", *number), env) >= held.iter().filter(|other| *other == number).count());
        }
        let stored = cuckoo.layer_bytes().flatten().filter(|cell| *cell != 0).count();
        prop_assert_eq!((cuckoo.size(), stored), (held.len(), held.len()));
        assert_loads(&cuckoo, at, byte, |mut loaded| {
            let added = loaded.add(b"late", &mut TestEnv::new(0).env());
            assert!(added.is_err() || loaded.remove(b"late", &mut TestEnv::new(0).env()));
        });
    }
}
