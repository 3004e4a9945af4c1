//! A hash in each encoding, against a plain map.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::value::TestEnv;

fn text() -> impl Strategy<Value = Bytes> {
    prop_oneof![60 => "[a-f0-3]".prop_map(Bytes::from), 1 => Just("x".repeat(200).into())]
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn it_behaves_as_a_map_with_deadlines(
        most in 0..16usize,
        steps in prop::collection::vec((0..7u8, text(), text(), prop::option::weighted(0.8, 1..9i64)), 0..80),
    ) {
        let mut test = TestEnv::new(0);
        test.thresholds.hash_entries.max = most;
        let (mut hash, env) = (Hash::new(&mut test.env()), &mut test.env());
        let mut model: BTreeMap<Bytes, (Bytes, Option<UnixMillis>)> = BTreeMap::new();
        for (action, name, value, deadline) in steps {
            let old = model.get(&name).cloned();
            prop_assert_eq!(&hash.get(&name, env).map(|field| (field.value.into(), field.deadline)), &old);
            match action {
                0 => prop_assert_eq!(hash.remove(&name, env), model.remove(&name).is_some()),
                1 | 2 => {
                    hash.set_deadline(&name, deadline, env);
                    model.entry(name).and_modify(|field| field.1 = deadline);
                }
                3 | 4 => {
                    prop_assert_eq!(hash.set_keeping_deadline(&name, &value, env), old.is_none());
                    model.insert(name, (value, old.and_then(|field| field.1)));
                }
                _ => prop_assert_eq!(hash.set(&name, &value, env), model.insert(name, (value, None)).is_none()),
            }
            let fields = hash.iter().map(|field| (field.name.into(), (field.value.into(), field.deadline)));
            prop_assert_eq!(&fields.collect::<BTreeMap<_, _>>(), &model);
            prop_assert_eq!(hash.size(), model.len());
            prop_assert_eq!(hash.next_to_expire().and_then(|it| it.deadline), model.values().filter_map(|it| it.1).min());
            if let Hash::ListpackEx(_) = hash {
                prop_assert!(hash.iter().is_sorted_by_key(|field| field.deadline.unwrap_or(UnixMillis::MAX)));
            }
        }
    }
}
