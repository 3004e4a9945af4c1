use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::encoding::geohash::{Area, Point, Shape};
use crate::value::TestEnv;

fn lab(listpack_entries: usize) -> TestEnv {
    let mut lab = TestEnv::new(7);
    lab.thresholds.zset_entries.max = listpack_entries;
    lab
}

fn empty() -> ZSet {
    ZSet::new(&mut lab(0).env())
}

#[test]
fn the_member_that_does_not_fit_converts_the_set_and_is_searched_for() {
    let (mut lab, mut zset) = (lab(2), empty());
    zset.insert(b"a", 1.0, &mut lab.env());
    zset.insert(b"b", 2.0, &mut lab.env());
    lab.trace.listen(true);
    zset.insert(b"c", 3.0, &mut lab.env());

    let events = lab.trace.take();
    let [
        ValueEvent::Converted { cause: Cause::TooMany { count: 3, .. }, .. },
        ValueEvent::Searched { purpose: Purpose::Insert { height }, search },
        ValueEvent::Wrote(_),
    ] = &events[..]
    else {
        panic!("{events:?}")
    };
    let Layout::Skiplist(indexed) = zset.layout() else { panic!("it is still a listpack") };
    assert_eq!(search.stopped_at(), 2);
    assert_eq!(indexed.skiplist().at_rank(3).map(skiplist::Node::height), Some(*height));
}

#[test]
fn a_search_of_an_area_reports_what_it_measured_and_what_matched() {
    let (mut lab, mut zset) = (lab(128), empty());
    let east = |longitude| Point { longitude, latitude: 40.0 };
    for (name, longitude) in [("here", 116.0), ("just outside", 116.13), ("far", 10.0)] {
        zset.insert(name.as_bytes(), east(longitude).score() as f64, &mut lab.env());
    }
    lab.trace.listen(true);
    let area = Area { centre: east(116.0), shape: Shape::Circle { radius: 10.0 }, unit: 1000.0 };
    let places = zset.places_in(&area, usize::MAX, &mut lab.env()).unwrap();

    assert_eq!(&*places[0].member, b"here");
    let search = AreaSearch { area, cells: area.cells(), measured: 2, matched: 1, places };
    assert_eq!(lab.trace.take(), [ValueEvent::AreaSearched(search.into())]);
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn each_encoding_behaves_as_a_sorted_map(
        limit in prop_oneof![Just(0), Just(10), Just(128)],
        steps in prop::collection::vec((0..8u8, 0..40usize, -8..8i32, any::<[bool; 3]>()), 0..120),
    ) {
        let (mut lab, mut zset, mut model) = (lab(limit), empty(), BTreeMap::new());
        let env = &mut lab.env();
        for (step, name, halves, [with_low, with_high, reversed]) in steps {
            let (member, score) = (Bytes::decimal(name), f64::from(halves) / 2.0);
            match step {
                0 | 1 => prop_assert_eq!(zset.remove(&member, env), model.remove(&member).is_some()),
                2 => zset.drain(name.min(zset.len())..(name + 3).min(zset.len()), env, |(member, score)| {
                    assert_eq!(model.remove(&member), Some(score));
                }),
                _ => prop_assert_eq!(zset.insert(&member, score, env), model.insert(member.clone(), score)),
            }
            let mut sorted: Vec<Entry> = model.clone().into_iter().collect();
            sorted.sort_by(order);
            prop_assert!(zset.iter().rev().eq(sorted.iter().rev().cloned()));
            let index = sorted.iter().position(|entry| entry.0 == member);
            prop_assert_eq!(zset.rank(&member, env), index.map(|index| (index, sorted[index].1)));

            let interval = Interval::Scores(Edge::at(-1.0, End::Low, with_low), Edge::at(score, End::High, with_high));
            sorted.retain(|(_, other)| {
                (*other > -1.0 || (with_low && *other == -1.0)) && (*other < score || (with_high && *other == score))
            });
            let indexes = zset.select(&interval, if reversed { End::High } else { End::Low }, env);
            prop_assert_eq!(zset.count(&interval, env), sorted.len());
            prop_assert_eq!(Vec::from_iter(zset.range(indexes)), sorted);
        }
    }
}
