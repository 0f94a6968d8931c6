//! The files that the site holds beside the code, and that are fetched only when a scene needs them:
//! the network that hears notes, and fonts. `tools/site.ts` puts them there.

use std::collections::HashMap;
use std::io::Read;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use flate2::read::ZlibDecoder;
use retrograde_show::text::{DejaVu, Font, WantedFont, find_fonts_with};
use serde::Deserialize;

/// Returns the bytes at a path of the site, if they can be had.
pub type Fetch = fn(&str) -> Option<Vec<u8>>;

static FETCH: OnceLock<Fetch> = OnceLock::new();

/// Says how the site's files are fetched. Only the first call counts.
pub fn fetch_with(fetch: Fetch) {
    FETCH.get_or_init(|| fetch);
    find_fonts_with(|wanted| match wanted {
        WantedFont::Letter(letter, suits) => font_with(letter, suits),
        WantedFont::DejaVu(DejaVu::Sans) => Font::from_bytes(file("fonts/DejaVuSans.ttf")?).ok(),
        WantedFont::DejaVu(DejaVu::SansMono) => {
            Font::from_bytes(file("fonts/DejaVuSansMono.ttf")?).ok()
        }
    });
}

/// Each file is compressed, since a static host may not know its type, and so would not do that.
fn file(path: &str) -> Option<Vec<u8>> {
    let (packed, mut bytes) = (FETCH.get()?(&format!("{path}.zlib"))?, Vec::new());
    ZlibDecoder::new(&packed[..]).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// What is in `kept`, or else what `load` gives. A failure is not kept, so it is tried again.
fn once<T>(kept: &OnceLock<T>, load: impl FnOnce() -> Option<T>) -> Option<&T> {
    kept.get().or_else(|| load().map(|loaded| kept.get_or_init(|| loaded)))
}

/// The network's file: its name and its bytes.
pub(crate) fn network() -> Option<(String, Arc<[u8]>)> {
    const NAME: &str = "nmp.onnx";
    static BYTES: OnceLock<Arc<[u8]>> = OnceLock::new();
    let bytes = once(&BYTES, || file(&format!("network/{NAME}")).map(Arc::from))?;
    Some((NAME.into(), bytes.clone()))
}

/// A part of a large font.
#[derive(Deserialize)]
struct Subset {
    file: String,
    /// The first and the last code point of each range that it covers.
    ranges: Vec<(u32, u32)>,
}

fn font_with(letter: char, suits: &dyn Fn(&Font) -> bool) -> Option<Font> {
    static SUBSETS: OnceLock<Vec<Subset>> = OnceLock::new();
    static LOADED: LazyLock<Mutex<HashMap<&str, Font>>> = LazyLock::new(Mutex::default);
    let subsets = once(&SUBSETS, || serde_json::from_slice(&file("fonts/index.json")?).ok())?;
    let covers = |&(first, last): &(u32, u32)| (first..=last).contains(&letter.into());
    let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
    let load = |subset: &'static Subset| {
        if !loaded.contains_key(&*subset.file) {
            loaded.insert(&subset.file, Font::from_bytes(file(&subset.file)?).ok()?);
        }
        loaded.get(&*subset.file).cloned()
    };
    subsets.iter().filter(|subset| subset.ranges.iter().any(covers)).filter_map(load).find(suits)
}
