//! One scenario of the gallery.

/// A bundled scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bundled {
    /// The name that opens it.
    pub name: &'static str,
    /// What it shows, in one line.
    pub description: &'static str,
    /// Its RON text.
    pub source: &'static str,
    /// The name and bytes of the file that it reads, if it reads one.
    pub file: Option<(&'static str, &'static [u8])>,
}
