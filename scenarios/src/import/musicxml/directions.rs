//! The marks above and below the staff that change how the notes are played.

use retrograde_show::midi_message::{SOFT_PEDAL, SOSTENUTO, SUSTAIN};
use roxmltree::Node;

use super::markup::{Element, number};
use super::{dynamics, tempo};

#[derive(Clone, Copy)]
pub(super) enum Mark {
    /// Quarter notes a minute, as the score's own playback has them.
    Tempo(f64),
    /// The same, as a metronome mark prints them.
    Metronome(f64),
    /// The velocity from here on.
    Level(f64),
    /// Stresses only the notes that start here.
    Sforzando,
    /// A crescendo begins if this is 1, and a diminuendo if it is -1.
    Hairpin(f64),
    HairpinEnd,
    /// The pedal that has this MIDI controller goes down, or comes up.
    Pedal(u8, bool),
}

impl Mark {
    /// The marks in a `<dynamics>`.
    pub fn of_dynamics(element: Node) -> Vec<Self> {
        element.children().flat_map(|sign| dynamics::of_sign(sign.tag_name().name())).collect()
    }
}

/// The `<sound>` that an element is or holds.
pub(super) fn sound<'a, 'input>(element: Node<'a, 'input>) -> Option<Node<'a, 'input>> {
    element.has_tag_name("sound").then_some(element).or_else(|| element.child("sound"))
}

/// What a `<direction>` prints.
pub(super) fn signs<'a, 'input>(
    element: Node<'a, 'input>,
) -> impl Iterator<Item = Node<'a, 'input>> {
    element.all("direction-type").flat_map(|it| it.children()).filter(Node::is_element)
}

/// The marks of a `<direction>` or a `<sound>` at a `place`, each with its own place. They are
/// printed `offset` further on, which for a tempo is only layout unless the score says otherwise.
pub(super) fn read(element: Node, place: f64, offset: f64) -> Vec<(f64, Mark)> {
    let mut marks: Vec<Mark> = signs(element).flat_map(printed).collect();
    // What the playback does comes last, and so wins. But it would hold a sforzando for ever.
    let is_stress = marks.iter().any(|mark| matches!(mark, Mark::Sforzando));
    if let Some(sound) = sound(element) {
        let value = |name| sound.attribute(name).and_then(number).filter(|&value| value > 0.0);
        marks.extend(value("tempo").map(Mark::Tempo));
        let level = value("dynamics").filter(|_| !is_stress);
        marks.extend(level.map(|percent| Mark::Level(dynamics::of_percent(percent))));
        for (name, pedal) in
            [("damper-pedal", SUSTAIN), ("sostenuto-pedal", SOSTENUTO), ("soft-pedal", SOFT_PEDAL)]
        {
            let is_down = |depth| depth == "yes" || value(name).is_some();
            marks.extend(sound.attribute(name).map(|depth| Mark::Pedal(pedal, is_down(depth))));
        }
    }
    let is_heard = element.child("offset").is_some_and(|it| it.attribute("sound") == Some("yes"));
    let placed = |mark| match mark {
        Mark::Tempo(_) | Mark::Metronome(_) if !is_heard => (place, mark),
        _ => ((place + offset).max(0.0), mark),
    };
    marks.into_iter().map(placed).collect()
}

fn printed(sign: Node) -> Vec<Mark> {
    let mark = match (sign.tag_name().name(), sign.attribute("type").unwrap_or_default()) {
        ("dynamics", _) => return Mark::of_dynamics(sign),
        ("metronome", _) => tempo::of_metronome(sign).map(Mark::Metronome),
        ("words", _) => tempo::of_words(sign.words()).map(Mark::Metronome),
        ("wedge", "crescendo") => Some(Mark::Hairpin(1.0)),
        ("wedge", "diminuendo") => Some(Mark::Hairpin(-1.0)),
        ("wedge", "stop") => Some(Mark::HairpinEnd),
        ("pedal", "start" | "change") => Some(Mark::Pedal(SUSTAIN, true)),
        ("pedal", "sostenuto") => Some(Mark::Pedal(SOSTENUTO, true)),
        ("pedal", "stop") => return [SUSTAIN, SOSTENUTO].map(|it| Mark::Pedal(it, false)).into(),
        _ => None,
    };
    mark.into_iter().collect()
}
