use proptest::prelude::*;

use super::*;

/// The figures are those of Redis 8.8.
#[test]
fn it_counts_and_turns_dense_as_redis_does() {
    assert_eq!(Hit::of(b"a"), Hit { hash: 0x53d2_470a_9b43_b1a7, register: 12711, value: 2 });
    let mut bytes = empty();
    let mut log = HyperLogLog::open(&mut bytes).unwrap();
    for n in 1..=5000 {
        let hit = Hit::of(format!("user:{n}").as_bytes());
        let (_, outgrown) = log.raise(hit.register, hit.value, 3000).unwrap();
        assert_eq!(outgrown.is_some(), n == 1659);
        if let Some((_, count)) = [(1000, 1007), (5000, 5024)].into_iter().find(|(at, _)| *at == n) {
            assert_eq!(estimate(&log.histogram().unwrap()), count);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn each_form_behaves_as_an_array_of_maximums(
        max_bytes in prop_oneof![Just(0), Just(60), Just(3000)],
        steps in prop::collection::vec(
            (prop_oneof![0..12usize, 60..70usize, 0..REGISTERS, Just(REGISTERS - 1)], prop_oneof![60 => 1..4u8, 1 => 1..52u8]),
            0..80,
        ),
    ) {
        let (mut bytes, mut model) = (empty(), [0; REGISTERS]);
        let mut log = HyperLogLog::open(&mut bytes).unwrap();
        for (register, value) in steps {
            log.cache_count(7);
            prop_assert_eq!(log.raise(register, value, max_bytes).unwrap().0, model[register]);
            prop_assert_eq!(log.cached_count(), (model[register] >= value).then_some(7));
            model[register] = model[register].max(value);
        }
        prop_assert!(log.registers() == Ok(model));
        prop_assert_eq!(log.histogram(), Ok(histogram(&model)));
    }

    #[test]
    fn damaged_runs_are_refused_unless_they_cover_every_register(
        body in prop::collection::vec(prop_oneof![any::<u8>(), Just(0x7F), Just(0xFF)], 0..6),
        register in 0..REGISTERS,
        value in 1..52u8,
    ) {
        let mut bytes = [&empty()[..HEADER_BYTES], &body].concat();
        let mut log = HyperLogLog::open(&mut bytes).unwrap();
        let covered: usize = log.runs().unwrap().map(|run| run.len).sum();
        prop_assert_eq!(log.registers().is_ok(), covered == REGISTERS);
        let reachable = if value > sparse::MAX_VALUE { covered == REGISTERS } else { register < covered };
        prop_assert_eq!(log.raise(register, value, 3000).is_ok(), reachable);
    }
}
