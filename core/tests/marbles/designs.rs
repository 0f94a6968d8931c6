//! From a design to pegs and walls.

use retrograde_core::design::{Design, DesignError, Field, Pattern, Shape};
use retrograde_core::{Peg, Vec2};

const PATTERNS: [Pattern; 4] =
    [Pattern::Hexagonal, Pattern::Square, Pattern::Rings, Pattern::Scattered];

fn narrowest_gap(pegs: &[Peg]) -> f64 {
    let pairs = pegs.iter().enumerate().flat_map(|(i, a)| pegs[..i].iter().map(move |b| (a, b)));
    pairs.map(|(a, b)| (a.centre - b.centre).norm() - a.radius - b.radius).fold(f64::MAX, f64::min)
}

fn row(gap: f64) -> Design {
    let places = (1..16).map(|k| [f64::from(k) * (gap + 1.0), 10.0]);
    places.fold(Design::new(16.0 * (gap + 1.0), 60.0), |design, place| design.peg(place, 0.5))
}

#[test]
fn every_pattern_fills_its_shape_about_as_densely_as_its_spacing_says() {
    for pattern in PATTERNS {
        let field = Field::new(Shape::circle([50.0, 50.0], 40.0)).pattern(pattern).spacing(4.0);
        let plan = Design::new(100.0, 100.0).field(field.turned(20.0)).plan().unwrap();
        let square_grid = std::f64::consts::PI * 10.0 * 10.0;
        let density = plan.pegs().len() as f64 / square_grid;
        assert!((0.75..1.2).contains(&density), "{pattern:?}: {density}");
        assert!(plan.pegs().iter().all(|peg| (peg.centre - Vec2::repeat(50.0)).norm() < 40.0));
        assert!(narrowest_gap(plan.pegs()) > 2.0 * plan.marble_radius(), "{pattern:?}");
    }
}

#[test]
fn a_hole_stays_empty_and_an_outline_is_followed_on_both_sides() {
    let square = |low: f64, high: f64| {
        [[low, low], [high, low], [high, high], [low, high]].map(Vec2::from).to_vec()
    };
    let frame = Shape::even_odd(vec![square(10.0, 90.0), square(30.0, 70.0)]);
    let field = Field::new(frame).spacing(4.0).outlined();
    let plan = Design::new(100.0, 100.0).field(field).plan().unwrap();
    let reach = |peg: &Peg| (peg.centre - Vec2::repeat(50.0)).abs().max();
    let count =
        |low, high| plan.pegs().iter().filter(|peg| (low..high).contains(&reach(peg))).count();
    assert_eq!((count(0.0, 20.0), count(40.0, 99.0)), (0, 0));
    assert_eq!((count(20.0, 20.6), count(39.4, 40.0)), (40, 80));
}

#[test]
fn a_field_leaves_room_round_single_pegs_walls_and_the_sides() {
    let plan = Design::new(100.0, 60.0)
        .field(Field::new(Shape::rectangle([-20.0, -20.0], [120.0, 80.0])))
        .peg([50.0, 30.0], 9.0)
        .funnel([50.0, 5.0], 12.0, 60.0, 14.0)
        .arc([20.0, 40.0], 10.0, 0.0, 180.0)
        .plan()
        .unwrap();
    let diameter = 2.0 * plan.marble_radius();
    assert!(narrowest_gap(plan.pegs()) > diameter);
    for peg in plan.pegs().iter().skip(1) {
        let walls = plan.walls().iter().map(|wall| (wall.nearest(peg.centre) - peg.centre).norm());
        let room = walls.fold(peg.centre.x.min(100.0 - peg.centre.x), f64::min) - peg.radius;
        assert!(room > diameter && (0.0..=60.0).contains(&peg.centre.y), "{peg:?}");
    }
    assert_eq!((plan.peg_parts()[0], plan.peg_parts()[1], plan.wall_parts()[2]), (1, 0, 3));
}

#[test]
fn a_marble_is_half_the_usual_gap_unless_a_neck_or_a_spout_needs_less() {
    let diameter = |design: Design| 2.0 * design.plan().unwrap().marble_radius();
    assert!((diameter(row(5.0)) - 2.5).abs() < 1e-9);
    // A marble rolls off two pegs that stand one over the other, however close they are.
    assert!((diameter(row(5.0).peg([30.0, 40.0], 0.5).peg([30.2, 43.0], 0.5)) - 2.5).abs() < 1e-9);
    assert!(diameter(row(5.0).funnel([48.0, 30.0], 3.0, 40.0, 20.0)) < 1.5);
    assert!(diameter(row(5.0).spout([48.0, 11.0], 4.0)) < 1.0);
}

#[test]
fn walls_are_cut_to_the_page_and_a_border_is_no_floor() {
    let border = [[0.0, 0.0], [96.0, 0.0], [96.0, 60.0], [0.0, 60.0], [0.0, 0.0]];
    let plan = row(5.0).wall(border).ramp([-10.0, 50.0], [10.0, 30.0]).plan().unwrap();
    assert_eq!(plan.walls(), [[0.0, 40.0, 10.0, 30.0].into()]);
}

#[test]
fn designs_that_cannot_work_are_refused() {
    let error = |design: Design| design.plan().unwrap_err();
    let everywhere = || Field::new(Shape::rectangle([0.0, 0.0], [96.0, 60.0]));
    assert_eq!(error(Design::new(9.0, 9.0).peg([30.0, 0.0], 1.0)), DesignError::NoPegs);
    assert!(matches!(error(Design::new(f64::NAN, 9.0)), DesignError::BadPage { .. }));
    assert!(matches!(error(row(5.0).spout([48.0, 9.0], 2.0)), DesignError::LowSpout { .. }));
    assert!(matches!(error(row(5.0).spout([-4.0, 50.0], 2.0)), DesignError::StraySpout { .. }));
    for wild in [
        row(5.0).peg([f64::NAN, 0.0], 1.0),
        row(5.0).arc([0.0, 0.0], 5.0, 0.0, f64::NAN),
        row(5.0).field(everywhere().spacing(2.0).radius(1.0)),
    ] {
        assert!(matches!(error(wild), DesignError::BadPart { part: 15, .. }));
    }
    let dust = row(5.0).field(everywhere().spacing(0.02));
    assert!(matches!(error(dust), DesignError::TooMany { what: "pegs", .. }));
}
