//! A font's presets and instruments, and what they play for one note (sections 7 and 9.4).
//!
//! A preset's zones each name an instrument, and an instrument's zones each name a sample. A zone
//! that names something that is not there plays nothing, and spoils no other.

use std::collections::BTreeMap;
use std::ops::Range;

use super::file::{Name, Tables, word};
use super::generators::{self, *};
use super::modulator::Modulator;

/// The bank in which a font keeps its drum kits.
pub(super) const KITS: u16 = 128;

/// The most zones of one preset or instrument that sound for one note. Fonts use two or four.
const MOST_LAYERS: usize = 16;

/// The share of a stated attenuation that is applied. Fonts are voiced for E-mu's cards, which did so.
const ATTENUATION_SHARE: f32 = 0.4;

/// Every generator of one sounding sample, with the preset's and the modulators' shares added.
pub(super) type Generators = [f32; generators::COUNT];

#[derive(Default)]
struct Zone {
    generators: BTreeMap<usize, i16>,
    modulators: BTreeMap<[u16; 3], Modulator>,
}

/// A preset or an instrument.
struct Zones {
    /// What holds in each of the others, unless it says otherwise.
    global: Zone,
    local: Vec<Zone>,
}

/// One zone, with the global zone behind it.
struct Layer<'a>([&'a Zone; 2]);

pub(super) struct Presets {
    /// By bank and program.
    presets: BTreeMap<(u16, u16), Zones>,
    instruments: Vec<Zones>,
}

impl Presets {
    /// `None` if the tables do not fit together.
    pub fn read(tables: &Tables) -> Option<Self> {
        let zones = zones_of(tables, [b"phdr", b"pbag", b"pgen", b"pmod"], (38, 24), INSTRUMENT)?;
        let numbers = tables[b"phdr"].chunks_exact(38).map(|it| (word(it, 22), word(it, 20)));
        let instruments = zones_of(tables, [b"inst", b"ibag", b"igen", b"imod"], (22, 20), SAMPLE)?;
        // Of two presets with one number, the first counts.
        let presets = Vec::from_iter(numbers.zip(zones)).into_iter().rev().collect();
        Some(Self { presets, instruments }).filter(|font| !font.presets.is_empty())
    }

    /// The generators of each sample that a note sounds. An instrument that the font lacks is
    /// played by that of bank 0, a kit by the standard kit, and failing those by the first preset.
    pub fn layers(&self, bank: u16, program: u16, key: u8, velocity: u8) -> Vec<Generators> {
        let stand_in = if bank == KITS { (KITS, 0) } else { (0, program) };
        let preset = [(bank, program), stand_in].iter().find_map(|number| self.presets.get(number));
        let Some(preset) = preset.or(self.presets.values().next()) else { return Vec::new() };
        let mut layers = Vec::new();
        for outer in preset.sounding(key, velocity) {
            let instrument = outer.get(INSTRUMENT).map(|it| usize::from(it.cast_unsigned()));
            let Some(instrument) = instrument.and_then(|it| self.instruments.get(it)) else {
                continue;
            };
            let inners = instrument.sounding(key, velocity);
            layers.extend(inners.map(|inner| combined(&outer, &inner, key, velocity)));
        }
        layers
    }
}

fn combined(preset: &Layer, instrument: &Layer, key: u8, velocity: u8) -> Generators {
    let mut all: Generators = std::array::from_fn(|generator| {
        let added = preset.get(generator).filter(|_| is_added(generator)).unwrap_or(0);
        f32::from(instrument.get(generator).unwrap_or(default(generator))) + f32::from(added)
    });
    all[ATTENUATION] *= ATTENUATION_SHARE;
    let fixed =
        |generator: usize, played| if all[generator] < 0.0 { played } else { all[generator] as u8 };
    let (key, velocity) = (fixed(FIXED_KEY, key), fixed(FIXED_VELOCITY, velocity));
    all[FIXED_KEY] = key.into();
    let own = instrument.modulators(Some(Modulator::VELOCITY_TO_VOLUME));
    for modulator in own.chain(preset.modulators(None)) {
        let generator = usize::from(modulator.generator);
        if let Some(sum) = all.get_mut(generator).filter(|_| is_added(generator)) {
            *sum += modulator.value(key, velocity).unwrap_or(0.0);
        }
    }
    all
}

impl Zones {
    fn sounding(&self, key: u8, velocity: u8) -> impl Iterator<Item = Layer<'_>> {
        let covers = move |layer: &Layer| {
            [(KEY_RANGE, key), (VELOCITY_RANGE, velocity)].into_iter().all(|(range, value)| {
                let [low, high] = layer.get(range).map_or([0, 127], i16::to_le_bytes);
                (low..=high).contains(&value)
            })
        };
        self.local.iter().map(|zone| Layer([&self.global, zone])).filter(covers).take(MOST_LAYERS)
    }
}

impl Layer<'_> {
    fn get(&self, generator: usize) -> Option<i16> {
        self.0.iter().rev().find_map(|zone| zone.generators.get(&generator).copied())
    }

    fn modulators(&self, default: Option<Modulator>) -> impl Iterator<Item = Modulator> {
        let all =
            default.into_iter().chain(self.0.iter().flat_map(|it| it.modulators.values().copied()));
        BTreeMap::from_iter(all.map(|it| (it.identity(), it))).into_values()
    }
}

/// Reads the presets or the instruments. `header` is the size of a record in the first table and the
/// place in it of the index into the second, and `link` is the generator that a local zone has.
fn zones_of(
    tables: &Tables,
    names: [&Name; 4],
    header: (usize, usize),
    link: usize,
) -> Option<Vec<Zones>> {
    let [headers, bags, generators, modulators] =
        names.map(|name| tables.get(name).map(Vec::as_slice));
    let (bags, generators, modulators) = (bags?, generators?, modulators.unwrap_or_default());
    let zone = |(own_generators, own_modulators): (Range<usize>, Range<usize>)| {
        let generator = |it: &[u8; 4]| (word(it, 0).into(), word(it, 2).cast_signed());
        let modulator = |it: &[u8; 10]| {
            let [source, generator, amount, scale, transform] =
                [0, 2, 4, 6, 8].map(|at| word(it, at));
            Modulator { source, generator, amount: amount.cast_signed(), scale, transform }
        };
        let generators = generators.as_chunks().0.get(own_generators).unwrap_or_default();
        let modulators = modulators.as_chunks().0.get(own_modulators).unwrap_or_default();
        Zone {
            generators: generators.iter().map(generator).collect(),
            modulators: modulators.iter().map(modulator).map(|it| (it.identity(), it)).collect(),
        }
    };
    let spans_of_zones = Vec::from_iter(spans(bags, (4, 0))?.zip(spans(bags, (4, 2))?));
    let group = |span: Range<usize>| {
        let zones = spans_of_zones.get(span).unwrap_or_default().iter().cloned().map(zone);
        let mut zones = zones.peekable();
        let global =
            zones.next_if(|first| !first.generators.contains_key(&link)).unwrap_or_default();
        Zones { global, local: zones.filter(|zone| zone.generators.contains_key(&link)).collect() }
    };
    Some(spans(headers?, header)?.map(group).collect())
}

/// Each record of a table owns the records of another from its own index up to the next one's. The
/// index lies `at` bytes into records of this `size`. `None` if the indexes ever fall.
fn spans(table: &[u8], (size, at): (usize, usize)) -> Option<impl Iterator<Item = Range<usize>>> {
    let starts = table.chunks_exact(size).map(move |record| usize::from(word(record, at)));
    starts
        .clone()
        .is_sorted()
        .then(|| starts.clone().zip(starts.skip(1)).map(|(from, to)| from..to))
}
