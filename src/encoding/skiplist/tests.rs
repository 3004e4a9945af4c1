use proptest::prelude::*;
use rand::SeedableRng;

use super::*;
use crate::base::Rng;

/// The list in the picture at the top of the module.
fn pictured() -> Skiplist {
    let mut list = Skiplist::default();
    for (score, member, height) in [(5, "eve", 2), (1, "ann", 1), (3, "cat", 3), (4, "dee", 1), (2, "bob", 2)]
    {
        list.insert(score.into(), member.into(), height, &Meter::default());
    }
    list
}

/// Checks every link against the one that the order and the heights call for.
fn check_links(list: &Skiplist, order: &[Id]) {
    let tallest = order.iter().map(|id| list[*id].height()).max();
    assert_eq!(
        (list.len(), list.height(), list.tail),
        (order.len(), tallest.unwrap_or(1), order.last().copied())
    );
    for (rank, id) in [list.head].iter().chain(order).enumerate() {
        let ahead = &order[rank..];
        for (level, link) in list[*id].links().iter().enumerate().take(list.height()) {
            let next = ahead.iter().position(|id| list[*id].height() > level);
            let span = next.map_or(ahead.len(), |skipped| skipped + 1) as u32;
            assert_eq!(*link, Link { forward: next.map(|skipped| ahead[skipped]), span });
        }
        assert_eq!(list[*id].backward, rank.checked_sub(2).map(|index| order[index]));
    }
}

#[test]
fn a_search_reports_its_hops_and_where_it_turned_down() {
    let search = pictured().explain(Target::on(Key::Entry(4.0, b"dee")));
    assert_eq!(search.hops, [Hop { level: 2, from: 0, to: 3 }, Hop { level: 0, from: 3, to: 4 }]);
    assert_eq!(search.overshoots, [Hop { level: 1, from: 3, to: 5 }]);
    assert_eq!((search.stopped_at(), search.compared()), (4, 3));
}

#[test]
fn heights_average_four_thirds_and_searches_stay_short() {
    let (mut list, mut rng, meter) = (Skiplist::default(), Rng::seed_from_u64(1), Meter::default());
    for number in 0..10_000 {
        list.insert(number.into(), Bytes::default(), random_height(&mut rng), &meter);
    }
    let links: usize = list.range(0..10_000).map(Node::height).sum();
    assert!((13_100..13_600).contains(&links), "{links}");
    let compared: usize = (1..=10_000).map(|rank| list.explain(Target::on(Key::Rank(rank))).compared()).sum();
    assert!(compared < 10_000 * 30, "{compared}");
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn it_behaves_as_a_sorted_vec(steps in prop::collection::vec((0..8u8, 0..12i32, 0..60u8, 1..6usize), 0..120)) {
        let (mut list, meter) = (Skiplist::default(), Meter::default());
        let mut model: Vec<(i32, u8, Id)> = Vec::new();
        for (step, score, name, size) in steps {
            match (step, model.iter().position(|entry| entry.1 == name)) {
                (0, _) => {
                    let start = usize::from(name).min(model.len());
                    let mut removed = Vec::new();
                    list.remove_run(start, size, &meter, |id, _| removed.push(id));
                    let expected = model.drain(start..model.len().min(start + size)).map(|entry| entry.2);
                    prop_assert_eq!(removed, Vec::from_iter(expected));
                }
                (1 | 2, Some(index)) => prop_assert_eq!(list.remove(model.remove(index).2, &meter).member[0], name),
                (_, Some(index)) => {
                    list.rescore(model[index].2, score.into(), &meter);
                    model[index].0 = score;
                }
                (_, None) => model.push((score, name, list.insert(score.into(), Bytes::new(&[name]), size, &meter))),
            }
            model.sort();
            check_links(&list, &Vec::from_iter(model.iter().map(|entry| entry.2)));

            let rank = |target| list.find(target, &meter).rank as usize;
            let key = Key::Score(score.into());
            prop_assert_eq!(rank(Target::before(key)), model.partition_point(|entry| entry.0 < score));
            prop_assert_eq!(rank(Target::after(key)), model.partition_point(|entry| entry.0 <= score));
        }
        for (index, (_, _, id)) in model.iter().enumerate() {
            prop_assert_eq!(list.explain(Target::on(list[*id].key())).stopped_at(), index + 1);
            let (names, nodes) = (model[index / 2..index].iter().map(|entry| entry.1), list.range(index / 2..index));
            prop_assert!(nodes.clone().map(|node| node.member[0]).eq(names.clone()));
            prop_assert!(nodes.rev().map(|node| node.member[0]).eq(names.rev()));
        }
    }
}
