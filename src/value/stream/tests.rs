//! A stream against a plain map, and a group against another.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::base::Bytes;
use crate::encoding::packed::{Element, Packed};
use crate::value::TestEnv;

type Model = BTreeMap<StreamId, Vec<Bytes>>;

fn contents(entry: Entry) -> (StreamId, Vec<Bytes>) {
    (entry.id, entry.fields().flat_map(<[_; 2]>::from).map(Bytes::from).collect())
}

fn fields() -> impl Strategy<Value = Vec<Bytes>> {
    let pair =
        ("[ab7]", "-?[0-9]{1,12}|[a-z]{0,80}").prop_map(|(name, value)| [name, value].map(Bytes::from));
    prop::collection::vec(pair, 1..3).prop_map(|pairs| pairs.concat())
}

fn id() -> impl Strategy<Value = StreamId> {
    (0..60u64, prop_oneof![0..3u64, Just(u64::MAX)]).prop_map(|(ms, seq)| StreamId { ms, seq })
}

fn assert_holds(stream: &Stream, model: &Model, start: StreamId, end: StreamId) {
    let entries = stream.entries();
    let expected = || model.clone().into_iter().filter(|(id, _)| (start..=end).contains(id));
    assert!(entries.range(start, end).map(contents).eq(expected()));
    assert!(entries.range_rev(start, end).map(contents).eq(expected().rev()));
    assert_eq!(entries.get(start).is_some(), model.contains_key(&start));
    assert_eq!(
        (entries.len(), entries.first_id()),
        (model.len(), model.keys().next().copied().unwrap_or_default())
    );
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn entries_behave_as_a_map_and_clones_keep_what_they_saw(
        per_node in 0..6usize,
        steps in prop::collection::vec((0..12u8, id(), id(), fields()), 0..80),
    ) {
        let mut lent = TestEnv::new(0);
        lent.thresholds.stream_node_entries.max = per_node;
        lent.thresholds.stream_node_bytes.max = 200;
        let env = &mut lent.env();
        let (mut stream, mut model, mut clones) = (Stream::new(env), Model::new(), Vec::new());
        for (step, a, b, fields) in steps {
            let history = stream.entries().history();
            match step {
                0 | 1 => {
                    let id = model.range(a..).next().map_or(a, |(id, _)| *id);
                    let deleted = stream.delete(id, References::Keep, env) == Deletion::Deleted;
                    prop_assert_eq!(deleted, model.remove(&id).is_some());
                }
                2 => {
                    let keep = if b.seq == 0 { Keep::From(a) } else { Keep::Newest(a.ms as usize / 4) };
                    let (approximate, before) = (b.ms % 2 == 0, model.len());
                    let surplus = match keep {
                        Keep::From(first) => model.range(..first).count(),
                        Keep::Newest(count) => before.saturating_sub(count),
                    };
                    let removed = stream.trim(Trim { keep, approximate, limit: usize::MAX, references: References::Keep }, env);
                    prop_assert!(removed == surplus || (approximate && removed < surplus));
                    model = model.into_iter().skip(removed).collect();
                }
                3 => {
                    let last_id = model.keys().next_back().copied().unwrap_or_default();
                    stream.set_history(History { last_id, ..history }, env);
                }
                4 => clones.push((stream.clone(), model.clone())),
                _ => {
                    let id = StreamId { ms: history.last_id.ms + a.ms % 3, seq: a.seq }.max(history.last_id.next().unwrap());
                    stream.add(id, &fields.iter().map(|text| &**text).collect::<Vec<_>>(), env);
                    model.insert(id, fields);
                }
            }
            assert_holds(&stream, &model, a, b);
        }
        for (stream, model) in clones.into_iter().chain([(stream, model)]) {
            let entries = stream.entries();
            let nodes = entries.nodes().map(|node| Node::from_packed(node.master_id(), node.packed().clone()).unwrap());
            let restored = Entries::restore(nodes, entries.history()).unwrap();
            prop_assert_eq!(restored.memory_usage(), entries.memory_usage());
            let restored = Stream::from_parts(restored, Groups::default(), Producers::default());
            assert_holds(&restored, &model, StreamId::MIN, StreamId::MAX);
        }
    }

    #[test]
    fn the_three_indexes_of_a_pending_list_agree(steps in prop::collection::vec((0..8u8, id(), 0..4u8, 0..5i64), 0..120)) {
        let (mut group, mut model) = (Group::new(b"g", StreamId::MIN, None), Vec::<(StreamId, Pending)>::new());
        let empty_bytes = group.memory_usage();
        for (step, id, name, delivered_at) in steps {
            let owner = (name > 0).then(|| Bytes::decimal(name));
            if step == 0 {
                group.remove_consumer(owner.as_deref().unwrap_or_default());
                model.retain(|(_, pending)| owner.is_none() || pending.owner != owner);
                continue;
            }
            let old = model.iter().position(|(held, _)| *held == id).map(|at| model.remove(at).1);
            if step < 3 {
                prop_assert_eq!(group.forget(id), old);
            } else {
                model.push((id, Pending { owner, delivered_at, deliveries: 1 }));
                prop_assert_eq!(group.assign(id, model[model.len() - 1].1.clone()), old);
            }
        }
        let owned = |(id, pending): (StreamId, &Pending)| (id, pending.clone());
        model.sort_by_key(|(_, pending)| pending.owner.as_ref().map(|_| pending.delivered_at));
        prop_assert_eq!(&group.longest_idle().map(owned).collect::<Vec<_>>(), &model);
        model.sort_by_key(|(id, _)| *id);
        prop_assert_eq!(&group.pending_from(StreamId::MIN).map(owned).collect::<Vec<_>>(), &model);
        for (name, consumer) in group.clone().consumers() {
            let own = model.iter().filter(|(_, pending)| pending.owner.as_ref() == Some(name));
            prop_assert!(consumer.pending_from(StreamId::MIN).eq(own.map(|(id, _)| *id)));
            group.remove_consumer(name);
        }
        group.clone().released().for_each(|id| drop(group.forget(id)));
        prop_assert_eq!(group.memory_usage(), empty_bytes);
    }

    #[test]
    fn a_damaged_node_is_refused_or_safe_to_walk(entries in prop::collection::vec(fields(), 1..4), at: usize, number in -2..9i64) {
        let texts = |index: usize| entries[index].iter().map(|text| &**text).collect::<Vec<_>>();
        let mut node = Node::new(StreamId::MIN, &texts(0));
        (0..entries.len()).for_each(|index| node.push(StreamId { ms: index as u64, seq: 0 }, &texts(index)));
        let mut packed: Packed = node.packed().clone();
        packed.splice(packed.seek(at % packed.len()), 1, &[Element::Int(number)][..usize::from(number != -2)]);
        if let Some(node) = Node::from_packed(StreamId::MIN, packed) {
            let forward: Vec<_> = node.entries().map(contents).collect();
            prop_assert_eq!(forward.len(), node.live() + node.deleted());
            prop_assert!(node.entries().rev().map(contents).eq(forward.into_iter().rev()));
        }
    }
}

/// The bytes are those in Redis 8.8's DUMP after the same commands.
#[test]
fn a_node_is_laid_out_as_in_redis() {
    let mut lent = TestEnv::new(0);
    let env = &mut lent.env();
    let mut stream = Stream::new(env);
    stream.add(StreamId { ms: 5, seq: 3 }, &[b"a", b"1"], env);
    stream.add(StreamId { ms: 6, seq: 0 }, &[b"b", b"x", b"c", b"y"], env);
    stream.delete(StreamId { ms: 5, seq: 3 }, References::Keep, env);
    let expected = b"\x33\x00\x00\x00\x13\x00\x01\x01\x01\x01\x01\x01\x81\x61\x02\x00\x01\x03\x01\x00\x01\x00\
        \x01\x01\x01\x04\x01\x00\x01\x01\x01\xdf\xfd\x02\x02\x01\x81\x62\x02\x81\x78\x02\x81\x63\x02\x81\x79\x02\x08\x01\xff";
    assert_eq!(stream.entries().nodes().next().unwrap().packed().as_bytes(), expected);
}
