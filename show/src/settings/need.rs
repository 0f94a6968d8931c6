//! Where a setting applies.

/// Something that a scene must be, or have, for a setting to have an effect on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// Marbles, and not the blocks.
    Marbles,
    /// Marbles that have yet to be solved, and not a saved take.
    Unsolved,
    /// Marbles that are let go above a board, and not a swarm.
    Falling,
    /// A search that makes marbles collide.
    Collisions,
    /// Releases that can be changed and run again.
    Releases,
    /// A swarm, or a box that turns round.
    Turn,
    /// The usual rows of pegs, and not a drawn board.
    Lattice,
    /// A drawing, a picture or words as the board.
    Artwork,
    /// A board that marbles fall through, and not a box or a solo.
    Pegboard,
    /// A box or a solo.
    Machine,
    /// A closed box.
    ClosedBox,
    /// Pegs over a fixed base, which a solo lacks.
    Pegs,
    /// Notes.
    Song,
    /// A tune or a song's file, which is played on a keyboard.
    Keyboard,
    /// A recording as the song.
    Recording,
    /// A song or a pour, whose film can be given a length.
    Timed,
    /// A picture that is piled up in bins.
    Piled,
    /// A song that ends as a picture.
    Finale,
    /// Marbles that do not take their colours from a picture.
    FreeColours,
    /// A picture as the background.
    BackgroundPicture,
    /// A value for the setting at this path.
    Set(&'static str),
}

impl Need {
    /// Why a setting has no effect on a scene that does not meet this need.
    pub fn lack(self) -> String {
        match self {
            Self::Marbles => "the blocks are not marbles",
            Self::Unsolved => "a take is already solved",
            Self::Falling => "a swarm's marbles are not let go above a board",
            Self::Collisions => "only the method `Splice` aims for collisions",
            Self::Releases => "these marbles have no releases to change",
            Self::Turn => "only a swarm, or a box that turns round, has a way back",
            Self::Lattice => "a drawn board has its own pegs",
            Self::Artwork => "the board is not a drawing, a picture or words",
            Self::Pegboard => "a box or a solo has its own few marbles, board and laws",
            Self::Machine => "on a board each note has its own marble",
            Self::ClosedBox => "only a box loses no energy, and so can run backwards",
            Self::Pegs => "a solo has only bars, with its own laws and camera",
            Self::Song | Self::Keyboard => "this is not a song",
            Self::Recording => "the song is not a recording",
            Self::Timed => "only a song or a pour into bins can be given a length",
            Self::Piled | Self::Finale => "no picture is piled up",
            Self::FreeColours => "the marbles have the colours of a picture",
            Self::BackgroundPicture => "the background is not a picture",
            Self::Set(path) => return format!("`{path}` is not set"),
        }
        .to_owned()
    }
}
