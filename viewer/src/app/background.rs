//! Work that is done off the window's thread.

use std::sync::{Arc, OnceLock};

/// A value that is worked out in the background, starting when it is first asked for.
pub(super) struct Background<T>(OnceLock<Arc<OnceLock<T>>>);

impl<T> Default for Background<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T: Send + Sync + 'static> Background<T> {
    /// The value if it is ready. The first call starts `work`.
    pub fn get(&self, work: impl FnOnce() -> T + Send + 'static) -> Option<&T> {
        let slot = self.0.get_or_init(|| {
            let slot = Arc::new(OnceLock::new());
            let filled = Arc::clone(&slot);
            std::thread::spawn(move || filled.set(work()).is_ok());
            slot
        });
        slot.get()
    }
}
