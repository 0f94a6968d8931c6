//! Which target lies under a marble that lands where it will.

use retrograde_core::{Take, Target};

/// One level of a take's targets, as stretches from wall to wall. Each has the index of its target.
/// The bare ground between targets has none until a marble lands on it.
pub(crate) struct Ground(Vec<(Target, Option<usize>)>);

impl Ground {
    pub fn at(y: f64, take: &Take) -> Self {
        // Bare ground ends at every upright wall, so that a spare bin is a stretch of its own.
        let is_upright = |wall: &&retrograde_core::Wall| {
            let (low, high) = (wall.from.y.min(wall.to.y), wall.from.y.max(wall.to.y));
            wall.from.x == wall.to.x && (low..=high + take.marble_radius).contains(&y)
        };
        let mut posts: Vec<_> = take.walls.iter().filter(is_upright).map(|w| w.from.x).collect();
        posts.sort_by(f64::total_cmp);
        let bare = |left: f64, right: f64| {
            let inside = &posts[posts.partition_point(|&x| x <= left)..];
            let inside = inside.iter().copied().take_while(|&x| x < right);
            let edges: Vec<_> = [left].into_iter().chain(inside).chain([right]).collect();
            let stretch =
                |&[left, right]: &[f64; 2]| (Target { left, right, y, pitch: None }, None);
            edges
                .array_windows()
                .filter(|[left, right]| left < right)
                .map(stretch)
                .collect::<Vec<_>>()
        };
        let mut level: Vec<_> = take.targets.iter().enumerate().filter(|(_, t)| t.y == y).collect();
        level.sort_by(|a, b| a.1.left.total_cmp(&b.1.left));
        let (mut edge, wall) = take.sides();
        let mut stretches = Vec::new();
        for (index, &target) in level {
            if target.right > edge {
                stretches.extend(bare(edge, target.left));
                stretches.push((target, Some(index)));
                edge = target.right;
            }
        }
        stretches.extend(bare(edge, wall));
        Self(stretches)
    }

    /// The index of the target under `x`. Bare ground is added to `targets`.
    pub fn target_at(&mut self, x: f64, targets: &mut Vec<Target>) -> usize {
        let last = self.0.len().saturating_sub(1);
        let under = self.0.partition_point(|(stretch, _)| stretch.right < x).min(last);
        let Some((stretch, index)) = self.0.get_mut(under) else { return 0 };
        *index.get_or_insert_with(|| {
            targets.push(*stretch);
            targets.len() - 1
        })
    }
}
