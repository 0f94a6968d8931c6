//! How hard a part plays at each place in the score, as a MIDI velocity.

use super::directions::Mark;

/// The velocity that MusicXML calls 100 per cent, which a part has until a mark says otherwise.
const FORTE: f64 = 90.0;
/// What a hairpin adds or takes when no dynamic follows it, and what a sforzando adds.
const STEP: f64 = 16.0;
const SFORZANDO: f64 = 28.0;
/// Quarter notes after a hairpin within which a dynamic is the one that it leads to.
const ARRIVAL: f64 = 2.0;
/// Quarter notes within which two places are one.
const SAME_PLACE: f64 = 1e-6;

pub(super) fn of_percent(percent: f64) -> f64 {
    FORTE * percent / 100.0
}

/// What a dynamic sign such as `mf` or `sfp` asks for.
pub(super) fn of_sign(name: &str) -> Vec<Mark> {
    let level = match name {
        "pppppp" | "ppppp" | "pppp" => 12.0,
        "ppp" => 20.0,
        "pp" => 33.0,
        "p" => 49.0,
        "mp" => 64.0,
        "mf" => 80.0,
        "f" | "pf" => 96.0,
        "ff" => 112.0,
        "fff" | "ffff" | "fffff" | "ffffff" => 126.0,
        "sf" | "sfz" | "sffz" | "fz" | "rf" | "rfz" => return vec![Mark::Sforzando],
        "fp" | "sfp" | "sfzp" => return [vec![Mark::Sforzando], of_sign("p")].concat(),
        "sfpp" => return [vec![Mark::Sforzando], of_sign("pp")].concat(),
        _ => return Vec::new(),
    };
    vec![Mark::Level(level)]
}

/// The dynamics of one part. Places count from the start of the score, with nothing repeated.
pub(super) struct Dynamics {
    /// Places and velocities, in order. The velocity moves evenly from each to the next.
    corners: Vec<(f64, f64)>,
    sforzandos: Vec<f64>,
}

impl Dynamics {
    /// Follows marks that are in order of place.
    pub fn new(marks: &[(f64, Mark)]) -> Self {
        let levels = marks.iter().filter_map(|&(place, mark)| match mark {
            Mark::Level(level) => Some((place, level)),
            _ => None,
        });
        let levels: Vec<(f64, f64)> = levels.collect();
        let (mut corners, mut sforzandos) = (vec![(0.0, FORTE)], Vec::new());
        let (mut level, mut hairpin) = (FORTE, None);
        for &(place, mark) in marks {
            match (mark, hairpin) {
                (Mark::Level(next), _) => {
                    let start = hairpin.map(|(start, _)| start);
                    // A dynamic inside a hairpin is one that it passes through.
                    corners.extend(start.is_none().then_some((place, level)));
                    corners.push((place, next));
                    (level, hairpin) = (next, hairpin.map(|(_, sign)| (place, sign)));
                }
                (Mark::Hairpin(sign), _) => {
                    corners.push((place, level));
                    hairpin = Some((place, sign));
                }
                (Mark::HairpinEnd, Some((start, sign))) => {
                    let next = levels.get(levels.partition_point(|level| level.0 < place));
                    let goal = next.filter(|&&(at, goal)| {
                        at <= place + ARRIVAL && (goal - level) * sign > 0.0
                    });
                    if place > start {
                        level =
                            goal.map_or((level + sign * STEP).clamp(STEP, 127.0), |goal| goal.1);
                    }
                    corners.push((place, level));
                    hairpin = None;
                }
                (Mark::Sforzando, _) => sforzandos.push(place),
                _ => {}
            }
        }
        Self { corners, sforzandos }
    }

    pub fn velocity(&self, place: f64) -> f64 {
        let next = self.corners.partition_point(|corner| corner.0 <= place + SAME_PLACE);
        let (from, level) = self.corners[next - 1];
        let rise = |&(to, goal): &(f64, f64)| (goal - level) * (place - from) / (to - from);
        let stress = self.sforzandos.partition_point(|&it| it < place - SAME_PLACE);
        let is_stressed = self.sforzandos.get(stress).is_some_and(|&it| it <= place + SAME_PLACE);
        level + self.corners.get(next).map_or(0.0, rise) + if is_stressed { SFORZANDO } else { 0.0 }
    }
}
