//! Warnings for overrides that mean nothing to a scene.

use crate::format::EndingSpec;
use crate::overrides::Overrides;

impl Overrides {
    /// A warning for each override that means nothing to this ending.
    pub(super) fn unused_by(&self, ending: &EndingSpec) -> Vec<String> {
        let is_song = matches!(ending, EndingSpec::Midi(_) | EndingSpec::Tune(_));
        let is_picture = matches!(ending, EndingSpec::Picture(_));
        let is_logo = matches!(ending, EndingSpec::Formation(it) | EndingSpec::Swarm(it) if it.file.is_some());
        let is_pour = matches!(ending, EndingSpec::Bins(_)) || is_picture && !self.mid_air;
        self.unused(|name| match name {
            _ if matches!(ending, EndingSpec::Blocks(_)) => Some("the blocks are not marbles"),
            "tracks" | "channels" | "finale" if !is_song => Some("this is not a song"),
            "marbles" | "mid-air" if !is_picture && !is_logo => Some("this is not a picture"),
            "seconds" if !is_pour => Some("this is not a pour into bins"),
            "backing" if !is_song && (!is_picture || self.mid_air) => {
                Some("no picture is piled up")
            }
            _ => None,
        })
    }

    /// The same for a take that claims this `tolerance`, which may be held to a tighter one.
    pub(super) fn unused_by_take(&self, tolerance: f64) -> Vec<String> {
        self.unused(|name| match name {
            "nudge" | "digits" | "beside" => None,
            "tolerance" if self.tolerance <= Some(tolerance) => None,
            "tolerance" => Some("a take can only be held to a tighter one than its own"),
            _ => Some("a take is already solved"),
        })
    }

    fn unused(&self, why: impl Fn(&str) -> Option<&'static str>) -> Vec<String> {
        let given = [
            ("method", self.method.is_some()),
            ("tolerance", self.tolerance.is_some()),
            ("collisions", self.collisions.is_some()),
            ("spouts", self.spouts.is_some()),
            ("seed", self.seed.is_some()),
            ("nudge", self.nudge.is_some_and(|radii| radii != 0.0)),
            ("digits", self.digits.is_some_and(|digits| digits > 0)),
            ("beside", self.beside == Some(true)),
            ("tracks", self.tracks.is_some()),
            ("channels", self.channels.is_some()),
            ("marbles", self.marbles.is_some()),
            ("board", self.board.is_some()),
            ("finale", self.finale.is_some()),
            ("backing", self.backing.is_some()),
            ("mid-air", self.mid_air),
            ("seconds", self.seconds.is_some()),
        ];
        let warning = |(name, _)| Some(format!("`{name}` has no effect, since {}", why(name)?));
        given.into_iter().filter(|&(_, is_set)| is_set).filter_map(warning).collect()
    }
}
