//! Results go to standard output, and warnings to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::failure::Failure;

/// Writes a result. A reader that has gone away is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::unmet(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a warning, if anyone is listening.
pub fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {message}");
}

/// Refuses to go on if the output would replace one of the `inputs`.
pub fn spare_inputs(inputs: &[PathBuf], replaces: impl Fn(&Path) -> bool) -> Result<(), Failure> {
    let Some(input) = inputs.iter().find(|input| replaces(input)) else { return Ok(()) };
    let input = input.display();
    Err(Failure::bad_input(format!(
        "{input}: this is an input; choose another name for the output"
    )))
}
