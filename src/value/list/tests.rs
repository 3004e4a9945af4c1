//! A list, and the quicklist under it, against a plain deque.

use std::collections::VecDeque;

use proptest::prelude::*;

use super::*;
use crate::value::TestEnv;

fn text() -> impl Strategy<Value = Bytes> {
    prop_oneof![
        8 => prop::sample::select(&["a", "b", "7", "-300"]).prop_map(Bytes::from),
        2 => prop::sample::select(&[1500, 4090, 9000]).prop_map(|len| vec![b'x'; len].into()),
    ]
}

fn pop(model: &mut VecDeque<Bytes>, end: End) -> Option<Bytes> {
    if end == End::Head { model.pop_front() } else { model.pop_back() }
}

fn push(model: &mut VecDeque<Bytes>, end: End, text: Bytes) {
    if end == End::Head { model.push_front(text) } else { model.push_back(text) }
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn it_behaves_as_a_deque(
        fill in prop::sample::select(&[-2, -1, 1, 2, 3, 6]),
        steps in prop::collection::vec((0..14u8, any::<bool>(), 0..100usize, 0..8usize, text()), 0..120),
    ) {
        let mut test = TestEnv::new(0);
        test.thresholds.list_fill = fill;
        let (mut list, mut model, env) = (List::new(&mut test.env()), VecDeque::new(), &mut test.env());
        for (action, at_head, place, count, text) in steps {
            let end = if at_head { End::Head } else { End::Tail };
            let index = place % model.len().max(1);
            let range = index..model.len().min(index + count);
            match if model.is_empty() { u8::MAX } else { action } {
                0 => prop_assert_eq!(Some(list.pop(end, env)), pop(&mut model, end)),
                1 => {
                    let expected: Vec<_> = (0..count).map_while(|_| pop(&mut model, end)).collect();
                    prop_assert_eq!(list.pop_many(end, count, env), expected);
                }
                2 => {
                    let moved = list.rotate(end, End::Tail, env);
                    prop_assert_eq!(Some(moved.clone()), pop(&mut model, end));
                    model.push_back(moved);
                }
                3 | 4 => {
                    list.set(Some(index), &text, env);
                    model[index] = text;
                }
                5..=7 => {
                    let pivot = model.iter().position(|other| *other == model[index]).unwrap();
                    prop_assert!(list.insert(&model[index], end, &text, env));
                    model.insert(pivot + usize::from(!at_head), text);
                }
                8 => {
                    list.remove(std::slice::from_ref(&range), env);
                    model.drain(range);
                }
                9 => {
                    let mut found: Vec<_> = (0..model.len()).filter(|at| model[*at] == text).collect();
                    found = if at_head { found.into_iter().take(count).rev().collect() } else { found.into_iter().rev().take(count).collect() };
                    prop_assert_eq!(list.remove_matches(&text, end, count, env), found.len());
                    found.into_iter().for_each(|at| _ = model.remove(at));
                }
                _ => {
                    let texts = [text, Bytes::decimal(place)];
                    list.push(end, &texts, env);
                    texts.into_iter().for_each(|text| push(&mut model, end, text));
                }
            }
            prop_assert_eq!(list.size(), model.len());
            let part = place % (model.len() + 1)..model.len();
            prop_assert!(list.range(part.clone()).rev().map(Bytes::from).eq(model.range(part).rev().cloned()));
            if let List::Quicklist(chain) = &list {
                prop_assert!(chain.nodes().iter().all(|node| !node.packed().is_empty()));
                prop_assert!(chain.nodes().iter().all(|node| !node.is_plain() || node.packed().len() == 1));
                prop_assert_eq!(chain.bytes(), chain.nodes().iter().map(|node| node.bytes()).sum::<usize>());
            }
        }
        prop_assert!(list.iter().map(Bytes::from).eq(model));
    }
}
