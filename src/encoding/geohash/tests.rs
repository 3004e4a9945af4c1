use proptest::prelude::*;

use super::*;

fn points(latitude: f64) -> impl Strategy<Value = Point> {
    (-179.0..179.0, -latitude..latitude).prop_map(|(longitude, latitude)| Point { longitude, latitude })
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn a_score_keeps_a_place_to_within_half_a_metre(point in points(MAX_LATITUDE), steps in 1..=STEPS) {
        let stored = Point::from_score(point.score() as f64);
        prop_assert!(point.distance(stored) < 0.5);
        prop_assert_eq!(stored.score(), point.score());
        prop_assert!(Cell::around(point, steps).scores().contains(&point.score()));
    }

    #[test]
    fn any_score_is_some_place(score in any::<f64>()) {
        prop_assert!(Point::from_score(score).is_on_the_map());
    }

    #[test]
    fn exactly_one_cell_holds_each_place_in_an_area(
        centre in points(80.0),
        (east, north, scale) in (-1.0..1.0f64, -1.0..1.0f64, 0..16),
        boxed in any::<bool>(),
    ) {
        let shrink = 0.5f64.powi(scale);
        let point = Point { longitude: centre.longitude + east * shrink, latitude: centre.latitude + north * shrink };
        let radius = centre.distance(point) * 1.01;
        let shape = if boxed { Shape::Box { width: 2.0 * radius, height: 2.0 * radius } } else { Shape::Circle { radius } };
        let area = Area { centre, shape, unit: 1.0 };
        prop_assert!(area.distance_inside(point).is_some());
        prop_assert_eq!(area.cells().iter().filter(|cell| cell.scores().contains(&point.score())).count(), 1);
    }
}
