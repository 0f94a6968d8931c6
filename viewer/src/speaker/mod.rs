//! The audio device, and the clock that follows it.
