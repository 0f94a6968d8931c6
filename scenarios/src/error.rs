//! Why a scene cannot be opened, and where.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// Columns of source that an excerpt shows, and characters of a user's word that a message quotes.
const EXCERPT_WIDTH: usize = 100;

/// The cause of a [`SceneError`]: the error of whichever reader or builder refused the input.
pub(crate) type Problem = Box<dyn std::error::Error + Send + Sync>;

/// Why a scene cannot be opened.
///
/// It displays as `file: cause`. A mistake in a scenario displays as `file:line:column: cause`,
/// with the text underlined on the lines that follow.
#[derive(Debug)]
pub struct SceneError {
    origin: String,
    problem: Problem,
    place: Option<Place>,
}

#[derive(Debug)]
struct Place {
    line: usize,
    column: usize,
    characters: Range<usize>,
    excerpt: String,
}

impl SceneError {
    pub(crate) fn new(origin: impl fmt::Display, problem: impl Into<Problem>) -> Self {
        Self { origin: origin.to_string(), problem: problem.into(), place: None }
    }

    /// Points the error at these bytes of `source`, or at as many of them as lie on one line.
    pub(crate) fn at(self, source: &str, span: Range<usize>) -> Self {
        let (before, after) = source.split_at(source.floor_char_boundary(span.start));
        let line = before.matches('\n').count() + 1;
        let lead = before.rsplit('\n').next().unwrap_or_default();
        let rest = after.lines().next().unwrap_or_default();

        let shown_lead = &lead[lead.ceil_char_boundary(lead.len().saturating_sub(EXCERPT_WIDTH))..];
        let shown_rest = &rest[..rest.floor_char_boundary(EXCERPT_WIDTH)];
        let length = shown_rest.floor_char_boundary(span.len());
        let underline = AnnotationKind::Primary.span(shown_lead.len()..shown_lead.len() + length);
        let snippet = Snippet::source(format!("{shown_lead}{shown_rest}")).line_start(line);
        let report = Group::with_level(Level::ERROR).element(snippet.annotation(underline));
        let excerpt = Renderer::plain().term_width(EXCERPT_WIDTH).render(&[report]);
        let first = before.chars().count();
        let characters = first..first + shown_rest[..length].chars().count();
        let column = lead.chars().count() + 1;
        Self { place: Some(Place { line, column, characters, excerpt }), ..self }
    }

    /// The file, bundled scenario or words that the scene was to come from.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// What is wrong, without where.
    pub fn problem(&self) -> &(dyn std::error::Error + 'static) {
        &*self.problem
    }

    /// The line and column, from 1, of a mistake in a scenario.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.place.as_ref().map(|place| (place.line, place.column))
    }

    /// The characters of the scenario that are underlined, from 0. A line's end counts as one.
    pub fn span(&self) -> Option<Range<usize>> {
        self.place.as_ref().map(|place| place.characters.clone())
    }
}

impl fmt::Display for SceneError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { origin, problem, place } = self;
        match place {
            None => write!(out, "{origin}: {problem}"),
            Some(Place { line, column, excerpt, .. }) => {
                write!(out, "{origin}:{line}:{column}: {problem}\n{}", excerpt.trim_end())
            }
        }
    }
}

impl std::error::Error for SceneError {}

/// A user's word, cut to a length that a message can quote.
pub(crate) fn quotable(word: &str) -> &str {
    &word[..word.floor_char_boundary(EXCERPT_WIDTH)]
}
