//! What a proof's file has that a take's has not: releases, and numbers that mean exactly their text.

use std::fmt::Display;
use std::io::{self, Write};

use retrograde_core::Take;
use retrograde_core::precise::{Decimal, ExactBoard, Proof, Release};
use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// The fields of a take that a proof writes from its own exact board, or not at all.
const REPLACED: [&str; 7] =
    ["format", "gravity", "marble_radius", "restitution", "pegs", "walls", "marbles"];

/// A number, or a string that holds one.
struct Exact(Decimal);

fn exact<E: Error>(text: &RawValue) -> Result<Decimal, E> {
    let text = text.get().trim_matches('"');
    text.parse().map_err(|error| E::custom(format_args!("`{text:.24}`: {error}")))
}

impl<'de> Deserialize<'de> for Exact {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        exact(Deserialize::deserialize(reader)?).map(Self)
    }
}

struct WrittenRelease(Release);

impl<'de> Deserialize<'de> for WrittenRelease {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let items = Vec::<&RawValue>::deserialize(reader)?;
        let [time, x, y, across, up, further @ ..] = items.as_slice() else {
            return Err(Error::custom("a release needs five numbers: t, x, y, vx and vy"));
        };
        Ok(Self(Release {
            time: exact(time)?,
            state: [exact(x)?, exact(y)?, exact(across)?, exact(up)?],
            colour: further.first().and_then(|item| serde_json::from_str(item.get()).ok()),
        }))
    }
}

#[derive(Deserialize)]
struct Restitution {
    peg: Exact,
    wall: Exact,
    marble: Exact,
}

#[derive(Deserialize)]
struct Written {
    gravity: Exact,
    marble_radius: Exact,
    restitution: Restitution,
    pegs: Vec<[Exact; 3]>,
    walls: Vec<[Exact; 4]>,
    releases: Vec<WrittenRelease>,
    digits: u32,
    floor: Exact,
    instant: Option<Exact>,
}

/// The proof in this JSON, or `None` if it has no `releases`.
pub(crate) fn read(json: &str) -> serde_json::Result<Option<Proof>> {
    #[derive(Deserialize)]
    struct Kind {
        releases: Option<IgnoredAny>,
    }
    fn rows<const N: usize>(rows: Vec<[Exact; N]>) -> Vec<[Decimal; N]> {
        rows.into_iter().map(|row| row.map(|number| number.0)).collect()
    }
    if serde_json::from_str::<Kind>(json)?.releases.is_none() {
        return Ok(None);
    }
    let written: Written = serde_json::from_str(json)?;
    let Restitution { peg, wall, marble } = written.restitution;
    let board = ExactBoard {
        gravity: written.gravity.0,
        marble_radius: written.marble_radius.0,
        restitution: [peg.0, wall.0, marble.0],
        pegs: rows(written.pegs),
        walls: rows(written.walls),
    };
    let releases = written.releases.into_iter().map(|release| release.0).collect();
    let mut proof = Proof::new(board, releases, written.digits, written.floor.0);
    proof.instant = written.instant.map(|instant| instant.0);
    Ok(Some(proof))
}

fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    format!("[{}]", items.join(","))
}

/// Writes the proof that `take` is the run of, with the fields of the JSON object `presentation`.
/// Each field has a line, and so has each release, for whoever wants to read or change one.
pub(crate) fn write(
    out: &mut impl Write,
    (take, proof): (&Take, &Proof),
    presentation: &str,
) -> io::Result<()> {
    let ExactBoard { gravity, marble_radius, restitution, pegs, walls } = &proof.board;
    let [peg, wall, marble] = restitution;
    writeln!(out, "{{\n\"format\":{},\n\"digits\":{},", take.format, proof.digits)?;
    writeln!(out, "\"gravity\":{gravity},\n\"marble_radius\":{marble_radius},")?;
    writeln!(out, r#""restitution":{{"peg":{peg},"wall":{wall},"marble":{marble}}},"#)?;
    writeln!(out, "\"floor\":{},", proof.floor)?;
    proof.instant.iter().try_for_each(|instant| writeln!(out, "\"instant\":{instant},"))?;
    write!(out, "\"releases\":[")?;
    for (index, Release { time, state, colour }) in proof.releases.iter().enumerate() {
        let numbers = [time].into_iter().chain(state).map(|number| format!("\"{number}\""));
        let colour = take.marbles.get(index).map(|marble| marble.colour).or(*colour);
        let comma = if index == 0 { "" } else { "," };
        write!(out, "{comma}\n{}", list(numbers.chain(colour.map(list))))?;
    }
    writeln!(out, "\n],\n\"pegs\":{},", list(pegs.iter().map(list)))?;
    writeln!(out, "\"walls\":{},", list(walls.iter().map(list)))?;
    let fields = serde_json::to_value(take.without_marbles())?;
    for (name, value) in fields.as_object().into_iter().flatten() {
        if !REPLACED.contains(&name.as_str()) {
            writeln!(out, "\"{name}\":{value},")?;
        }
    }
    writeln!(out, "{}", presentation.strip_prefix('{').unwrap_or(presentation))
}
