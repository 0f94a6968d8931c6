//! What the gallery holds.

use super::Bundled;

macro_rules! bundled {
    ($name:literal, $description:literal) => {
        Bundled {
            name: $name,
            description: $description,
            source: include_str!(concat!("../../gallery/", $name, ".ron")),
            file: None,
        }
    };
    ($name:literal, $description:literal, $file:literal) => {
        Bundled {
            file: Some(($file, include_bytes!(concat!("../../gallery/", $file)))),
            ..bundled!($name, $description)
        }
    };
}

pub(super) const GALLERY: &[Bundled] = &[
    bundled!("hopper", "Mozart's Sonata in C, with every marble from one hopper"),
    bundled!("solo", "Joplin's Entertainer, played by one marble down a trail of bars"),
    bundled!("duet", "Bach's Invention in C, with a marble for each hand"),
    bundled!("box", "Bach's Jesu, Joy of Man's Desiring, from marbles that never leave their box"),
    bundled!("crab-canon", "Bach's crab canon in a closed box, which turns round half-way"),
    bundled!("prelude", "Bach's Prelude in C, played by falling marbles"),
    bundled!("minuet", "Petzold's Minuet in G, with a colour for each hand"),
    bundled!("fur-elise", "The opening of Beethoven's Für Elise, in portrait"),
    bundled!("orbits", "Pachelbel's Canon, through three suns in rings of pegs"),
    bundled!("hourglass", "Brahms's Lullaby, from one spout through an hourglass, in portrait"),
    bundled!("fountains", "Greensleeves, from three spouts over domes"),
    bundled!("sunrise", "Grieg's Morning Mood, on a board that is an SVG drawing", "sunrise.svg"),
    bundled!("finale", "Grieg's Mountain King, whose marbles pile up into a crown", "crown.svg"),
    bundled!("valley", "Marbles from one spout defy the bell curve"),
    bundled!("bell-curve", "The same pour, nudged by a hair, piles up in a bell curve"),
    bundled!("side-by-side", "The valley and its control at once"),
    bundled!("digits", "A phrase from its releases alone, with more digits each time"),
    bundled!("picture", "Coloured marbles pile up into mountains at sunset", "mountains.png"),
    bundled!("word", "Falling marbles spell a word in mid-air"),
    bundled!("heart", "Falling marbles draw a list of points in mid-air"),
    bundled!("swarm", "An elastic swarm scatters, and returns when time is reversed"),
    bundled!("naive", "Plain reverse simulation gains energy and explodes"),
    bundled!("samples", "A round from forward samples only: marbles never touch"),
    bundled!("splice", "The same round by splicing: marbles collide"),
    bundled!("targets", "Raw targets: five pads, rung at chosen times"),
    bundled!("blocks-3", "Two blocks and a wall collide 314 times"),
    bundled!("blocks-6", "Heavier blocks count out six digits of π, in slow motion"),
    bundled!("there-and-back", "The blocks are turned round, and undo every collision"),
    bundled!("starter", "Four bars of the Ode to Joy: what `retrograde new` writes"),
];
