//! What the picture says of a control, so that nobody takes it for the solved run.

use retrograde_core::{Control, Take};

/// Words, each with the take time from which they are shown, in order.
pub(super) struct Remarks(Vec<(f64, String)>);

impl Remarks {
    /// `caption` is what the show calls this run, if it is one of two. Digits are always named.
    pub fn of(take: &Take, caption: Option<String>) -> Self {
        let throughout = |words| vec![(f64::NEG_INFINITY, words)];
        Self(match (&take.control, caption) {
            (Some(Control::Cut { runs }), _) if !runs.is_empty() => {
                let words = |digits| match digits {
                    1 => "Releases cut to 1 digit".to_owned(),
                    _ => format!("Releases cut to {digits} digits"),
                };
                runs.iter().map(|run| (run.start, words(run.digits))).collect()
            }
            (_, Some(caption)) => throughout(caption),
            (Some(control), None) => throughout(control.caption(take.turn().is_some())),
            _ => Vec::new(),
        })
    }

    pub fn at(&self, time: f64) -> Option<&str> {
        let begun = self.0.partition_point(|(start, _)| *start <= time);
        self.0.get(begun.saturating_sub(1)).map(|(_, words)| words.as_str())
    }
}
