//! The measurements that the page's instruments show. `page/lab/` draws them.

pub mod bins;
pub mod blocks;
pub mod twins;

use retrograde::{Show, Subject};
use retrograde_core::Finish;
use retrograde_reverse::has_releases;
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Instrument {
    Blocks,
    Bins,
    Twins,
}

impl Instrument {
    /// Those that can measure a show.
    pub fn all_for(show: &Show) -> Vec<Self> {
        let Subject::Marbles(take) = &show.subject else { return vec![Self::Blocks] };
        let is_pour = matches!(take.finish, Finish::Bins { .. }) && !show.presentation.picture;
        let has_twins = has_releases(take) || matches!(take.finish, Finish::Swarm { .. });
        [is_pour.then_some(Self::Bins), has_twins.then_some(Self::Twins)]
            .into_iter()
            .flatten()
            .collect()
    }
}
