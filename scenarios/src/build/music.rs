//! Holds the settings of sound and the clip against the music that a scene really has.

use std::collections::BTreeSet;

use retrograde_show::output::{Clip, Clock, Instrument};
use retrograde_show::{Note, Presentation};

use crate::overrides::Overrides;

/// A clip that misses all the notes of a saved take.
#[derive(Debug, thiserror::Error)]
#[error("no note starts inside the clip; this take's notes start from {0} to {1}")]
pub(super) struct EmptyClip(Clock, Clock);

/// A warning for each setting that has nothing to work on. A clip with no song is dropped.
pub(super) fn settle(
    Presentation { sound, score, clip, .. }: &mut Presentation,
    overrides: &Overrides,
) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut warn =
        |what: &str, why: &str| warnings.push(format!("{what} has no effect, since {why}"));
    if score.notes.is_empty() {
        *clip = None;
        return warnings;
    }
    if sound.soundfont.is_none() && sound.track_levels.is_empty() && sound.channel_levels.is_empty()
    {
        return warnings;
    }

    let on_keys = score.notes.iter().chain(&score.unstruck);
    let mut parts: BTreeSet<_> = on_keys.map(|note| (note.track, note.channel)).collect();
    if sound.soundfont.is_some() {
        let (tones, parts_on_keys) = (score.performance().tones, parts.len());
        parts.extend(tones.iter().map(|tone| (tone.note.track, tone.note.channel)));
        let has_backing = parts.len() > parts_on_keys || tones.iter().any(|tone| tone.drums);
        let is_idle = sound.instrument != Instrument::Auto && !tones.is_empty() && !has_backing;
        if is_idle && overrides.gives("sound.soundfont") && !overrides.gives("sound.instrument") {
            // A font that is asked for from outside wins over the scene's own instrument.
            sound.instrument = Instrument::Auto;
        } else if is_idle {
            let why = "the instrument plays every note; leave some tracks to the font by choosing \
                       `tracks`, or leave the instrument on auto";
            warn("the soundfont", why);
        }
    }
    for track in sound.track_levels.keys().filter(|&&it| parts.iter().all(|part| part.0 != it)) {
        warn(&format!("the level of track {track}"), "none of its notes are played");
    }
    for channel in sound.channel_levels.keys().filter(|&&it| parts.iter().all(|part| part.1 != it))
    {
        warn(&format!("the level of channel {channel}"), "none of its notes are played");
    }
    warnings
}

/// Holds the sound and the clip against a saved take's music, and gives the warnings. `solved_for` is
/// the clip that it had before the overrides.
pub(super) fn settle_saved(
    presentation: &mut Presentation,
    solved_for: Option<Clip>,
    overrides: &Overrides,
) -> Result<Vec<String>, EmptyClip> {
    let Presentation { sound, score, .. } = presentation;
    // The first takes always name an instrument, and their soundfont plays in its place.
    if !score.knows_tracks() && sound.soundfont.is_some() && !overrides.gives("sound.instrument") {
        sound.instrument = Instrument::Auto;
    }
    let mut warnings = settle(presentation, overrides);
    if presentation.score.lacks_backing && overrides.gives("sound.soundfont") {
        let warning = "the take holds only the tracks that were heard when it was saved; \
                       for the others, solve the song again with the soundfont";
        warnings.push(warning.to_owned());
    }
    let notes = &presentation.score.notes;
    let is_heard = |note: &&Note| presentation.clip.is_none_or(|clip| clip.holds(note.time));
    if let Some(first) = notes.iter().find(is_heard) {
        presentation.clip = presentation.clip_to_fit(first.time);
    }
    if let (Some(clip), Some(first), Some(last)) = (presentation.clip, notes.first(), notes.last())
    {
        if !notes.iter().any(|note| clip.holds(note.time)) {
            return Err(EmptyClip(Clock(first.time), Clock(last.time)));
        }
        let shorter = solved_for.filter(|solved| clip.from < solved.from || solved.to < clip.to);
        warnings.extend(shorter.map(|Clip { from, to, .. }| {
            let (from, to) = (Clock(from), Clock(to));
            format!("the take was solved for the clip {from}-{to}, and has no marbles outside it")
        }));
    }
    Ok(warnings)
}
