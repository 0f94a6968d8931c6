//! The order in which the bars are played.
//!
//! As is the custom, a D.C. or a D.S. is taken once, on the last time through its bar. What is then
//! played again is played without its repeats, as far as a Fine or the way to the coda.

use std::collections::BTreeMap;

use super::ScoreError;
use super::jumps::{Jump, Label};
use super::repeats::{self, Repeat, Role};
use super::sheet::Bar;
use crate::limits;

/// The index of each bar as it is played, and a line for a jump that leads nowhere.
pub(super) fn playing_order(bars: &[Bar]) -> Result<(Vec<usize>, Vec<String>), ScoreError> {
    let (repeats, roles) = repeats::find(bars);
    let mut player = Player {
        bars,
        passes: vec![1; repeats.len()],
        repeats,
        roles,
        has_jumped: vec![false; bars.len()],
        jumped_from: None,
        signs: Signs::of(bars),
        warnings: Vec::new(),
    };
    let (mut order, mut index) = (Vec::new(), 0);
    for _ in 0..limits::PLAYED_BARS {
        if index >= bars.len() {
            return Ok((order, player.warnings));
        }
        let is_played = player.plays(index);
        order.extend(is_played.then_some(index));
        let turn = is_played.then(|| player.turn_after(index)).flatten();
        index = turn.unwrap_or_else(|| player.go_on(index));
    }
    Err(ScoreError::EndlessRepeats(bars[index.min(bars.len() - 1)].number.clone()))
}

/// The bars that jumps lead to, in order: under each label, and all of them under `None`.
type Targets<'a> = BTreeMap<Option<&'a Label>, Vec<usize>>;

struct Signs<'a> {
    segnos: Targets<'a>,
    codas: Targets<'a>,
}

impl<'a> Signs<'a> {
    fn of(bars: &'a [Bar]) -> Self {
        let (mut segnos, mut codas) = (Targets::new(), Targets::new());
        for (index, Bar { signposts, .. }) in bars.iter().enumerate() {
            let add = |targets: &mut Targets<'a>, label: Option<&'a Label>| {
                targets.entry(None).or_default().push(index);
                if label.is_some_and(|label| !label.is_empty()) {
                    targets.entry(label).or_default().push(index);
                }
            };
            if signposts.segno.is_some() {
                add(&mut segnos, signposts.segno.as_ref());
            }
            if signposts.coda.is_some() || signposts.coda_sign.is_some() {
                add(&mut codas, signposts.coda.as_ref());
            }
        }
        Self { segnos, codas }
    }

    /// The bars with this label, or else all of them, parted after the bar `jump`.
    fn around<'t>(
        targets: &'t Targets<'a>,
        label: Option<&'a Label>,
        jump: usize,
    ) -> (&'t [usize], &'t [usize]) {
        let bars = targets.get(&label).or(targets.get(&None)).map_or(&[][..], Vec::as_slice);
        bars.split_at(bars.partition_point(|&bar| bar <= jump))
    }
}

struct Player<'a> {
    bars: &'a [Bar],
    repeats: Vec<Repeat>,
    roles: Vec<Role>,
    signs: Signs<'a>,
    /// Which time through each repeat this is, from 1.
    passes: Vec<u32>,
    /// Whether each bar's jump has been taken.
    has_jumped: Vec<bool>,
    /// The bar of the D.C. or D.S., while what came before it is played again.
    jumped_from: Option<usize>,
    warnings: Vec<String>,
}

impl Player<'_> {
    /// Which time through a repeat this counts as.
    fn time_through(&self, repeat: usize) -> u32 {
        let Repeat { times, after_jump, .. } = self.repeats[repeat];
        if self.jumped_from.is_some() && !after_jump { times } else { self.passes[repeat] }
    }

    fn plays(&self, index: usize) -> bool {
        let ending = self.roles[index].ending.as_ref();
        ending.is_none_or(|(repeat, numbers)| numbers.contains(&self.time_through(*repeat)))
    }

    /// Where to go after playing a bar, if that is not simply onwards.
    fn turn_after(&mut self, index: usize) -> Option<usize> {
        if let Some(repeat) = self.roles[index].closes
            && self.time_through(repeat) < self.repeats[repeat].times
        {
            self.passes[repeat] += 1;
            return Some(self.go_back(index, self.repeats[repeat].first, Some(repeat)));
        }
        if let Some(jump) = self.jumped_from {
            let coda = self.coda_from(index, jump);
            if coda.is_some() || self.bars[index].signposts.is_fine {
                self.jumped_from = None;
                return coda.or(Some(self.bars.len()));
            }
        }
        self.jump_from(index)
    }

    /// The coda, if the way to it leaves from the end of this bar.
    fn coda_from(&self, index: usize, jump: usize) -> Option<usize> {
        let signposts = &self.bars[index].signposts;
        // A bare coda sign before the jump is the one to leave by. It may stand after the barline.
        let next = self.bars.get(index + 1).filter(|_| index < jump).map(|bar| &bar.signposts);
        let leaves = signposts.to_coda.is_some()
            || signposts.coda_sign == Some(false)
            || next.is_some_and(|next| next.coda_sign == Some(true) && next.to_coda.is_none());
        let (_, after) = Signs::around(&self.signs.codas, signposts.to_coda.as_ref(), jump);
        // A coda with no sign of its own follows the jump.
        let unsigned = signposts.to_coda.as_ref().map(|_| jump + 1);
        after.first().copied().or(unsigned).filter(|_| leaves)
    }

    fn jump_from(&mut self, index: usize) -> Option<usize> {
        let Bar { signposts, number, .. } = &self.bars[index];
        let jump = signposts.jump.as_ref().filter(|_| !self.has_jumped[index])?;
        self.has_jumped[index] = true;
        let target = match jump {
            Jump::DaCapo => Some(0),
            Jump::DalSegno(label) => {
                Signs::around(&self.signs.segnos, Some(label), index).0.last().copied()
            }
        };
        if target.is_some() {
            self.jumped_from = Some(index);
        } else if self.warnings.is_empty() {
            self.warnings.push(format!(
                "the D.S. in bar {number} has no segno before it, so it is passed over"
            ));
        }
        Some(self.go_back(index, target?, None))
    }

    /// Goes back from the bar `from`. The repeats that lie between begin afresh, but for `own`.
    fn go_back(&mut self, from: usize, to: usize, own: Option<usize>) -> usize {
        for repeat in self.roles[to..=from].iter().filter_map(|role| role.closes) {
            if Some(repeat) != own && self.repeats[repeat].first >= to {
                self.passes[repeat] = 1;
            }
        }
        to
    }

    fn go_on(&mut self, from: usize) -> usize {
        self.jumped_from.take_if(|jump| *jump <= from);
        from + 1
    }
}
