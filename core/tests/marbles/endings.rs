//! Boards fit their frames, and endings that cannot work are refused.

use retrograde_core::{BoardSpec, Ending, EndingError, Goal, Target, Vec2};

const FLOOR: Target = Target { left: 0.0, right: 50.0, y: 0.0, pitch: None };

#[test]
fn marbles_wider_than_the_gaps_are_refused() {
    let mut spec = BoardSpec::default();
    spec.physics.marble_radius = 0.8;
    assert!(matches!(Ending::bins(&spec, &[1]), Err(EndingError::MarblesTooWide { .. })));
}

#[test]
fn senseless_goals_are_refused() {
    let spec = BoardSpec::default();
    let keys = |goal| Ending::keys(&spec, vec![FLOOR], vec![goal]).unwrap_err();
    assert!(matches!(keys(Goal::new(1, 0.0)), EndingError::NoSuchTarget { .. }));
    assert!(matches!(keys(Goal::new(0, f64::NAN)), EndingError::BadTime { .. }));
    assert_eq!(Ending::bins(&spec, &[0, 0]), Err(EndingError::Empty));
    assert!(matches!(Ending::bins(&spec, &[u32::MAX; 3]), Err(EndingError::TooManyGoals { .. })));
    assert_eq!(
        Ending::formation(&spec, &[Vec2::x(), Vec2::x()]),
        Err(EndingError::BadPoint { index: 1 })
    );
}

#[test]
fn a_portrait_frame_gets_a_taller_board() {
    let height = |aspect| {
        let mut spec = BoardSpec::default();
        spec.aspect = aspect;
        Ending::keys(&spec, vec![FLOOR], vec![Goal::new(0, 0.0)])
            .unwrap()
            .board()
            .release_heights()
            .1
    };
    assert!((height(9.0 / 16.0) - 50.0 * 16.0 / 9.0).abs() < 2.0);
    assert!((height(16.0 / 9.0) - 50.0 * 9.0 / 16.0).abs() < 2.0);
}
