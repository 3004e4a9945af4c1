//! A set in each encoding, against a plain one.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::value::TestEnv;

type Model = BTreeSet<Bytes>;

fn member() -> impl Strategy<Value = Bytes> {
    prop_oneof![12 => (-2..12).prop_map(Bytes::decimal), 2 => "[a-c]|007".prop_map(Bytes::from), 1 => Just("x".repeat(65).into())]
}

fn with_limits(most: usize) -> TestEnv {
    let mut test = TestEnv::new(1);
    (test.thresholds.set_intset_entries.max, test.thresholds.set_entries.max) = (most, most);
    test
}

fn members(set: &Set) -> Vec<Bytes> {
    let mut members: Vec<_> = set.iter().map(Bytes::from).collect();
    members.sort();
    members
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn it_behaves_as_a_set(most in 0..20usize, steps in prop::collection::vec((0..12u8, member(), 0..8usize), 0..80)) {
        let mut test = with_limits(most);
        let (mut set, mut model, env) = (Set::default(), Model::new(), &mut test.env());
        for (action, member, count) in steps {
            prop_assert_eq!(set.contains(&member, env), model.contains(&member));
            match action {
                0 | 1 => prop_assert_eq!(set.remove(&member, env), model.remove(&member)),
                2 if count < model.len() => {
                    prop_assert_eq!(set.pop_many(count, env).iter().filter(|it| model.remove(*it)).count(), count);
                }
                3 => {
                    let drawn = Model::from_iter(set.draw(Draw::Distinct(count), env));
                    prop_assert!(drawn.is_subset(&model) && drawn.len() == count.min(model.len()));
                }
                _ => prop_assert_eq!(set.add(&member, env), model.insert(member)),
            }
            prop_assert_eq!(members(&set), Vec::from_iter(model.clone()));
            prop_assert!(set.size() <= most || set.encoding() == Encoding::Hashtable);
        }
    }

    #[test]
    fn its_algebra_is_that_of_sets(most in 0..20usize, models in prop::collection::vec(prop::collection::btree_set(member(), 0..12), 1..6)) {
        let mut test = with_limits(most);
        let env = &mut test.env();
        let sets: Vec<Set> = models.iter().map(|model| Set::default().with(model.iter().map(|it| Element::Str(it)), env)).collect();
        let sets: Vec<_> = sets.iter().map(|set| (set.size() > 0).then_some(set)).collect();
        let folded = |step: fn(&Model, &Model) -> Model| Vec::from_iter(models.iter().cloned().reduce(|a, b| step(&a, &b)).unwrap());
        prop_assert_eq!(members(&intersection(&sets, env).unwrap()), folded(|a, b| a & b));
        prop_assert_eq!(members(&union(&sets, env).unwrap()), folded(|a, b| a | b));
        prop_assert_eq!(members(&difference(&sets, env).unwrap()), folded(|a, b| a - b));
    }
}
