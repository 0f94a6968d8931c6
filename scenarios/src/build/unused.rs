//! Warnings for overrides that mean nothing to a scene.

use crate::format::EndingSpec;
use crate::overrides::Overrides;

impl Overrides {
    /// A warning for each override that means nothing to this ending.
    pub(super) fn unused_by(&self, ending: &EndingSpec) -> Vec<String> {
        let is_song = matches!(ending, EndingSpec::Midi(_) | EndingSpec::Tune(_));
        self.unused(|name| match name {
            _ if matches!(ending, EndingSpec::Blocks(_)) => Some("the blocks are not marbles"),
            "tracks" if !is_song => Some("this is not a song"),
            "marbles" if !matches!(ending, EndingSpec::Picture(_)) => Some("this is not a picture"),
            _ => None,
        })
    }

    pub(super) fn unused_by_take(&self) -> Vec<String> {
        self.unused(|_| Some("a take is already solved"))
    }

    fn unused(&self, why: impl Fn(&str) -> Option<&'static str>) -> Vec<String> {
        let given = [
            ("method", self.method.is_some()),
            ("tolerance", self.tolerance.is_some()),
            ("seed", self.seed.is_some()),
            ("tracks", self.tracks.is_some()),
            ("marbles", self.marbles.is_some()),
        ];
        let warning = |(name, _)| Some(format!("`{name}` has no effect, since {}", why(name)?));
        given.into_iter().filter(|&(_, is_set)| is_set).filter_map(warning).collect()
    }
}
