//! Which settings have an effect on a scenario.

use retrograde_core::Method;
use retrograde_show::look::Background;
use retrograde_show::settings::{Kind, Need, Setting, Value};

use super::{EndingSpec, Machine, SavedTake, Scenario, settings};
use crate::import::file::may_be_recording;

impl Scenario {
    /// Why a setting has no effect here. `None` if it has one.
    pub fn lack(&self, setting: &Setting) -> Option<String> {
        self.lack_of_all(&[setting])
    }

    /// Why none of some settings, which share a name, has an effect here.
    pub fn lack_of_all(&self, settings: &[&Setting]) -> Option<String> {
        let mut why = None;
        for setting in settings.iter().filter(|setting| self.has(setting)) {
            why = Some(setting.needs.iter().find(|&&need| !self.meets(need))?.lack());
        }
        let endings: Vec<_> = settings.iter().filter_map(|setting| setting.ending).collect();
        let elsewhere = format!("it is only for these endings: {}", endings.join(", "));
        Some(match (why, &self.ending) {
            (why, EndingSpec::Saved(..)) => why.unwrap_or_else(|| Need::Unsolved.lack()),
            (Some(why), ending) if endings.is_empty() || endings.contains(&ending.name()) => why,
            (Some(why), _) => format!("{why}, and otherwise {elsewhere}"),
            (None, _) => elsewhere,
        })
    }

    /// The settings that have an effect, each with its value as it would be typed.
    pub fn effective(&self) -> Vec<(&'static Setting, String)> {
        let applying = settings().iter().filter(|setting| self.lack(setting).is_none());
        applying.filter_map(|setting| Some((setting, self.get(&setting.path)?))).collect()
    }

    /// A warning for each field that is written and has no effect. Unlike a flag it is not refused,
    /// since a scenario is often made by changing the ending of another.
    pub fn idle_fields(&self) -> Vec<String> {
        let fields = settings().iter().filter(|it| it.kind != Kind::Section && self.has(it));
        let warning = |setting: &Setting| {
            let why = self.lack(setting)?;
            Some(format!("`{}` has no effect, since {why}", setting.path))
        };
        fields.filter(|it| self.get(&it.path) != it.default).filter_map(warning).collect()
    }

    /// The machine that plays it. Only a song has any but the board.
    pub fn machine(&self) -> Machine {
        match &self.ending {
            EndingSpec::Tune(_) | EndingSpec::Midi(_) => self.machine,
            EndingSpec::Saved(_, take) => take.machine,
            _ => Machine::Board,
        }
    }

    fn has(&self, setting: &Setting) -> bool {
        setting.ending.is_none_or(|name| name == self.ending.name())
    }

    fn is_set(&self, path: &str) -> bool {
        self.get(path).is_some_and(|value| !value.is_empty())
    }

    fn meets(&self, need: Need) -> bool {
        use EndingSpec::{Blocks, Midi, Picture, Swarm, Targets, Tune};
        let saved = |is_so: fn(&SavedTake) -> bool| match &self.ending {
            EndingSpec::Saved(_, take) => Some(is_so(take)),
            _ => None,
        };
        let on_keyboard = matches!(self.ending, Tune(_) | Midi(_));
        let is_piled = matches!(&self.ending, Picture(picture) if !picture.mid_air);
        let machine = self.machine();
        match need {
            Need::Pegboard => machine == Machine::Board,
            Need::Machine => machine != Machine::Board,
            Need::ClosedBox => machine == Machine::Box,
            Need::Pegs => machine != Machine::Solo,
            Need::Marbles => !matches!(self.ending, Blocks(_)),
            Need::Unsolved => saved(|_| false).unwrap_or(true),
            Need::Falling => !matches!(self.ending, Swarm(_)),
            Need::Collisions => self.solver.method == Method::Splice,
            Need::Releases => saved(|take| take.has_releases || take.turns)
                .unwrap_or(self.solver.method != Method::Naive),
            Need::Turn => saved(|take| take.turns).unwrap_or(
                matches!(self.ending, Swarm(_)) || machine == Machine::Box && self.turn_round,
            ),
            Need::Lattice => !self.meets(Need::Artwork) && self.board.parts.is_none(),
            Need::Artwork => self.board.file.is_some() || self.board.text.is_some(),
            Need::Song => match &self.ending {
                Targets(targets) => targets.places.iter().any(|place| place.note.is_some()),
                _ => saved(|take| take.is_song).unwrap_or(on_keyboard),
            },
            Need::Keyboard => on_keyboard,
            Need::Recording => matches!(&self.ending, Midi(song) if may_be_recording(&song.file)),
            Need::Timed => saved(|take| take.is_song || take.is_pour).unwrap_or(true),
            Need::Piled => is_piled,
            Need::Finale => self.is_set("finale.file") || self.is_set("finale.text"),
            Need::FreeColours => {
                !saved(|take| take.is_picture).unwrap_or(is_piled || self.meets(Need::Finale))
            }
            Need::BackgroundPicture => {
                matches!(self.look.background, Some(Background::Picture(_)))
            }
            Need::Set(path) => self.is_set(path),
        }
    }
}
