//! Tells what has happened, both in the window and to the program that opened it.

use super::chrome::Notices;
use super::event::Event;

pub(super) struct Reporter {
    pub notices: Notices,
    listener: Box<dyn FnMut(Event)>,
}

impl Reporter {
    pub fn new(listener: Box<dyn FnMut(Event)>) -> Self {
        Self { notices: Notices::default(), listener }
    }

    pub fn report(&mut self, event: Event) {
        (self.listener)(event);
    }

    pub fn warn(&mut self, warning: String) {
        self.notices.say(warning.clone());
        self.report(Event::Warning(warning));
    }

    /// Something that the user asked for was not done.
    pub fn refuse(&mut self, error: String) {
        self.notices.regret(error.clone());
        self.report(Event::Mistake(error));
    }

    /// The scene's files hold a mistake, which is shown until a save mends it.
    pub fn blame_scene(&mut self, error: String) {
        if self.notices.error.replace(error.clone()).as_ref() != Some(&error) {
            self.report(Event::Mistake(error));
        }
    }
}
