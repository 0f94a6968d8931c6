//! Who plays a show's notes: the keys, a soundfont, or the keys over a soundfont's backing.

use std::collections::BTreeSet;

use retrograde_core::Take;
use retrograde_show::Presentation;
use retrograde_show::output::{Instrument, Timeline};
use retrograde_show::performance::Tone;

use crate::placing::Placing;
use crate::soundfont::{Band, SoundFont};
use crate::strikes::{self, Strike};
use crate::{SoundError, instruments};

#[derive(Default)]
pub(crate) struct Music {
    pub strikes: Vec<Strike>,
    /// What the keys are. Never `Auto`, unless there are no strikes.
    pub instrument: Instrument,
    pub band: Option<Band>,
    /// When the keys play over the band, the font's own version of what they play.
    pub replaced: Option<Band>,
}

impl Music {
    pub fn of(
        take: &Take,
        presentation: &Presentation,
        timeline: Timeline,
    ) -> Result<Self, SoundError> {
        let Presentation { score, sound, files, .. } = presentation;
        let font = sound.soundfont.as_deref().map(|path| SoundFont::open(files, path));
        let font = font.transpose()?;
        let performance = score.performance();
        let notes = || score.notes.iter().chain(&score.unstruck);
        let on_keys: BTreeSet<_> = notes().map(|note| (note.track, note.channel)).collect();
        let is_on_keys =
            |tone: &Tone| !tone.drums && on_keys.contains(&(tone.note.track, tone.note.channel));
        let is_in_clip = |tone: &&Tone| presentation.clip.is_none_or(|it| it.holds(tone.note.time));
        let instrument = match sound.instrument {
            Instrument::Auto => suited_to(
                performance.tones.iter().filter(is_in_clip).filter(|tone| is_on_keys(tone)),
            ),
            chosen => chosen,
        };

        let follows_score = strikes::follows_score(take, score);
        let backing = performance.tones.iter().filter(|tone| font.is_some() && !tone.drums);
        let onsets = notes().chain(backing.map(|tone| &tone.note)).map(|note| note.time);
        let placing = Placing::new(take, presentation, timeline, onsets.filter(|_| follows_score));
        let strikes = strikes::of(take, presentation, &performance, &placing);

        let mut music = Self { strikes, instrument, band: None, replaced: None };
        let Some(mut font) = font else { return Ok(music) };
        if !follows_score || performance.tones.is_empty() {
            let program = instruments::program_of(instrument);
            music.band = Some(Band::of_strikes(&mut font, &music.strikes, program)?);
            return Ok(music);
        }
        let mut band = |wanted: &dyn Fn(&Tone) -> bool| {
            Band::of(&mut font, &performance, wanted, sound, &placing).map(Some)
        };
        if sound.instrument == Instrument::Auto {
            music.band = band(&|_| true)?;
        } else {
            music.band = band(&|tone| !is_on_keys(tone))?;
            music.replaced = band(&is_on_keys)?;
        }
        Ok(music)
    }
}

/// The instrument that stands for most of these tones. Marbles with no song play a vibraphone.
fn suited_to<'a>(tones: impl Iterator<Item = &'a Tone>) -> Instrument {
    let mut counts = [0_usize; 128];
    for tone in tones {
        counts[usize::from(instruments::program_of(instruments::for_program(tone.program)))] += 1;
    }
    let commonest = (0..=127).zip(counts).filter(|&(_, count)| count > 0).max_by_key(|it| it.1);
    commonest.map_or(Instrument::Vibraphone, |(program, _)| instruments::for_program(program))
}
