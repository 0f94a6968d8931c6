//! Export to files, with no display.
